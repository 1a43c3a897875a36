"""The dossier of one person, from the findings on their name. The namesakes' pages give it no words."""

import datetime
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from importlib.metadata import version

from graphweps.attributes.catalogue import traits
from graphweps.people.decisions import Verdict
from graphweps.people.records import Fact, Findings, PageRecord, Person
from graphweps.report.dossier.decided import decisions_on
from graphweps.report.dossier.near_misses import near_misses
from graphweps.report.dossier.records import Citation, CitedFact, Dossier, Source
from graphweps.report.dossier.sources import number_sources
from graphweps.review.ledger import Ledger


def compile_dossier(findings: Findings, person: Person, date: datetime.date) -> Dossier:
    """The person's dossier. The same findings and date give the same dossier."""
    sources = number_sources(findings, person)
    sure = {source.number for source in sources.values() if source.standing == "sure"}
    facts: list[CitedFact] = []
    doubtful: list[CitedFact] = []
    for fact in _cited_facts(findings, person, sources, sure):
        holds = fact.confirmed or any(citation.source in sure for citation in fact.citations)
        (facts if holds else doubtful).append(fact)
    rulings = Ledger.of(findings).rulings
    chosen = any(one.verdict is Verdict.LABEL and person.label in one.decision.values for one in rulings)
    return Dossier(
        version=version("graphweps"),
        date=date.isoformat(),
        name=findings.name,
        aliases=findings.aliases,
        person=person.id,
        label=person.label if chosen or (sure and not _goes_beyond(person, facts)) else "",
        case_pages=len(findings.pages),
        case_people=len(findings.people),
        queries=tuple(dict.fromkeys(page.query for page in findings.pages.values() if page.query)),
        decisions=tuple(decisions_on(rulings, sources)),
        facts=tuple(facts),
        doubtful_facts=tuple(doubtful),
        sources=tuple(sources.values()),
        near_misses=tuple(near_misses(findings, person)),
    )


def _cited_facts(
    findings: Findings, person: Person, sources: Mapping[str, Source], sure: Collection[int]
) -> Iterator[CitedFact]:
    """The facts by attribute. Each is spelt as on a sure page, since a doubtful one may add a namesake's details.

    Shared pages are not cited, since their sentences tell of namesakes too.
    """
    for fact in sorted(person.facts, key=lambda fact: (-traits(fact.attribute).prominence, fact.attribute)):
        pages = [page for page in sources if page in fact.pages and sources[page].standing != "shared"]
        if not pages and not fact.confirmed:
            continue
        citations = tuple(_cite(fact, findings.pages[page], sources[page].number) for page in pages)
        best = [citation for citation in citations if citation.source in sure] or citations
        spellings = [citation.spelling for citation in best]
        yield CitedFact(
            attribute=fact.attribute,
            value=spellings[0] if spellings and fact.value not in spellings and not fact.confirmed else fact.value,
            support=round(fact.support, 2),
            disputed=fact.disputed,
            confirmed=fact.confirmed,
            citations=citations,
        )


def _cite(fact: Fact, page: PageRecord, number: int) -> Citation:
    """The page's own words for a fact. A fact such as a middle name is part of a value of another attribute."""
    written = [(value, " ".join(value.text.split())) for value in page.values]
    spellings = (fact.value, *fact.spellings)
    whole = [(text, value) for value, text in written if value.attribute == fact.attribute and text in spellings]
    parts = [(spelling, value) for value, text in written for spelling in spellings if spelling in text]
    if not (found := whole or parts):
        return Citation(number, fact.value, "")
    spelling, value = max(found, key=lambda one: (one[0] == fact.value, one[0] in one[1].passage, one[1].confidence))
    return Citation(number, spelling, value.passage)


def _goes_beyond(person: Person, sure: Sequence[CitedFact]) -> bool:
    """Whether the person's label has a word from one of their facts that the sure facts lack."""

    def words_of(*texts: str) -> set[str]:
        return set(re.findall(r"\w{3,}", " ".join(texts).casefold()))

    unsure = words_of(*(fact.value for fact in person.facts)) - words_of(*(fact.value for fact in sure))
    return bool(words_of(person.label) & unsure)
