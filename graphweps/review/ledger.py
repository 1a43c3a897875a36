"""What a log of decisions comes to: which hold, on which of today's pages, and which contradict each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import networkx as nx

from graphweps.pages.page import Status
from graphweps.people.decisions import PAIRED, TWO_SIDED, Decision, PageRef, Trace, Verdict
from graphweps.people.records import PageRecord, Resolved
from graphweps.review.tracing import trace

_GONE = "\0"
"""Starts the stand-in for the id of a page that is not there."""


@dataclass(eq=False, slots=True)
class Ruling:
    """A decision that was not taken back, with the ids of the pages that it still speaks of.

    A side with several pages stands for a person. Each side has its surest page first.
    """

    decision: Decision
    verdict: Verdict
    first: list[str]
    second: list[str]

    @property
    def pages(self) -> list[str]:
        return self.first + self.second

    def is_between(self, these: Iterable[str], those: Iterable[str]) -> bool:
        """Whether one side has one of these pages, and the other side one of those."""
        these, those = set(these), set(those)
        return any(
            not these.isdisjoint(a) and not those.isdisjoint(b)
            for a, b in ((self.first, self.second), (self.second, self.first))
        )


class Ledger:
    """A log, read against the pages of one run. `traces` says where each decision's pages are.

    `rulings` are the decisions that hold, oldest first, and `stranded` those that wait for a page that has gone.
    `refinements` pairs each decision that lost a page to a later one with that later one.
    """

    def __init__(self, pages: Mapping[str, PageRecord], log: Sequence[Decision], traces: Mapping[str, Trace]) -> None:
        self.pages = pages
        self.shared = {page.id for page in pages.values() if page.automatic_status is Status.SHARED}
        self.rulings: list[Ruling] = []
        self.stranded: list[Ruling] = []
        readable = {page.id for page in pages.values() if page.status is not Status.UNREADABLE}
        standing = _without_forgotten([_ruling(decision, traces[decision.key]) for decision in not_undone(log)])
        self.refinements = list(_let_later_ones_refine(standing))
        for ruling in filter(_has_a_subject, standing):
            if readable.issuperset(ruling.pages):
                self.rulings.append(ruling)
                continue
            first, second = ([page for page in side if page in readable] for side in (ruling.first, ruling.second))
            if _has_a_subject(present := Ruling(ruling.decision, ruling.verdict, first, second)):
                self.rulings.append(present)
            else:
                self.stranded.append(ruling)

    @classmethod
    def of(cls, findings: Resolved) -> "Ledger":
        return cls(findings.pages, findings.decisions, trace(findings.pages, findings.decisions, findings.traces))

    def with_verdict(self, *verdicts: Verdict) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.verdict in verdicts]

    @cached_property
    def links(self) -> list[tuple[str, str, Ruling]]:
        """The pairs of pages that `same` and `move` join: each page with one page of the person, its anchor."""
        links = []
        for ruling in self.with_verdict(Verdict.SAME, Verdict.MOVE):
            joined = ruling.first if ruling.verdict is Verdict.MOVE else ruling.pages
            anchor = self.anchor(ruling.second + joined if ruling.verdict is Verdict.MOVE else joined)
            links += [(anchor, page, ruling) for page in joined if page != anchor]
        return links

    @cached_property
    def spanning(self) -> tuple[list[tuple[str, str]], dict[str, str]]:
        """The links without those that follow from earlier ones, and for each page one page of its linked group."""
        group, members, needed = {page: page for page in self.pages}, {page: [page] for page in self.pages}, []
        for a, b, _ in self.links:
            if a in self._barriers or b in self._barriers:
                needed.append((a, b))
            elif group[a] != group[b]:
                needed.append((a, b))
                smaller, larger = sorted((group[a], group[b]), key=lambda page: len(members[page]))
                group.update(dict.fromkeys(members[smaller], larger))
                members[larger] += members.pop(smaller)
        return needed, group

    @cached_property
    def carried(self) -> set[str]:
        """The pages that `same` and `move` link only as part of a person, so that nobody has vouched for them."""
        carried, named = set[str](), set[str]()
        for ruling in self.with_verdict(Verdict.SAME, Verdict.MOVE, Verdict.ALSO):
            if ruling.verdict is Verdict.SAME:
                for side, given in zip((ruling.first, ruling.second), ruling.decision.sides, strict=True):
                    (carried if len(given) > 1 else named).update(side)
            else:
                named.update(ruling.first)
                carried.update(ruling.second[:1] if ruling.verdict is Verdict.MOVE else ())
        return carried - named - self.shared

    @cached_property
    def _barriers(self) -> set[str]:
        """The pages about several people, through which no two people are joined."""
        return self.shared.difference(*(ruling.first for ruling in self.with_verdict(Verdict.MOVE)))

    def anchor(self, pages: Sequence[str]) -> str:
        """The page that stands for a person: the surest that is not about several people."""
        return next((page for page in pages if page not in self.shared), pages[0])

    def contradictions(self) -> Iterator[list[Decision]]:
        """Each set of decisions that cannot all hold: those that join pages, and last the one that parts them."""
        shared, group = self._barriers, self.spanning[1]
        placing, assigning = defaultdict(list), defaultdict(list)
        for ruling in self.with_verdict(Verdict.SAME, Verdict.MOVE, Verdict.ALSO):
            for page in ruling.pages if ruling.verdict is Verdict.SAME else ruling.first:
                placing[page].append(ruling)
                if ruling.verdict is not Verdict.SAME:
                    assigning[page].append(ruling)

        def people(side: list[str]) -> set[str]:
            if shared.isdisjoint(side):
                return set(map(group.__getitem__, side))
            anchors = (self.anchor(one.pages) for page in shared.intersection(side) for one in placing[page])
            return {group[page] for page in (*side, *anchors)}

        for ruling in self.with_verdict(Verdict.DIFFERENT, Verdict.EXCLUDE):
            if ruling.verdict is Verdict.EXCLUDE:
                near = dict.fromkeys(one for page in ruling.first for one in placing[page])
                yield from ([one.decision, ruling.decision] for one in near)
            elif not people(ruling.first).isdisjoint(people(ruling.second)):
                if chain := self.chain(ruling.first, ruling.second, shared):
                    yield [*chain, ruling.decision]
            else:
                placed = dict.fromkeys(one for page in ruling.pages for one in assigning[page])
                yield from (
                    [one.decision, ruling.decision] for one in placed if one.is_between(ruling.first, ruling.second)
                )

    def chain(self, these: Sequence[str], those: Sequence[str], barred: Iterable[str] = ()) -> list[Decision]:
        """The fewest decisions that join one of these pages to one of those, by way of no barred page."""
        graph = nx.Graph((a, b, {"decision": ruling.decision}) for a, b, ruling in self.links)
        graph.remove_nodes_from(set(barred) - {*these, *those})
        start, end = object(), object()
        graph.add_edges_from([*((start, page) for page in these), *((page, end) for page in those)])
        if not (these and those and nx.has_path(graph, start, end)):
            return []
        path = nx.shortest_path(graph, start, end)[1:-1]
        return list(dict.fromkeys(graph.edges[step]["decision"] for step in pairwise(path)))


def not_undone(log: Sequence[Decision]) -> list[Decision]:
    """The log without each `undo` and the decision that it takes back."""
    undone = defaultdict[str, int](int)
    for decision in log:
        if decision.verdict is Verdict.UNDO:
            undone[decision.values[0]] += 1
    kept = []
    for decision in reversed(log):
        if undone and undone.get(decision.handle):
            undone[decision.handle] -= 1
        elif decision.verdict is not Verdict.UNDO:
            kept.append(decision)
    return kept[::-1]


def stand_in(page: str | PageRef) -> str:
    """A page's id or, for a page that has gone, a text that is no id and is the same in all decisions on that page."""
    return page if isinstance(page, str) else _GONE + (page.id if page.match else "") + (page.content_hash or page.id)


def _ruling(decision: Decision, traced: Trace) -> Ruling:
    pages, split = list(map(stand_in, traced.pages)), len(decision.sides[0])
    first = list(dict.fromkeys(pages[:split]))
    return Ruling(decision, decision.verdict, first, [page for page in pages[split:] if page not in first])


def _has_a_subject(ruling: Ruling) -> bool:
    return bool(ruling.first and (ruling.second or ruling.verdict not in TWO_SIDED))


def _without_forgotten(rulings: Sequence[Ruling]) -> list[Ruling]:
    """`forget` on a pair takes back the earlier decisions between them, and on one page takes it out of all."""
    if not any(ruling.verdict is Verdict.FORGET for ruling in rulings):
        return list(rulings)
    kept: list[Ruling] = []
    on_page: dict[str, list[Ruling]] = defaultdict(list)
    for ruling in rulings:
        if ruling.verdict is not Verdict.FORGET:
            kept.append(ruling)
            for page in ruling.pages:
                on_page[page].append(ruling)
            continue
        page = ruling.first[0]
        for earlier in on_page[page]:
            if not ruling.second:
                _release(page, earlier.first, *([] if earlier.verdict is Verdict.MOVE else [earlier.second]))
            elif earlier.is_between(ruling.first, ruling.second):
                earlier.first.clear()
    return list(filter(_has_a_subject, kept))


def _let_later_ones_refine(rulings: Sequence[Ruling]) -> Iterator[tuple[Decision, Decision]]:
    """Take a page out of what was said of its whole person, once a later decision says otherwise of that page."""
    on_page: dict[str, list[Ruling]] = defaultdict(list)
    pairs: dict[str, list[Ruling]] = defaultdict(list)  # Most of a long log, and only `exclude` can affect them.
    for ruling in rulings:
        pages = ruling.pages
        if ruling.verdict is Verdict.DIFFERENT:
            named = pages
        else:
            named = [] if ruling.verdict is Verdict.SAME else ruling.first.copy()
        for page in named:
            for earlier in [*on_page[page], *(pairs[page] if ruling.verdict is Verdict.EXCLUDE else ())]:
                size = len(earlier.first) + len(earlier.second)
                _refine(earlier, ruling, page)
                if len(earlier.first) + len(earlier.second) < size and earlier.verdict is not Verdict.LABEL:
                    yield earlier.decision, ruling.decision
        is_pair = len(pages) == 2 and ruling.verdict in PAIRED
        for page in pages:
            (pairs if is_pair else on_page)[page].append(ruling)


def _refine(earlier: Ruling, later: Ruling, page: str) -> None:
    people = [side for side in (earlier.first, earlier.second) if len(side) > 1]
    match earlier.verdict, later.verdict:
        case Verdict.MOVE, Verdict.MOVE | Verdict.EXCLUDE:
            _release(page, earlier.first, earlier.second)
        case Verdict.ALSO, Verdict.MOVE | Verdict.EXCLUDE:
            _release(page, earlier.first, *people)
        case Verdict.SAME, Verdict.EXCLUDE if set(earlier.pages) <= set(later.first):
            earlier.first.clear()
        case Verdict.SAME | Verdict.DIFFERENT | Verdict.LABEL, Verdict.MOVE | Verdict.EXCLUDE:
            _release(page, *people)
        case Verdict.DIFFERENT, Verdict.ALSO:
            _release(page, *people)
        case Verdict.SAME | Verdict.MOVE, Verdict.DIFFERENT if [page] in (later.first, later.second):
            opposite = set(later.pages) - {page}
            _release(page, *(side for side in people if not opposite.isdisjoint(side)))


def _release(page: str, *sides: list[str]) -> None:
    for side in sides:
        if page in side:
            side.remove(page)
