"""A possible value, with what speaks for it."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from graphweps.attributes.extraction.statements import Statement, Tie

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
    prose: bool = False


LABELLED = Cue("label", Grade.STATED)
LOOSE = Cue("loose", Grade.NEARBY)


class Cues:
    """The patterns of a language's table `cues.<table>` with their grades, to be tried in order."""

    def __init__(self, table: str, **grades: Grade) -> None:
        self._choices = [(rf"{{cues.{table}.{name}}}\Z", Cue(name, grade)) for name, grade in grades.items()]

    def before(self, statement: Statement, position: int) -> Cue | None:
        """The first cue that ends at the position."""
        regex, text, start = statement.language.regex, statement.text, max(0, position - _CUE_REACH)
        return next((cue for template, cue in self._choices if regex(template).search(text, start, position)), None)


def owned(
    statement: Statement, attribute: str, start: int, text: str, cue: Cue, *traits: str, at: int | None = None
) -> Iterator[Candidate]:
    """The candidate at a place in a statement, unless that place, or the position `at`, is about somebody else."""
    if owner := statement.owner(start, start + len(text)) if at is None else statement.owner(at, at):
        yield Candidate(attribute, text, statement.start + start, cue, *owner, statement.depth, traits, statement.prose)
