import json

import pytest
from playwright.sync_api import expect

from labeltrace import search
from labeltrace.teaching.lessons.lesson import read_lesson
from labeltrace.teaching.practice.attempt import attempt_from, new_attempt
from tests.browser.app_page import AppPage
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course


def test_a_clicker_walks_a_step_and_a_dial_changes_the_search(page, address):
    app = TreePage(page, f"{address}/lessons?lesson=5&step=3")
    expect(app.node(0, "011").locator(".g")).to_be_hidden()
    app.press("PageDown", 5)
    expect(app.position).to_have_text("step 5 of 5")
    expect(app.all("reply")).to_be_empty()
    app.press("PageDown")
    expect(app.all("answer").last).to_contain_text("missed")
    app.click("0.9")
    expect(app.all("answer").last).to_contain_text("most probable")
    app.button("Explore this view").click()
    expect(page.get_by_label("Setting of search 2", exact=True)).to_have_value("all*0.9")
    expect(app.position).to_have_text("step 5 of 5")


def test_a_question_does_not_show_its_answer(page, address):
    app = TreePage(page, f"{address}/lessons?lesson=2&step=2")
    expect(app.all("answer")).to_contain_text("0.216")
    for giveaway in (".judgement", ".outcome button", ".total"):
        expect(app.player.locator(giveaway)).to_be_hidden()
    app = TreePage(page, f"{address}/lessons?lesson=10&step=2")
    expect(app.all("interval-greedy")).to_be_visible()
    expect(app.all("interval-exact")).to_be_hidden()


def test_a_lesson_is_built_from_a_view_saved_and_loaded(page, address):
    app = TreePage(page, address)
    app.open_share_menu("For my class")
    page.get_by_label("Ask the class").fill("<b>Who</b> beats {probability gredy}?")
    app.button("Add this view").click()
    expect(page.get_by_role("alert")).to_contain_text('Unknown method "gredy"')
    page.get_by_label("Ask the class").fill("<b>Who</b> beats {probability greedy}?")
    app.button("Add this view").click()
    saved = app.download("Save my lesson").read_bytes()
    assert len(read_lesson(saved).steps) == 1
    app.close_share_menu()
    page.get_by_role("link", name="Lessons").click()
    expect(app.all("question")).to_have_text("<b>Who</b> beats 0.216?")
    app.unfold("Make your own")
    app.upload("lesson.json", saved[:-9])
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    app.upload("lesson.json", saved.replace(b"beats", b"tops"))
    expect(app.all("question")).to_have_text("<b>Who</b> tops 0.216?")
    app.button("Reveal").click()
    expect(app.all("reply")).to_contain_text("A* found the most probable answer (0.24)")
    app.click("Add a step of text")
    expect(app.player).to_have_attribute("data-theme", "light")
    app.press("p")
    expect(page.locator(".presenting .question")).to_contain_text("Your text goes here.")
    app.press("PageUp")
    expect(page.locator(".presenting").get_by_test_id("position")).to_have_text("step 7 of 7")
    expect(app.position).to_be_visible()


@pytest.mark.both_hosts
def test_an_exercise_is_finished_with_one_mistake_and_saved(page, address):
    app = TreePage(page, f"{address}/practice?activity=be&search=greedy&exercise=2")
    tree = new_attempt("greedy", 3, 2).exercise.tree
    first, *rest = ("".join(map(str, node)) for node in search(tree, "greedy").explored[1:])
    assert tree.probability("") != 0.5
    expect(app.all("answer")).to_be_hidden()
    app.node(0, "10"[int(first)]).locator(".g").click()
    expect(app.all("reply")).to_contain_text("is cut: its edge")
    for node in (first, *rest):
        with app.new_scene():
            app.node(0, node).locator(".g").click()
    expect(app.all("question")).to_contain_text("Score: 2 of 3")
    page.get_by_label("Your name").fill("Zoë")
    expect(app.button("Save my attempt")).to_be_enabled()
    attempt = attempt_from(json.loads(app.download("Save my attempt").read_bytes()))
    assert (attempt.name, attempt.progress.credits) == ("Zoë", [0, 1, 1])


def test_a_label_is_widened_by_a_click_on_its_card(page, address):
    app = AppPage(page, f"{address}/practice?activity=be&search=intervals")
    app.click("Hint")
    bids = [float(note.split()[1]) for note in app.all("note").all_inner_texts()]
    with app.new_scene():
        app.all("label-row").nth(bids.index(max(bids))).click()
    expect(app.all("reply")).to_contain_text("Right.")
    expect(app.player).to_contain_text("Score: 0.5 of 1")
    expect(app.all("interval-greedy").filter(has_text="–")).to_be_visible()


def test_following_the_hints_breaks_greedy_search(page, address):
    app = TreePage(page, f"{address}/practice?activity=break&goal=greedy")
    for _ in range(4):
        if app.all("reply").inner_text().startswith("Not yet"):
            app.button("Hint").click()
            expect(app.all("reply")).to_contain_text("Hint:")
            node, _, _, _, value = app.all("reply").inner_text().split("into node ")[1].split()[:5]
            with app.new_scene():
                app.node(0, node).locator(".edge").click()
                page.keyboard.type(value.rstrip(".") + "\n")
    expect(app.all("reply")).to_contain_text("Done!")
    expect(app.all("answer")).to_contain_text("missed")
