"""Degrees, and the subjects that they were taken in."""

import re
from collections.abc import Iterator

from graphweps.extraction.candidates import LABELLED, Candidate, Cue, Grade, cue_before, cues, owned
from graphweps.extraction.statements import MASK, Statement
from graphweps.extraction.vocabulary import FIELDS, FUNCTION_WORDS, SCHOOLS

DEGREE = re.compile(
    r"(?=[ABDEJLMPbdm])\b(?:Ph\.? ?D|D\.? ?Phil|Ed\.?D|LL\.?[BMD]|[JM]\.?D|M\.?Phil|M\.?B\.?A|M\.?P\.?H|M\.?L\.?S|A\.B"
    r"|[BM]\.?(?:F\.?A|Sc|Eng|Ed|Mus|Arch|A|S)|[Dd]octorate"
    r"|(?:Bachelor|Master|Doctor)(?:['’]?s)? of (?:Fine |Business |Public )?[A-Z][a-z]+"
    r"|(?:[Bb]achelor|[Mm]aster)['’]?s(?: degree|(?= in | from | at )))(?!\w|\.\w)(?:(?<=\.\w)\.|(?<=\.\w\w)\.)?"
)
_NOT_HELD = re.compile(r" (?i:students?|candidates?|program\w*|thes[ie]s|courses?|position|studentship|\d{5})\b")
_CUES = cues(
    earned=(
        Grade.STATED,
        r"\b(?:receiv\w+|earn\w+|holds?|has|have|obtain\w+|complet\w+|awarded|took|got|did|gained|with|and|[Hh]is|[Hh]er|my)"
        r" (?:an? |the |his |her |my )?",
    ),
    after_name=(Grade.IMPLIED, rf"{MASK},? (?:[A-Za-z.]{{2,6}}, )?"),
    line=(Grade.IMPLIED, r"^[\W\d]*"),
)
_OF_STUDY = re.compile(r"(?: degree)?(?: \([^()]{1,12}\))?(?: (?:in|from|at) |,? (?=[A-Z])| \()")
_STUDIED = re.compile(r"\b(?:degrees? in|major(?:ed|ing)? in|(?P<verb>[Ss]tudied|studying|read)) ")
_STUDY_WORDS = frozenset({"degree", "degrees", "major", "majored", "majoring", "studied", "studying", "read"})
_SUBJECT_WORD = re.compile(r"([^\W\d_]+)( and | & | |)")


def degrees(statement: Statement) -> Iterator[Candidate]:
    """Degrees and majors."""
    text = statement.text
    for degree in DEGREE.finditer(text):
        if _NOT_HELD.match(text, degree.end()):
            continue
        cue = LABELLED if statement.label == "school" else cue_before(text, degree.start(), _CUES)
        study = _OF_STUDY.match(text, degree.end())
        # MA, MD and MS are states too.
        if not cue and not (study and study[0].endswith((" in ", " from "))):
            continue
        cue = cue or Cue("of_study", Grade.IMPLIED)
        yield from owned(statement, "degree", degree.start(), degree[0], cue, "explained" if study else "bare")
        if study and not study[0].endswith(("from ", "at ")):
            yield from _majors(statement, study.end(), Cue("degree", Grade.STATED), known=not study[0].endswith("in "))
    for studied in () if _STUDY_WORDS.isdisjoint(statement.words) else _STUDIED.finditer(text):
        yield from _majors(statement, studied.end(), Cue("studied", Grade.STATED), known=bool(studied["verb"]))
    if statement.label == "major":
        yield from _majors(statement, statement.body, LABELLED, known=False)


def _majors(statement: Statement, start: int, cue: Cue, *, known: bool) -> Iterator[Candidate]:
    """The subject that starts at a position. With `known`, the wording is vague and only listed fields count."""
    position = end = start
    listed = False
    while (match := _SUBJECT_WORD.match(statement.text, position)) and position < start + 50:
        word = match[1].lower()
        is_field = word in FIELDS or word.endswith(("ology", "ics"))
        needs_field = known or statement.text.endswith(("and ", "& "), 0, position)
        if word in FUNCTION_WORDS or word in SCHOOLS or (not is_field and (needs_field or listed)):
            break
        listed, end, position = listed or is_field, match.end(1), match.end()
    if end > start:
        yield from owned(statement, "major", start, statement.text[start:end], cue, "listed" if listed else "unlisted")
