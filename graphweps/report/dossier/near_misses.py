"""The pages that came close to a person, and why each was left out."""

from collections.abc import Collection

from graphweps.attributes.catalogue import title_of
from graphweps.engine.constraints import Closure, EdgeStatus, Kind
from graphweps.pages.page import Status
from graphweps.people.membership import affinities
from graphweps.people.records import DECISION, Findings, Person
from graphweps.report.dossier.records import NearMiss
from graphweps.review.apart import keeping_apart

_MOST_NEAR_MISSES = 10
_NEAR = 0.2
"""The share of the threshold that a page's score must reach to be a near miss."""


def near_misses(findings: Findings, person: Person) -> list[NearMiss]:
    """The other pages that are closest to the person or lost a must-link to them, each with the reason against it."""
    own = person.own_pages(findings.pages)
    others = [page for page in findings.pages if page not in person.pages]
    nearness = zip(others, affinities(findings.similarities, [own], others), strict=True)
    scores = {page: near.get(0, 0.0) for page, near in nearness}
    lost = {
        page
        for _, page, edge in findings.constraints.edges(own, data=True)
        if edge["status"] is EdgeStatus.DROPPED and edge["kind"] is Kind.MUST_LINK
    }
    near = [page for page in others if page in lost or scores[page] > _NEAR * findings.threshold]
    near.sort(key=lambda page: (page not in lost, -scores[page]))
    closure = Closure(findings.constraints)
    misses = []
    for page in near[:_MOST_NEAR_MISSES]:
        conflict = ", although it shares a detail with a source" if page in lost else ""
        misses.append(
            NearMiss(page, round(scores[page], 2), _reason(findings, closure, own, page, scores[page]) + conflict)
        )
    return misses


def _reason(findings: Findings, closure: Closure, own: Collection[str], page: str, score: float) -> str:
    record, people = findings.pages[page], findings.people_of(page)
    if not people:
        return "excluded by a decision" if record.overruled else "about nobody of this name"
    theirs = people[0].own_pages(findings.pages) if record.status is Status.ORDINARY else [page]
    if obstacle := keeping_apart(findings, closure, theirs, own):
        origins = [evidence.origin for evidence in obstacle.evidence if evidence.kind == obstacle.kind]
        if DECISION in origins:
            return "ruled out by a decision"
        attributes = ", ".join(dict.fromkeys(title_of(origin) for origin in origins if origin))
        return "it contradicts a source" + (f" ({attributes})" if attributes else "")
    return "not similar enough" if score < findings.threshold else "placed with someone else"
