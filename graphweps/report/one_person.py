"""A result cut down to one person. The namesakes' details are gone before any template sees it."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import networkx as nx

from graphweps.constraints import Closure, EdgeStatus
from graphweps.explanation.explain import keeping_apart
from graphweps.explanation.sentences import attribute_label
from graphweps.findings import DECISION, PATH_GAP, Decision, Findings, PageRecord, PageRef, Person
from graphweps.page import Status
from graphweps.people.membership import affinities
from graphweps.review.decisions import sort_out

_MOST_NEAR_MISSES = 10
_NEAR = 0.2
"""The share of the threshold that a page's score must reach to be a near miss."""
_WITHHELD = "it also tells of someone else, so its text is left out"


@dataclass(frozen=True)
class NearMiss:
    """A page that came close to the person. Nothing of its content is kept."""

    page: str
    score: float
    reason: str


def restrict(findings: Findings, person: Person) -> Findings:
    """The findings on the person's pages alone. Of a page that they share, only the id and the URL remain."""
    own = _own_pages(findings, person)
    pages = {
        page: findings.pages[page]
        if page in own
        else PageRecord(id=page, url=findings.pages[page].url, status=Status.SHARED, reason=_WITHHELD)
        for page in person.pages
    }
    constraints = nx.empty_graph(pages)
    constraints.add_nodes_from((page, findings.constraints.nodes[page]) for page in own)
    constraints.add_edges_from(edge for edge in findings.constraints.edges(own, data=True) if edge[1] in own)
    return replace(
        findings,
        pages=pages,
        constraints=constraints,
        people=(person if own else Person(person.id, person.pages),),
        merges=tuple(merge for merge in findings.merges if merge.a in own and merge.b in own),
        conflicts=tuple(one for one in findings.conflicts if all(page in own or page == PATH_GAP for page in one.path)),
        decisions=tuple(_decisions_on(findings, person)),
    )


def _decisions_on(findings: Findings, person: Person) -> list[Decision]:
    """The decisions in force on the person's pages. One that names anyone else's page loses its note."""
    own = _own_pages(findings, person)
    return [
        replace(
            decision,
            pages=tuple(PageRef(page.id) for page in decision.pages),
            note=decision.note if all(page.id in own for page in decision.pages) else "",
        )
        for decision in sort_out(findings, findings.decisions)[0]
        if any(page.id in person.pages for page in decision.pages)
    ]


def near_misses(findings: Findings, person: Person) -> list[NearMiss]:
    """The other pages that are closest to the person or lost a must-link to them, each with the reason against it."""
    own = person.own_pages(findings.pages)
    others = [page for page in findings.pages if page not in person.pages]
    nearness = zip(others, affinities(findings.similarities, [own], others), strict=True)
    scores = {page: near.get(0, 0.0) for page, near in nearness}
    lost = {page for _, page, status in findings.constraints.edges(own, data="status") if status is EdgeStatus.DROPPED}
    near = [page for page in others if page in lost or scores[page] > _NEAR * findings.threshold]
    near.sort(key=lambda page: (page not in lost, -scores[page]))
    closure = Closure(findings.constraints)
    misses = []
    for page in near[:_MOST_NEAR_MISSES]:
        conflict = "; its must-link was dropped in a conflict" if page in lost else ""
        misses.append(NearMiss(page, scores[page], _reason(findings, closure, own, page, scores[page]) + conflict))
    return misses


def _reason(findings: Findings, closure: Closure, own: Collection[str], page: str, score: float) -> str:
    record, people = findings.pages[page], findings.people_of(page)
    if not people:
        return "excluded by a decision" if record.overruled else "set aside as noise"
    theirs = people[0].own_pages(findings.pages) if record.status is Status.ORDINARY else [page]
    if obstacle := keeping_apart(findings, closure, theirs, own):
        origins = [evidence.origin for evidence in obstacle.evidence if evidence.kind == obstacle.kind]
        if DECISION in origins:
            return "ruled out by a decision"
        attributes = ", ".join(dict.fromkeys(attribute_label(origin) for origin in origins if origin))
        return "ruled out by a cannot-link" + (f" ({attributes})" if attributes else "")
    return "below the threshold" if score < findings.threshold else "placed with someone else"


def _own_pages(findings: Findings, person: Person) -> dict[str, None]:
    """The pages that are about this person and nobody else, in order."""
    return dict.fromkeys(page for page in person.pages if findings.pages[page].status is not Status.SHARED)
