"""Slides as SVG, PNG or PDF files. Typst makes the last two."""

import json
from collections.abc import Collection, Mapping
from importlib.util import find_spec
from typing import Literal

_DOCUMENT = b"""
#set page(width: auto, height: auto, margin: 0pt)
#for slide in json(bytes(sys.inputs.slides)) {
  page(image(bytes(slide), format: "svg", width: 960pt))
}
"""
_PIXELS_PER_INCH = 144
"""A slide is 960 points wide, so this gives 1920 pixels."""


def slide_forms() -> tuple[str, ...]:
    """Return the file formats that slides can be saved in. A site has no Typst, so only SVG."""
    return ("svg", "png", "pdf") if find_spec("typst") else ("svg",)


def slide_files(slides: Mapping[int, str], stem: str, form: str) -> dict[str, bytes]:
    """Return files by name: a PDF with a page for each slide, or else one file for each."""
    if form == "pdf":
        return {f"{stem}.pdf": _typeset(slides.values(), "pdf")[0]}
    digits = len(str(max(slides)))
    return {
        f"{stem}-{step:0{digits}}.{form}" if len(slides) > 1 else f"{stem}.{form}": (
            svg.encode() if form == "svg" else _typeset([svg], "png")[0]
        )
        for step, svg in slides.items()
    }


def _typeset(slides: Collection[str], form: Literal["pdf", "png"]) -> list[bytes]:
    import typst

    # As data, so that no user's text is read as Typst.
    inputs = {"slides": json.dumps(list(slides))}
    made = typst.compile(_DOCUMENT, format=form, ppi=_PIXELS_PER_INCH, sys_inputs=inputs)
    return made if isinstance(made, list) else [made]
