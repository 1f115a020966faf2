"""The command group. Each command imports the library only when it runs, so --help is quick."""

import io
import sys
from typing import Any

import click

from labeltrace import __version__
from labeltrace.base.errors import InputError
from labeltrace.cli.app import app
from labeltrace.cli.check import check
from labeltrace.cli.counterexample import counterexample
from labeltrace.cli.evaluate import evaluate
from labeltrace.cli.inspect import inspect
from labeltrace.cli.intervals import intervals
from labeltrace.cli.predict import predict
from labeltrace.cli.trace import trace
from labeltrace.cli.worksheet import worksheet


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from error


@click.group(
    cls=_Commands,
    commands=[app, check, counterexample, evaluate, inspect, intervals, predict, trace, worksheet],
)
@click.version_option(__version__, prog_name="labeltrace")
def main() -> None:
    """Watch multi-label prediction search."""
    # Windows gives a redirected stream a code page that has no ε or ĥ.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
