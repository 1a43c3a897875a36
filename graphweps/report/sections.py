"""What the report says in words: the cards and the decisions."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from graphweps.attributes.catalogue import traits
from graphweps.people.decisions import Decision
from graphweps.people.records import Fact, Person, Record
from graphweps.review.ledger import Ledger
from graphweps.text.languages import language, language_codes


@dataclass(frozen=True)
class Card:
    person: Person
    facts: dict[str, list[Fact]]
    """By attribute, with the best supported value first. The same attributes open every card."""
    pages: list[str]
    """The surest first."""
    confidence: float
    """The mean over all the person's pages."""


def card(person: Person, pages: Iterable[str]) -> Card:
    """A person with those of their pages that are shown."""
    facts = defaultdict(list)
    for fact in sorted(person.facts, key=lambda fact: -traits(fact.attribute).prominence):
        facts[fact.attribute].append(fact)
    surest_first = sorted(pages, key=lambda page: -person.pages[page])
    return Card(person, dict(facts), surest_first, sum(person.pages.values()) / len(person.pages))


def decision_rows(record: Record) -> list[tuple[Decision, bool]]:
    """The decisions that were not taken back, each with whether it could be applied."""
    ledger = Ledger.of(record)
    return [(one.decision, True) for one in ledger.rulings] + [(one.decision, False) for one in ledger.stranded]


def stop_words(record: Record) -> list[str]:
    """The words that the search box passes over: those of English and of the pages' languages."""
    codes = {"en", *(page.language for page in record.pages.values())}.intersection(language_codes())
    return sorted({word for code in codes for word in language(code).words("stop")})
