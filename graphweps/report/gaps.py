"""Why any two people are apart, in bounded space: the evidence for some pairs, and the kind of reason for the rest."""

from typing import NamedTuple

import numpy as np

from graphweps.engine.constraints import Closure
from graphweps.people.records import Grouped
from graphweps.report.selection import Selection
from graphweps.review.apart import Obstacle, forbidden, keeping_apart, obstacles, why_apart
from graphweps.review.linkage import closeness
from graphweps.review.steps import Step, similarity_step

_MOST_CLOSE = 60
_MOST_FORBIDDEN = 120
_FAR_BELOW = 0.1
"""As a share of the threshold."""


class Gap(NamedTuple):
    people: tuple[str, str]
    text: str
    step: Step
    """The strongest cannot-link between them or, failing that, their closest pages."""


class Gaps(NamedTuple):
    listed: list[Gap]
    """The closest pairs, and then those that a cannot-link keeps apart, from the largest people on."""
    obstacles: list[str]
    """For each person, a digit for the `Obstacle` towards each earlier person. Trailing zeros are left out."""
    sentences: dict[int, str]
    """What each of those digits means."""
    ceiling: float
    """Of the other pairs without an obstacle, none is closer than this."""


def gaps(findings: Grouped, selection: Selection) -> Gaps:
    """The answers for all pairs of the people shown."""
    people = [person for person in findings.people if person.id in selection.people]
    groups = [person.own_pages(findings.pages) for person in people]
    closure, between = Closure(findings.constraints), obstacles(findings, groups)
    listed: dict[tuple[int, int], Gap] = {}
    ceiling = 0.0
    for (first, second), score, pages in closeness(findings, groups):
        if len(listed) < _MOST_CLOSE and score >= _FAR_BELOW * findings.threshold:
            step = keeping_apart(findings, closure, groups[first], groups[second])
            pair, text = (people[first].id, people[second].id), why_apart(findings, score, step)
            listed[first, second] = Gap(pair, text, step or similarity_step(findings, *pages))
        elif not between[first, second]:
            ceiling = score
            break
    ruled_out = np.argwhere(np.tril(between, -1))[: _MOST_CLOSE + _MOST_FORBIDDEN].tolist()
    for second, first in [pair for pair in ruled_out if (pair[1], pair[0]) not in listed][:_MOST_FORBIDDEN]:
        if step := keeping_apart(findings, closure, groups[first], groups[second]):
            listed[first, second] = Gap(
                (people[first].id, people[second].id), forbidden(findings, hard=step.hard), step
            )
    digits = ["".join(map(str, row[:at])).rstrip("0") for at, row in enumerate(between.tolist())]
    sentences = {int(one): forbidden(findings, hard=one is Obstacle.DECISION) for one in Obstacle if one}
    return Gaps(list(listed.values()), digits, sentences, ceiling)
