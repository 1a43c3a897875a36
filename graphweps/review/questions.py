"""Which question to ask next: the one whose answer is expected to mend the most."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx

from graphweps.attributes.catalogue import title_of
from graphweps.engine.constraints import Closure, EdgeStatus, Kind
from graphweps.pages.page import Status
from graphweps.people.facts import DOUBTFUL_BELOW
from graphweps.people.membership import affinities
from graphweps.people.merging import merge_by_evidence
from graphweps.people.records import DECISION, Findings, PageRecord, Person
from graphweps.review.ledger import Ledger
from graphweps.review.sentences import person_label
from graphweps.review.threshold import chance_of_same
from graphweps.text.escaping import counted, shorten
from graphweps.text.names import Name

_LEAST_GAIN = 0.008
"""In pages. Below this, a question is not worth a person's time."""
_MOST_ATTRIBUTES = 6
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
    person: str = ""
    """Where the first page is a doubtful one and stands for itself alone: the id of its person."""

    def decision(self, *, same: bool) -> tuple[str, tuple[str, str]]:
        """The verb and the arguments of the answer. A doubtful page that is not its person's leaves all their pages."""
        if same:
            return "same", self.pages
        return "different", (self.pages[0], self.person or self.pages[1])


class _Doubt(NamedTuple):
    these: Sequence[str]
    those: Sequence[str]
    together: bool
    similarity: float
    discount: float = 1.0


def next_question(
    findings: Findings, skipped: Collection[tuple[str, str]] = (), about: Person | None = None
) -> Question | None:
    """The most useful question, or None if none is worth asking. `about` keeps to one person.

    That person's doubtful pages come first, the least sure one first.
    Each merge may be wrong, and so may each pair of people left apart. A question's gain is the chance of that, times
    the pages that BCubed would count as mended.
    """
    decided, clarity = _decided(findings), _clarity(findings, skipped)
    if about and (question := _about_a_doubtful_page(findings, about, skipped, clarity)):
        return question
    doubts = [*_merged(findings, decided), *_left_apart(findings)]
    doubts = [doubt for doubt in doubts if not any(_are_copies(findings, side) for side in doubt[:2])]
    if about:
        doubts = [doubt for doubt in doubts if doubt.these[0] in about.pages or doubt.those[0] in about.pages]
    chances = chance_of_same([doubt.similarity for doubt in doubts], findings.threshold).tolist()
    gains = [_gain(doubt, chance) for doubt, chance in zip(doubts, chances, strict=True)]
    best, best_gain = None, _LEAST_GAIN
    for gain, doubt in sorted(zip(gains, doubts, strict=True), key=lambda entry: -entry[0]):
        if gain <= best_gain:
            break
        a, b = (_representative(findings, group, clarity) for group in (doubt.these, doubt.those))
        gain *= clarity[a] * clarity[b]
        if gain > best_gain and not {(a, b), (b, a)} & set(skipped) and decided.relation(a, b) is Kind.NEUTRAL:
            best, best_gain = Question((a, b), (doubt.these, doubt.those), doubt.together, doubt.similarity), gain
    return best


def side_by_side(findings: Findings, question: Question) -> list[tuple[str, ...]]:
    """What to show of a question's two pages: rows of a heading and a cell for each."""
    pages = [findings.pages[page] for page in question.pages]
    values = [_values(page) for page in pages]
    attributes = sorted(values[0] | values[1], key=lambda attribute: not all(attribute in side for side in values))
    rows = [
        ("Title", *(page.title for page in pages)),
        ("URL", *(shorten(page.url, 120) for page in pages)),
        ("Says", *(page.passage for page in pages)),
        *((title_of(a).capitalize(), *(side.get(a, "") for side in values)) for a in attributes[:_MOST_ATTRIBUTES]),
        ("Words", *(", ".join(list(page.terms)[:8]) for page in pages)),
        ("Now with", *(" and ".join(map(person_label, findings.people_of(page.id))) for page in pages)),
        ("Stands for", *(counted(len(group), "page") for group in question.groups)),
    ]
    return [row for row in rows if any(row[1:])]


def _values(page: PageRecord) -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for value in sorted(page.values, key=lambda value: -value.confidence):
        texts.setdefault(value.attribute, []).append(value.text)
    return {attribute: shorten("; ".join(dict.fromkeys(found)), 100) for attribute, found in texts.items()}


def _about_a_doubtful_page(
    findings: Findings, person: Person, skipped: Collection[tuple[str, str]], clarity: Mapping[str, float]
) -> Question | None:
    """Is the least sure page about this person? It is shown beside one of their sure pages."""
    own = [page for page in person.pages if findings.pages[page].status is Status.ORDINARY]
    passed = {pair[0] for pair in skipped}
    doubtful = [page for page, confidence in person.pages.items() if confidence < DOUBTFUL_BELOW]
    for page in sorted(doubtful, key=person.pages.__getitem__):
        rest = [other for other in own if other != page]
        if rest and page not in passed and not findings.pages[page].copy_of:
            other = _representative(findings, [one for one in rest if one not in doubtful] or rest, clarity)
            if (other, page) not in skipped:
                [near] = affinities(findings.similarities, [rest], [page])
                whose = "" if person.id in findings.pages else person.id
                return Question((page, other), ([page], rest), True, near.get(0, 0.0), whose)
    return None


def _are_copies(findings: Findings, pages: Sequence[str]) -> bool:
    return all(findings.pages[page].copy_of for page in pages)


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
        placed = any(findings.pages[page].moved for page in smaller)
        if not confirmed and not placed and findings.people_of(merge.a) == findings.people_of(merge.b):
            these, those = ([page for page in side if findings.people_of(page)] for side in (larger, smaller))
            if these and those:
                yield _Doubt(these, those, True, merge.similarity)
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
    proved = {page for ruling in Ledger.of(findings).rulings if len(ruling.pages) == 2 for page in ruling.pages}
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
