"""Makes the manual's pictures from the real app.

python -m docs.pictures [NAME …]     all of them, or those of the named functions
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, expect

from labeltrace import compare, load_tree, search
from labeltrace.cli.main import main as command
from tests.browser.grade_page import GradePage
from tests.browser.harness import CLASSROOM, ROOM_HOST, ROOT, open_browser, serve_app
from tests.browser.live_pages import Lecturer, Phone
from tests.browser.tree_page import TreePage

IMAGES = Path(__file__).with_name("images")
_TRAINING_MS = 120_000


def screenshot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(700)  # for glides to end
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def with_palette(image: Image.Image) -> Image.Image:
    """Return the image in 255 colours, which takes a third of the space."""
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)


def save(image: Image.Image, name: str) -> None:
    with_palette(image).save(IMAGES / f"{name}.png", optimize=True)


def tour(page: Page, address: str) -> None:
    """Record the README's animation, and save three of its frames for the guides."""
    frames: list[tuple[Image.Image, int]] = []

    def hold(milliseconds: int, name: str = "") -> None:
        frames.append((screenshot(page), milliseconds))
        if name:
            save(frames[-1][0], name)

    trees = TreePage(page, address)
    for _ in range(6):
        trees.press("ArrowRight")
        hold(1_100)
    trees.press("End")
    hold(3_500, "searches")
    trees.choose("Tree", "Words: the textbook tree")
    trees.to_the_end()
    hold(4_000, "words")
    grades = GradePage(page, address)
    hold(2_000)
    with grades.new_scene():
        grades.drag(0, 0, 0.65)
    hold(4_000, "intervals")
    first, *rest = (with_palette(frame) for frame, _ in frames)
    durations = [milliseconds for _, milliseconds in frames]
    first.save(IMAGES / "tour.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def miss(page: Page, address: str) -> None:
    trees = TreePage(page, address)
    trees.to_the_end()
    trees.button("Why did it miss?").click()
    save(screenshot(page), "miss")


def vote(page: Page, address: str) -> None:
    """Save a lesson's vote on the lecturer's screen, with a phone beside it."""
    lecturer = Lecturer(page, address.replace("localhost", ROOM_HOST) + "/lessons?lesson=2")
    class_address = lecturer.start_class()
    browser = page.context.browser
    assert browser
    phones = [
        Phone(browser.new_page(viewport={"width": 390, "height": 768}), class_address)
        for _ in range(3)
    ]
    for phone, choice in zip(phones, (0, 1, 0), strict=True):
        phone.votes.nth(choice).click()
    lecturer.wait_for_votes(len(phones))
    lecturer.all("show-votes").click()
    lecturer.settle()
    wide, narrow, gap = screenshot(page), screenshot(phones[0].page), 24
    both = Image.new("RGB", (wide.width + gap + narrow.width, wide.height), "grey")
    both.paste(wide)
    both.paste(narrow, (wide.width + gap, 0))
    save(both, "vote")
    for phone in phones:
        phone.page.close()


def practice(page: Page, address: str) -> None:
    TreePage(page, f"{address}/practice?activity=be&search=beam:2&exercise=1&moves=1+0+11")
    save(screenshot(page), "practice")


def worksheet(page: Page, address: str) -> None:
    with TemporaryDirectory() as name:
        roster, out = Path(name, "roster.csv"), Path(name, "out")
        roster.write_text("Student A\n", encoding="utf-8")
        options = ["--name", "Homework 1", "--seed", "1", "--out", str(out)]
        command(["worksheet", str(roster), *options], standalone_mode=False)
        page.set_viewport_size({"width": 740, "height": 768})
        page.set_content(next(out.glob("sheets/*.html")).read_text(encoding="utf-8"))
    save(screenshot(page), "worksheet")


def data(page: Page, address: str) -> None:
    app = TreePage(page, f"{address}/your_data")
    app.upload("music.csv", (ROOT / "sample_data" / "music.csv").read_bytes())
    expect(app.button("Search its trees")).to_be_visible(timeout=_TRAINING_MS)
    app.settle()
    save(screenshot(page), "data")


def experiments(page: Page, address: str) -> None:
    for name in ("pair", "searches"):
        app = TreePage(page, f"{address}/experiments?experiment={name}")
        expect(app.charts.first).to_be_visible(timeout=_TRAINING_MS)
        app.settle()
        save(screenshot(page), f"experiment-{name}")


def figure(page: Page, address: str) -> None:
    tree = load_tree(ROOT / "sample_data" / "trees" / "paper.json")
    path = IMAGES / "figure.svg"
    path.unlink(missing_ok=True)  # or a copy of it is kept
    compare(search(tree, "greedy"), search(tree, "astar:inf"), tree=tree).figure(path)


PICTURES = (tour, miss, vote, practice, worksheet, data, experiments, figure)


def main(names: list[str]) -> None:
    with serve_app() as alone, serve_app(CLASSROOM) as classroom, open_browser() as browser:
        for draw in PICTURES:
            if draw.__name__ in names or not names:
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                draw(page, classroom if draw is vote else alone)
                page.close()


if __name__ == "__main__":
    main(sys.argv[1:])
