"""The `graphweps` program. Commands import the library only when they run, so that help comes at once."""

import atexit
import gc
import io
import os
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from graphweps.commands import (
    background,
    cluster,
    decide,
    evaluate,
    explain,
    export,
    extract,
    fetch,
    find,
    inspect,
    review,
    run,
    search,
    serve,
    train,
    tune,
)
from graphweps.commands.console import say, tell
from graphweps.errors import GraphwepsError, GraphwepsWarning

_OBJECTS_BETWEEN_COLLECTIONS = 300_000
"""Pages make many objects and few cycles. Python's default would have the collector go over them again and again."""
_PANELS: dict[str, list[Callable[..., None]]] = {
    "From pages to people": [run.demo, search.search, fetch.fetch, run.run],
    "Look and correct": [
        serve.serve,
        find.find,
        explain.explain,
        decide.decide,
        review.review,
        decide.restore,
        inspect.inspect,
        export.export,
    ],
    "Step by step": [extract.extract, run.build, cluster.cluster],
    "Measure and fit": [evaluate.evaluate, tune.tune, train.train, background.background],
}


def _bare_flags(parameters: list[Any]) -> list[Any]:
    """The parameters, with no placeholder in the help for a flag that takes no value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _bare_flags(super().get_params(ctx))


class _Program(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _bare_flags(super().get_params(ctx))


app = typer.Typer(
    cls=_Program,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"graphweps {version('graphweps')}")
        raise typer.Exit


@app.callback()
def _program(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Which pages about a name are about the same person, who each person is, and why. Try `graphweps demo`."""


def _reporting(command: Callable[..., None]) -> Callable[..., None]:
    """The command with warnings as plain lines, and bad input as a message and exit status 1."""

    @wraps(command)
    def reporting(**arguments: Any) -> None:
        told: set[str] = set()

        def show(message: Warning | str, *_: Any, **__: Any) -> None:
            if str(message) not in told:
                told.add(str(message))
                tell(f"Warning: {message}", "yellow")

        with warnings.catch_warnings(action="always", category=GraphwepsWarning):
            warnings.showwarning = show
            try:
                command(**arguments)
                sys.stdout.flush()
            except BrokenPipeError:
                raise
            except (GraphwepsError, OSError) as error:
                tell(f"Error: {error}", "red")
                raise typer.Exit(1) from None

    return reporting


for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(cls=_Command, rich_help_panel=_panel)(_reporting(_command))


def main() -> None:
    for library in ("OMP", "OPENBLAS", "MKL"):  # Names run side by side, so threads would only compete.
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Or Python would search all that was imported for cycles, only to end.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    app(prog_name="graphweps")
