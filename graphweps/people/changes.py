"""What a run or a decision changed: pages, people, facts and labels."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from graphweps.attributes.catalogue import title_of
from graphweps.people.ids import Change, Roster
from graphweps.people.records import Fact, Person
from graphweps.text.escaping import counted, listed, shorten

RUN, FIRST_RUN = "the last run", "the first run"
_MOST_FACTS = 8


@dataclass(frozen=True, slots=True)
class PageChange:
    """A page that came, went, has other content now, or belongs to somebody else now."""

    page: str
    kind: Literal["new", "changed", "vanished", "moved"]
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    """The ids of its people. A page that has changed may have moved as well."""
    title: str = ""


@dataclass(frozen=True, slots=True)
class FactChange:
    """A fact that a person gained or lost, or that another of their pages now contradicts."""

    person: str
    attribute: str
    value: str
    kind: Literal["new", "contradicted", "gone"]
    pages: tuple[str, ...] = ()

    def __str__(self) -> str:
        lead = {"new": "new fact", "contradicted": "now contradicted", "gone": "no longer a fact"}[self.kind]
        source = f" ({listed(self.pages)})" if self.pages else ""
        return f"{self.person}: {lead}: {title_of(self.attribute)} {shorten(self.value, 80)}{source}"


@dataclass(frozen=True)
class Changes:
    """All that differs between two results of one name. It is false where nothing does."""

    cause: str = RUN
    """A run or a decision, in words. Empty where nothing is on record."""
    people: tuple[Change, ...] = ()
    pages: tuple[PageChange, ...] = ()
    facts: tuple[FactChange, ...] = ()
    labels: tuple[tuple[str, str], ...] = ()
    """Each person whose label is another now, with that label."""
    threshold: tuple[float, float] | None = None
    """The threshold before and after, if it moved."""
    decision: str | None = None
    """The id of the decision that is the cause, which `undo` takes."""

    def __bool__(self) -> bool:
        return bool(self.people or self.pages or self.facts or self.labels or self.threshold)

    def __str__(self) -> str:
        return "\n".join(self.lines()) or "Nothing changed."

    def pages_of(self, *kinds: str) -> tuple[str, ...]:
        """The ids of the pages with one of these kinds of change."""
        return tuple(change.page for change in self.pages if change.kind in kinds)

    def lines(self, *, whole: bool = False) -> list[str]:
        """The changes in words, by person. Long lists are cut unless `whole`, but every page that moved is named."""
        lines = [str(change) for change in self.people if change.kind != "moved"]
        if self.threshold:
            lines.append("The threshold for all people of this name went from {:g} to {:g}".format(*self.threshold))
        lines += self._page_lines(whole)
        lines += [f"{person} is now labelled: {label}" for person, label in self.labels]
        facts = sorted(self.facts, key=lambda fact: fact.kind != "contradicted")
        lines += map(str, facts if whole else facts[:_MOST_FACTS])
        if not whole and (more := len(facts[_MOST_FACTS:])):
            lines.append(f"and {counted(more, 'more change')} to facts, which `graphweps inspect --changes` lists")
        return lines

    def _page_lines(self, whole: bool) -> Iterator[str]:
        by_person: dict[tuple[tuple[str, ...], str], list[str]] = defaultdict(list)
        by_route: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = defaultdict(list)
        for change in self.pages:
            if change.kind != "moved":
                by_person[change.before if change.kind == "vanished" else change.after, change.kind].append(change.page)
            if change.kind in ("moved", "changed") and change.before != change.after:
                by_route[change.before, change.after].append(change.page)
        for (people, kind), pages in sorted(by_person.items(), key=lambda item: (_order(item[0][0]), item[0][1])):
            names = ", ".join(pages) if whole else listed(pages)
            yield f"{_who(people, 'Nobody')}: {counted(len(pages), f'{kind} page')}: {names}"
        for (before, after), pages in by_route.items():
            route = f"from {_who(before, 'nobody')} to {_who(after, 'nobody')}"
            yield f"{counted(len(pages), 'page')} moved {route}: {', '.join(pages)}"


def first_changes(roster: Roster) -> Changes:
    """What the first run of a name brought: all its pages."""
    owners = roster.owners()
    return Changes(FIRST_RUN, pages=tuple(PageChange(page, "new", (), owners.get(page, ())) for page in roster.pages))


def compare(
    earlier: Roster, now: Roster, successors: Mapping[str, str], people: Sequence[Change], cause: str
) -> Changes:
    """The changes between two rosters whose person ids agree. `successors` gives today's id of each earlier page."""
    before = {person.id: person for person in earlier.people}
    lasting = [(before[person.id], person) for person in now.people if person.id in before]
    moved = earlier.threshold is not None and now.threshold is not None and earlier.threshold != now.threshold
    return Changes(
        cause,
        tuple(people),
        tuple(_page_changes(earlier, now, successors)),
        tuple(change for person in now.people for change in _fact_changes(before.get(person.id), person)),
        tuple((new.id, new.label) for old, new in lasting if old.label != new.label),
        (earlier.threshold or 0.0, now.threshold or 0.0) if moved else None,
    )


def _page_changes(earlier: Roster, now: Roster, successors: Mapping[str, str]) -> Iterator[PageChange]:
    old_owners, new_owners = earlier.owners(), now.owners()
    predecessors = {new: earlier.pages[old] for old, new in successors.items()}
    for page in now.pages.values():
        after = new_owners.get(page.id, ())
        if not (old := predecessors.get(page.id)):
            yield PageChange(page.id, "new", (), after, page.title)
        elif old.content_hash != page.content_hash:
            yield PageChange(page.id, "changed", old_owners.get(old.id, ()), after, page.title)
        elif (before := old_owners.get(old.id, ())) != after:
            yield PageChange(page.id, "moved", before, after, page.title)
    for page in earlier.pages.values():
        if page.id not in successors:
            yield PageChange(page.id, "vanished", old_owners.get(page.id, ()), (), page.title)


def _fact_changes(old: Person | None, new: Person) -> Iterator[FactChange]:
    if old and old.facts == new.facts:
        return
    before = {key: fact for fact in (old.facts if old else ()) for key in _keys(fact)}
    for fact in new.facts:
        known = [before[key] for key in _keys(fact) if key in before]
        if not known:
            yield FactChange(new.id, fact.attribute, fact.value, "new", fact.pages)
        if fact.disputed and not any(one.disputed for one in known):
            yield FactChange(new.id, fact.attribute, fact.value, "contradicted", fact.pages)
    present = {key for fact in new.facts for key in _keys(fact)}
    for fact in old.facts if old else ():
        if present.isdisjoint(_keys(fact)):
            yield FactChange(new.id, fact.attribute, fact.value, "gone")


def _keys(fact: Fact) -> list[tuple[str, str]]:
    return [(fact.attribute, spelling.casefold()) for spelling in (fact.value, *fact.spellings)]


def _who(people: tuple[str, ...], nobody: str) -> str:
    return " and ".join(filter(None, [", ".join(people[:-1]), *people[-1:]])) or nobody


def _order(people: tuple[str, ...]) -> tuple[bool, list[tuple[int, str]]]:
    return not people, [(len(person), person) for person in people]
