import pytest
from playwright.sync_api import expect

from labeltrace import load_tree
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course

LABELS = "Labels, separated by commas"


@pytest.fixture
def app(page, address):
    return TreePage(page, address)


def test_editing_an_edge_makes_the_tree_your_own_and_undo_goes_back(app):
    app.to_the_end()
    with app.new_scene():
        app.type_into_edge("110", "0,1")
    expect(app.player.locator("h1")).to_have_text("Your own tree")
    expect(app.all("answer").first).to_contain_text("most probable 0.324")
    app.open_share_menu()
    assert load_tree(app.download("Scenario file")).probability("11") == 0.9
    app.close_share_menu()
    app.click("Undo")
    expect(app.node(0, "111").locator(".g")).to_have_text("0.216")


@pytest.mark.parametrize("text", ["1.4", "NaN"])
def test_a_bad_probability_is_named_and_nothing_is_lost(app, text):
    app.type_into_edge("1", text)
    expect(app.player.get_by_role("alert")).to_contain_text(f'from 0 to 1, not "{text}"')
    expect(app.page.get_by_label("P(beach = yes)")).to_have_value(text)
    expect(app.node(0, "1").locator(".g")).to_have_text("0.6")
    app.enter("P(beach = yes)", "0.3")
    expect(app.node(0, "0").locator(".g")).to_have_text("0.7")


def test_labels_are_added_dropped_and_named_and_names_stay_text(app):
    app.choose("Tree", "Your own tree")
    app.click("Add label")
    expect(app.page.get_by_label(LABELS)).to_have_value("beach, sunset, people, boat")
    app.click("Drop last")
    app.page.get_by_label(LABELS).fill("beach, people")
    app.press("Enter")
    expect(app.page.get_by_role("alert")).to_contain_text("Only the last labels can be dropped")
    app.enter(LABELS, "beach, sunset")
    app.enter(LABELS, "beach, sunset, people")
    expect(app.node(0, "111").locator(".g")).to_have_text("0.216")
    names = ["<img src=//x.test/a>", "![a](http://x.test/b)", "<a href='//x.test'>c</a>"]
    app.enter(LABELS, ", ".join(names))
    app.to_the_end()
    expect(app.all("answer").first).to_contain_text(", ".join(names))
    expect(app.all("comparison")).to_contain_text(", ".join(names))
    app.all("comparison").scroll_into_view_if_needed()
    expect(app.charts.first).to_contain_text(names[0])
    expect(app.page.locator("img, a[href*='x.test'], .js-plotly-plot a")).to_have_count(0)
    app.page.get_by_label(LABELS).fill("http://x.test, http://x.test, c")
    app.press("Enter")
    expect(app.page.get_by_role("alert")).to_contain_text('2 labels are called "http://x.test"')
    expect(app.page.get_by_label(LABELS)).to_have_value("http://x.test, http://x.test, c")
    expect(app.all("answer").first).to_contain_text(names[0])


def test_between_one_and_six_panels_and_a_bad_setting_spoils_only_its_own(app):
    app.click("Add a search")
    app.click("Add a search")
    expect(app.panels).to_have_count(6)
    expect(app.button("Add a search")).to_be_disabled()
    app.enter("Setting of search 2", "0")
    expect(app.all("narration").nth(1)).to_contain_text('"beam:0": the beam\'s width')
    expect(app.page.get_by_label("Setting of search 2")).to_have_value("0")
    expect(app.panels.locator(".tree")).to_have_count(5)
    for _ in range(5):
        app.click("Remove search 1")
    expect(app.panels.locator("h2")).to_contain_text(["Beam of 3"])
    expect(app.button("Remove search 1")).to_be_disabled()


def test_a_real_song_that_greedy_gets_wrong(app):
    app.choose("Tree", "Emotions")
    expect(app.sidebar).to_contain_text("Trohidis")
    app.press("End")  # the list that was just clicked still has the focus
    expect(app.all("answer").first).to_contain_text("missed")
    expect(app.all("caption")).to_contain_text("The model was right")
    app.button("Why did it miss?").click()
    expect(app.all("answer").first).to_contain_text("Probability lost")
    app.unfold("Advanced")
    app.click("Hardest row")


@pytest.mark.app_only
@pytest.mark.slow
def test_another_label_order_trains_another_chain(app):
    app.choose("Tree", "Emotions")
    app.unfold("Advanced")
    app.choose("Label order", "sad")
    expect(app.panels.first.locator(".columns span")).to_contain_text(["sad", "amazed", "happy"])


def test_digits_show_the_handwriting_and_each_searchs_segments(app):
    app.choose("Tree", "Digits")
    app.unfold("Advanced")
    with app.new_scene():
        app.page.get_by_text("only the top half").click()
    app.click("Exact is right")
    app.to_the_end()
    expect(app.page.locator(".handwriting .veil")).to_have_attribute("height", "4")
    truth, greedy, *_, astar = (
        [stroke.get_attribute("data-lit") for stroke in display.locator("path").all()]
        for display in app.page.locator(".segments").all()
    )
    assert greedy != truth == astar


def test_a_deep_tree_follows_the_search_and_pans_and_zooms(app):
    app.choose("Tree", "Random deep chain")
    expect(app.panels.first.locator(".columns")).to_contain_text("folded")
    app.button("Show all numbers").click()
    app.page.get_by_label("Position").fill("40")
    current = app.panels.first.locator('[data-state="current"] .shape')
    expect(current).to_be_in_viewport(ratio=0.99)
    assert app.panels.first.locator(".node").count() < 150
    window = app.panels.first.locator(".window").bounding_box()
    app.page.mouse.move(window["x"] + 20, window["y"] + 20)
    app.page.mouse.down()
    app.page.mouse.move(window["x"] + 700, window["y"] + 20, steps=4)
    app.page.mouse.up()
    expect(current).not_to_be_in_viewport()
    app.button("Show all numbers").click()
    expect(app.node(0, "").locator(".shape")).to_be_in_viewport()
    app.choose("Search 1", "Exhaustive")
    expect(app.all("narration").first).to_contain_text("exhaustive search on 50 labels")


def test_children_beyond_the_view_are_shown_at_its_edge(app):
    app.choose("Tree", "Emotions")
    app.choose("Search 2", "Exhaustive")
    app.button("Show all numbers").click()
    app.press("ArrowRight")
    strays = app.panels.first.locator(".stray .shape")
    expect(strays).to_have_count(2)
    for stray in strays.all():
        expect(stray).to_be_in_viewport(ratio=0.99)


def test_an_edge_shown_at_the_edge_of_the_view_can_be_edited(app):
    app.choose("Tree", "Your own tree")
    for _ in range(3):
        app.click("Add label")
    app.unfold("Advanced")
    with app.new_scene():
        app.page.get_by_text("Draw every branch").click()
    app.button("Show all numbers").click()
    app.panels.first.locator(".stray-edge").first.click()
    expect(app.page.get_by_label("P(beach = yes)")).to_have_value("0.6")


def test_every_edge_of_four_labels_can_be_clicked_in_a_small_panel(app):
    app.choose("Tree", "Your own tree")
    app.click("Add label")
    edges = app.panels.first.locator("[data-edge]")
    expect(edges).to_have_count(30)
    assert edges.evaluate_all("""(edges) => edges.every((edge) => {
      const { x, y, width, height } = edge.getBoundingClientRect();
      return edge.contains(edge.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
    })""")
    app.set_edge("0000", "0.9")
    expect(app.panels.first.locator(".caption").last).to_be_visible()


@pytest.mark.slow
def test_a_trace_too_long_to_draw_still_gives_its_result(app):
    app.choose("Tree", "Yeast")
    app.choose("Search 1", "Exhaustive")
    expect(app.all("narration").first).to_contain_text("Too long to draw")
    expect(app.all("explored").first).to_have_text("32,767")
    expect(app.all("answer").first).to_contain_text("most probable")
