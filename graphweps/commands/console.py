"""Everything that the commands print. Page text passes through here, so it can never act as markup or an escape."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from graphweps.safe_text import printable

_PIPE_WIDTH = 120


def say(text: str = "", style: str = "") -> None:
    """Print a result on standard output."""
    _console().print(_lines(text), style=style, soft_wrap=True)


def tell(text: str, style: str = "") -> None:
    """Print progress, a warning or an error on standard error."""
    _console(stderr=True).print(_lines(text), style=style, soft_wrap=True)


def say_json(data: Any) -> None:
    sys.stdout.write(json.dumps(msgspec.to_builtins(data), indent=2) + "\n")


def say_table(columns: Sequence[str], rows: Iterable[Sequence[str | float | None]], *, even: bool = False) -> None:
    """Print a table. Numbers go to the right, floats with three decimals; `even` gives columns one width."""
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, expand=even)
    for index, column in enumerate(columns):
        numeric = any(isinstance(row[index], int | float) for row in rows)
        share = 1 if even and index else None
        table.add_column(_cell(column), justify="right" if numeric else "left", overflow="fold", ratio=share)
    for row in rows:
        table.add_row(*map(_cell, row))
    _console().print(table)


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Show that work goes on; call the value after each step. A log gets a line for each tenth of the steps."""
    console = _console(stderr=True)
    columns = (SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    shown = columns if total and total > 1 else columns[:2]
    with Progress(*shown, TimeElapsedColumn(), console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(printable(description), total=total)

        def advance() -> None:
            bar.advance(task)
            done = int(bar.tasks[0].completed)
            if not console.is_terminal and total and total > 1 and done * 10 // total > (done - 1) * 10 // total:
                tell(f"{description}: {done}/{total}")

        yield advance


def _console(*, stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    return console


def _lines(text: str) -> Text:
    return Text("\n".join(map(printable, text.split("\n"))))


def _cell(value: str | float | None) -> Text:
    if isinstance(value, float):
        return Text(f"{value:.3f}")
    return _lines("-" if value is None else f"{value:,}" if isinstance(value, int) else value)
