"""Degrees, and the subjects that they were taken in."""

from collections.abc import Iterator

from graphweps.attributes.extraction.candidates import LABELLED, Candidate, Cue, Cues, Grade, owned
from graphweps.attributes.extraction.statements import Statement

_CUES = Cues("degree", earned=Grade.STATED, after_name=Grade.IMPLIED, line=Grade.IMPLIED)
_SUBJECT_WORD = r"([^\W\d_]+)( {and} | |)"


def degrees(statement: Statement) -> Iterator[Candidate]:
    """Degrees and majors."""
    text, language = statement.text, statement.language
    for degree in statement.matches("degree", "{degree}"):
        if language.regex(r" (?i:{degree_not_held})\b").match(text, degree.end()):
            continue
        cue = LABELLED if statement.label == "school" else _CUES.before(statement, degree.start())
        study = language.pattern("after_degree").match(text, degree.end())
        leads_to = study.lastgroup if study else None
        # MA, MD and MS are states too.
        if not cue and leads_to not in ("subject", "school"):
            continue
        cue = cue or Cue("of_study", Grade.IMPLIED)
        yield from owned(statement, "degree", degree.start(), degree[0], cue, "explained" if study else "bare")
        if study and leads_to in ("subject", None):
            yield from _majors(statement, study.end(), Cue("degree", Grade.STATED), known=not leads_to)
    for studied in statement.matches("studied", r"\b{studied} "):
        yield from _majors(statement, studied.end(), Cue("studied", Grade.STATED), known=studied.lastgroup == "vague")
    if statement.label == "major":
        yield from _majors(statement, statement.body, LABELLED, known=False)


def _majors(statement: Statement, start: int, cue: Cue, *, known: bool) -> Iterator[Candidate]:
    """The subject that starts at a position. With `known`, the wording is vague and only listed fields count."""
    language = statement.language
    position = end = start
    listed = False
    while (match := language.regex(_SUBJECT_WORD).match(statement.text, position)) and position < start + 50:
        word = language.head(match[1].lower())
        is_field = word in language.words("fields") or bool(language.regex(r"{field_ending}\Z").search(word))
        needs_field = known or listed or statement.follows(r"{and} \Z", position)
        if (
            word in language.words("function_words")
            or word in language.words("schools")
            or (needs_field and not is_field)
        ):
            break
        listed, end, position = listed or is_field, match.end(1), match.end()
    if end > start:
        yield from owned(statement, "major", start, statement.text[start:end], cue, "listed" if listed else "unlisted")
