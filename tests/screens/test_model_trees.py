"""The source "A language model", with a recording in the place of each model."""

from types import SimpleNamespace

import pytest

from labeltrace import InputError
from labeltrace.chains.language import loaded_models
from labeltrace.scenarios import language_models
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.recorded_words import recording
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.dispatch.answer import Host
from tests.screens.tab import Tab

SOURCE, DISTIL = "A language model", "distilbert/distilgpt2"


class Hub:
    """Notes what is downloaded and loaded. Background work waits for `finish`."""

    def __init__(self):
        self.here, self.loaded, self.waiting, self.is_reachable = set(), [], [], True

    def download_sizes(self, name):
        if not self.is_reachable:
            raise InputError("Hugging Face cannot be reached.")
        return {"model.safetensors": 100}

    def download(self, name, sizes, report):
        report(50)
        self.halfway()
        self.here.add(name)

    def halfway(self):
        pass

    def local_folder(self, name):
        return name if name in self.here else None

    def LanguageModel(self, name):
        self.loaded.append(name)
        network = SimpleNamespace(end_tokens=[])
        return SimpleNamespace(tree=lambda *_: recording("went").tree, _network=network)

    def Thread(self, target, args, daemon):
        return SimpleNamespace(start=lambda: self.waiting.append(lambda: target(*args)))

    def finish(self, tab):
        while self.waiting:
            self.waiting.pop()()
        return tab.do("poll")


@pytest.fixture
def hub(monkeypatch):
    hub = Hub()
    for name in ("download_sizes", "download", "local_folder", "LanguageModel", "Thread"):
        monkeypatch.setattr(loaded_models, name, getattr(hub, name))
    for name in ("_models", "_statuses"):
        monkeypatch.setattr(loaded_models, name, {})
    monkeypatch.setattr(language_models, "has_extra", lambda: True)
    monkeypatch.setattr(language_models, "setup", language_models.Setup())
    yield hub
    loaded_models._tree.cache_clear()


def own_tab(query=""):
    return Tab(query=query, host=Host(is_private=True))


def link_to(model):
    words = {"model": model, "prompt": "I went to the", "max_length": 3}
    return link_query(TreeScenario(words=words, methods=("exact",)))


def texts(tab):
    return " ".join(part["text"] for part in tab.parts() if "text" in part)


def sources(tab):
    return [title for _, title in tab.control("Tree")["options"]]


def test_without_the_extra_it_is_not_listed_and_a_link_says_why(monkeypatch):
    monkeypatch.setattr(language_models, "has_extra", lambda: False)
    tab = own_tab(link_to(DISTIL))
    assert 'pip install ".[models]"' in tab.refusal
    assert SOURCE not in sources(tab)


def test_only_a_click_that_states_the_size_downloads_and_progress_shows(hub):
    tab, seen = own_tab().use("Tree", SOURCE).use("Model", "DistilGPT2"), []
    assert (hub.finish(tab).reply["view"]["waiting"], hub.here) == (False, set())
    hub.halfway = lambda: seen.append(texts(tab.do("poll")))
    assert tab.use("Download DistilGPT2 (356 MB)").reply["view"]["waiting"]
    hub.finish(tab)
    assert "178 of 356 MB" in seen[0]
    assert "grocery store and" in str(tab.reload().scene)
    assert (tab.shows("Prompt"), hub.loaded) == ("I went to the", [DISTIL])
    snippet = tab.open_dialog("share").download("Save as view.py").decode()
    assert ").tree('I went to the', max_length=3)" in snippet


def test_a_failed_download_says_why_and_can_be_tried_again(hub):
    hub.is_reachable = False
    tab = hub.finish(own_tab().use("Tree", SOURCE).use("Download"))
    assert "cannot be reached" in texts(tab)
    hub.is_reachable = True
    assert hub.finish(tab.use("Download")).find("Prompt")


def test_a_link_downloads_nothing_and_loads_only_a_model_on_offer(hub, tmp_path):
    assert hub.finish(own_tab(link_to(DISTIL))).find("Download DistilGPT2")
    others = {str(tmp_path), "someone/else"}
    hub.here |= others
    for name in others:
        assert "not on offer" in own_tab(link_to(name)).refusal
    assert (hub.here, hub.loaded, hub.waiting) == (others, [], [])


def test_a_visitor_can_neither_choose_nor_download(hub):
    tab = Tab(query=link_to(DISTIL))
    assert "is not on the server" in texts(tab)
    assert "Only whoever starts" in tab.do("prepare_model").refusal
    assert "Only whoever starts" in tab.do("language_model", DISTIL).refusal
    assert (hub.waiting, SOURCE in sources(Tab())) == ([], False)


def test_a_classroom_has_the_chosen_model_alone_and_hides_its_path(hub, tmp_path):
    folder = str(tmp_path / "mine")
    hub.here |= {folder, DISTIL}
    language_models.setup = language_models.Setup(folder, offers_usual=False)
    tab = hub.finish(Tab().use("Tree", SOURCE))
    assert "Model: mine" in texts(tab)
    assert tmp_path.name not in f"{tab.reply} {tab.storage}"
    assert "not on offer" in Tab(query=link_to(DISTIL)).refusal
    assert hub.loaded == [folder]
