"""Write a search, in the app. test_site.py tries the same sandbox in a site."""

import pytest
from playwright.sync_api import expect

from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course

LOOP = 'def search(tree):\n    print("so far")\n    while True:\n        pass'


def test_the_editor_indents_numbers_its_lines_and_keeps_typing_through_a_reload(page, address):
    app = TreePage(page, f"{address}/practice?activity=write")
    editor = page.get_by_label("Python")
    editor.fill("")
    editor.press_sequentially("if a:\nb\n")
    app.press("Backspace")
    editor.press_sequentially("c")
    expect(app.all("line-numbers")).to_have_text("1 2 3")
    app.press("ControlOrMeta+a")
    app.press("Tab", 2)
    app.press("Shift+Tab")
    expect(editor).to_have_value("    if a:\n        b\n    c")
    app.press("End")
    app.press("d")
    app.reload()
    expect(editor).to_have_value("    if a:\n        b\n    cd")


@pytest.mark.usefixtures("site_folder")  # which has downloaded Python
def test_a_program_runs_in_the_browser_and_stop_keeps_what_it_printed(page, address):
    page.set_viewport_size({"width": 1366, "height": 625})
    page.add_init_script("""
      const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
      Object.defineProperty(MessagePort.prototype, "onmessage", { set(listener) {
        set.call(this, listener);
        this.addEventListener("message", ({ data }) => self.printed ||= data?.text === "so far");
      } });
    """)
    app = TreePage(page, f"{address}/practice?activity=write")
    page.get_by_label("Python").fill(LOOP)
    app.all("run").click()
    app.select("Trees", "Emotions")  # the page goes on meanwhile
    page.wait_for_function("self.printed", timeout=120_000)
    app.button("Stop").click()
    expect(page.locator("iframe")).to_have_count(0)
    expect(app.all("program-error")).to_contain_text("You stopped it")
    expect(page.locator("pre")).to_have_text("so far")
    expect(page.locator("pre")).to_be_in_viewport(ratio=1)

    app.select("Program", "A heuristic")
    app.all("run").click()
    expect(app.all("score")).to_contain_text("A* with mine.py100 of 100", timeout=90_000)
    expect(app.all("score")).to_be_in_viewport(ratio=1)
    expect(app.panels).to_have_count(2)
    expect(app.panels.first).to_contain_text("mine.py")
    page.set_viewport_size({"width": 390, "height": 780})
    expect(app.all("run")).to_be_in_viewport(ratio=1)
