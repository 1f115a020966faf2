"""What classifiers without a chain say: a bar for each label."""

from labeltrace.display.slides.canvas import FAINT, MARGIN, WASH, WIDTH, Box, wrapped
from labeltrace.display.slides.tree_slide import left_of_picture, start_slide
from labeltrace.display.trees.panel import Json

_TOP, _ROW, _NAMES, _NUMBERS = 160, 44, 330, 150


def alone_slide(scene: Json, panel: Json, *, veiled: bool) -> str:
    canvas, alone = start_slide(scene, panel), panel["alone"]
    left = left_of_picture(scene) + _NAMES
    full = WIDTH - MARGIN - _NUMBERS - left
    for at, label in enumerate(scene["labels"]):
        y, length = _TOP + at * _ROW, full * alone["shares"][at]
        canvas.text(left - 15, y, "".join(wrapped(label, _NAMES - 15, 1)), anchor="end")
        canvas.box(Box(left + full / 2, y, full, 0.7 * _ROW), fill=WASH)
        fill = panel["colour"] if alone["code"][at] == "1" and not veiled else FAINT
        canvas.box(Box(left + length / 2, y, length, 0.7 * _ROW), fill=fill)
        canvas.text(left + full + 15, y, alone["numbers"][at], anchor="start")
    sentence = alone["rule"] if veiled else f"{alone['rule']} Answer: {alone['names']}."
    return canvas.svg(canvas.paragraph(_TOP + max(len(scene["labels"]), 5) * _ROW, sentence))
