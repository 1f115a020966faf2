"""Pictures as files. Typst turns SVG into PDF and PNG; a site has no Typst."""

import io
import json
from collections.abc import Collection, Mapping
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import fromstring

from labeltrace.base.errors import InputError, quote
from labeltrace.display.pictures.canvas import SIGNATURE
from labeltrace.display.pictures.picture import SLIDE_WIDTH

FORMS = ("svg", "png", "pdf")
_DOCUMENT = f"""
#set document(keywords: "{SIGNATURE}", date: none)
#set page(width: auto, height: auto, margin: 0pt)
#for (svg, width) in json(bytes(sys.inputs.pages)) {{
  page(image(bytes(svg), format: "svg", width: width * 1pt))
}}
""".encode()
_SLIDE_PPI, _FIGURE_PPI = 144, 300
"""A slide comes to 1,920 pixels."""
_PRINT_STYLE = (
    "@page { size: 960pt 540pt; margin: 0 } body { margin: 0 } "
    "svg { display: block; width: 100%; height: auto; break-inside: avoid }"
)


def can_typeset() -> bool:
    return find_spec("typst") is not None


def form_of(path: Path) -> str:
    """Return the format that a file's name asks for."""
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMS:
        raise InputError(
            f"The name must end in .svg, .png or .pdf, and {quote(path.name)} does not."
        )
    return form


def picture_files(pictures: Mapping[int, str], stem: str, form: str) -> dict[str, bytes]:
    """Return files by name: a PDF with a page for each step, or else one file for each."""
    if form == "pdf":
        return {f"{stem}.pdf": pdf_of(pictures.values())}
    digits = len(str(max(pictures)))
    return {
        f"{stem}-{step:0{digits}}.{form}" if len(pictures) > 1 else f"{stem}.{form}": (
            svg.encode() if form == "svg" else _png_of(svg)
        )
        for step, svg in pictures.items()
    }


def pdf_of(pictures: Collection[str]) -> bytes:
    return _typeset(pictures, "pdf")


def printable_page(slides: Collection[str], title: str) -> str:
    """Return slides as one HTML file, which a browser prints with one on each page."""
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_PRINT_STYLE}</style>{''.join(slides)}</html>"
    )


def _png_of(svg: str) -> bytes:
    from PIL import Image, PngImagePlugin

    ppi = _SLIDE_PPI if _width_of(svg) == SLIDE_WIDTH else _FIGURE_PPI
    # Typst leaves out the resolution, from which a word processor takes the width.
    file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", SIGNATURE)
    image = Image.open(io.BytesIO(_typeset([svg], "png", ppi))).convert("RGB")
    image.save(file, "PNG", dpi=(ppi, ppi), pnginfo=notes)
    return file.getvalue()


def _width_of(svg: str) -> float:
    return float(fromstring(svg).attrib["width"].removesuffix("pt"))


def _typeset(pictures: Collection[str], form: Literal["pdf", "png"], ppi: int = 72) -> bytes:
    import typst

    # As data, so that no user's text is read as Typst.
    inputs = {"pages": json.dumps([(svg, _width_of(svg)) for svg in pictures])}
    made = typst.compile(_DOCUMENT, format=form, ppi=ppi, sys_inputs=inputs)
    return made[0] if isinstance(made, list) else made
