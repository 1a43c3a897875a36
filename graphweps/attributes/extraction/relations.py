"""The person's relatives and mentors."""

import re
from collections.abc import Iterator

from graphweps.attributes.extraction.candidates import LABELLED, Candidate, Cue, Grade
from graphweps.attributes.extraction.phrases import listed_names, person_in
from graphweps.attributes.extraction.statements import Statement, Tie

_MOST = 20
_LIST_MARK = re.compile(r"[\W\d]*")


def relations(statement: Statement) -> Iterator[Candidate]:
    if statement.label in ("relatives", "mentor") and not statement.prose:
        mark = _LIST_MARK.match(statement.text, statement.body)
        if mark and statement.tie:
            cue = LABELLED if statement.body or statement.label == "mentor" else Cue("below_label", Grade.IMPLIED)
            yield from _named(statement, statement.label, mark.end(), cue, 0, _MOST)
        return
    if statement.may_match("before_relative"):
        yield from _relatives(statement)
    for match in statement.matches("before_mentor", r"\b{before_mentor} "):
        yield from _named(statement, "mentor", match.end(), Cue("mentor", Grade.STATED), match.start(), 2)


def _relatives(statement: Statement) -> Iterator[Candidate]:
    text, language = statement.text, statement.language
    survivors = language.pattern("survivors").search(text.lower())
    for match in language.regex(r"\b{before_relative}(?=[^\W\d_])").finditer(text):
        if survivors and survivors.start() < match.start():
            cue, at = Cue("survivor", Grade.STATED), survivors.start()
        else:
            cue, at = Cue(str(match.lastgroup), Grade.STATED), match.start()
        most = _MOST if language.pattern("several_relatives").match(match[0]) else 1
        yield from _named(statement, "relatives", match.end(), cue, at, most)
    for reference in statement.references:
        name = text[reference.start : reference.end]
        is_relative = not reference.tie and language.pattern("relative_of_name").match(text, reference.end)
        if is_relative and name[:1].isupper() and person_in(name, language):
            yield from _named(statement, "relatives", reference.start, Cue("inverse", Grade.STATED), None, 1)


def _named(
    statement: Statement, attribute: str, start: int, cue: Cue, at: int | None, most: int
) -> Iterator[Candidate]:
    """The names listed from `start`, if the word at `at` is the person's. With `None`, that is settled already."""
    if owner := statement.possessor(at) if at is not None else (Tie.NAME, 0):
        for index, (position, name) in enumerate(listed_names(statement.text, start, statement.language)[:most]):
            traits = ("full" if " " in name else "single", "first" if index == 0 else "later")
            yield Candidate(attribute, name, statement.start + position, cue, *owner, statement.depth, traits)
