import pytest
from playwright.sync_api import expect

from tests.browser.app_page import AppPage
from tests.data.test_cases import CASES


@pytest.mark.slow
def test_a_columns_kind_and_a_tag_separator_can_be_changed(page, address):
    app = AppPage(page, address)
    app.visit("Your data")
    app.upload("sky.csv", (CASES / "space_tags.csv").read_bytes())
    expect(page.get_by_role("alert")).to_contain_text("could be one tag or several")
    app.pick("Tags are separated by", "spaces")
    expect(app.all("size")).to_contain_text("1 feature, 4 labels")
    app.settle()
    app.unfold("Change a column")
    app.pick("It holds", "category")
    expect(app.all("size")).to_contain_text("12 features, 4 labels")
    app.button("Undo these changes").click()
    expect(app.all("size")).to_contain_text("1 feature, 4 labels")
    app.button("Predictions as CSV").click()
    app.button("Train and predict").click()
    expect(app.button("Save predictions.csv")).to_be_in_viewport(ratio=1)


def test_a_pasted_table_comes_back_to_be_read_differently(page, address):
    app, text = AppPage(page, address), "1,2,3\n5,9,2"
    app.visit("Grade intervals")
    app.button("Type or paste a table").click()
    app.player.locator("textarea").fill(text)
    app.button("Apply").click()
    app.click("Rescale each row")
    expect(app.player).to_contain_text("The first line names the grades")
    app.button("Type or paste a table").click()
    expect(app.player.locator("textarea")).to_have_value(text)
    app.box("First line").select_option(label="holds numbers")
    app.button("Apply").click()
    app.click("Rescale each row")
    expect(app.all("label-row")).to_have_count(2)
