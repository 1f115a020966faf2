"""Importing this does all that would slow a worker's first requests."""

import gc
from importlib import import_module

from labeltrace.screens.common.action import Action
from labeltrace.screens.dispatch.answer import Host, answer
from labeltrace.screens.dispatch.messages import Request
from labeltrace.screens.pages import COURSE_PAGES

for module in ("labeltrace.server.screens", "labeltrace.experiments.held_out", "pandas"):
    import_module(module)
for page in COURSE_PAGES:
    arrival = Action(name="arrive", value={"page": page, "query": ""})
    answer(Request(actions=[arrival]), {}, Host()).to_json()

gc.freeze()  # or each collection would walk these libraries, and copy their shared pages
gc.set_threshold(10_000)  # at the usual 700, every request sets off several collections
