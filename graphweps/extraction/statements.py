"""A sentence or line near the name, and whose each part of it is."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

MASK = "\x01"
"""Stands for each character of a mention, so that patterns need not know the name."""

_OPENS_ON_SUBJECT = re.compile(r"(?:Born|An?|As|After|Before|While|Educated|Trained|Currently|Formerly|Now|\w+ing)\b")


class Tie(StrEnum):
    """What ties a stretch of text to the person."""

    NAME = "name"
    SHORT_NAME = "short_name"
    """The family or given name alone, or with initials."""
    PRONOUN = "pronoun"
    BLOCK = "block"
    """It stands in the lines below the name, as in a contact box."""
    PAGE = "page"
    """It stands on a page about the person, and nobody else is spoken of."""
    FOLLOWS = "follows"
    """It follows a sentence about the person."""


class Reference(NamedTuple):
    """Words that refer to somebody. For anybody but the person, `tie` is `None`."""

    start: int
    end: int
    tie: Tie | None


@dataclass(slots=True)
class Statement:
    """A sentence, or a line that is none."""

    start: int
    text: str
    """With mentions masked."""
    prose: bool
    references: list[Reference]
    tie: Tie | None
    """Whose the statement is where it refers to nobody."""
    continues: bool
    """Whether the statement before it was about the person."""
    words: frozenset[str]
    """In lower case, for a quick look at whether a pattern can match."""
    label: str
    """The kind of label that it starts with or stands below."""
    body: int
    """Where the text after a label starts."""
    depth: int
    """How many statements have passed since one referred to the person."""

    def owner(self, start: int, end: int) -> tuple[Tie, int] | None:
        """How a span is tied to the person and over how many characters, or `None` if it is somebody else's."""
        before = next((ref for ref in reversed(self.references) if ref.start < start), None)
        after = next((ref for ref in self.references if ref.start >= end), None)
        if after and self.text[end : after.start] in (" ", ". "):
            before = None
        elif not before and after and self.prose and not _OPENS_ON_SUBJECT.match(self.text) and after.start > end + 60:
            return None
        if before:
            return (before.tie, max(0, start - before.end)) if before.tie else None
        if after and (after.tie or self.prose or not self.label):
            return (after.tie, after.start - end) if after.tie else None
        return (self.tie, start) if self.tie else None

    def possessor(self, position: int) -> tuple[Tie, int] | None:
        """As `owner`, but for a word such as "wife": whose wife it is, and not the wife herself."""
        inside = next((ref for ref in self.references if ref.start <= position < ref.end), None)
        if inside and self.text[inside.start] == MASK:
            return Tie.NAME, 0
        start = inside.start if inside else position
        earlier = [ref for ref in self.references if ref.start < start]
        if not earlier:
            return (Tie.PRONOUN, 0) if self.continues else self.owner(start, start)
        # "Her" goes back to the subject, past any relatives named since.
        tie = earlier[-1].tie or (earlier[0].tie if inside else None)
        return (tie, start - earlier[0].end) if tie else None
