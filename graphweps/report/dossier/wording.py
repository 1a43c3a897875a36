"""The headings and sentences that the HTML and the Markdown dossier share."""

from collections.abc import Iterator
from typing import NamedTuple

from graphweps.people.facts import DOUBTFUL_BELOW
from graphweps.report.dossier.records import Citation, CitedFact, Decided, Dossier, Source
from graphweps.text.escaping import counted

CAUTION = (
    "A program grouped these pages and read the facts from them, and it can be wrong in both. "
    "Check each fact against its quote. A quote may also mention other people."
)
NO_QUOTE = "given with the page, with no sentence to quote"
NEAR_MISSES = "These pages came close and were left out. Only their ids are given, which may be addresses."
HASHES = (
    "A hash is the first 20 hexadecimal digits of the SHA-256 of the page's HTML or text, in UTF-8, with Unix line "
    "ends and without space at either end. Without either, it covers the title and the snippet."
)

_MOST_QUOTES = 3
_WEAK_BELOW = 0.5
_SOURCE_SECTIONS = {
    "sure": (
        "Sure sources",
        f"Each has a confidence of at least {DOUBTFUL_BELOW}. That makes a namesake unlikely, not impossible.",
    ),
    "doubtful": ("Doubtful sources", "Each of these pages may be about a namesake."),
    "shared": (
        "Sources about several people",
        "These pages also tell of namesakes. They give no facts, and their titles and words are left out.",
    ),
}


class FactSection(NamedTuple):
    key: str
    heading: str
    lead: str
    facts: tuple[CitedFact, ...]


class SourceSection(NamedTuple):
    key: str
    heading: str
    lead: str
    sources: list[Source]


def head(dossier: Dossier) -> Iterator[tuple[str, str]]:
    """The rows that say when and from what the dossier was made."""
    yield "Date", dossier.date
    yield "Made with", f"graphweps {dossier.version}"
    people = counted(dossier.case_people, "person", "people")
    yield "Subject", f"{dossier.person}, among {people} of this name on {counted(dossier.case_pages, 'page')}"
    if dossier.aliases:
        yield "Aliases", "; ".join(dossier.aliases)
    yield "Sources", ", ".join(f"{len(section.sources)} {section.key}" for section in source_sections(dossier))
    yield "Queries", "; ".join(dossier.queries) or "None recorded"
    if not dossier.decisions:
        yield "Decisions", "None: the grouping and the facts are the program's alone"


def fact_sections(dossier: Dossier) -> Iterator[FactSection]:
    lead = (
        "Each stands on at least one sure source, or was confirmed." if dossier.facts else "No sure source gives any."
    )
    yield FactSection("facts", "Facts", lead, dossier.facts)
    if dossier.doubtful_facts:
        lead = "Only doubtful sources give these, so they may be a namesake's."
        yield FactSection("doubtful-facts", "Doubtful facts", lead, dossier.doubtful_facts)


def source_sections(dossier: Dossier) -> Iterator[SourceSection]:
    for standing, (heading, lead) in _SOURCE_SECTIONS.items():
        if sources := [source for source in dossier.sources if source.standing == standing]:
            yield SourceSection(standing, heading, lead, sources)


def who_and_when(decided: Decided) -> str:
    return ", ".join(filter(None, (decided.by or "an unnamed user", decided.time)))


def remark(fact: CitedFact) -> str:
    """What a reader should know before relying on a fact."""
    if fact.confirmed:
        return "confirmed"
    return "disputed" if fact.disputed else "weak evidence" if fact.support < _WEAK_BELOW else ""


def quotes(fact: CitedFact, dossier: Dossier) -> list[Citation]:
    """A few citations with distinct quotes, those that spell out the value first; or else the first citation.

    Only a fact without a sure source quotes a doubtful one, whose sentence may tell of a namesake.
    """
    sure = [citation for citation in fact.citations if dossier.sources[citation.source - 1].standing == "sure"]
    citations = sure or list(fact.citations)
    distinct = {citation.quote: citation for citation in reversed(citations) if citation.quote}.values()
    best = sorted(distinct, key=lambda citation: (fact.value not in citation.quote, citation.source))
    return best[:_MOST_QUOTES] or citations[:1]


def details(source: Source) -> str:
    """The line by which a source can be found again and checked."""
    parts = (
        f"Page {source.page}" if source.page != source.url else "",
        f"from {source.origin}" if source.origin and source.origin != source.page else "",
        f"captured {source.captured}" if source.captured else "capture time unknown",
        source.hash or "no content to hash",
        f"confidence {source.confidence:.2f}",
        source.note,
    )
    line = " · ".join(filter(None, parts))
    return line[0].upper() + line[1:]
