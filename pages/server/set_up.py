"""Settings of the whole process, made on the first run."""

import gc
from functools import cache

from labeltrace.data import limits
from labeltrace.sharing.classroom import is_classroom
from pages.server.memory import LEDGER
from pages.server.upload_guard import guard_uploads

CLASSROOM_FILE_MB, CLASSROOM_MEMORY_MB = 5, 400


@cache
def set_up_server() -> None:
    guard_uploads()
    gc.set_threshold(10_000)  # at the usual 700, every rerun sets off several collections
    if is_classroom():
        limits.shrink(CLASSROOM_FILE_MB)
        LEDGER.megabytes = CLASSROOM_MEMORY_MB
