"""The pages whose place is unsure, each with the people that it lies between."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graphweps.engine.constraints import Closure
from graphweps.pages.page import Status
from graphweps.people.facts import DOUBTFUL_BELOW
from graphweps.people.membership import affinities
from graphweps.people.records import Graphs, Grouped, Person, Record
from graphweps.review.apart import keeping_apart
from graphweps.review.sentences import person_label

_NO_RIVAL_BELOW = 0.05
"""As a share of the threshold."""


@dataclass(frozen=True)
class Doubt:
    page: str
    person: Person
    """With whom the page is. Of a shared page's people, the least sure one."""
    rival: Person | None
    """Who else is closest to the page."""
    text: str


def is_blank(record: Graphs, person: Person) -> bool:
    """Whether a person stands only for one page with too little text to place it."""
    first, *others = person.pages
    return not others and not person.facts and record.pages[first].status is Status.TOO_LITTLE_TEXT


def doubtful_pages(record: Record) -> dict[str, Person]:
    """Each doubtful page once, with its least sure person. The least sure come first, and blank pages last."""
    places = [
        (is_blank(record, person), confidence, position, page)
        for position, person in enumerate(record.people)
        for page, confidence in person.pages.items()
        if confidence < DOUBTFUL_BELOW
    ]
    found: dict[str, Person] = {}
    for *_, position, page in sorted(places):
        found.setdefault(page, record.people[position])
    return found


def doubts(findings: Grouped, places: Sequence[tuple[str, Person]]) -> Iterator[Doubt]:
    """What is unsure about each of these pages with its person."""
    known = [person for person in findings.people if not is_blank(findings, person)]
    groups = [person.own_pages(findings.pages) for person in known]
    closure = Closure(findings.constraints)
    nearness = affinities(findings.similarities, groups, [page for page, _ in places])
    for (page, person), near in zip(places, nearness, strict=False):
        own = next((score for number, score in near.items() if known[number] is person), 0.0)
        others = ((known[number], score) for number, score in near.items() if page not in known[number].pages)
        rival, score = next(others, (None, 0.0))
        if is_blank(findings, person):
            yield Doubt(page, person, None, "It has too little text to tell who is meant.")
        elif findings.pages[page].status is Status.SHARED:
            yield Doubt(page, person, None, f"It is about several people, perhaps {person_label(person)} among them.")
        elif rival is None or score <= _NO_RIVAL_BELOW * findings.threshold:
            tie = "It stands alone as" if len(person.pages) == 1 else "Little ties it to"
            yield Doubt(page, person, None, f"{tie} {person_label(person)}, and nobody else comes close.")
        else:
            yield Doubt(page, person, rival, _between(findings, closure, page, person, rival, score > own))


def _between(findings: Grouped, closure: Closure, page: str, person: Person, rival: Person, closer: bool) -> str:
    """Where a page reads more like the rival than like its own person, this also says what keeps it where it is."""
    alone = len(person.pages) == 1
    if alone:
        text = f"It stands alone as {person.id}, but may be about {person_label(rival)}."
    else:
        text = f"It lies between {person_label(person)}, where it is now, and {person_label(rival)}."
    if not closer:
        return text
    theirs, opening = rival.own_pages(findings.pages), f"{text} It reads {'' if alone else 'more '}like {rival.id}, but"
    if obstacle := keeping_apart(findings, closure, [page], theirs):
        return f"{opening} {'a decision keeps it out' if obstacle.hard else 'contradicts a page of theirs'}."
    if alone:
        return text
    if len(closure.component(page)) > 1:
        return f"{opening} shares telling details with a page of {person.id}."
    return f"{opening} its closest pages went to {person.id} and took it along."
