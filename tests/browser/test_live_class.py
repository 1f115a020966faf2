"""A lecturer and several phones at once. Their host's name is not a secure origin, as in a room."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import CLASSROOM, ROOM_HOST, start_app
from tests.browser.live_pages import SIDEWAYS, UPRIGHT, Lecturer, Phone, watched_page


class Room:
    def __init__(self, browser, address):
        self.browser, self.faults, self.pages = browser, [], []
        self.address = address.replace("localhost", ROOM_HOST)

    def lecturer(self, path=""):
        page = self._page(viewport={"width": 1366, "height": 768})
        lecturer = Lecturer(page, self.address + path)
        self.class_address = lecturer.start_class()
        return lecturer

    def phone(self, viewport=UPRIGHT):
        return Phone(self._page(viewport=viewport, has_touch=True), self.class_address)

    def _page(self, **options):
        self.pages.append(watched_page(self.browser, self.faults, **options))
        return self.pages[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for page in self.pages:
            self.faults += page.get_by_text("labeltrace failed").all_inner_texts()
            page.context.close()
        assert self.faults == []


@pytest.fixture(scope="module")
def classroom():
    with start_app(CLASSROOM) as (address, _):
        yield address


@pytest.fixture
def room(browser, classroom):
    with Room(browser, classroom) as opened:
        yield opened


def test_phones_follow_look_around_and_vote_on_the_tree(room):
    lecturer = room.lecturer()
    upright = room.phone()
    assert upright.page.evaluate("isSecureContext") is False
    lecturer.press("PageDown", 2)
    late = room.phone(SIDEWAYS)
    for phone in (upright, late):
        expect(phone.position).to_contain_text("step 2")
        expect(phone.page.locator(".panel:visible")).to_have_count(1)
        assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    upright.page.get_by_role("button", name="Back (←)").tap()
    lecturer.press("PageDown")
    expect(late.position).to_contain_text("step 3")
    expect(upright.position).to_contain_text("step 1")
    upright.page.get_by_role("button", name="Back to the class").tap()
    expect(upright.position).to_contain_text("step 3")

    lecturer.press("PageUp")
    lecturer.button("Which node comes next?").click()
    lecturer.click("A*")
    for phone, prefix in ((upright, "0"), (late, "10")):
        expect(phone.all("question")).to_contain_text("A* has explored 2 nodes")
        phone.tap(prefix)
    lecturer.wait_for_votes(2)
    expect(lecturer.all("node-votes")).to_have_count(0)
    lecturer.click_on()
    expect(lecturer.all("node-votes")).to_have_text(["1", "1"])
    lecturer.click_on()
    expect(lecturer.all("reply")).to_contain_text("likeliest so far, but its bound is lower")
    expect(late.status).to_have_text("You had it.")


def test_ratings_move_the_intervals_and_each_phone_sees_whether_it_is_inside(room):
    lecturer = room.lecturer("/grade_intervals")
    phones = [room.phone(viewport) for viewport in (UPRIGHT, SIDEWAYS, UPRIGHT)]
    lecturer.unfold("Let the class rate things")
    lecturer.page.get_by_label("Things to rate").fill("<b>Tea</b>\nRoom")
    lecturer.button("Start the ratings").click()
    for phone, grade in zip(phones, "115", strict=True):
        for name in (f"<b>Tea</b>: {grade}", "Room: 3"):
            phone.page.get_by_role("button", name=name).tap()
    lecturer.wait_for_votes(3)
    expect(lecturer.all("reply")).to_contain_text("3 students, their mean F₁ is 0.8333")
    expect(phones[1].status).to_contain_text("All your grades are inside")
    expect(phones[2].status).to_contain_text("outside the class's interval for: <b>Tea</b>.")
    assert phones[1].all("bar").first.bounding_box()["height"] > 40  # sideways too
    lecturer.button("End the class").click()
    lecturer.button("Yes, end it").click()
    expect(phones[0].all("trouble")).to_have_text("The class has ended.")


def test_a_question_on_a_node_leaves_the_lesson_where_it_was(room):
    lecturer = room.lecturer("/lessons?lesson=3")
    phone = room.phone(SIDEWAYS)
    expect(phone.page.locator(".panel:visible h2")).to_contain_text("Beam")
    phone.vote("beach, sunset, people")
    phone.page.context.set_offline(True)
    phone.votes.last.tap()
    for _ in range(2):
        lecturer.button("Step (→)").click()
    lecturer.settle()
    phone.page.context.set_offline(False)
    expect(phone.status).to_have_text("The vote has closed. Yours was counted.")
    lecturer.click("Which node comes next?")
    lecturer.click("Back to the lesson")
    expect(lecturer.position).to_contain_text("step 2")
    expect(lecturer.all("tally")).to_have_count(0)


@pytest.mark.slow
def test_a_vote_by_clicker_in_present_outlasts_reloads_and_a_restart(browser):
    with start_app(CLASSROOM) as (address, server), Room(browser, address) as room:
        lecturer = room.lecturer("/lessons?lesson=3")
        first, second = room.phone(), room.phone(SIDEWAYS)
        expect(first.status).to_have_text("Choose one.")
        for phone, choice in ((first, 1), (first, 0), (second, 0)):
            phone.votes.nth(choice).tap()
        lecturer.wait_for_votes(2)
        second.page.reload()
        expect(second.votes.first).to_have_attribute("aria-pressed", "true")
        lecturer.press("p")
        lecturer.click_on()
        expect(first.position).to_contain_text("step 0")
        expect(lecturer.all("tally").first).to_contain_text("2 (100%)")
        lecturer.click_on("PageUp")
        expect(first.status).to_have_text("Choose one.")
        first.votes.nth(1).tap()
        lecturer.wait_for_votes(1)

        server.kill()
        server.wait()
        expect(second.all("trouble")).to_be_visible()
        second.votes.nth(1).tap()
        with start_app(CLASSROOM, port=int(address.rpartition(":")[2])):
            lecturer.reload()
            lecturer.wait_for_votes(2)
            lecturer.all("show-votes").click()
            expect(lecturer.all("tally").nth(1)).to_contain_text("first: 0 (0%)second: 2 (100%)")
            expect(lecturer.all("reply")).to_be_empty()


@pytest.mark.course
def test_without_a_classroom_the_button_says_what_it_needs(page, address):
    Lecturer(page, address).all("live-start").click()
    expect(page.get_by_role("dialog")).to_contain_text("labeltrace app --classroom")
