"""Homework in a browser: a student's sheet, and the lecturer's screen."""

import csv
import io

import pytest
from playwright.sync_api import expect

from labeltrace.base.writing import zipped
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import read_key
from labeltrace.teaching.homework.printing import worksheet_files
from tests.browser.app_page import AppPage
from tests.teaching.homework_tools import CANVAS_CLASS, KEY_FILE, mark_all, solved

pytestmark = pytest.mark.app_only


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


def test_a_sheet_opened_as_a_file_keeps_its_answers_for_that_tab_alone(context, tmp_path):
    sheet = tmp_path / "sheet.html"
    files = worksheet_files(read_key(KEY_FILE.read_bytes()))
    sheet.write_text(files["sheets/student-a-5F4CWB.html"], encoding="utf-8")
    with context.new_page() as page, context.new_page() as next_user:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(sheet.as_uri())
        page.get_by_label("Q4 11", exact=True).fill("0.85")
        page.reload()
        expect(page.get_by_label("Q4 11", exact=True)).to_have_value("0.85")
        next_user.goto(sheet.as_uri())
        expect(next_user.get_by_label("Q4 11", exact=True)).to_have_value("")


class HomeworkPage(AppPage):
    def send(self, label, name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.get_by_label(label).set_input_files(file)

    def make(self, name):
        self.page.get_by_label("The homework's name").fill(name)
        self.button("Make the worksheets").click()
        expect(self.all("homework")).to_contain_text(f"In use: {name},", timeout=90_000)
        return read_key(self.download("Key for marking").read_bytes()).sheets

    def hand_in(self, texts):
        self.page.get_by_role("tab", name="Mark answers").click()
        files = {f"{sender}_9001_answers.txt": text for sender, text in texts.items()}
        self.send("The answers", "submissions.zip", zipped(files))
        expect(self.all("marks")).to_be_visible(timeout=90_000)

    def imported(self):
        text = self.download("Save the import file for Canvas").read_text(encoding="utf-8")
        return [(row[1], row[-1]) for row in csv.reader(io.StringIO(text))]


def test_two_homeworks_in_one_visit_go_from_a_canvas_roster_to_its_import(page, address):
    page.on("dialog", lambda dialog: dialog.accept())
    app = HomeworkPage(page, f"{address}/practice?activity=worksheets")
    app.send("Or load it", "grades.csv", CANVAS_CLASS.encode())
    expect(app.all("reading")).to_contain_text("3 students", timeout=90_000)
    ann, bo, cy = app.make("Homework 1")
    unclear = solved(bo).replace("Q1:", "Q1: <b>maybe</b> 7,")
    first = {"leeann_501": solved(ann), "chanbo_502": unclear, "x_1": solved(cy, signed=False)}
    app.hand_in(first)
    expect(app.all("review").nth(1)).to_contain_text("<b>maybe</b> 7,")
    app.select("Whose file is it?", "Diaz, Cy")
    page.get_by_label("Points", exact=True).first.fill("0.5")
    app.press("Enter")
    expect(app.all("marks")).to_contain_text("6.5 of 7")

    app.reload()
    expect(app.all("tally")).to_contain_text("3 marked.")
    app.button("Undo").click()
    expect(app.all("marks")).to_contain_text("1 answer unread")
    app.button("Redo").click()
    top = [("ID", "Homework 1 (4711)"), ("", "100")]
    assert app.imported() == [*top, ("501", "100.0"), ("502", "92.86"), ("503", "100.0")]
    stored = page.evaluate(
        "JSON.stringify([{...localStorage}, {...sessionStorage}, location.href])"
    )
    assert not any(secret in stored for secret in ("Lee, Ann", "maybe", ann.code))

    app.button("New homework").click()
    ann, bo, _ = app.make("Homework 2")
    app.hand_in(first)
    expect(page.get_by_text('do not fit "Homework 2"')).to_be_visible()
    expect(app.all("tally")).to_contain_text("0 marked")
    app.button("Remove them").click()
    expect(app.all("marks")).to_be_hidden()
    app.hand_in({"leeann_501": solved(ann).rpartition("Q7")[0], "chanbo_502": solved(bo)})
    rows = [("", "7"), ("501", "6.0"), ("502", "7.0")]
    assert app.imported() == [("ID", "Homework 2"), *rows]
    app.unfold("Change the assignment, or load a newer export")
    page.get_by_label("The assignment's name").fill("Week 2")  # and no Enter
    assert app.imported() == [("ID", "Week 2"), *rows]


@pytest.mark.slow
def test_a_slow_click_is_not_lost_to_the_reply_to_what_was_typed_before_it(page, address):
    app = HomeworkPage(page, f"{address}/homework")
    app.send("Or load it", "grades.csv", CANVAS_CLASS.encode())
    expect(app.all("reading")).to_contain_text("3 students", timeout=90_000)
    sheets = app.make("Homework 1")
    app.hand_in({sheet.code: solved(sheet).replace("Q1:", "Q1: 7,") for sheet in sheets})
    page.get_by_label("Points", exact=True).first.fill("0.25")
    page.get_by_role("button", name="Wrong: 0").nth(1).click(delay=1000)
    expect(app.all("waiting")).to_have_text("Waiting for you: 1")
    app.settle()
    assert app.imported()[2:] == [("501", "89.29"), ("502", "85.71")]


def test_names_stay_text_in_the_marks(page, address):
    app = HomeworkPage(page, f"{address}/homework")
    page.get_by_role("textbox", name="Roster").fill("=1+1\n![x](x.png)")
    sheet, _ = app.make("<i>Week 1</i>")
    text = f"Sheet: {sheet.code}\nQ1: {sheet.questions[0].solution()}\nQ2: 00, 0"
    app.hand_in({"a_1": text})
    expect(app.all("marks")).to_contain_text("![x](x.png)")
    book = app.download("Save a table of marks and mistakes").read_text(encoding="utf-8-sig")
    row = next(csv.DictReader(io.StringIO(book)))
    assert (row["name"], row["points"]) == ("'=1+1", "1.0")
    assert app.download("Save feedback for each student").read_bytes().startswith(b"PK")


def test_the_class_report_opens_a_mistake_and_its_lesson_in_the_app_and_as_a_file(page, address):
    app = HomeworkPage(page, f"{address}/homework")
    page.get_by_role("textbox", name="Roster").fill("Ann Lee\nBo Chan")
    ann, bo = app.make("Week 1")
    greedy = solved(bo).replace(bo.questions[1].solution(), bo.questions[0].solution())
    app.hand_in({"a_1": solved(ann), "b_2": greedy})
    page.get_by_role("tab", name="Class report").click()
    expect(app.all("mistake")).to_contain_text("50% followed greedy search")
    expect(page.get_by_text("Bo Chan")).to_have_count(0)
    saved = app.download("Save the report").read_text(encoding="utf-8")
    app.button("Replay it").click()
    expect(app.all("narration").last).to_contain_text("First mistake")
    page.go_back()
    app.button("Lesson 3, step 1").click()
    expect(page.get_by_test_id("question")).to_contain_text("Beam search keeps the best few")

    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("about:blank")
    page.set_content(saved)
    page.get_by_text("Replay it").click()
    narration = page.frame_locator("iframe").get_by_test_id("narration")
    expect(narration.last).to_contain_text("First mistake")
