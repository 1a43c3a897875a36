"""The constraints between two people, gathered so that the picture needs one line for them all."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from graphweps.engine.constraints import Closure, EdgeStatus, Kind, Separation
from graphweps.people.records import Record
from graphweps.report.selection import Selection

_MOST_COMPARED = 12
"""Distinct values stand for cannot-links that have no edge. They are looked for among this many people."""


@dataclass(frozen=True)
class Bundle:
    people: tuple[str, str]
    dropped: bool
    """Whether these are must-links that lost a conflict, and not cannot-links that hold."""
    pairs: list[Separation]
    """The strongest first."""


def bundle_constraints(findings: Record, selection: Selection) -> list[Bundle]:
    """The bundles between the people shown. Dropped must-links come first, and then those between the closest pages."""
    place = {person: at for at, person in enumerate(selection.people)}
    home = {page: person.id for person in findings.people if person.id in place for page in person.pages}
    found: dict[tuple[tuple[str, str], bool], list[Separation]] = defaultdict(list)
    for a, b, edge in sorted(findings.edges(), key=lambda link: (not link[2]["hard"], -link[2]["strength"])):
        dropped = edge["status"] is EdgeStatus.DROPPED
        holds = edge["status"] is EdgeStatus.ACTIVE and edge["kind"] is Kind.CANNOT_LINK
        if (dropped or holds) and a in home and b in home and home[a] != home[b]:
            a, b = (a, b) if place[home[a]] < place[home[b]] else (b, a)
            found[(home[a], home[b]), dropped].append(Separation(a, b))
    if any(distinct for _, distinct in findings.constraints.nodes(data="distinct")):
        closure = Closure(findings.constraints)
        for one, other in combinations(findings.people[:_MOST_COMPARED], 2):
            separations = closure.separations(one.own_pages(findings.pages), other.own_pages(findings.pages))
            found[(one.id, other.id), False] += [pair for pair in separations if pair.distinct]
    bundles = [Bundle(people, dropped, pairs) for (people, dropped), pairs in found.items() if pairs]
    return sorted(bundles, key=lambda bundle: (not bundle.dropped, -(findings.score(*bundle.pairs[0][:2]) or 0)))
