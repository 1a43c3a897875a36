"""A sentence or line near the name, and whose each part of it is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from graphweps.text.languages import MASK, Language

THIRD_PARTY = r"\b{third_party}\b"
"""For text in lower case."""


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

    language: Language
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

    def may_match(self, key: str) -> bool:
        """Whether the statement has one of the words that the language's pattern of this name needs."""
        return self.language.may_match(key, self.words)

    def matches(self, key: str, template: str, *, always: bool = False) -> Iterable[re.Match[str]]:
        """The matches of a template that is built around the pattern of this name. `always` overrules its triggers."""
        is_tried = always or self.language.may_match(key, self.words)
        return self.language.regex(template).finditer(self.text) if is_tried else ()

    def follows(self, template: str, position: int, reach: int = 16) -> bool:
        """Whether a template that ends in `\\Z` matches right before a position, within `reach` characters."""
        return bool(self.language.regex(template).search(self.text, max(0, position - reach), position))

    def is_third_partys(self, position: int) -> bool:
        """Whether the publisher or the reporter is spoken of between the latest mention and a position."""
        since = self.text[:position].rpartition(MASK)[2]
        return bool(self.language.regex(THIRD_PARTY).search(since.lower()))

    def owner(self, start: int, end: int) -> tuple[Tie, int] | None:
        """How a span is tied to the person and over how many characters, or `None` if it is somebody else's."""
        earlier = (ref for ref in reversed(self.references) if ref.start < start)
        before = next((ref for ref in earlier if ref.tie or not self._is_aside(ref, start)), None)
        after = next((ref for ref in self.references if ref.start >= end), None)
        if after and self.text[end : after.start] in (" ", ". "):
            before = None
        elif not before and after and self.prose and after.start > end + 60 and not self._awaits_subject():
            return None
        if before:
            return (before.tie, max(0, start - before.end)) if before.tie else None
        if after and (after.tie or self.prose or not self.label):
            return (after.tie, after.start - end) if after.tie else None
        return (self.tie, start) if self.tie else None

    def _is_aside(self, reference: Reference, position: int) -> bool:
        """Whether a reference stands in brackets that close before the position."""
        return self.text.count(")", reference.end, position) > self.text.count("(", reference.end, position)

    def _awaits_subject(self) -> bool:
        return bool(self.language.regex(r"{subject_follows}\b").match(self.text))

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
