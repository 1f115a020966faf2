"""The screens' host in a site."""

import json
from collections.abc import Callable
from functools import partial

from labeltrace.experiments.trained_samples import using_pretrained
from labeltrace.screens.dispatch.addresses import site_link
from labeltrace.screens.dispatch.answer import Host, answer
from labeltrace.screens.dispatch.connection import Connection
from labeltrace.screens.dispatch.messages import Reply, Request
from labeltrace.screens.intervals.trained_rows import FIRST_PERSON
from labeltrace.site.browser.pretrained import SitePretrained
from labeltrace.teaching.lessons.course import offering
from labeltrace.teaching.lessons.lesson import Lesson
from labeltrace.teaching.practice.writing import OnPrint, Task, run_trial


class SiteHost:
    def __init__(self, root: str, course: str, read_sample: Callable[[str], str]) -> None:
        """`root` is the site's address, and `course` the lecturer's lessons by id, as JSON."""
        self._host = Host(link=partial(site_link, root), runs_code=True)
        self._connection = Connection()
        self._pretrained = SitePretrained(read_sample, FIRST_PERSON.questions)
        self._lessons = {id_: Lesson(**fields) for id_, fields in json.loads(course).items()}

    def answer(self, request: str) -> str:
        """Return the JSON of the reply to a request's JSON."""
        return self._connection.reply(request, self.respond)

    def run_program(self, request: str, on_print: OnPrint) -> str:
        """Run a student's program and return the result's JSON. Only the sandbox calls this."""
        sent = json.loads(request)
        with using_pretrained(self._pretrained):
            trial = run_trial(Task.model_validate_json(sent["job"]), on_print)
        return json.dumps({"id": sent["id"], "trial": trial.written()})

    def respond(self, request: Request, storage: dict[str, str]) -> Reply:
        with using_pretrained(self._pretrained), offering(self._lessons):
            return answer(request, storage, self._host)
