"""Everything that the commands print. Page text passes through here, so it can never act as markup or an escape."""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from graphweps.text.escaping import printable

_PIPE_WIDTH = 120


def say(text: str = "", style: str = "") -> None:
    """Print a result on standard output."""
    _console().print(_lines(text), style=style, soft_wrap=True)


def tell(text: str, style: str = "") -> None:
    """Print progress, a warning or an error on standard error."""
    _console(stderr=True).print(_lines(text), style=style, soft_wrap=True)


def ask(question: str, answers: Sequence[str]) -> str:
    """One of the answers, typed in full or by its first letters. The end of input gives the last one."""
    prompt = f"{question} {', '.join(f'[{answer[0]}]{answer[1:]}' for answer in answers)}: "
    while True:
        try:
            typed = input(prompt).strip().lower()
        except EOFError:
            return answers[-1]
        if found := [answer for answer in answers if typed and answer.startswith(typed)]:
            return found[0]


def say_json(data: Any) -> None:
    sys.stdout.write(json.dumps(_plain(data), indent=2) + "\n")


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


def _plain(data: Any) -> Any:
    """Data as JSON holds it: records as objects, and `null` for a number that is undefined."""
    if is_dataclass(data):
        data = {field.name: getattr(data, field.name) for field in fields(data)}
    if hasattr(data, "_asdict"):
        data = data._asdict()
    if isinstance(data, Mapping):
        return {key: _plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_plain, data))
    return None if isinstance(data, float) and math.isnan(data) else data


def _console(*, stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    return console


def _lines(text: str) -> Text:
    return Text("\n".join(map(printable, text.split("\n"))))


def _cell(value: str | float | None) -> Text:
    if isinstance(value, float):
        return Text("-" if math.isnan(value) else f"{value:.3f}")
    return _lines("-" if value is None else f"{value:,}" if isinstance(value, int) else value)
