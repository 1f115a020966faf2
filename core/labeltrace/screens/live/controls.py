"""The lecturer's controls for a live class, which every page has."""

from labeltrace.screens.common.controls import Button, Fold, Form, Image, Note, Part, Row, Text
from labeltrace.screens.common.live_class import LiveClass
from labeltrace.screens.common.screen import Context
from labeltrace.screens.live.ratings import LONGEST_THING, MOST_THINGS

_WHAT_IT_IS = (
    "Phones follow your view, vote on a lesson's questions and on which node comes next, search a "
    "tree together, and rate things. It needs no account and no internet."
)
_NEEDS_THE_APP = (
    "A live class needs the app on your own computer, started for a classroom: "
    "labeltrace app --classroom"
)


def about_live_classes(live: LiveClass) -> Note:
    return Note(_WHAT_IT_IS) if live.is_possible else Note(f"{_NEEDS_THE_APP}. {_WHAT_IT_IS}")


def with_class_controls(sidebar: list[Part], context: Context, shows_a_tree: bool) -> list[Part]:
    """Return a sidebar with the button that starts a class, or with the controls of one."""
    live = context.live
    if not live.is_on:
        return [*sidebar, Button("Start a live class", "live_start", name="live-start")]
    buttons = [
        Button("Show the code", "live_start"),
        Button("End the class", "ending", live.code, local=True),
    ]
    if context.ui.choices.get("ending") == live.code:
        buttons = [
            Button("Yes, end it", "live_end", look="wrong"),
            Button("No, go on", "ending", "", local=True),
        ]
    longest = MOST_THINGS * (LONGEST_THING + 2)
    things = Text("Things to rate, one on each line", "things", most=longest, lines=3)
    return [
        Note(f"Live class {live.code}", "label"),
        Row(buttons),
        *([Button("Let the class search this tree", "class_search")] if shows_a_tree else []),
        Fold("Let the class rate things", [Form("Start the ratings", "ratings", [things])]),
        *sidebar,
    ]


def joining_parts(context: Context) -> list[Part]:
    """Return the address and its QR code, or else why there can be no class."""
    if not context.live.is_on:
        return [about_live_classes(context.live)]
    address = context.link(context.live.code, "").removesuffix("?")
    return [Note(address, "heading", "live-address"), qr_code(address)]


def qr_code(address: str) -> Image:
    import segno  # a site has none

    code = segno.make(address, micro=False).svg_inline(light="white", omitsize=True)
    code = code.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return Image(code, "QR code of the address", "qr-code")
