"""Why two groups of pages were not merged."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import chain, product
from typing import Any

import numpy as np

from graphweps.engine.arrays import Ints
from graphweps.engine.constraints import Closure, EdgeStatus, Kind
from graphweps.engine.rules import Rules
from graphweps.pages.page import Status
from graphweps.people.records import EdgeClustering, Grouped, Resolved
from graphweps.review.steps import Step, constraint_step, score_name, separation_step


class Obstacle(IntEnum):
    """What forbids two groups of pages to be one person. The greater outranks the lesser."""

    NONE = 0
    EVIDENCE = 1
    DECISION = 2


def obstacles(findings: Resolved, groups: Sequence[Sequence[str]]) -> Ints:
    """The `Obstacle` between each two of these people's own pages, as a square matrix.

    It agrees with `keeping_apart`, but goes through the constraints only once.
    """
    home = {page: number for number, group in enumerate(groups) for page in group}
    bound = ordinary(findings, home)
    rules = Rules.of(len(bound) + 1, dict(enumerate(findings.constraints.nodes[page] for page in bound)))
    labels = np.array([*map(home.__getitem__, bound), len(groups)])  # The spare label gives every group its row.
    found = rules.merged(labels).matrix()[:-1, :-1].astype(np.int64)
    for a, b, edge in findings.constraints.edges(home, data=True):
        holds = edge["kind"] is Kind.CANNOT_LINK and edge["status"] is EdgeStatus.ACTIVE
        if b in home and (holds or _parts_special_page(edge)):
            obstacle = Obstacle.DECISION if edge["hard"] else Obstacle.EVIDENCE
            found[home[a], home[b]] = found[home[b], home[a]] = max(obstacle, found[home[a], home[b]])
    return found


def keeping_apart(findings: Resolved, closure: Closure, these: Iterable[str], those: Iterable[str]) -> Step | None:
    """The strongest constraint that forbids one person to have both sets of pages, if there is one."""
    these, those = list(these), list(those)
    ours, theirs = ordinary(findings, these), ordinary(findings, those)
    # Only decisions bind a special page, and the closure knows nothing of those.
    for a, b in chain(product(_without(these, ours), those), product(ours, _without(those, theirs))):
        if (edge := findings.constraints.get_edge_data(a, b)) and _parts_special_page(edge):
            return constraint_step(findings, a, b)
    separations = closure.separations(ours, theirs)
    return separation_step(findings, separations[0]) if separations else None


def _parts_special_page(edge: Mapping[str, Any]) -> bool:
    return edge["status"] is EdgeStatus.SET_ASIDE and edge["hard"] and edge["kind"] is Kind.CANNOT_LINK


def _without(pages: list[str], others: list[str]) -> list[str]:
    return sorted(set(pages).difference(others))


def ordinary(findings: Resolved, pages: Iterable[str]) -> list[str]:
    return [page for page in pages if findings.pages[page].status is Status.ORDINARY]


def forbidden(findings: Grouped, *, hard: bool) -> str:
    """The sentence for a cannot-link between two groups."""
    if isinstance(findings, EdgeClustering):
        return "A cannot-link forbids them to be one cluster."
    cause = "a decision keeps them apart" if hard else "their pages contradict each other"
    return f"They cannot be one person: {cause}."


def why_apart(findings: Grouped, score: float | None, obstacle: Step | None) -> str:
    """The reason in a sentence or two, from the linkage of two groups and the strongest cannot-link between them."""
    pages, threshold = f"{findings.nouns[0]}s", findings.threshold
    measured = f"{score_name(findings)} between them is {score or 0:.2f}"
    reached = score is not None and score >= threshold
    if score is None:
        closeness = f"None of their {pages} were compared."
    elif reached:
        closeness = f"The {measured}, which reaches the threshold of {threshold:.2f}."
    else:
        gap = f"{threshold - score:.2f}" if threshold - score >= 0.01 else "just"
        closeness = f"The {measured}, which is {gap} short of the threshold of {threshold:.2f}."
    if obstacle:
        return f"{forbidden(findings, hard=obstacle.hard)} {'But for that, they would merge. ' * reached}{closeness}"
    if reached:
        return f"They are alike, but each was placed before they met, and is not moved again. {closeness}"
    return f"Nothing rules out that they are one {findings.nouns[1]}, but too little ties them. {closeness}"
