"""What only a static site does. The course's other tests run on it too: see conftest.py."""

import json
import os
import re
import shutil
import time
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

PLAIN_HTTP = "delete Navigator.prototype.serviceWorker; delete window.caches;"
PRYING_PROGRAM = """
import js
js.eval('''
  const url = (name) => `HOST/protected.js?${name}`;
  const inWorker = (code) => new Promise((resolve, reject) => Object.assign(
    new Worker(`data:text/javascript,${code}.then(() => postMessage(1), reportError)`),
    { onmessage: resolve, onerror: (event) => { event.preventDefault(); reject() } }));
  const opened = (it) => new Promise((onopen, onerror) => Object.assign(it, { onopen, onerror }));
  const attempts = {
    fetch: () => fetch(url("fetch"), { credentials: "include", mode: "no-cors" }),
    xhr() { const it = new XMLHttpRequest(); it.open("GET", url("xhr"), false); it.send() },
    import: () => import(url("import")),
    socket: () => opened(new WebSocket(url("socket").replace("http", "ws"))),
    events: () => opened(new EventSource(url("events"))),
    worker: () => new Promise((onmessage, onerror) =>
      Object.assign(new Worker(url("worker")), { onmessage, onerror })),
    nested: () => inWorker(`fetch("${url("nested")}", { mode: "no-cors" })`),
    // WebKit lets these two be listed, so they count as open if the list has anything.
    caches: () => caches.keys().then(([first]) => first.length),
    serviceWorker: () => navigator.serviceWorker.getRegistrations().then(([first]) => first.scope),
    database: () => indexedDB.open("x"),
  };
  self.outcomes ??= Object.fromEntries(Object.entries(attempts).map(([name, attempt]) => {
    (async () => attempt())().then(() => "open", () => "shut").then((it) => outcomes[name] = it);
    return [name, "pending"];
  }));
''')
print(js.origin, *js.Object.values(js.outcomes))
def search(tree):
    return (0, 0, 0)
"""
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


def rebuild(folder):
    """Change the site as a new build would: another title, and other names for all its files."""
    for file in list((folder / "files").iterdir()):
        file.rename(file.with_stem(f"{file.stem}-new"))
    index = folder / "index.html"
    text = (
        index.read_text(encoding="utf-8").replace('.bin"', '-new.bin"').replace(':"ML ', ':"New ')
    )
    index.write_text(re.sub(r'(-build" content=")\w+', r"\1new", text), encoding="utf-8")
    os.utime(index, (time.time() + 2,) * 2)  # HTTP's dates are in whole seconds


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

    rebuild(tmp_path / "course")
    host.is_down = False
    site.reload()
    page.locator("[data-offline=ready]").wait_for()
    kept = page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map(({ url }) => url.split("/").pop());
    }""")
    files = {path.name for path in (tmp_path / "course" / "files").iterdir()}
    assert {name for name in kept if name.endswith(".bin")} == files


@pytest.mark.slow
def test_it_works_in_a_frame_with_no_storage_and_outlives_a_broken_python(page, address, tmp_path):
    (tmp_path / "lms.html").write_text('<iframe src="course/" width="1300" height="720"></iframe>')
    page.add_init_script("""
      for (const name of ["localStorage", "sessionStorage", "caches"])
        Object.defineProperty(window, name, { get() { throw new DOMException("blocked") } });
      delete Navigator.prototype.serviceWorker;
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        post.call(this, window.isBreaking ? { kind: "request", text: 0 } : message);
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


@pytest.mark.slow
def test_a_scenario_saved_in_a_windows_encoding_opens(page, address):
    site = TreePage(page, f"{address}course/")
    site.button("My work").click()
    site.upload("tree.json", (FROZEN / "tree-1.json").read_text("utf-8").encode("cp1252"))
    expect(site.player).to_contain_text("café", timeout=60_000)


def test_a_students_program_reaches_nothing_of_the_host(page, host, address, tmp_path):
    (tmp_path / "protected.js").write_text("// marks")
    site = TreePage(page, f"{address}course/?page=practice&activity=write")
    read = "fetch('/protected.js').then(({ status }) => status)"
    assert page.evaluate(read) == 403
    page.evaluate("document.cookie = 'session=1; path=/; max-age=300'")
    assert page.evaluate(read) == 200

    page.get_by_label("Python").fill(PRYING_PROGRAM.replace("HOST", host.address))
    printed = page.locator("pre")
    for _ in range(10):  # an attempt ends after the run that began it, and a later run prints it
        page.get_by_role("button", name="Run", exact=True).click()
        site.settle()
        expect(site.all("running")).to_be_hidden(timeout=90_000)
        site.settle()
        if "pending" not in printed.inner_text():
            break
    assert printed.inner_text().split() == ["null", *["shut"] * 10]
    assert [path for path in host.requests if "protected.js?" in path] == []


@pytest.mark.slow
def test_after_a_rebuild_an_open_tab_runs_and_a_cached_page_is_replaced(
    page, host, address, tmp_path
):
    host.headers["Cache-Control"] = "max-age=600"
    page.add_init_script(PLAIN_HTTP)
    site = TreePage(page, url := f"{address}course/?page=practice&activity=write")
    page.locator("[data-offline]").wait_for()
    page.get_by_label("Python").fill("def heuristic(tree, prefix):\n    return 1.0")
    rebuild(tmp_path / "course")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.select("Trees", "Digits")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(site.all("score")).to_contain_text("100 of 100", timeout=90_000)

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    site.all("updated").get_by_role("button", name="Reload").click()
    expect(page.locator("aside header")).to_contain_text("New")
    site.settle()
    expect(page.get_by_label("Python")).to_have_value(re.compile(r"return 1\.0"))
    expect(site.all("updated")).to_be_hidden()

    page.goto("about:blank")
    page.goto(url)
    expect(page.locator("aside header")).to_contain_text("New")
    page.goto("about:blank")
    index = tmp_path / "course" / "index.html"
    index.write_bytes(
        index.read_bytes().replace(b'"new"', b'"last"').replace(b':"New ', b':"Last ')
    )
    os.utime(index, (time.time() + 60,) * 2)
    page.goto(url)  # which the browser takes from its cache
    expect(page.locator("aside header")).to_contain_text("Last")
