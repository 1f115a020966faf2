"""The page "Your data" on the real server. `tests/screens/` has its rules."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from labeltrace import load_tree
from tests.browser.harness import start_app
from tests.browser.tree_page import TreePage
from tests.data.comments import comments
from tests.data.test_cases import CASES
from tests.screens.test_your_data import FEATURES, NUMBERS, SONGS, as_csv, as_workbook

NAMES = ["<img src=x>", "![a](http://localhost:1/x)", "=1+1"]
WORK = "Object.keys(localStorage).filter((key) => key.includes('work/'))"


def upload(page, address, content, name="songs.csv"):
    app = TreePage(page, f"{address}/your_data")
    app.upload(name, content)
    expect(app.all("data-name")).to_have_text(name, timeout=60_000)
    app.settle()
    return app


def saved_predictions(app):
    app.button("Train and predict").click()
    text = app.download("Save predictions.csv").read_text(encoding="utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def test_a_table_goes_to_the_trees_with_its_names_as_typed_and_stays_private(
    page, address, context
):
    labels = pd.DataFrame(np.where(NUMBERS > 0, "yes", "no"), columns=NAMES)
    labels.iloc[4, 0] = None
    app = upload(page, address, as_csv(FEATURES.join(labels), "cp1252", sep=";", decimal=","))
    app.reload()
    expect(app.all("understood")).to_contain_text("Separator: semicolon. Decimal mark: comma")
    expect(app.all("size")).to_contain_text("59 rows, 3 features, 3 labels")
    expect(app.all("data-note")).to_have_text("Rows that lack a label are left out: 1 of 60.")
    expect(app.charts.first).to_contain_text(NAMES[0])
    app.unfold("Predictions as CSV")
    header, *rows = saved_predictions(app)
    assert (header[:4], len(rows)) == (["row", *NAMES[:2], "'=1+1"], 19)
    app.button("Search its trees").click()
    expect(app.panels.first.locator(".columns")).to_have_text("".join(NAMES))
    app.settle()
    app.reload()
    expect(page.get_by_label("Held-out example")).to_be_visible()
    app.open_share_menu()
    assert list(load_tree(app.download("Scenario file")).labels) == NAMES
    with context.new_page() as other:
        expect(TreePage(other, address).box("Tree")).not_to_contain_text("Your data")
        expect(TreePage(other, page.url).player.locator("h1")).to_contain_text("of songs.csv")


def test_text_is_proposed_and_a_typed_sentence_is_tagged(page, address):
    app = upload(page, address, as_csv(comments()))
    expect(page.get_by_text('"comment" is read as text')).to_be_visible()
    app.button("Search its trees").click()
    expect(app.all("own-words")).to_contain_text("only0x")
    sentence = "<b>late</b>, slow, waiting"
    with app.new_scene():
        page.get_by_label("Type a sentence").fill(sentence)
    expect(app.all("own-words")).to_have_text(sentence)
    expect(app.all("answer").first).to_contain_text("delay")
    app.open_share_menu("Picture")
    assert "waiting" not in app.download("Save as SVG").read_text(encoding="utf-8")
    page.get_by_label("Include the example's text").check()
    app.settle()
    assert "waiting" in app.download("Save as SVG").read_text(encoding="utf-8")


def test_a_question_is_answered_and_forgetting_the_data_spares_my_work(page, address):
    trees = TreePage(page, address)
    trees.set_edge("10", "0.9")
    work = page.evaluate(WORK)
    app = upload(page, address, (CASES / "codes_98_99.csv").read_bytes())
    expect(app.all("question")).to_contain_text("98")
    expect(app.button("Search its")).to_have_count(0)
    app.button("as missing").click()
    expect(app.all("size")).to_contain_text("1, 2, 3, 4, 5.")
    app.settle()
    app.reload()
    app.button("Undo").click()
    expect(app.all("question")).to_be_visible()
    app.button("Forget my data").click()
    expect(page.get_by_text("Load a file in the sidebar")).to_be_visible()
    assert work
    assert page.evaluate(WORK) == work


@pytest.mark.slow
def test_words_need_their_order_confirmed_and_a_bad_file_loses_nothing(page, address):
    words = np.array(["high", "low", "medium"])[np.digitize(NUMBERS, [-0.5, 0.5])]
    frame = FEATURES.assign(taste=words[:, 0], price=words[:, 1], smell=words[::-1, 2])
    app = upload(page, address, as_csv(frame))
    expect(page.get_by_label("The grades, lowest first")).to_have_value("low, medium, high")
    expect(app.all("size")).to_have_count(0)
    page.get_by_label("The grades, lowest first").fill("high,low,medium")
    page.get_by_text("This order is right").click()  # which also ends the typing
    app.button("Remove smell").click()
    expect(app.all("size")).to_contain_text("2 labels. Grades, lowest first: high, low, medium")
    app.upload("old.xls", b"\xd0\xcf\x11\xe0")
    expect(page.get_by_role("alert")).to_contain_text("old or a locked Excel file")
    app.button("Search its intervals").click()
    expect(app.all("label-row")).to_have_count(2)
    expect(app.player).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_a_column_changes_its_kind_and_new_rows_come_from_another_sheet(page, address):
    content = as_workbook(old=SONGS.assign(year=[1, 2, 3] * 20), new=FEATURES[:7].assign(year=2))
    app = upload(page, address, content, "songs.xlsx")
    app.unfold("Change a column")
    app.select("Column", "year")
    app.sidebar.get_by_label("It holds").select_option("category")
    expect(app.all("size")).to_contain_text("6 features, 2 labels")
    app.unfold("Predictions as CSV")
    app.upload("songs.xlsx", content, position=1)
    app.button('"new"').click()
    assert len(saved_predictions(app)) == 1 + 7


@pytest.mark.slow
def test_an_experiment_keeps_its_data_over_a_reload_and_says_when_it_is_gone(browser):
    with browser.new_context() as context:
        with start_app() as (address, _):
            app = upload(context.new_page(), address, as_csv(SONGS))
            app.button("Experiment on it").click()
            app.page.wait_for_url("**/experiments?*")
            app.reload()
            app.button("Run the experiment").click()
            expect(app.page.get_by_text("songs.csv: 60 rows")).to_be_visible(timeout=90_000)
        with start_app(port=int(address.rpartition(":")[2])):
            app.reload()
            expect(app.page.get_by_text("This data is not loaded")).to_be_visible()
            expect(app.button("Run the experiment")).to_have_count(0)
            app.visit("Your data")
            expect(app.page.get_by_role("alert")).to_contain_text("no longer has songs.csv")
            app.upload("songs.csv", as_csv(SONGS))
            expect(app.all("size")).to_contain_text("60 rows")


def test_unknown_grade_words_can_be_put_in_order_at_once(page, address):
    words = np.array(["meh", "okay", "superb"])[np.digitize(NUMBERS, [-0.5, 0.5])]
    app = upload(page, address, as_csv(FEATURES.assign(q1=words[:, 0], q2=words[:, 1])))
    field = page.get_by_label("The grades, lowest first")
    expect(field).to_have_value("")
    field.fill("meh, okay, superb")
    field.press("Enter")
    page.get_by_text("This order is right").click()
    expect(app.all("size")).to_contain_text("lowest first: meh, okay, superb")
