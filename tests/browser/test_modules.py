"""A single file keeps the meaning of the ES modules that it is made from."""

from html import escape

import pytest
from playwright.sync_api import expect

from labeltrace.display import assets

MODULES = {
    "count.js": "export let count = 0;\nexport function add() {\n  count += 1;\n}\n",
    "a/one.js": 'import { add } from "../count.js";\nconst NAME = "é #1 100%";\nadd();\n'
    "export const name = () => NAME;\n",
    "two.js": 'import * as all from "./count.js";\nconst NAME = "</script>?";\nall.add();\n'
    'export default NAME;\nexport { count } from "./count.js";\n',
    "main.js": 'import { name as first } from "./a/one.js";\n'
    'import second, {\n  count,\n} from "./two.js";\n'
    'const NAME = [first(), second, count].join(" ");\n'
    "if (self.document) document.body.textContent = NAME;\nelse postMessage(NAME);\n",
}
EXPECTED = "é #1 100% </script>? 2"


@pytest.fixture
def tab(browser, tmp_path, monkeypatch):
    (tmp_path / "a").mkdir()
    for name, source in MODULES.items():
        (tmp_path / name).write_text(source, encoding="utf-8")
    monkeypatch.setattr(assets, "WEB_DIR", tmp_path)
    with browser.new_page() as opened:
        yield opened


def test_in_a_page_and_in_a_notebooks_frame(tab):
    page = f"<body>{assets.script_tags('main.js')}"
    tab.set_content(f'<iframe sandbox="allow-scripts" srcdoc="{escape(page)}"></iframe>')
    expect(tab.frame_locator("iframe").locator("body")).to_have_text(EXPECTED)
    tab.set_content(page)
    expect(tab.locator("body")).to_have_text(EXPECTED)


def test_in_a_worker(tab):
    run = """(source) => new Promise((resolve, onerror) => Object.assign(
      new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" }),
      { onmessage: ({ data }) => resolve(data), onerror }))"""
    assert tab.evaluate(run, assets.standalone_module("main.js")) == EXPECTED
