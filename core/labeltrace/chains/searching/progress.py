"""A progress bar for a search that has a time limit."""

import sys
import time
from collections.abc import Iterator

from labeltrace.base.ties import log_above
from labeltrace.chains.searching.events import Answered, Event, Resumed

_QUIET_SECONDS = 2


def with_progress(events: Iterator[Event], method: str, max_seconds: float) -> Iterator[Event]:
    """Yield the events, show the time and model calls used, and say if no proof was reached."""
    from tqdm import tqdm  # a site's Python has none, and no time limits either

    start, was_stopped = time.monotonic(), False
    layout = "{desc}: {n:.0f} of {total:g} s |{bar}|{postfix}"
    with tqdm(
        desc=method, total=max_seconds, bar_format=layout, delay=_QUIET_SECONDS, leave=False
    ) as bar:
        for event in events:
            bar.set_postfix_str(f"{event.evaluations:,} model calls", refresh=False)
            bar.update(min(time.monotonic() - start, max_seconds) - bar.n)
            was_stopped |= isinstance(event, Resumed) and event.reason == "budget"
            yield event
    assert isinstance(event, Answered)
    if was_stopped and log_above(event.log_open_bound, event.node.log_g):
        print(
            f"{method} reached its budget after {event.evaluations:,} model calls, so its answer "
            "is unproved. Raise max_seconds or max_nodes, or ask for fewer tokens.",
            file=sys.stderr,
        )
