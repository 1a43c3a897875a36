"""A sentence or line near the name, and whose each part of it is."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from graphweps.extraction.phrases import PROPER_RUN, any_of, bare_words, person_in
from graphweps.extraction.vocabulary import KIN, OTHERS

MASK = "\x01"
"""Stands for each character of a mention, so that patterns need not know the name."""

_KIN = any_of(KIN)
_ADJECTIVES = r"(?:(?!and |of |to |as )[a-z-]{3,12} ){0,2}"
_REFERENCE = re.compile(
    rf"(?P<mention>{MASK}+(?P<whose>['’]s? {_ADJECTIVES}{any_of(KIN | OTHERS)}\b)?)"
    rf"|(?P<resumed>(?:[,);]| and| but) (?:then |later |now )?"
    r"(?:was|is|has|had|became|served|works|worked|studied|graduated|joined|received|died)\b)"
    rf"|\b(?:(?P<other>(?:[Hh]is|[Hh]er|[Mm]y|[Tt]heir|[Tt]he|[Aa]) {_ADJECTIVES}{_KIN}\b(?! of\b)"
    rf"|(?:[Hh]is|[Hh]er|[Mm]y) {_ADJECTIVES}{any_of(OTHERS)}\b|[Ww]eb ?master\b|[Mm]aintained by\b)"
    r"|(?P<third>(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b)|(?P<first>I(?=[ '’][a-z])|[Mm]y\b|me\b)"
    rf"|(?P<run>{PROPER_RUN}))"
)
_KIN_OF = re.compile(rf"(?i:\b(?:{_KIN}|assistant|secretary|spokes\w+|student|friend) (?:of|to|for) (?:the late )?)\Z")
_NO_PERSON_AFTER = re.compile(r"\b(?:[Ii]n|[Aa]t|[Tt]he|from|near|for|joined|attended|an?|[a-z]+ of|\d+),? \Z")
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


@dataclass(slots=True)
class Cast:
    """Who has been spoken of so far, which settles what pronouns and single names refer to."""

    given_name: str
    own_page: bool
    others: set[str]
    on_person: bool = False
    """Whether the latest subject is the person."""

    def references(self, text: str, mention_ties: dict[int, Tie | None]) -> list[Reference]:
        """The references in a masked statement. `mention_ties` has the tie of each mention by its position."""
        found: list[Reference] = []
        for match in _REFERENCE.finditer(text):
            start, end = match.span()
            kind = match.lastgroup
            if kind == "mention":
                theirs = match["whose"] or _KIN_OF.search(text, max(0, start - 28), start)
                if theirs and not found and not match["whose"]:
                    found.append(Reference(start, start, None))
                found.append(Reference(start, end, None if theirs else mention_ties.get(start)))
            elif kind == "resumed":
                if found and found[-1].tie != found[0].tie:
                    found.append(Reference(start, start + 1, found[0].tie))
            elif kind == "third":
                ours = found[0].tie if found else self.on_person
                found.append(Reference(start, end, Tie.PRONOUN if ours else None))
            elif kind == "first":
                found.append(Reference(start, end, Tie.PRONOUN if self.own_page else None))
            elif kind == "other":
                found.append(Reference(start, end, None))
            elif reference := self._named(text, start, match[0]):
                found.append(reference)
        return found

    def _named(self, text: str, start: int, run: str) -> Reference | None:
        end = start + len(run)
        if text[end : end + 2] == " " + MASK:
            return None
        if " " not in run:
            word = bare_words(run)[0]
            if word == self.given_name:
                return Reference(start, end, Tie.SHORT_NAME)
            if word in self.others:
                return Reference(start, end, None)
        person = person_in(run)
        if not person or (not person[1] and _NO_PERSON_AFTER.search(text, max(0, start - 16), start)):
            return None
        self.others.add(bare_words(run)[-1])
        return Reference(start + person[0], end, None)
