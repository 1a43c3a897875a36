"""Share the pages of a single name among the cores, which would otherwise have nothing to do."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from graphweps.errors import GraphwepsError
from graphweps.pages.page import Page
from graphweps.pipeline.building import Spread
from graphweps.workspace.workers import Workers, can_fork

Done = TypeVar("Done")

_MOST_CORES = 4
_LEAST_CHARACTERS = 500_000
"""Each process loads the languages' tables for itself. With more cores or less text than this, that eats the gain."""
_PARTS = 24


@contextmanager
def sharing_pages(cores: int) -> Iterator[Spread]:
    """A `map` over pages that uses this many cores. Where starting a process means importing anew, it uses one."""
    if cores < 2 or not can_fork():
        yield map
        return
    workers = Workers(min(cores, _MOST_CORES) - 1)
    try:
        yield partial(share, workers.start())
    finally:
        workers.stop()


def share(others: Executor, work: Callable[[Page], Done], pages: Sequence[Page]) -> list[Done]:
    """The outcome for each page, in order. The others work from the first page on, and this process from the last."""
    if sum(len(page.html) + len(page.text) for page in pages) < _LEAST_CHARACTERS:
        return _each(work, pages)
    size = -(-len(pages) // _PARTS)
    parts = [pages[start : start + size] for start in range(0, len(pages), size)]
    try:
        futures = [others.submit(_each, work, part) for part in parts]
        own = {at: _each(work, parts[at]) for at in reversed(range(len(parts))) if futures[at].cancel()}
        return [done for at, future in enumerate(futures) for done in (own[at] if at in own else future.result())]
    except BrokenExecutor as error:
        raise GraphwepsError("a process that read its pages was killed, perhaps for want of memory") from error


def _each(work: Callable[[Page], Done], pages: Sequence[Page]) -> list[Done]:
    return list(map(work, pages))
