"""A real classroom with a real, tiny model."""

import time

import psutil
import pytest

from labeltrace.chains.language.model_files import has_extra
from tests.browser.harness import CLASSROOM, start_app
from tests.server.http_tab import HttpTab


def wait_for_trees(tab):
    while tab.reply["view"]["waiting"]:
        time.sleep(0.2)
        tab.do("poll")
    return tab


@pytest.mark.slow
@pytest.mark.skipif(not has_extra(), reason="It needs the extra `models`.")
def test_a_class_shares_one_model_whose_process_comes_back_if_it_ends(tmp_path):
    from tests.language.tiny_models import save_tiny_model

    folder = save_tiny_model("gpt2", tmp_path / "tiny")
    with start_app([*CLASSROOM, "--model", str(folder)]) as (address, server):
        tabs = [HttpTab(address).go().use("Tree", "A language model") for _ in range(2)]
        for tab, prompt in zip(tabs, ("a b", "c"), strict=True):
            wait_for_trees(tab).use("Prompt", prompt)
            assert (tab.scene["title"], tab.find("Model"), tab.faults) == ("tiny", None, [])
        children = psutil.Process(server.pid).children(recursive=True)
        (holder,) = (each for each in children if "libtorch" in str(each.memory_maps()))
        holder.kill()
        assert "process has ended" in str(tab.do("look").reply["view"])
        assert wait_for_trees(tab.do("look")).shows("Prompt") == "c"
