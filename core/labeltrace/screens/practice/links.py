"""A link to an exercise without its solution. The address holds the moves made so far too."""

from urllib.parse import urlencode

from labeltrace.screens.common.controls import Code, Fold
from labeltrace.screens.common.screen import Context, Query


def link_for_a_class(activity: str, exercise: Query, context: Context) -> Fold:
    query = urlencode({"activity": activity, **exercise}, safe=":")
    return Fold("A link to this exercise", [Code(context.link("practice", query), "link")])
