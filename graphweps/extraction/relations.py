"""The person's relatives and mentors."""

import re
from collections.abc import Iterator

from graphweps.extraction.candidates import LABELLED, Candidate, Cue, Grade
from graphweps.extraction.phrases import any_of, listed_names, person_in
from graphweps.extraction.statements import MASK, Statement, Tie
from graphweps.extraction.vocabulary import KIN

_KIN = rf"(?:{any_of(KIN)}|^{any_of(word.title() for word in KIN)})(?:-in-law)?"
_LATE = r"(?:the late |the former )?"
_TRIGGERS = KIN | {"married", "born", "m"}
_RELATIVE = re.compile(
    rf"\b(?:(?P<kin_of>{_KIN} of {_LATE})|(?P<kin>{_KIN}(?: (?:is|was|are|were|named))?[,:]? {_LATE})"
    rf"|(?P<married>(?:[Mm]arried|m\.)(?: \(\d\))?(?: to)? {_LATE})"
    rf"|(?P<born_to>[Bb]orn(?: (?:in|on|at|of|[A-Z\d][\w.]*,?)){{0,12}} to {_LATE}))(?=[^\W\d_])"
)
_SEVERAL = re.compile(r"\w+(?:s|children)\b|[Cc]hildren|.* (?:of|to) ")
_SURVIVORS = re.compile(r"(?i:surviv|preceded in death|predeceased|leaves behind)")
_KIN_OF_PERSON = re.compile(rf",? \(?(?:(?:is|was) )?(?:the |a )?(?:[a-z]+ )?{_KIN} of (?:\w+\.? )?{MASK}")
_MENTOR = re.compile(
    r"\b(?:(?:stud\w+|trained|worked|Ph\.?D\.?|doctorate|thesis)\b[^;]{0,60}? under(?: the \w+ of)?"
    r"|(?:supervised|advised|mentored) by|(?:advis[eo]r|supervisor|mentor)(?: was| is)?[,:]?"
    r"|(?:student|pupil|protégée?) of) "
)
_MOST = 20
_LIST_MARK = re.compile(r"[\W\d]*")


def relations(statement: Statement) -> Iterator[Candidate]:
    text, words = statement.text, statement.words
    if statement.label in ("relatives", "mentor") and not statement.prose:
        mark = _LIST_MARK.match(text, statement.body)
        if mark and statement.tie:
            cue = LABELLED if statement.body or statement.label == "mentor" else Cue("below_label", Grade.IMPLIED)
            yield from _named(statement, statement.label, mark.end(), cue, 0, _MOST)
        return
    if not words.isdisjoint(_TRIGGERS):
        yield from _relatives(statement)
    if not words.isdisjoint(
        (
            "under",
            "supervised",
            "advised",
            "mentored",
            "advisor",
            "adviser",
            "supervisor",
            "mentor",
            "student",
            "pupil",
            "protégé",
            "protégée",
        )
    ):
        for match in _MENTOR.finditer(text):
            yield from _named(statement, "mentor", match.end(), Cue("mentor", Grade.STATED), match.start(), 2)


def _relatives(statement: Statement) -> Iterator[Candidate]:
    text = statement.text
    survivors = _SURVIVORS.search(text)
    for match in _RELATIVE.finditer(text):
        if survivors and survivors.start() < match.start():
            cue, at = Cue("survivor", Grade.STATED), survivors.start()
        else:
            cue, at = Cue(str(match.lastgroup), Grade.STATED), match.start()
        yield from _named(statement, "relatives", match.end(), cue, at, _MOST if _SEVERAL.match(match[0]) else 1)
    for reference in statement.references:
        name = text[reference.start : reference.end]
        if not reference.tie and _KIN_OF_PERSON.match(text, reference.end) and name[:1].isupper() and person_in(name):
            yield from _named(statement, "relatives", reference.start, Cue("inverse", Grade.STATED), None, 1)


def _named(
    statement: Statement, attribute: str, start: int, cue: Cue, at: int | None, most: int
) -> Iterator[Candidate]:
    """The names listed from `start`, if the word at `at` is the person's. With `None`, that is settled already."""
    if owner := statement.possessor(at) if at is not None else (Tie.NAME, 0):
        for index, (position, name) in enumerate(listed_names(statement.text, start)[:most]):
            traits = ("full" if " " in name else "single", "first" if index == 0 else "later")
            yield Candidate(attribute, name, statement.start + position, cue, *owner, statement.depth, traits)
