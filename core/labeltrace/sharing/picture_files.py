"""Pictures as files. Typst turns SVG into PDF and PNG; a site has no Typst."""

import io
import json
import re
from collections.abc import Collection, Mapping
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal
from xml.etree.ElementTree import fromstring, tostring

from labeltrace.base.errors import InputError, quote
from labeltrace.display.pictures.canvas import SIGNATURE
from labeltrace.display.pictures.picture import SLIDE_WIDTH
from labeltrace.display.pictures.text import FONTS

FORMS = ("svg", "png", "pdf")
_DOCUMENT = f"""
#set document(keywords: "{SIGNATURE}", date: none)
#set page(width: auto, height: auto, margin: 0pt)
#set text(font: sys.inputs.fonts.split(", "), top-edge: "baseline")
#for (shapes, width, scale, texts) in json(bytes(sys.inputs.pages)) {{
  let unit = scale * 1pt
  page({{
    image(bytes(shapes), format: "svg", width: width * 1pt)
    for (words, style) in texts {{
      let side = (start: left, middle: center, end: right).at(style.text-anchor)
      let size = float(style.font-size) * unit
      let weight = (normal: 400, bold: 700).at(style.font-weight)
      let line = text(words, size: size, fill: rgb(style.fill), weight: weight)
      let anchored = box(place(side, box(width: 2 * width * 1pt, align(side, line))))
      let (x, y) = (float(style.x) * unit, float(style.y) * unit)
      if "transform" in style {{  // upward, about the middle of its letters
        anchored = rotate(-90deg, anchored)
        (x, y) = (x + 0.35 * size, y - 0.35 * size)
      }}
      place(top + left, dx: x, dy: y, anchored)
    }}
  }})
}}
""".encode()
"""Typst sets the text itself: within an SVG it gives up on a line that needs several fonts."""
_SPECIMEN = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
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

    pages = list(map(_page, pictures))
    _check_fonts({words for *_, texts in pages for words, _ in texts if not words.isascii()})
    # As data, so that no user's text is read as Typst.
    inputs = {"pages": json.dumps(pages), "fonts": FONTS}
    made = typst.compile(_DOCUMENT, format=form, ppi=ppi, sys_inputs=inputs)
    return made[0] if isinstance(made, list) else made


def _page(svg: str) -> tuple[str, float, float, list[tuple[str, Any]]]:
    """Return a picture's shapes, its width, its scale, and each text with its style."""
    root, width = fromstring(svg), _width_of(svg)
    texts = [(text.text or "", text.attrib) for text in root.iterfind("{*}text")]
    root[:] = [part for part in root if not part.tag.endswith("}text")]
    scale = width / float(root.attrib["viewBox"].split()[2])
    return tostring(root, encoding="unicode"), width, scale, texts


def _check_fonts(texts: Collection[str]) -> None:
    """Raise `InputError` for a letter that would be a box. Only for PDF/A does Typst report it."""
    import typst

    try:
        inputs = {"text": "\n".join(sorted(texts))}
        typst.compile(_SPECIMEN, sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError as error:
        if missing := re.search(r'`"(.+?)"` could not be displayed', str(error)):
            raise InputError(
                f"No font on the computer that runs labeltrace has {quote(missing[1])}. "
                "Install one, such as Noto, or save the picture as SVG."
            ) from error
