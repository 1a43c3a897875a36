"""One name's pages, ready to be read where and when they are needed."""

import shlex
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count, islice
from typing import NamedTuple, Self

from graphweps.errors import InputError, warn
from graphweps.formats.reading import over_limit
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.naming import Label
from graphweps.text.escaping import listed, printable
from graphweps.text.names import Name
from graphweps.text.plain import composed

Loader = Callable[[], Iterable[Page]]
"""Reads pages when called. It can be pickled, so that a worker process does the reading."""


class Part(NamedTuple):
    """One table, archive or folder of the input."""

    labels: Sequence[Label]
    """What its pages are listed under."""
    select: Callable[[Collection[str]], Loader]
    """The loader of the pages under some of the labels' texts."""
    note: str = ""
    """For a table, which columns were used."""

    @classmethod
    def of(cls, loaders: Mapping[str, Loader]) -> Self:
        """A part with a loader of its own for each label."""
        return cls(list(map(Label, loaders)), lambda labels: partial(_chained, [loaders[label] for label in labels]))


@dataclass(frozen=True)
class Source:
    """The pages of one name, not yet read. `name` is empty where the input gives none."""

    name: str
    origin: str
    loaders: tuple[Loader, ...]
    limits: Limits
    labels: tuple[str, ...] = ()
    """What the input lists the pages under."""
    notes: tuple[str, ...] = ()
    """For each table that they come from, which columns were used."""

    def read(self) -> list[Page]:
        """The pages in rank order, each with the name and an id of its own."""
        where = f"{self.origin}, {self.name}" if self.name else self.origin
        pages = list(islice(_chained(self.loaders), self.limits.pages_per_name + 1))
        if len(pages) > self.limits.pages_per_name:
            raise InputError(f"{where}: {over_limit(self.limits, 'pages_per_name', 'pages for one name')}")
        if not pages:
            raise InputError(f"{where}: there are no pages in it")
        ids, renamed = page_ids(pages)
        if renamed:
            warn(f"{where}: duplicate page ids. The later pages are kept as {listed(renamed)}")
        named = with_name([replace(page, id=new) for page, new in zip(pages, ids, strict=True)], self.name)
        return joined_repeats(in_rank_order(named))


def with_name(pages: Sequence[Page], name: str) -> list[Page]:
    """The pages under a name. A column of authors lists the person too, who is no co-author of their own."""
    texts = {value.text for page in pages for value in page.values if value.attribute == "coauthor"}
    own = set(filter(Name(name).mentions, texts)) if name and texts else set()
    return [
        replace(page, name=name, values=tuple(v for v in page.values if v.attribute != "coauthor" or v.text not in own))
        for page in pages
    ]


def page_ids(pages: Sequence[Page]) -> tuple[list[str], list[str]]:
    """Each page's id, and those that were made by adding `~2`, `~3` and so on to a repeat.

    An address that a search found again keeps its id, as it is one page. A page without an id gets its number.
    """
    # An id must come back from a table as it went in.
    ids = [composed(printable(page.id)).strip() or str(number) for number, page in enumerate(pages, 1)]
    given = set(ids)
    numbers: dict[str, count[int]] = {}
    renamed = []
    for index, (page, page_id) in enumerate(zip(pages, ids, strict=True)):
        if page_id not in numbers:
            numbers[page_id] = count(2)
        elif not (page.query and page.url and page.id == page.url):
            ids[index] = next(new for n in numbers[page_id] if (new := f"{page_id}~{n}") not in given)
            renamed.append(ids[index])
    return ids, renamed


def in_rank_order(pages: Sequence[Page]) -> list[Page]:
    """The pages by rank, and then those without one. Where a search's ranks start again, a later result page begins."""
    keys, result_page = [], 0
    taken: set[int] = set()
    for page in pages:
        if page.query and page.rank is not None:
            if page.rank in taken:
                result_page, taken = result_page + 1, set()
            taken.add(page.rank)
        keys.append((page.rank is None, result_page, page.rank or 0))
    return [pages[index] for index in sorted(range(len(pages)), key=keys.__getitem__)]


def joined_repeats(pages: Iterable[Page]) -> list[Page]:
    """One page for each id, in the place of the first."""
    joined: dict[str, Page] = {}
    for page in pages:
        joined[page.id] = _joined(joined[page.id], page) if page.id in joined else page
    return list(joined.values())


def only_addresses(path: str) -> str:
    """The words that refuse a list of URLs."""
    return (
        f"it lists addresses, not pages. Download them first: graphweps fetch {shlex.quote(path)} --out pages.warc.gz"
    )


def _chained(loaders: Iterable[Loader]) -> Iterator[Page]:
    return chain.from_iterable(load() for load in loaders)


def _joined(first: Page, again: Page) -> Page:
    """A page that was found twice. Each search may quote another part of it."""

    def both(one: str, other: str) -> str:
        return one if other in one else f"{one}\n{other}".strip()

    return replace(
        first,
        text=both(first.text, again.text),
        snippet=both(first.snippet, again.snippet),
        html=first.html or again.html,
        title=first.title or again.title,
        values=tuple(dict.fromkeys(first.values + again.values)),
        problem=first.problem and again.problem,
    )
