"""What only a static site does. The course's other tests run on it too: see conftest.py."""

import json
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from labeltrace.screens.intervals.presets import PRESETS as TABLES
from labeltrace.screens.trees.presets import PRESETS as TREES
from labeltrace.teaching.lessons.course import offered_lessons
from tests.browser.app_page import settle
from tests.browser.site_harness import OWN_LESSON, serve_folder
from tests.browser.test_sharing import FROZEN
from tests.browser.tree_page import TreePage
from tests.screens.tab import Tab

FROZEN_LINKS = (FROZEN / "links-1.txt").read_text().split()
NEEDS_TRAINING = FROZEN_LINKS[1]


@pytest.fixture
def host(site_folder, tmp_path):
    """On a port of its own, so that the browser has kept nothing of it."""
    shutil.copytree(site_folder, tmp_path / "course")
    with serve_folder(tmp_path) as serving:
        yield serving


@pytest.fixture
def address(host):
    return f"{host.address}/"


def go_within(page, name, query):
    url = f"?page={name}&{query}"
    page.evaluate(
        "url => { history.pushState(null, '', url); dispatchEvent(new Event('popstate')) }", url
    )
    settle(page)


def addresses_in_the_app():
    for source in (*TREES, "emotions", "yeast", "digits", "deep"):
        yield Tab().do("source", source).address
    for source in (*TABLES, "bfi"):
        yield Tab("grade_intervals").do("source", source).address
    for id_, lesson in offered_lessons().items():
        for number, step in enumerate(lesson.steps, 1):
            place = {"lesson": id_, "step": number}
            yield "lessons", urlencode(place)
            for dial in range(len(step.dial.values) if step.dial else 1):
                turned = {"dial": dial + 1} if step.dial else {}
                yield "lessons", urlencode(place | turned | {"reveal": 1})
    yield from (("", link) for link in FROZEN_LINKS if link != NEEDS_TRAINING)


def test_both_hosts_give_the_same_scenes_and_open_each_others_links(page, address):
    site, differing, scenes = TreePage(page, f"{address}course/"), [], set()
    for name, query in addresses_in_the_app():
        tab = Tab(name, query)
        go_within(page, name, query)
        scenes.add(scene := site.player.get_attribute("data-scene"))
        back_in_the_app = Tab("", page.url.partition("?")[2])
        if tab.refusal or not scene == tab.reply["scene"] == back_in_the_app.reply["scene"]:
            differing.append((name, query, tab.refusal))
    assert differing == []
    assert len(scenes) > 50
    expect(site.all("complaint")).to_be_hidden()
    go_within(page, "", NEEDS_TRAINING)
    expect(site.all("complaint")).to_contain_text("training is in the full app")

    expect(page.locator("aside header")).to_have_text("ML <b>2</b>")
    site.visit("Lessons")
    title = json.loads(OWN_LESSON.read_bytes())["title"]
    site.select("Lesson", title)
    expect(site.player.locator("h1:visible")).to_contain_text(title)


def test_a_student_plays_and_edits_before_python_has_come_and_loses_nothing(page, host, address):
    host.python_may_load.clear()
    site = TreePage(page, f"{address}course/", waits=False)
    expect(site.panels).to_have_count(4)
    expect(site.all("loading")).to_contain_text("Editing is on its way")
    site.press("ArrowRight", 3)
    expect(site.position).to_have_text("step 3 of 7")
    site.type_into_edge("1", "0.3")
    expect(site.all("loading")).to_contain_text("Your change follows")
    expect(page.get_by_text("Working…")).to_be_hidden()

    host.withheld = "packages"
    page.reload()
    host.python_may_load.set()
    expect(site.all("loading")).to_contain_text("did not download")
    host.withheld = "emotions"
    site.button("Try again").click()
    expect(site.node(0, "0").locator(".g")).to_have_text("0.7", timeout=60_000)

    site.select("Tree", "Emotions")
    expect(site.all("complaint")).to_contain_text("did not download")
    host.withheld = None
    site.choose("Tree", "Emotions")


@pytest.mark.slow
def test_it_goes_on_with_no_network_until_a_new_build_takes_over(page, host, address, tmp_path):
    site = TreePage(page, f"{address}course/")
    page.locator("[data-offline=ready]").wait_for()
    host.is_down = True
    page.goto(f"{address}course/lessons?lesson=7")
    site.visit("Search trees")
    site.choose("Tree", "Yeast")
    site.to_the_comparison()
    expect(site.charts).to_have_count(2)

    index = tmp_path / "course" / "index.html"
    (old,) = (tmp_path / "course" / "files").glob("library-*")
    new = old.rename(old.with_name("library-new.bin"))
    index.write_bytes(index.read_bytes().replace(old.name.encode(), new.name.encode()))
    host.is_down = False
    site.reload()
    page.locator("[data-offline=ready]").wait_for()
    kept = page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map(({ url }) => url.split("/").pop());
    }""")
    assert (old.name in kept, new.name in kept) == (False, True)


@pytest.mark.slow
def test_it_works_in_a_frame_with_no_storage_and_outlives_a_broken_python(page, address, tmp_path):
    (tmp_path / "lms.html").write_text('<iframe src="course/" width="1300" height="720"></iframe>')
    page.add_init_script("""
      for (const name of ["localStorage", "sessionStorage", "caches"])
        Object.defineProperty(window, name, { get() { throw new DOMException("blocked") } });
      delete Navigator.prototype.serviceWorker;
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        post.call(this, window.isBreaking ? { kind: "request", text: "{" } : message);
        window.isBreaking = false;
      };
    """)
    page.goto(f"{address}lms.html")
    frame = page.frames[1]
    settle(frame)
    add, panels = (
        frame.get_by_role("button", name="Add a search"),
        frame.get_by_test_id("search-panel"),
    )
    frame.evaluate("window.isBreaking = true")
    add.click()
    expect(frame.get_by_test_id("complaint")).to_contain_text("changed nothing")
    add.click()
    expect(panels).to_have_count(5, timeout=60_000)


def test_opened_as_a_file_it_plays_and_says_what_to_do(context, site_folder):
    with context.new_page() as page:
        site = TreePage(page, (site_folder / "index.html").as_uri(), waits=False)
        site.to_the_end()
        expect(site.all("answer").last).to_contain_text("most probable")
        expect(site.all("loading")).to_contain_text("--serve")


def test_a_students_program_runs_in_a_worker_that_stop_ends(page, address):
    site = TreePage(page, f"{address}course/?page=practice&activity=write")
    editor, run = page.get_by_label("Python"), page.get_by_role("button", name="Run", exact=True)
    editor.fill("")
    editor.press_sequentially("def search(tree):\nwhile True:\npass")
    expect(editor).to_have_value("def search(tree):\n    while True:\n        pass")
    run.click()
    site.select("Trees", "Emotions")  # the page goes on meanwhile
    site.button("Stop").click()
    expect(page.get_by_role("alert")).to_contain_text("You stopped it")
    site.select("Program", "A heuristic")
    run.click()
    expect(site.all("score")).to_contain_text("A* with mine.py100 of 100", timeout=90_000)
    expect(site.panels).to_have_count(2)


def test_a_scenario_saved_in_a_windows_encoding_opens(page, address):
    site = TreePage(page, f"{address}course/")
    site.open_share_menu("Open a scenario")
    site.upload("tree.json", (FROZEN / "tree-1.json").read_text("utf-8").encode("cp1252"))
    expect(site.player).to_contain_text("café", timeout=60_000)
