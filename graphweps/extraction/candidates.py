"""A possible value, with what speaks for it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from graphweps.extraction.statements import Statement, Tie

_CUE_REACH = 70


class Grade(IntEnum):
    """How plainly the wording gives a value. What the model learns of a grade carries over to rare cues."""

    NEARBY = 0
    IMPLIED = 1
    STATED = 2


class Cue(NamedTuple):
    """The wording that makes a phrase a candidate."""

    name: str
    grade: Grade


class Candidate(NamedTuple):
    """One occurrence of a possible value."""

    attribute: str
    text: str
    start: int
    cue: Cue
    tie: Tie
    distance: int
    """Characters from the words that refer to the person."""
    depth: int = 0
    traits: tuple[str, ...] = ()
    """Features of the value's own shape. They never hold its words."""


LABELLED = Cue("label", Grade.STATED)
LOOSE = Cue("loose", Grade.NEARBY)
Cues = Sequence[tuple[re.Pattern[str], Cue]]


def cues(**patterns: tuple[Grade, str]) -> Cues:
    """Named patterns for the words that lead up to a value, to be tried in order."""
    return [(re.compile(rf"(?:{pattern})\Z"), Cue(name, grade)) for name, (grade, pattern) in patterns.items()]


def cue_before(text: str, position: int, choices: Cues) -> Cue | None:
    """The first cue that ends at the position."""
    start = max(0, position - _CUE_REACH)
    return next((cue for pattern, cue in choices if pattern.search(text, start, position)), None)


def owned(
    statement: Statement, attribute: str, start: int, text: str, cue: Cue, *traits: str, at: int | None = None
) -> Iterator[Candidate]:
    """The candidate at a place in a statement, unless that place, or the position `at`, is about somebody else."""
    if owner := statement.owner(start, start + len(text)) if at is None else statement.owner(at, at):
        yield Candidate(attribute, text, statement.start + start, cue, *owner, statement.depth, traits)
