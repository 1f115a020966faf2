"""The text of a web page, such as a course system saves for an answer typed into it."""

import re
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "br", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"}
_LEFT_OUT = {"script", "style", "title", "del", "s", "strike"}


def is_web_page(text: str) -> bool:
    return bool(re.match(r"\s*<(?:[!?]|[a-z][a-z\d]*[\s>/])|.*?<(?:br ?/?|/p)>", text, re.I))


def text_of_page(page: str) -> str:
    reader = _Reader()
    reader.feed(f"{page}<br>")  # in place of close(), which is quadratic in unclosed tags
    return "".join(reader.pieces)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._left_out = ""
        self._counts: list[int | None] = []
        """Of the items in each open list. None for a list of bullets."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _LEFT_OUT and not self._left_out:
            self._left_out = tag
        elif tag in ("ol", "ul"):
            self._counts.append(0 if tag == "ol" else None)
        elif tag == "li" and self._counts and self._counts[-1] is not None:
            self._counts[-1] += 1
            self.handle_data(f"\n{self._counts[-1]}{'.' if len(self._counts) == 1 else ')'} ")
        elif tag in _BLOCKS:
            self.handle_data("\n")
        elif tag in ("td", "th"):
            self.handle_data(" ")
        elif tag == "img":
            self.handle_data(" [picture] ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._left_out:
            self._left_out = ""
        elif tag in ("ol", "ul") and self._counts:
            self._counts.pop()
        elif tag in _BLOCKS:
            self.handle_data("\n")

    def handle_data(self, data: str) -> None:
        if not self._left_out:
            self.pieces.append(data)
