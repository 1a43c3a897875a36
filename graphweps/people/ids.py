"""Person ids that last from one result to the next."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Literal, TypeVar

from graphweps.pages.page import Status
from graphweps.people.decisions import Decision, Trace
from graphweps.people.matching import match_pages
from graphweps.people.records import Grouped, PageRecord, Person, Record
from graphweps.text.escaping import counted

PEOPLE_COLUMNS = ("name", "page", "person", "confidence", "status", "reason", "url", "title")
_KEPT_TERMS = 12
AnyGrouped = TypeVar("AnyGrouped", bound=Grouped)
Owners = dict[str, tuple[str, ...]]
"""By page id, the ids of the people whom the page is about."""


@dataclass(frozen=True)
class Roster:
    """Who is on which page, without the evidence: all that `people.csv` and the next run or decision need."""

    name: str
    pages: dict[str, PageRecord]
    people: tuple[Person, ...]
    retired: tuple[str, ...]
    trained_on_name: bool
    threshold: float | None = None
    decisions: tuple[Decision, ...] | None = None
    """None in format 1, which did not keep them here."""
    traces: dict[str, Trace] = field(default_factory=dict)

    @classmethod
    def of(cls, record: Record) -> "Roster":
        bare = {page.id: _bare(page) for page in record.pages.values()}
        people = (record.people, record.retired, record.trained_on_name)
        return cls(record.name, bare, *people, record.threshold, record.decisions, record.traces)

    def owners(self) -> Owners:
        """The people of each page that has any, the oldest id first."""
        owners: Owners = {}
        for person in sorted(self.people, key=lambda person: _number(person.id)):
            for page in person.pages:
                owners[page] = (*owners.get(page, ()), person.id)
        return owners

    def rows(self) -> Iterator[tuple[str, str, str, float | None, str, str, str, str]]:
        """The rows of `people.csv`: each person's pages, and then the pages that belong to nobody."""
        memberships: list[tuple[str, str, float | None]] = [
            (page, person.id, confidence) for person in self.people for page, confidence in person.pages.items()
        ]
        assigned = {page for page, _, _ in memberships}
        memberships += [(page, "", None) for page in self.pages if page not in assigned]
        for page_id, person, confidence in memberships:
            page = self.pages[page_id]
            yield self.name, page.id, person, confidence, page.status.value, page.reason, page.url, page.title


@dataclass(frozen=True)
class Change:
    """What became of a person since the earlier result."""

    kind: Literal["new", "split", "merged", "gone", "moved", "back"]
    person: str
    other: str = ""
    pages: int = 0
    """How many pages moved from the person to the other."""

    def __str__(self) -> str:
        if self.kind == "moved":
            return f"{counted(self.pages, 'page')} moved from {self.person} to {self.other}"
        phrases = {"new": "is new", "split": "split from", "merged": "merged into", "gone": "has no pages left"}
        return f"{self.person} {phrases.get(self.kind, 'is back')} {self.other}".rstrip()


def person_id(number: int) -> str:
    return f"P{number}"


def keep_ids(
    findings: AnyGrouped,
    earlier: Roster,
    successors: Mapping[str, str] | None = None,
    claims: Mapping[str, tuple[str, ...]] | None = None,
) -> tuple[AnyGrouped, list[Change]]:
    """The same findings under the ids of an earlier result, and what became of its people.

    An id goes to the person who holds most of its pages. On a tie the older id, and then the larger person, wins.
    `successors` gives today's id of each earlier page. `claims` makes pages count for other ids than they had.
    """
    if successors is None:
        successors = match_pages(earlier.pages.values(), findings.pages.values())
    copies = {page.content_hash: page.id for page in findings.pages.values() if page.content_hash}
    today = {page.id: successors.get(page.id) or copies.get(page.content_hash, "") for page in earlier.pages.values()}
    held = [(today[page], person.id) for person in earlier.people for page in person.pages]
    overlap = _overlap(findings, held)
    claimed = [pair for pair in held if pair[0] not in (claims or ())]
    claimed += [(page, person) for page, people in (claims or {}).items() for person in people]

    ids: dict[int, str] = {}
    taken: set[str] = set()
    for old, at in _overlap(findings, claimed) if claims else overlap:
        if old not in taken and at not in ids:
            ids[at] = old
            taken.add(old)
    used = {*(person.id for person in earlier.people), *earlier.retired}
    numbers = count(max(map(_number, used | taken), default=0) + 1)
    ids |= {at: person_id(next(numbers)) for at in range(len(findings.people)) if at not in ids}

    people = tuple(replace(person, id=ids[at]) for at, person in enumerate(findings.people))
    retired = tuple(sorted(used - taken, key=_number))
    kept = {(page, person.id) for person in people for page in person.pages}
    left = _overlap(findings, [pair for pair in held if pair not in kept])
    moves = {(old, ids[at]): left.get((old, at), 0) for old, at in overlap}
    return replace(findings, people=people, retired=retired), _changes(earlier, [p.id for p in people], moves)


def _bare(page: PageRecord) -> PageRecord:
    """A page without its evidence. One with a URL keeps a few words, which tell it from another page there."""
    terms = dict(islice(page.terms.items(), _KEPT_TERMS)) if page.url else {}
    return replace(page, passage="", values=(), extracted=None, terms=terms)


def _overlap(findings: Grouped, held: Iterable[tuple[str, str]]) -> dict[tuple[str, int], int]:
    """How many pages each earlier id has in common with each of today's people, by position, the best claim first.

    Ordinary pages say who a person is, so the others only count for people who have no ordinary page.
    """
    holders: dict[str, list[int]] = {}
    for at, person in enumerate(findings.people):
        for page in person.own_pages(findings.pages):
            holders.setdefault(page, []).append(at)
    pairs = [(page, (old, at)) for page, old in held for at in holders.get(page, ())]
    counts = Counter(pair for _, pair in pairs)
    firm = {pair for page, pair in pairs if findings.pages[page].status is Status.ORDINARY}
    order = sorted(counts, key=lambda pair: (pair not in firm, -counts[pair], _number(pair[0]), pair[1]))
    return {pair: counts[pair] for pair in order}


def _changes(earlier: Roster, now: Collection[str], moves: Mapping[tuple[str, str], int]) -> list[Change]:
    before, after = {person.id for person in earlier.people}, set(now)
    origin, heir = {new: old for old, new in reversed(list(moves))}, dict(reversed(list(moves)))
    changes = [
        Change("back", new) if new in earlier.retired else Change("split" if new in origin else "new", new, source)
        for new in now
        if new not in before
        for source in [origin.get(new, "")]
    ]
    for old in sorted(before - after, key=_number):
        changes.append(Change("merged", old, heir[old]) if old in heir else Change("gone", old))
    told = {frozenset((change.person, change.other)) for change in changes}
    return changes + [
        Change("moved", old, new, pages) for (old, new), pages in moves.items() if pages and {old, new} not in told
    ]


def _number(person: str) -> int:
    return int(person.removeprefix("P"))
