import csv
import io
import tempfile

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from labeltrace import load_tree
from pages.server.upload_guard import guard_uploads
from tests.browser.tree_page import TreePage
from tests.data.comments import comments

NAMES = ["<img src=x>", "![a](http://localhost:1/x)", "=1+1"]
NUMBERS = np.random.default_rng(0).normal(size=(60, 3))
FEATURES = pd.DataFrame(NUMBERS.round(2), columns=["x", "y", "z"])


def upload(page, address, frame):
    app = TreePage(page, address)
    page.get_by_role("link", name="Your data").click()
    expect(page.get_by_text("Load a file in the sidebar")).to_be_visible()
    app.upload("songs.csv", frame.to_csv(sep=";", decimal=",", index=False).encode("cp1252"))
    expect(app.all("understood")).to_contain_text("Separator: semicolon. Decimal mark: comma")
    app.settle()
    return app


def test_a_table_goes_to_the_trees_with_its_names_as_typed_and_stays_private(
    page, address, context
):
    labels = pd.DataFrame(np.where(NUMBERS > 0, "yes", "no"), columns=NAMES)
    labels.iloc[4, 0] = None
    app = upload(page, address, pd.concat([FEATURES, labels], axis=1))
    expect(app.all("size")).to_contain_text("59 rows, 3 features, 3 labels")
    expect(app.all("data-note")).to_have_text("Rows that lack a label are left out: 1 of 60.")
    expect(page.locator(".js-plotly-plot").first).to_contain_text(NAMES[0])
    app.button("Predictions as CSV").click()
    app.button("Train and predict").click()
    header, *rows = csv.reader(
        io.StringIO(app.download("Save predictions.csv").read_text(encoding="utf-8-sig"))
    )
    assert (header[:4], len(rows)) == (["row", *NAMES[:2], "'=1+1"], 19)
    app.press("Escape")
    app.button("Search its trees").click()
    expect(app.panels.first.locator(".columns")).to_have_text("".join(NAMES))
    app.settle()
    app.open_share_menu()
    assert list(load_tree(app.download("Scenario file")).labels) == NAMES
    with context.new_page() as other:
        TreePage(other, address)
        other.get_by_role("combobox", name="Tree").click()
        expect(other.get_by_role("option", name="Random deep chain")).to_be_visible()
        expect(other.get_by_role("option", name="Your data")).to_have_count(0)
        page.wait_for_url("**view=*")
        expect(TreePage(other, page.url).player.locator("h1")).to_contain_text("of songs.csv")


def test_text_is_proposed_and_a_typed_sentence_is_tagged(page, address):
    app = TreePage(page, f"{address}/your_data")
    app.upload("comments.csv", comments().to_csv(index=False).encode())
    expect(page.get_by_text('"comment" is read as text')).to_be_visible()
    app.button("Search its trees").click()
    expect(app.all("own-words")).to_contain_text("only0x")
    sentence = "<b>late</b>, slow, waiting"
    with app.new_scene():
        page.get_by_label("Type a sentence").fill(sentence)
    expect(app.all("own-words")).to_have_text(sentence)
    expect(app.all("answer").first).to_contain_text("delay")
    app.open_share_menu()
    assert "waiting" not in app.download("This frame (SVG)").read_text(encoding="utf-8")
    page.get_by_label("Include the example's text").check()
    app.settle()
    assert "waiting" in app.download("This frame (SVG)").read_text(encoding="utf-8")


@pytest.mark.slow
def test_words_need_their_order_confirmed_and_a_bad_file_loses_nothing(page, address):
    words = np.array(["high", "low", "medium"])[np.digitize(NUMBERS[:, :2], [-0.5, 0.5])]
    app = upload(page, address, FEATURES.assign(taste=words[:, 0], price=words[:, 1]))
    expect(page.get_by_label("The grades, lowest first")).to_have_value("low, medium, high")
    expect(app.all("size")).to_have_count(0)
    page.get_by_label("The grades, lowest first").fill("low,medium,high")
    page.get_by_text("This order is right").click()  # which also ends the typing
    app.button("Search its intervals").click()
    expect(app.all("label-row")).to_have_count(2)
    page.get_by_role("link", name="Your data").click()
    expect(app.all("size")).to_contain_text("low, medium, high")
    app.upload("old.xls", b"\xd0\xcf\x11\xe0")
    expect(page.get_by_role("alert")).to_contain_text("old or a locked Excel file")
    page.get_by_role("link", name="Grade intervals").click()
    expect(app.player.locator("h1")).to_contain_text("of songs.csv")


def test_an_upload_is_never_spooled_to_disk():
    from starlette.formparsers import MultiPartParser

    assert MultiPartParser.spool_max_size > 0, "Starlette's setting has changed"
    guard_uploads()
    with tempfile.SpooledTemporaryFile(MultiPartParser.spool_max_size) as file:
        file.write(b"0" * 5_000_000)
        assert file.name is None
