import json
import subprocess
import sys

from tests.browser.harness import ROOT

WANTED = {
    "server.address": "localhost",
    "browser.gatherUsageStats": False,
}


def test_streamlit_knows_and_takes_the_settings_that_keep_the_app_private():
    program = (
        "import json, streamlit;"
        f"print(json.dumps({{name: streamlit.get_option(name) for name in {list(WANTED)}}}))"
    )
    assert json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)) == WANTED
