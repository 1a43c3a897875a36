"""Know pages and people again in a later run, so that decisions hold and person ids last."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, TypeVar

from graphweps.findings import Findings, PageRecord, PageRef, Person
from graphweps.safe_text import counted

AnyFindings = TypeVar("AnyFindings", bound=Findings)


class PageFinder:
    """Finds today's id of a page that was recorded earlier."""

    def __init__(self, pages: Iterable[PageRecord]) -> None:
        self._by_id: dict[str, PageRecord] = {}
        self._by_hash: dict[str, list[PageRecord]] = defaultdict(list)
        self._by_url: dict[str, list[PageRecord]] = defaultdict(list)
        for page in pages:
            self._by_id[page.id] = page
            self._by_hash[page.content_hash].append(page)
            self._by_url[page.url].append(page)

    def find(self, ref: PageRef) -> str | None:
        """The page with the same content, or else the only one at the same URL.

        An id alone counts only where nothing else was recorded, since ids such as ranks pass to other pages.
        """
        if ref.content_hash and (copies := self._by_hash.get(ref.content_hash)):
            return min(copies, key=lambda page: (page.url != ref.url, page.id != ref.id)).id
        if ref.url and len(fetched_anew := self._by_url.get(ref.url, [])) == 1:
            return fetched_anew[0].id
        return ref.id if not ref.content_hash and not ref.url and ref.id in self._by_id else None


@dataclass(frozen=True)
class Roster:
    """Who is on which page, without the evidence: all that `people.csv` and a later run's ids need."""

    name: str
    pages: dict[str, PageRecord]
    people: tuple[Person, ...]
    retired: tuple[str, ...]
    trained_on_name: bool

    @classmethod
    def of(cls, findings: Findings) -> "Roster":
        bare = {page.id: replace(page, passage="", values=(), terms={}) for page in findings.pages.values()}
        return cls(findings.name, bare, findings.people, findings.retired, findings.trained_on_name)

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

    kind: Literal["new", "split", "merged", "gone", "moved"]
    person: str
    other: str = ""
    pages: int = 0
    """How many pages moved from the person to the other."""

    def __str__(self) -> str:
        if self.kind == "moved":
            return f"{counted(self.pages, 'page')} moved from {self.person} to {self.other}"
        phrases = {"new": "is new", "split": "split from", "merged": "merged into", "gone": "has no pages left"}
        return f"{self.person} {phrases[self.kind]} {self.other}".rstrip()


def person_id(number: int) -> str:
    return f"P{number}"


def keep_ids(findings: AnyFindings, earlier: Roster) -> tuple[AnyFindings, list[Change]]:
    """The same findings under the ids of an earlier result, and what changed.

    An id goes to the person who holds most of its pages. On a tie the older id, and then the larger person, wins.
    """
    finder = PageFinder(findings.pages.values())
    holder = {page: at for at, person in enumerate(findings.people) for page in person.own_pages(findings.pages)}
    overlap = Counter(
        (old.id, holder[page])
        for old in earlier.people
        for page in (finder.find(earlier.pages[page].ref) for page in old.own_pages(earlier.pages))
        if page is not None and page in holder
    )
    by_overlap = sorted(overlap, key=lambda pair: (-overlap[pair], _number(pair[0]), pair[1]))
    ids: dict[int, str] = {}
    unclaimed = {person.id for person in earlier.people}
    for old, at in by_overlap:
        if old in unclaimed and at not in ids:
            ids[at] = old
            unclaimed.remove(old)

    origin = {at: old for old, at in reversed(by_overlap)}
    heir = dict(reversed(by_overlap))
    numbers = count(max(map(_number, (*ids.values(), *unclaimed, *earlier.retired)), default=0) + 1)
    changes = []
    for at in range(len(findings.people)):
        if at not in ids:
            ids[at] = person_id(next(numbers))
            changes.append(Change("split", ids[at], origin[at]) if at in origin else Change("new", ids[at]))
    for old in sorted(unclaimed, key=_number):
        changes.append(Change("merged", old, ids[heir[old]]) if old in heir else Change("gone", old))
    told = {frozenset((change.person, change.other)) for change in changes}
    for old, at in by_overlap:
        if old != ids[at] and {old, ids[at]} not in told:
            changes.append(Change("moved", old, ids[at], overlap[old, at]))

    people = tuple(replace(person, id=ids[at]) for at, person in enumerate(findings.people))
    retired = tuple(sorted({*earlier.retired, *unclaimed}, key=_number))
    return replace(findings, people=people, retired=retired), changes


def _number(person: str) -> int:
    return int(person.removeprefix("P"))
