"""With LABELTRACE_TINY set, every benchmark runs for a moment, only to show that it still runs."""

import os
from typing import TypeVar

Size = TypeVar("Size")
IS_TINY = bool(os.environ.get("LABELTRACE_TINY"))


def size(full: Size, tiny: Size) -> Size:
    return tiny if IS_TINY else full
