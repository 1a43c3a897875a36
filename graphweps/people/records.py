"""What is known about one name: its pages, both graphs, and the people that they yield. Plain data."""

from __future__ import annotations

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, ClassVar, NoReturn, Self, TypeAlias

import networkx as nx

from graphweps.engine.clustering import Merge, Similarities
from graphweps.engine.constraints import Clue, Conflict
from graphweps.errors import InputError
from graphweps.pages.page import Status, Value
from graphweps.people.decisions import Decision, PageRef, Trace
from graphweps.settings import Settings

DECISION = "decision"
"""The origin of the clues that a user's decisions give."""
PATH_GAP = "…"
"""Stands for the middle of a conflict's path where that is too long to keep."""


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
    extracted: tuple[Value, ...] | None = None
    """The values that the page had before `reject` or `confirm` changed them."""
    moved: bool = False
    """Whether `move` placed the page, so that its similarities and automatic constraints do not."""
    terms: dict[str, float] = field(default_factory=dict)
    """The most telling words with their weights, heaviest first."""
    copy_of: str = ""
    """The earlier page that this one repeats word for word. A copy has a score with that page alone."""
    language: str = ""
    """The ISO 639 code of the page's language, where it could be told."""
    source: str = ""
    captured: str = ""
    query: str = ""
    note: str = ""
    """These four are as on the `Page`."""

    @property
    def ref(self) -> PageRef:
        return PageRef(self.id, self.url, self.content_hash)

    @property
    def automatic_status(self) -> Status:
        """The status without any decision."""
        return self.overruled[0] if self.overruled else self.status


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
    support: float = 1.0
    """How well the fact is supported, from 0 to 1, by the confidence of its pages and extractions and their number."""
    doubtful: bool = False
    """Whether it rests only on pages that may be about somebody else."""
    confirmed: bool = False
    """Whether a decision confirms it."""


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


@dataclass(frozen=True, slots=True)
class Displaced:
    """The automatic evidence that `reject` and `confirm` replaced, kept so that they can be taken back."""

    edges: tuple[tuple[str, str, tuple[Clue, ...]], ...] = ()
    """Pairs of pages with the clues that they had, if any."""
    distinct: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Graphs:
    """The pages of one name with their similarity graph and their constraint graph."""

    name: str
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
    displaced: Displaced = field(default_factory=Displaced)

    nouns: ClassVar[tuple[str, str]] = ("page", "person")
    """What to call a node and a cluster."""

    @property
    def title(self) -> str:
        """What messages and headings call these graphs."""
        return self.name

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
        raise InputError(f"{self.title} has no {self.nouns[0]} {page_id!r}. {advice}")

    def parts(self) -> dict[str, Any]:
        """The fields of `Graphs` alone, from which any kind of record can be made."""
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
class Resolved(Graphs):
    """Graphs with the user's decisions applied and a status on every constraint."""

    threshold: float
    """The similarity at which merging stops: the setting, as moved by answers to questions."""
    conflicts: tuple[Conflict, ...] = ()
    decisions: tuple[Decision, ...] = ()
    """Every decision so far, oldest first, including those forgotten or without their page."""
    traces: dict[str, Trace] = field(default_factory=dict)
    """By each decision's `key`."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BuiltGraph(Resolved):
    """What `graphweps build` stores: the resolved graphs of one name, before any page is merged."""

    merges: ClassVar[tuple[Merge, ...]] = ()
    people: ClassVar[tuple[Person, ...]] = ()
    retired: ClassVar[tuple[str, ...]] = ()

    def people_of(self, page: str) -> list[Person]:
        """Nobody yet. Raises `InputError` for an unknown page."""
        self.page(page)
        return []

    def grouped(self) -> NoReturn:
        raise InputError(f"The graph of {self.name} is built but not clustered. Run `graphweps cluster` on it.")

    findings = grouped


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Grouped(Resolved):
    """Resolved graphs with their clusters: what the people of a name and the clusters of an edge list share."""

    merges: tuple[Merge, ...] = ()
    people: tuple[Person, ...] = ()
    retired: tuple[str, ...] = ()
    """Ids that fell out of use. Only taking back a decision brings one back."""

    def grouped(self) -> Self:
        """This record, for work that needs clusters. A built graph raises `InputError`."""
        return self

    def person(self, person_id: str | Person) -> Person:
        """The person with this id. `3` and `p3` both mean `P3`."""
        person_id = person_id.id if isinstance(person_id, Person) else person_id
        wanted = str(person_id).upper().removeprefix("P")
        for person in self.people:
            if person.id.removeprefix("P") == wanted:
                return person
        if f"P{wanted}" in self.retired:
            raise InputError(f"Person P{wanted} is retired: they merged into another person or have no pages left.")
        known = ", ".join(person.id for person in self.people[:12]) + (", ..." if len(self.people) > 12 else "")
        raise InputError(f"{self.title} has no {self.nouns[1]} {person_id!r}. There are {known or 'none'}.")

    def people_of(self, page: str) -> list[Person]:
        """Whom a page is about: nobody for noise, several people for a shared page."""
        return self._people_by_page.get(self.page(page).id, [])

    @cached_property
    def _people_by_page(self) -> dict[str, list[Person]]:
        people: dict[str, list[Person]] = {}
        for person in self.people:
            for page_id in person.pages:
                people.setdefault(page_id, []).append(person)
        return people


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Findings(Grouped):
    """The people of one name, with the graphs that they were found in."""

    def findings(self) -> Self:
        """This record, for work that needs pages and people. The other kinds raise `InputError`."""
        return self


@dataclass(frozen=True, kw_only=True)
class CallerData:
    """What came with an edge list besides its scores and constraints, as values that JSON can hold."""

    nodes: tuple[Any, ...] = ()
    """The nodes as the caller had them, if not all are text. Their ids are their `str`."""
    node_attributes: dict[str, dict[str, Any]] = field(default_factory=dict)
    edge_attributes: tuple[tuple[str, str, dict[str, Any]], ...] = ()
    resolved: bool = False
    """Whether the constraints came with final statuses, as those of an exported run do."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class EdgeClustering(Grouped):
    """The clusters of an edge list. Its `pages` are bare nodes, and its `people` are numbered clusters."""

    name: str = ""
    given: CallerData = field(default_factory=CallerData)
    nouns: ClassVar[tuple[str, str]] = ("node", "cluster")

    @property
    def title(self) -> str:
        return "Edge list"

    def findings(self) -> NoReturn:
        raise InputError(
            "These nodes came from an edge list, so they have no pages and no people. "
            "To correct a cluster, add a hard row to that list. To look at the clusters, export .graphml."
        )


Record: TypeAlias = BuiltGraph | Findings | EdgeClustering
"""Whatever a `graph.json` holds."""
