"""After a reload, Back or a second click, users find what they left."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.app_page import AppPage
from tests.browser.grade_page import GradePage
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course


@pytest.mark.slow
def test_a_change_after_a_reload_outlives_the_next_reload_even_in_a_new_browser(page, address):
    trees = TreePage(page, address)
    trees.set_edge("1", "0.3")
    trees.reload()
    trees.enter("Setting of search 2", "3")
    trees.reload()
    expect(trees.node(1, "0")).to_contain_text("0.7")
    addresses = [page.url]

    grades = GradePage(page, address)
    grades.click("Sharpen")
    grades.reload()
    grades.click("Add a label")
    grades.reload()
    expect(grades.all("label-row")).to_have_count(4)
    addresses.append(page.url)

    with page.context.browser.new_context() as other:
        stranger = TreePage(other.new_page(), addresses[0])
        expect(stranger.panels.nth(1)).to_contain_text("Beam of 3")
        expect(stranger.node(1, "0")).to_contain_text("0.7")
        expect(AppPage(stranger.page, addresses[1]).all("label-row")).to_have_count(4)


def test_undo_and_redo_outlive_a_reload_by_button_and_by_key(page, address):
    app = TreePage(page, address)
    for yes in ("0.1", "0.2", "0.3"):
        app.set_edge("1", yes)
    app.reload()
    app.click("Undo")
    app.press("Control+z")
    expect(app.node(0, "0").locator(".g")).to_have_text("0.9")
    app.reload()
    app.press("Control+Shift+Z")
    expect(app.node(0, "0").locator(".g")).to_have_text("0.8")
    app.click("Redo")
    expect(app.button("Redo")).to_be_disabled()
    expect(app.node(0, "0").locator(".g")).to_have_text("0.7")

    page.get_by_label("Labels, separated").press_sequentially("zz")
    app.press("Control+z")  # of the typing alone
    expect(page.get_by_label("Labels, separated")).not_to_have_value("zzbeach, sunset, people")
    app.settle()
    expect(app.button("Redo")).to_be_disabled()


@pytest.mark.parametrize("hurried", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_back_and_forward_return_to_the_views_that_were_left(page, address, hurried):
    app = TreePage(page, address)
    app.press("ArrowRight", 5)
    app.choose("Tree", "Greedy at its worst")
    app.press("ArrowRight", 2)
    app.visit("Lessons")
    app.button("Reveal").click()
    app.button("Explore this view").click()
    expect(app.box("Tree")).to_be_visible()
    explored = app.player.locator("h1").inner_text()
    explored_step = app.position.inner_text().removeprefix("step ")
    app.visit("Grade intervals")
    app.press("ArrowRight")

    def expect_view(title, step):
        expect(app.player.locator("h1:visible")).to_contain_text(title)
        expect(app.position).to_contain_text(f"step {step}")
        app.settle()

    views = [
        ("Tags for a photo", 5),
        ("Greedy at its worst", 2),
        ("(1/", ""),
        (explored, explored_step),
        ("A guest rates", 1),
    ]
    for view in reversed(views[:-1]):
        page.go_back()
        expect_view(*view)
    for view in views[1:]:
        page.go_forward()
        expect_view(*view)
    if hurried:
        for _ in views[1:]:  # quicker than the server
            page.go_back()
        expect_view(*views[0])
        page.evaluate("history.go(4)")
        expect_view(*views[4])
    app.visit("Lessons")
    expect(app.all("reply")).not_to_be_empty()


@pytest.mark.slow
def test_a_tree_outlives_a_look_at_a_sample_and_an_edit_of_a_worked_tree(page, address):
    app = TreePage(page, address)
    app.set_edge("1", "0.25")
    app.choose("Tree", "Emotions")
    app.reload()
    app.choose("Tree", "Tags for a photo")
    app.set_edge("1", "0.9")
    expect(app.player.locator("h1")).to_have_text("Your own tree (2)")
    app.choose("Tree", "Your own tree")
    expect(app.node(0, "0").locator(".g")).to_have_text("0.75")


def test_a_reload_enlarges_the_same_panel_though_another_is_refused(page, address):
    app = TreePage(page, address)
    app.enter("Setting of search 2", "x")
    app.panels.nth(2).get_by_role("button", name="Enlarge").click()
    app.reload()
    expect(page.locator(".enlarged h2")).to_contain_text("ε-A")
    expect(page.get_by_label("Setting of search 2", exact=True)).to_have_value("x")


def test_a_double_click_is_one_move_and_adds_one_step(page, address):
    app = AppPage(page, f"{address}/practice?activity=be&search=greedy")
    page.get_by_role("button", name="beach", exact=True).dblclick(delay=150)
    app.settle()
    assert page.url.endswith("moves=1&untied=1")
    app.choose("Search", "Greedy intervals")
    app.all("label-row").first.dblclick(delay=150)
    app.settle()
    assert page.url.endswith("moves=A&untied=1")

    app.visit("Search trees")
    app.open_share_menu("For my class")
    app.button("Add this view").dblclick(delay=150)
    app.settle()
    expect(page.get_by_role("dialog")).to_contain_text("has 1 step,")


def test_what_was_typed_outlives_a_click_elsewhere_and_a_closed_dialog(page, address):
    app = TreePage(page, address)
    app.node(0, "1").locator(".edge").click()
    page.keyboard.type("0.31")
    with app.new_scene():
        app.player.locator("h1").click()
    expect(app.node(0, "0").locator(".g")).to_have_text("0.69")
    app.open_share_menu("For my class")
    page.get_by_label("Ask the class").fill("A draft?")
    app.press("Escape")
    app.open_share_menu("For my class")
    expect(page.get_by_label("Ask the class")).to_have_value("A draft?")
    app.press("Escape")
    app.button("My work").click()
    page.get_by_label("Name of Your own tree").press_sequentially("oops")
    app.press("Escape")
    app.settle()
    expect(app.player.locator("h1")).to_have_text("Your own tree")


@pytest.mark.app_only
def test_an_action_that_was_never_answered_is_carried_out_after_a_reload(page, address):
    app = GradePage(page, address)
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")  # never answered
    app.button("Add a label").click()
    expect(page.get_by_text("Working…")).to_be_visible()
    app.reload()
    expect(app.all("label-row")).to_have_count(4)


def test_work_is_listed_in_every_tab_exported_forgotten_and_imported(page, address, context):
    app = TreePage(page, address)
    app.set_edge("1", "0.1")
    with context.new_page() as second_tab:
        second = TreePage(second_tab, page.url)
        app.set_edge("1", "0.2")
        second.set_edge("1", "0.3")
        app.button("My work").click()
        expect(page.get_by_role("button", name="Open Your own tree")).to_have_count(2)
        file = app.download("Export all").read_bytes()
        assert sorted(each["content"]["tree"][""] for each in json.loads(file)["items"]) == [
            0.2,
            0.3,
        ]

        app.button("Forget my work").click()
        app.button("Yes, forget it all").click()
        for each in (app, second):
            expect(each.player.locator("h1")).to_have_text("Tags for a photo")
            expect(each.button("Undo")).to_be_disabled()
            assert "Your own tree" not in each.page.evaluate(
                "JSON.stringify([localStorage, sessionStorage])"
            )

    app.button("My work").click()
    app.upload("work.json", file)
    app.button("Delete Your own tree (2)").click()
    app.button("Yes, delete it").click()
    expect(page.get_by_role("button", name="Open Your own tree")).to_have_count(1)
    app.click("Open Your own tree")
    expect(page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize(
    "fault",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        """for (const name of ['localStorage', 'sessionStorage'])
             Object.defineProperty(window, name, {
               get() { throw new DOMException('', 'SecurityError') }})""",
    ],
    ids=["full", "blocked"],
)
def test_a_storage_that_fails_gives_one_note_and_a_working_page(page, address, fault):
    page.add_init_script(fault)
    app = TreePage(page, address)
    app.all("storage-note").get_by_role("button", name="Close").click()
    app.set_edge("1", "0.1")
    app.set_edge("1", "0.2")
    app.click("Undo")
    expect(page.get_by_role("alert")).to_have_count(0)
    app.button("My work").click()
    expect(page.get_by_role("dialog")).to_contain_text("full or blocked")
    assert len(json.loads(app.download("Export all").read_bytes())["items"]) == 1
    app.reload()
    expect(app.node(0, "0").locator(".g")).to_have_text("0.9")


def test_refused_text_is_shown_when_another_control_takes_its_field_away(page, address):
    app = TreePage(page, f"{address}/lessons?lesson=2")
    app.unfold("Make your own")
    app.button("Copy into my lesson").click()
    app.unfold("Edit this question")
    page.get_by_label("Ask the class").fill("Labels are in {0, 1}.\nWhich?")
    app.button("Later").click()
    expect(app.all("complaint")).to_contain_text("“Ask the class” was not changed")
    expect(app.all("complaint")).to_contain_text("Labels are in {0, 1}. Which?")


def test_undo_keeps_the_place_and_arrows_step_after_a_setting_is_entered(page, address):
    app = TreePage(page, address)
    app.press("ArrowRight", 2)
    app.set_edge("1", "0.3")
    app.button("Step (→)").click()
    with app.new_scene():
        app.press("Control+z")
    expect(app.position).to_contain_text("step 3 of")
    app.enter("Setting of search 2", "3")
    app.press("ArrowRight", 2)
    app.press("ArrowLeft")
    expect(app.position).to_contain_text("step 4 of")
