"""Which question to ask next: the one whose answer is expected to mend the most."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx

from graphweps.constraints import Closure, EdgeStatus, Kind
from graphweps.findings import DECISION, Findings, PageRecord, Person
from graphweps.names import Name
from graphweps.page import Status
from graphweps.people.membership import affinities
from graphweps.people.merging import merge_by_evidence
from graphweps.review.threshold import chance_of_same

_LEAST_GAIN = 0.008
"""In pages. Below this, a question is not worth a person's time."""
_DESPITE_CANNOT_LINK = 0.1
_UNTRIED, _AFTER_A_SKIP, _WITHOUT_THE_NAME = 0.65, 0.3, 0.5


@dataclass(frozen=True)
class Question:
    """Are these two pages about the same person? Each stands for a group of pages that the answer moves too."""

    pages: tuple[str, str]
    groups: tuple[Sequence[str], Sequence[str]]
    together: bool
    """Whether the groups are one person now."""
    similarity: float


class _Doubt(NamedTuple):
    these: Sequence[str]
    those: Sequence[str]
    together: bool
    similarity: float
    discount: float = 1.0


def next_question(
    findings: Findings, skipped: Collection[tuple[str, str]] = (), about: Person | None = None
) -> Question | None:
    """The most useful question, or None if none is worth asking. `about` keeps to the groups of one person.

    Each merge may be wrong, and so may each pair of people left apart. A question's gain is the chance of that, times
    the pages that BCubed would count as mended.
    """
    findings.require_people()
    decided = _decided(findings)
    doubts = [*_merged(findings, decided), *_left_apart(findings)]
    if about:
        doubts = [doubt for doubt in doubts if doubt.these[0] in about.pages or doubt.those[0] in about.pages]
    chances = chance_of_same([doubt.similarity for doubt in doubts], findings.threshold).tolist()
    gains = [_gain(doubt, chance) for doubt, chance in zip(doubts, chances, strict=True)]
    clarity = _clarity(findings, skipped)
    best, best_gain = None, _LEAST_GAIN
    for gain, doubt in sorted(zip(gains, doubts, strict=True), key=lambda entry: -entry[0]):
        if gain <= best_gain:
            break
        a, b = (_representative(findings, group, clarity) for group in (doubt.these, doubt.those))
        gain *= clarity[a] * clarity[b]
        if gain > best_gain and not {(a, b), (b, a)} & set(skipped) and decided.relation(a, b) is Kind.NEUTRAL:
            best, best_gain = Question((a, b), (doubt.these, doubt.those), doubt.together, doubt.similarity), gain
    return best


def _gain(doubt: _Doubt, chance: float) -> float:
    these, those = len(doubt.these), len(doubt.those)
    return (1 - chance if doubt.together else chance) * doubt.discount * 2 * these * those / (these + those)


def _decided(findings: Findings) -> Closure:
    """What follows from the user's decisions alone."""
    graph = nx.empty_graph(findings.pages)
    for a, b, edge in findings.constraints.edges(data=True):
        shared = Status.SHARED in (findings.pages[a].status, findings.pages[b].status)
        if not shared and any(clue.origin == DECISION for clue in edge["clues"]):
            graph.add_edge(a, b, kind=edge["kind"], status=EdgeStatus.ACTIVE)
    return Closure(graph)


def _merged(findings: Findings, decided: Closure) -> Iterator[_Doubt]:
    """The two sides of each merge that no decision has confirmed."""
    found = merge_by_evidence(findings, findings.threshold)
    members = {page: pages for pages in map(list, Closure(found.constraints).components) for page in pages}
    for merge in found.merges:
        larger, smaller = sorted((members[merge.a], members[merge.b]), key=len, reverse=True)
        confirmed = any(members.get(other) is larger for page in smaller for other in decided.component(page))
        if not confirmed and findings.people_of(merge.a) == findings.people_of(merge.b):
            yield _Doubt(tuple(larger), tuple(smaller), True, merge.similarity)
        larger.extend(smaller)
        members.update(dict.fromkeys(smaller, larger))


def _left_apart(findings: Findings) -> Iterator[_Doubt]:
    """Each pair of people with a known similarity that no decision has parted."""
    own = (person.own_pages(findings.pages) for person in findings.people)
    groups = [pages for pages in own if findings.pages[pages[0]].status is not Status.SHARED]
    home = {page: number for number, pages in enumerate(groups) for page in pages}
    sums: dict[tuple[int, int], float] = defaultdict(float)
    counts: Counter[tuple[int, int]] = Counter()
    for page, near in zip(home, affinities(findings.similarities, groups, home), strict=True):
        for other, affinity in near.items():
            if other < home[page]:
                sums[other, home[page]] += affinity
                counts[other, home[page]] += 1
    discounts: dict[tuple[int, ...], float] = {}
    for a, b, edge in findings.constraints.edges(data=True):
        if (
            edge["kind"] is Kind.CANNOT_LINK
            and a in home
            and b in home
            and (edge["hard"] or edge["status"] is EdgeStatus.ACTIVE)
        ):
            pair = tuple(sorted((home[a], home[b])))
            discounts[pair] = 0.0 if edge["hard"] else discounts.get(pair, _DESPITE_CANNOT_LINK)
    for (first, second), total in sums.items():
        yield _Doubt(
            groups[first], groups[second], False, total / counts[first, second], discounts.get((first, second), 1.0)
        )


def _clarity(findings: Findings, skipped: Collection[tuple[str, str]]) -> dict[str, float]:
    """For each page, how likely a reader is to tell whom it is about.

    A page with a decision has proved clear, so a skip of its pair is the other page's fault alone.
    """
    name = Name(findings.name, findings.aliases)
    proved = {page.id for decision in findings.decisions for page in decision.pages}
    blame: Counter[str] = Counter()
    for a, b in skipped:
        blame.update({a: 1 + (b in proved), b: 1 + (a in proved)})

    def guess(page: PageRecord) -> float:
        shows_name = name.mentions(page.passage) or name.mentions(page.title)
        return _UNTRIED * _AFTER_A_SKIP ** blame[page.id] * (1 if shows_name else _WITHOUT_THE_NAME)

    return {page.id: 1.0 if page.id in proved else guess(page) for page in findings.pages.values()}


def _representative(findings: Findings, group: Sequence[str], clarity: Mapping[str, float]) -> str:
    """The page to show for a group: a clear one that is like the rest."""
    near = dict(zip(group, affinities(findings.similarities, [group], group), strict=True))
    return max(group, key=lambda page: clarity[page] * near[page].get(0, 0.0))
