"""Share → A site for my students."""

from base64 import b64decode

from labeltrace.screens.dispatch.answer import Host
from labeltrace.screens.dispatch.site_building import Sites
from tests.screens.tab import Tab
from tests.teaching.homework_tools import FROZEN


def share_tab(zipped):
    tab = Tab("lessons", host=Host(sites=Sites(zipped)))
    tab.use("Load a lesson file", (FROZEN / "lesson-1.json").read_bytes()).go("")
    tab.ui["choices"]["share_tab"] = "For my class"
    return tab.open_dialog("share")


def test_the_form_offers_ones_own_lessons_and_builds_with_the_chosen():
    tab = share_tab(lambda title, lessons: repr((title, [each.title for each in lessons])).encode())
    assert tab.shows("With my lesson") is False  # it may be a quiz, with its answers
    toggle = tab.control("With my lesson")["action"]
    for is_on, built in ((True, b"('ML', ['Frozen'])"), (False, b"('ML', [])")):
        ((name, content),) = tab.do("save_site", {"title": "ML", toggle: is_on}).reply["downloads"]
        assert (name, b64decode(content)) == ("site.zip", built)


def test_a_classroom_builds_nothing_and_shows_the_command():
    tab = share_tab(None)
    assert tab.find("Build the site") is None
    assert "labeltrace site course.zip" in tab.do("save_site", {}).refusal
