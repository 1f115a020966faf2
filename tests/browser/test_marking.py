"""From a sheet's fields to the grade book."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import read_key
from labeltrace.teaching.homework.overrides import read_overrides
from labeltrace.teaching.homework.printing import worksheet_files
from labeltrace.teaching.homework.roster import read_roster
from labeltrace.teaching.homework.setting import set_worksheets
from tests.browser.app_page import AppPage
from tests.teaching.homework_tools import CASES, KEY_FILE, mark_all, solved


@pytest.fixture(scope="module")
def key():
    roster = read_roster((CASES / "rosters" / "canvas.csv").read_text())
    return set_worksheets(roster.students, "seed", ["greedy"]).with_roster(roster)


def test_a_sheets_fields_refuse_a_bad_form_take_a_wrong_answer_and_save_a_hand_in(page):
    key = read_key(KEY_FILE.read_bytes())
    page.set_content(worksheet_files(key)["sheets/student-a-5F4CWB.html"])
    typed = {"Q1": "1, O", "Q2": "b 1–2, A 1-2, A 1-3, ", "Q3 A": "1-3", "Q3 B": "1-4", "Q3 C": "3"}
    typed |= {"Q4 1": "0,45", "Q4 00": ".55", "Q4 01": "0.6", "Q4 10": "0.55", "Q4 11": "0.85"}
    for field, text in typed.items():
        page.get_by_label(field, exact=True).fill(text)
    page.get_by_role("button", name="Save my answers").click()
    expect(page.get_by_role("status")).to_contain_text("Not saved")
    expect(page.get_by_label("Q1", exact=True)).to_be_focused()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save them as they are").click()
    assert "Q1: 1, O\n" in download.value.path().read_text()
    # A browser ignores a pattern that it cannot compile.
    page.evaluate(
        "for (const each of document.querySelectorAll('input')) RegExp(each.pattern, 'v')"
    )
    page.get_by_label("Q1", exact=True).fill("1 -> 0 -> 11")
    page.get_by_label("Q3 C", exact=True).fill("3-3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").click()
    (result,) = mark_all([HandIn("a.txt", download.value.path().read_bytes())], key)
    assert [mark.credit for mark in result.marks] == [2 / 6, 1, 1, 1]


def test_a_lecturer_settles_what_is_unread_and_keeps_the_overrides(page, address, key):
    first, second = key.sheets
    unclear = solved(first).replace("Q1:", "Q1: <b>maybe</b> 7,")

    def upload(field, name, text):
        chooser = page.locator(f"[class*=st-key-{field}] input[type=file]")
        chooser.set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})

    def mark():
        upload("key_file", "key.json", key.to_json())
        expect(page.get_by_text("the key to 2 sheets")).to_be_visible()
        for count, text in enumerate([unclear, solved(second, signed=False)], 1):
            upload("answer_files", "answers.txt", text)
            expect(page.get_by_text(re.compile(f"{count} files? so far"))).to_be_visible()
            app.settle()
        app.button("Mark them").click()

    app = AppPage(page, f"{address}/practice?activity=marking")
    mark()
    expect(app.all("review").nth(1)).to_contain_text("<b>maybe</b> 7,")
    app.pick("Whose file is it?", "Beta, Second")
    app.button("Give it to them").click()
    expect(app.all("marks")).to_contain_text("4 of 4")
    app.settle()
    page.get_by_label("Points").first.fill("0.5")
    page.get_by_role("button", name="Set", exact=True).first.click()
    expect(app.all("marks")).to_contain_text("3.5 of 4")
    expect(page.get_by_role("alert")).to_contain_text("a reload loses it")
    page.wait_for_function("window.onbeforeunload !== null")
    saved = app.download("Save my overrides").read_text()
    assert len(read_overrides(saved)) == 2
    page.wait_for_function("window.onbeforeunload === null")
    stored = page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    assert not any(secret in stored for secret in (first.code, "Alpha", "maybe"))

    app.reload()
    app.unfold("Load saved overrides")
    upload("overrides_file", "grades-overrides.json", saved)
    expect(page.get_by_text("That is saved")).to_be_visible()
    mark()
    app.button("For Canvas or Moodle").click()
    rows = csv.reader(io.StringIO(app.download("Save the roster with points").read_text()))
    assert [row[-1] for row in rows] == [key.title, "4", "3.5", "4.0"]
    page.keyboard.press("Escape")
    app.button("Remove them").click()
    expect(app.all("marks")).to_be_hidden()
    expect(app.button("Save my overrides")).to_be_visible()
