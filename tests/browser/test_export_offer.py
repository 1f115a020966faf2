"""Where the browser may delete work, the page offers to export it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.app_page import settle
from tests.browser.site_harness import serve_folder
from tests.browser.tree_page import TreePage


def answer_persist_with(page, is_granted):
    page.add_init_script(f"""
      window.timesAsked = 0;
      StorageManager.prototype.persist = async () => (timesAsked++, {json.dumps(is_granted)});
    """)


@pytest.mark.course
def test_without_persistence_unexported_work_gets_a_button(page, address):
    answer_persist_with(page, False)
    app = TreePage(page, address)
    offer = app.all("export-offer")
    expect(offer).to_be_hidden()
    assert page.evaluate("timesAsked") == 0
    app.set_edge("1", "0.1")
    expect(offer).to_be_visible()
    expect(app.all("export-note")).to_be_hidden()
    assert len(json.loads(app.download("Export a copy").read_bytes())["items"]) == 1
    expect(offer).to_be_hidden()
    app.set_edge("1", "0.2")
    app.button("My work").click()
    expect(page.get_by_role("dialog")).to_contain_text("may delete your work")
    app.download("Export all")
    expect(offer).to_be_hidden()
    assert page.evaluate("timesAsked") == 1


def test_with_persistence_nothing_is_offered(page, address):
    answer_persist_with(page, True)
    app = TreePage(page, address)
    app.set_edge("1", "0.1")
    assert page.evaluate("timesAsked") == 1
    expect(app.all("export-offer")).to_be_hidden()


@pytest.mark.slow
def test_in_another_sites_frame_a_note_says_so_once(context, site_address, tmp_path):
    frame_html = f'<iframe src="{site_address}/" width="1300" height="720"></iframe>'
    (tmp_path / "lms.html").write_text(frame_html)
    with serve_folder(tmp_path) as platform, context.new_page() as page:
        answer_persist_with(page, True)
        page.goto(f"{platform.address}/lms.html")
        settle(frame := page.frames[1])
        note = frame.get_by_test_id("export-note")
        for text, is_noted in (("0.1", True), ("0.2", False)):
            expect(note).to_be_hidden()
            frame.locator('[data-prefix="1"] .edge').first.click()
            page.keyboard.type(f"{text}\n")
            expect(frame.get_by_test_id("export-offer")).to_be_visible()
            expect(note).to_be_visible(visible=is_noted)
            if is_noted:
                with page.expect_download():
                    note.get_by_role("button", name="Export").click()
