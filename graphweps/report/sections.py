"""What the report says in words: cards, conflicts and doubtful pages."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from graphweps.constraints import Conflict, Separation
from graphweps.explanation.steps import Step, constraint_step, separation_step
from graphweps.findings import Fact, Findings, Person
from graphweps.people.membership import affinities
from graphweps.report.selection import Selection

DOUBTFUL_BELOW = 0.7
MOST_ROWS = 100
"""The most entries in a list of doubtful pages, pages set aside or decisions."""
_LONGEST_SHOWN_PATH = 4
_LEADING = {"occupation": 0, "affiliation": 1, "date_of_birth": 2, "birthplace": 3, "third_name": 4, "email": 5}
"""The attributes that open every card, so that cards are easy to compare. The others follow by their support."""


@dataclass(frozen=True)
class Card:
    person: Person
    facts: dict[str, list[Fact]]
    """By attribute, with the best supported value first."""
    pages: list[str]
    """The surest first."""
    confidence: float
    """The mean over all the person's pages."""


@dataclass(frozen=True)
class Doubt:
    page: str
    person: Person
    rival: Person | None
    """Who else is closest to the page."""
    rival_score: float


@dataclass(frozen=True)
class Clash:
    """The conflicts over one cannot-link."""

    strongest: Conflict
    count: int
    people: list[Person]
    """Those who have the two pages of the cannot-link."""
    steps: list[Step]
    """The cannot-link, then the must-links of the strongest conflict."""


def cards(findings: Findings, selection: Selection) -> list[Card]:
    return [_card(person, selection.people[person.id]) for person in findings.people if person.id in selection.people]


def doubts(findings: Findings, selection: Selection) -> tuple[list[Doubt], int]:
    """The least sure placements, with blank pages last, and how many are doubtful in all."""
    unsure = [
        (page, person) for person in findings.people for page, sure in person.pages.items() if sure < DOUBTFUL_BELOW
    ]
    shown = sorted(unsure, key=lambda place: (place[1].id in selection.blank, place[1].pages[place[0]]))[:MOST_ROWS]
    rivals = [person for person in findings.people if person.id not in selection.blank]
    groups = [person.own_pages(findings.pages) for person in rivals]
    nearness = affinities(findings.similarities, groups, [page for page, _ in shown])
    found = []
    for (page, person), near in zip(shown, nearness, strict=False):
        others = ((rivals[number], score) for number, score in near.items() if score >= 0.005)
        rival, score = next((other for other in others if page not in other[0].pages), (None, 0.0))
        found.append(Doubt(page, person, None if person.id in selection.blank else rival, score))
    return found, len(unsure)


def clash(findings: Findings, conflicts: list[Conflict]) -> Clash:
    strongest = conflicts[0]
    people = {person.id: person for page in strongest.cannot_link for person in findings.people_of(page)}
    return Clash(strongest, len(conflicts), list(people.values()), _conflict_steps(findings, strongest))


def _conflict_steps(findings: Findings, conflict: Conflict) -> list[Step]:
    """The constraints of a conflict's cycle. Of a long cycle, only the cannot-link and the one that was dropped."""
    links = pairwise(conflict.path) if len(conflict.path) <= _LONGEST_SHOWN_PATH else [conflict.dropped]
    must_links = [constraint_step(findings, *link) for link in links if set(link) != set(conflict.cannot_link)]
    return [separation_step(findings, Separation(*conflict.cannot_link, conflict.distinct)), *must_links]


def _card(person: Person, pages: list[str]) -> Card:
    facts = defaultdict(list)
    for fact in sorted(person.facts, key=lambda fact: _LEADING.get(fact.attribute, len(_LEADING))):
        facts[fact.attribute].append(fact)
    surest_first = sorted(pages, key=lambda page: -person.pages[page])
    return Card(person, dict(facts), surest_first, sum(person.pages.values()) / len(person.pages))
