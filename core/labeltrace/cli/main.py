"""The command group. Each command imports the library only when it runs, so --help is quick."""

import warnings
from typing import Any

import click

from labeltrace import __version__
from labeltrace.base.errors import AmbiguousInputError, InputError, ModelWarning
from labeltrace.cli.app import app
from labeltrace.cli.check import check
from labeltrace.cli.counterexample import counterexample
from labeltrace.cli.data_options import question_text
from labeltrace.cli.evaluate import evaluate
from labeltrace.cli.figure import figure
from labeltrace.cli.inspect import inspect
from labeltrace.cli.intervals import intervals
from labeltrace.cli.output import prepare_streams, stop_after
from labeltrace.cli.predict import predict
from labeltrace.cli.site import site
from labeltrace.cli.trace import trace
from labeltrace.cli.worksheet import worksheet


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        prepare_streams()
        try:
            return super().main(*arguments, **options)
        except OSError as error:  # click itself ends quietly when a pipe's reader has left
            stop_after(error)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            # The commands print these sentences themselves, without Python's file and line.
            with warnings.catch_warnings(action="ignore", category=ModelWarning):
                return super().invoke(ctx)
        except AmbiguousInputError as error:
            command = self.commands[ctx.invoked_subcommand or ""]
            raise _BadInput(question_text(error, command)) from error
        except InputError as error:
            raise _BadInput(str(error)) from error
        except ValueError as error:
            from pydantic import ValidationError

            from labeltrace.base.validation import plain_error

            if isinstance(error, ValidationError):
                raise _BadInput(str(plain_error(error))) from error
            raise


@click.group(
    cls=_Commands,
    commands=[
        app,
        check,
        counterexample,
        evaluate,
        figure,
        inspect,
        intervals,
        predict,
        site,
        trace,
        worksheet,
    ],
)
@click.version_option(__version__, prog_name="labeltrace")
def main() -> None:
    """Watch multi-label prediction search."""
