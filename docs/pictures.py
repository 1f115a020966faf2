"""Records the README's animation from the real app: `python -m docs.pictures`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from tests.browser.grade_page import GradePage
from tests.browser.harness import open_browser, serve_app
from tests.browser.tree_page import TreePage


class Film:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._frames: list[Image.Image] = []
        self._milliseconds: list[int] = []

    def hold(self, milliseconds: int) -> None:
        self._page.wait_for_timeout(500)  # for glides to end
        self._frames.append(Image.open(io.BytesIO(self._page.screenshot())).convert("RGB"))
        self._milliseconds.append(milliseconds)

    def save(self, path: Path) -> None:
        first, *rest = (frame.quantize(255, dither=Image.Dither.NONE) for frame in self._frames)
        first.save(path, save_all=True, append_images=rest, duration=self._milliseconds, loop=0)


def draw_a_two(trees: TreePage, film: Film) -> None:
    trees.choose("Tree", "Draw a digit")
    pad, mouse = trees.all("pad").bounding_box(), trees.page.mouse
    assert pad
    stroke = [(25, 30), (35, 18), (55, 15), (68, 28), (62, 48), (30, 82), (75, 82)]
    for at, (x, y) in enumerate(stroke):
        mouse.move(pad["x"] + x * pad["width"] / 100, pad["y"] + y * pad["height"] / 100, steps=4)
        if at == 0:
            mouse.down()
        elif at >= 3:
            trees.settle()
            film.hold(700)
    mouse.up()
    film.hold(2_000)


def main() -> None:
    with serve_app() as address, open_browser() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        film, trees = Film(page), TreePage(page, address)
        for _ in range(7):
            trees.press("ArrowRight")
            film.hold(1_000)
        film.hold(1_500)
        trees.button("Why did it miss?").click()
        film.hold(2_500)
        draw_a_two(trees, film)
        grades = GradePage(page, address)
        film.hold(1_500)
        grades.pull(0, 0, 0.65)
        film.hold(800)
        with grades.new_scene():
            page.mouse.up()
        film.hold(3_500)
        film.save(Path(__file__).with_name("tour.gif"))


if __name__ == "__main__":
    main()
