"""What is known about one name: its pages, both graphs, and the people that they yield. Plain data."""

from __future__ import annotations

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from typing import Any

import networkx as nx

from graphweps.clustering import Merge, Similarities
from graphweps.constraints import Conflict
from graphweps.errors import InputError
from graphweps.page import Status, Value
from graphweps.settings import Settings

DECISION = "decision"
"""The origin of the clues that a user's decisions give."""
PATH_GAP = "…"
"""Stands for the middle of a conflict's path where that is too long to keep."""


@dataclass(frozen=True, slots=True)
class PageRef:
    """Enough about a page to know it again after it was renamed or fetched anew."""

    id: str
    url: str = ""
    content_hash: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class PageRecord:
    """What is kept of a page once its text is let go."""

    id: str
    url: str = ""
    title: str = ""
    content_hash: str = ""
    status: Status = Status.ORDINARY
    reason: str = ""
    """Why the status is not ordinary."""
    overruled: tuple[Status, str] | None = None
    """The status and reason that the page had before a decision changed them."""
    passage: str = ""
    """An excerpt around the name."""
    values: tuple[Value, ...] = ()
    terms: dict[str, float] = field(default_factory=dict)
    """The most telling words with their weights, heaviest first."""

    @property
    def ref(self) -> PageRef:
        return PageRef(self.id, self.url, self.content_hash)


@dataclass(frozen=True, slots=True)
class Fact:
    """One value of a person, merged across pages and spellings."""

    attribute: str
    value: str
    pages: tuple[str, ...]
    spellings: tuple[str, ...] = ()
    """Every form in which the pages give the value."""
    disputed: bool = False
    """Whether another of the person's pages contradicts it."""


@dataclass(frozen=True, slots=True)
class Profile:
    """Who a person is: a label that tells them from their namesakes, facts by support, and distinctive terms."""

    label: str = ""
    facts: tuple[Fact, ...] = ()
    terms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Person:
    """One of the people who bear the name."""

    id: str
    pages: dict[str, float]
    """Page ids, each with the confidence that the page is about this person."""
    label: str = ""
    facts: tuple[Fact, ...] = field(default=(), repr=False)
    terms: tuple[str, ...] = field(default=(), repr=False)

    def own_pages(self, records: Mapping[str, PageRecord]) -> list[str]:
        """The pages that say who this is: the ordinary ones or, failing those, all."""
        return [page for page in self.pages if records[page].status is Status.ORDINARY] or list(self.pages)


class Verdict(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    EXCLUDE = "exclude"
    """The page is not about anyone of this name."""
    FORGET = "forget"
    """Takes back the earlier decisions on a pair, or all those on one page."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A user's word on one page or two, which outranks all automatic evidence."""

    verdict: Verdict
    pages: tuple[PageRef, ...]
    time: str = ""
    note: str = ""
    asked: bool = False
    """Whether it answers a question of `review`. Such answers also move the name's threshold."""

    def __str__(self) -> str:
        details = "; ".join(filter(None, (self.time, self.note)))
        return " ".join((self.verdict, *(page.id for page in self.pages))) + (f" ({details})" if details else "")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Graphs:
    """The pages of one name with their similarity graph and their constraint graph."""

    name: str
    """Empty where the nodes came from an edge list and are no pages."""
    aliases: tuple[str, ...] = ()
    settings: Settings
    pages: dict[str, PageRecord]
    similarities: Similarities
    """Between the readable pages."""
    constraints: nx.Graph
    contributions: dict[tuple[str, str], dict[str, float]] = field(default_factory=dict)
    """For the closest pairs, the named log-odds that sum to the model's score."""
    trained_on_name: bool = False
    """Whether the model's training pages included this name, which flatters any score."""

    def page(self, page_id: str) -> PageRecord:
        """The page with this id, or else the only one with this URL."""
        page_id = str(page_id)
        if page_id in self.pages:
            return self.pages[page_id]
        by_url = [page for page in self.pages.values() if page.url and page.url == page_id]
        if len(by_url) == 1:
            return by_url[0]
        close = difflib.get_close_matches(page_id, self.pages, n=3)
        advice = f"Did you mean {' or '.join(close)}?" if close else f"Ids look like {next(iter(self.pages))!r}."
        raise InputError(f"{self.name or 'The graph'} has no page {page_id!r}. {advice}")

    def parts(self) -> dict[str, Any]:
        """The fields of `Graphs` alone, to make findings from graphs or graphs from findings."""
        return {part.name: getattr(self, part.name) for part in fields(Graphs)}

    def score(self, a: str, b: str) -> float | None:
        """The similarity of two pages, or None if they were not compared."""
        compared = self.similarities.index
        return self.similarities.between(a, b) if a in compared and b in compared else None

    def edges(self) -> list[tuple[str, str, dict[str, Any]]]:
        """The constraints in page order, each from its earlier page to its later one."""
        ordered = [(*self.in_order(a, b), edge) for a, b, edge in self.constraints.edges(data=True)]
        return sorted(ordered, key=lambda edge: (self._position[edge[0]], self._position[edge[1]]))

    def in_order(self, a: str, b: str) -> tuple[str, str]:
        """Two page ids in the order that a clue's `values` and the keys of `contributions` follow."""
        return (a, b) if self._position[a] <= self._position[b] else (b, a)

    @cached_property
    def _position(self) -> dict[str, int]:
        return {page: position for position, page in enumerate(self.pages)}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Findings(Graphs):
    """The graphs with their conflicts resolved and the user's decisions applied, and the people in them."""

    threshold: float
    """The similarity at which merging stopped: the setting, as moved by answers to questions."""
    conflicts: tuple[Conflict, ...] = ()
    decisions: tuple[Decision, ...] = ()
    """Every decision so far, oldest first, including those forgotten or without their page."""
    clustered: bool = True
    """False where the work stopped at the resolved graphs."""
    merges: tuple[Merge, ...] = ()
    people: tuple[Person, ...] = ()
    retired: tuple[str, ...] = ()
    """Person ids that were once in use and never will be again."""

    def person(self, person_id: str | Person) -> Person:
        """The person with this id. `3` and `p3` both mean `P3`."""
        self.require_people()
        person_id = person_id.id if isinstance(person_id, Person) else person_id
        wanted = str(person_id).upper().removeprefix("P")
        for person in self.people:
            if person.id.removeprefix("P") == wanted:
                return person
        if f"P{wanted}" in self.retired:
            raise InputError(f"Person P{wanted} is retired: they merged into another person or have no pages left.")
        known = ", ".join(person.id for person in self.people[:12]) + (", ..." if len(self.people) > 12 else "")
        raise InputError(f"{self.name or 'The graph'} has no person {person_id!r}. There are {known or 'none'}.")

    def people_of(self, page: str) -> list[Person]:
        """Whom a page is about: nobody for noise, several people for a shared page."""
        return self._people_by_page.get(self.page(page).id, [])

    def require_people(self) -> None:
        if not self.clustered:
            raise InputError(f"The graph of {self.name} is built but not clustered. Run `graphweps cluster` on it.")

    @cached_property
    def _people_by_page(self) -> dict[str, list[Person]]:
        people: dict[str, list[Person]] = {}
        for person in self.people:
            for page_id in person.pages:
                people.setdefault(page_id, []).append(person)
        return people
