"""One name's pages, ready to be read where and when they are needed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain, count, islice

from graphweps.errors import InputError, warn
from graphweps.markup.text import composed
from graphweps.page import Page
from graphweps.readers.files import over_limit
from graphweps.safe_text import listed, printable
from graphweps.settings import Limits

Loader = Callable[[], Iterable[Page]]
"""Reads pages when called. It can be pickled, so that a worker process does the reading."""


@dataclass(frozen=True)
class Source:
    """The pages of one name, not yet read. `name` is empty where the input gives none."""

    name: str
    origin: str
    loaders: tuple[Loader, ...]
    limits: Limits

    def read(self) -> list[Page]:
        """The pages in rank order, each with the name and an id of its own."""
        where = f"{self.origin}, {self.name}" if self.name else self.origin
        pages = list(islice(chain.from_iterable(load() for load in self.loaders), self.limits.pages_per_name + 1))
        if len(pages) > self.limits.pages_per_name:
            raise InputError(f"{where}: {over_limit(self.limits, 'pages_per_name', 'pages for one name')}")
        if not pages:
            raise InputError(f"{where}: there are no pages in it")
        # An id must come back from a table as it went in.
        ids = _distinct(
            [composed(printable(page.id)).strip() or str(number) for number, page in enumerate(pages, 1)], where
        )
        pages = [replace(page, id=page_id, name=self.name) for page, page_id in zip(pages, ids, strict=True)]
        return sorted(pages, key=lambda page: (page.rank is None, page.rank or 0))


def _distinct(ids: list[str], where: str) -> list[str]:
    """The ids, with `~2`, `~3` and so on after each repeat."""
    given = set(ids)
    numbers: dict[str, count[int]] = {}
    distinct, renamed = [], []
    for page_id in ids:
        if page_id in numbers:
            page_id = next(new for n in numbers[page_id] if (new := f"{page_id}~{n}") not in given)
            renamed.append(page_id)
        else:
            numbers[page_id] = count(2)
        distinct.append(page_id)
    if renamed:
        warn(f"{where}: duplicate page ids. The later pages are kept as {listed(renamed)}")
    return distinct
