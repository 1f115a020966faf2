"""The app's screens, with what they need of a server. This runs in a worker."""

import gzip
import pickle
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from labeltrace.screens.common.screen import Screen
from labeltrace.screens.dispatch.addresses import app_link
from labeltrace.screens.dispatch.answer import COURSE, Host, answer
from labeltrace.screens.dispatch.connection import Connection
from labeltrace.screens.dispatch.site_building import Sites
from labeltrace.screens.experiments.runs import Runs
from labeltrace.screens.experiments.screen import StudyScreen
from labeltrace.screens.homework.screen import HomeworkScreen
from labeltrace.screens.join import JoinScreen
from labeltrace.screens.your_data.screen import DataScreen, load_data
from labeltrace.server.main_process import MainProcess
from labeltrace.server.runs import JobRuns
from labeltrace.server.settings import Visitor
from labeltrace.site.runtime import is_downloaded, load_runtime
from labeltrace.teaching.lessons.lesson import Lesson


def answer_request(
    visitor: Visitor, body: bytes, stored: bytes | None, main: MainProcess
) -> tuple[bytes, bytes]:
    """Return the gzipped reply, and the new copy of the browser's storage.

    `stored` is what this function returned for the tab's last request, never a user's bytes.
    """
    connection: Connection = pickle.loads(stored) if stored else Connection()
    reply = connection.reply(body, partial(answer, host=_host(visitor, main)))
    return gzip.compress(reply.encode(), 1), pickle.dumps(connection)


def app_screens(own_runs: Callable[[], Runs], urls: Sequence[str]) -> list[Screen[Any]]:
    return [
        *COURSE,
        HomeworkScreen(),
        DataScreen(lambda: own_runs().cancel()),
        StudyScreen(own_runs),
        JoinScreen(urls),
    ]


def _host(visitor: Visitor, main: MainProcess) -> Host:
    urls = main.settings.public_urls(visitor.root)
    return Host(
        app_screens(partial(JobRuns, main, visitor.tab), urls),
        link=partial(app_link, urls[0]),
        memory=main.memory_of(visitor.tab),
        load_data=load_data,
        ballot_box=main.classes if main.settings.is_classroom else None,
        runs_code=is_downloaded(),
        is_private=visitor.is_private,
        # These two run npm and pip, so they are only for the user of this machine.
        download_python=partial(load_runtime, None, len) if visitor.is_private else None,
        sites=Sites(_zipped_site if visitor.is_private else None),
    )


def _zipped_site(title: str, lessons: Sequence[Lesson]) -> bytes:
    from labeltrace.site.build import site_files
    from labeltrace.site.destination import site_zip

    return site_zip(site_files(title, lessons))
