"""A person's pages as numbered sources, each with what ties it to another."""

from collections.abc import Mapping
from itertools import islice

from graphweps.attributes.catalogue import title_of
from graphweps.engine.constraints import EdgeStatus, Kind
from graphweps.pages.page import Status
from graphweps.people.facts import DOUBTFUL_BELOW
from graphweps.people.records import DECISION, Findings, PageRecord, Person
from graphweps.report.dossier.records import Source, Standing
from graphweps.review.sentences import in_words, quoted, shared_terms

_ORDER: tuple[Standing, ...] = ("sure", "doubtful", "shared")
_MOST_TERMS = 4
_MOST_COMPARED = 50
"""The closest source to a page is sought among this many of the surest, which keeps the work linear."""


def number_sources(findings: Findings, person: Person) -> dict[str, Source]:
    """The sources by page id: the sure ones, the doubtful ones and the shared ones, each from the surest down."""
    standings = {page: _standing(findings.pages[page], sureness) for page, sureness in person.pages.items()}
    order = sorted(person.pages, key=lambda page: (_ORDER.index(standings[page]), -person.pages[page]))
    own = {page: number for number, page in enumerate(order, 1) if standings[page] != "shared"}
    return {
        page.id: Source(
            number=number,
            page=page.id,
            standing=standings[page.id],
            confidence=round(person.pages[page.id], 2),
            title=page.title if page.id in own else "",
            url=page.url,
            origin=page.source,
            captured=page.captured,
            hash=page.content_hash,
            passage=page.passage if page.id in own else "",
            note=page.note,
            tie=_tie(findings, page.id, own) if page.id in own else "",
        )
        for number, page in enumerate(map(findings.pages.__getitem__, order), 1)
    }


def _standing(page: PageRecord, confidence: float) -> Standing:
    if page.status is Status.SHARED:
        return "shared"
    return "doubtful" if confidence < DOUBTFUL_BELOW else "sure"


def _tie(findings: Findings, page: str, numbers: Mapping[str, int]) -> str:
    """The page's strongest must-link to another source, or else the words that it shares with the closest one."""
    links = [
        (other, edge)
        for other, edge in findings.constraints.adj.get(page, {}).items()
        if other in numbers and edge["kind"] == Kind.MUST_LINK and edge["status"] == EdgeStatus.ACTIVE
    ]
    if links:
        other, edge = max(links, key=lambda link: (link[1]["hard"], link[1]["strength"], -numbers[link[0]]))
        origins = dict.fromkeys(clue.origin for clue in edge["clues"] if clue.kind == Kind.MUST_LINK)
        if DECISION in origins:
            return f"A decision joins it to [{numbers[other]}]."
        return f"It agrees with [{numbers[other]}] in {in_words([title_of(origin) for origin in origins])}."
    others = [other for other in islice(numbers, _MOST_COMPARED) if other != page]
    if not others:
        return ""
    closest = max(others, key=lambda other: findings.score(page, other) or 0.0)
    terms = [quoted(term) for term in shared_terms(findings, page, closest, _MOST_TERMS)]
    shared = f"both use {in_words(terms)}" if terms else "they share none of their most telling words"
    return f"It is closest to [{numbers[closest]}]; {shared}."
