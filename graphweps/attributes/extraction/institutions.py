"""Employers, schools and awards: capitalised phrases, told apart by their own words and by those before them."""

import re
from collections.abc import Iterator

from graphweps.attributes.extraction.candidates import LABELLED, LOOSE, Candidate, Cue, Cues, Grade, owned
from graphweps.attributes.extraction.inflection import base_organisation
from graphweps.attributes.extraction.occupations import Post, is_ministerial
from graphweps.attributes.extraction.phrases import bare_words
from graphweps.attributes.extraction.statements import Statement, Tie
from graphweps.attributes.extraction.thing_names import thing_names
from graphweps.text.languages import MASK

_WORK_CUES = Cues("affiliation", works=Grade.STATED, apposition=Grade.IMPLIED, line=Grade.IMPLIED)
_SCHOOL_CUES = Cues("school", attended=Grade.STATED, degree=Grade.STATED)
_AWARD_CUES = Cues("award", won=Grade.STATED)
_CONTINUING = {"affiliation": ("organisation", "school", "acronym"), "school": ("school",)}
"""The shapes that can go on a list of each attribute."""
_BESIDE_NAME = re.compile(rf"{MASK}(?:(?<=['’]s {MASK})|[^{MASK}]{{1,12}}[A-Z&]{{3}})")
"""An owner before the name, or an acronym after it: neither needs a word that marks an organisation."""
_LISTED = r"(?: \([^()]{1,20}\))?{next_organisation}"


def institutions(statement: Statement, posts: list[Post]) -> Iterator[Candidate]:
    """Affiliations, schools and awards."""
    text, regex = statement.text, statement.language.regex
    if not (posts or statement.label or statement.may_match("organisation") or _BESIDE_NAME.search(text)):
        return
    yield from _portfolios(statement, posts)
    previous_end, previous_attribute, previous_cue = 0, "", LOOSE
    for start, end, shape in _things(statement, posts):
        attribute, cue = _relation(statement, start, end, shape, posts)
        continues = (
            shape == "award" if previous_attribute == "award" else shape in _CONTINUING.get(previous_attribute, ())
        )
        if shape == "plain" and previous_attribute != "award":
            continues = bool(regex(" {conjunctions} ").fullmatch(text, previous_end, start))
        if (
            previous_attribute
            and continues
            and cue.grade < Grade.STATED
            and regex(_LISTED).fullmatch(text, previous_end, start)
        ):
            attribute, cue = previous_attribute, Cue("listed", previous_cue.grade)
        is_weak = cue.grade < Grade.STATED and cue.name not in ("before_post", "possessive")
        if (shape == "plain" and is_weak) or (shape == "acronym" and cue.name in ("loose", "line")):
            continue
        if cue is LOOSE and attribute == "affiliation" and statement.prose and statement.language.code != "en":
            continue  # Only English pages have taught the model when a body without a cue is the person's.
        previous_end, previous_attribute, previous_cue = end, attribute, cue
        name = base_organisation(text[start:end], statement.language)
        length = f"words={min(text.count(' ', start, end) + 1, 6) // 2}"
        yield from owned(statement, attribute, start, name, cue, shape, length)


def _portfolios(statement: Statement, posts: list[Post]) -> Iterator[Candidate]:
    """The field of a minister, before or after the post. Elsewhere a field is no organisation."""
    text, language = statement.text, statement.language
    for post in posts:
        if is_ministerial(text[post.start : post.end], language):
            before = language.regex(r"\b(?P<field>{portfolio}) \Z").search(text, max(0, post.start - 50), post.start)
            if (
                found := language.regex(" (?:of|for) (?P<field>{portfolio})(?! (?:and )?{capital})").match(
                    text, post.end
                )
                or before
            ):
                cue = Cue("post", Grade.IMPLIED if post.cue is LOOSE else Grade.STATED)
                at = text.find(MASK, post.end) + 1 if post.cue.name in ("title", "before") else None
                yield from owned(statement, "affiliation", found.start("field"), found["field"], cue, at=at)


def _things(statement: Statement, posts: list[Post]) -> Iterator[tuple[int, int, str]]:
    """The span and shape of each phrase that may name an organisation or an award."""
    text, language = statement.text, statement.language
    for match in language.regex(r"(?<![\w@./-]){organisation}").finditer(text, statement.body):
        for offset, phrase, shape in () if match[0].islower() else thing_names(match[0], language):
            start = match.start() + offset
            end = start + len(phrase)
            if shape == "plain" and not (
                statement.label
                or statement.follows(r"(?:{before_plain_name}|{before_firm})\Z", start)
                or _leads_to_name(statement, end, posts)
            ):
                continue
            ends_a_name = text.endswith(f"{MASK} ", 0, start) and (shape == "award" or " " not in phrase)
            is_label = text.startswith(":", end) and not start
            if ends_a_name or is_label or any(post.start <= start and end <= post.end for post in posts):
                continue
            field = language.regex(r" {award_field} ([^\W\d_]+)\b").match(text, end) if shape == "award" else None
            yield start, field.end() if field and field[1].lower() in language.words("fields") else end, shape


def _leads_to_name(statement: Statement, end: int, posts: list[Post]) -> bool:
    """Whether a phrase stands as "Labour" does in "Labour leader Ada Quill" and "Labour's Ada Quill"."""
    before_title = posts and any(post.start == end + 1 and post.cue.name == "title" for post in posts)
    is_owner = statement.language.pattern("body_before_name").match(statement.text, end)
    return statement.language.head_last and bool(before_title or is_owner)


def _relation(statement: Statement, start: int, end: int, shape: str, posts: list[Post]) -> tuple[str, Cue]:
    """Whether the person won the thing, learned there or works there, and what says so."""
    text, language = statement.text, statement.language
    if shape == "award":
        return "award", LABELLED if statement.label == "award" else _AWARD_CUES.before(statement, start) or LOOSE
    shapes = () if statement.prose else _CONTINUING.get(statement.label, ())
    if shape in shapes or (shapes and start == statement.body and shape == "plain"):
        return statement.label, LABELLED
    if relation := _after_post(statement, start, end, shape, posts):
        return relation
    may_be_school = shape in ("school", "acronym") or (
        shape == "plain" and statement.follows(r"{before_school}\Z", start)
    )
    if may_be_school and (cue := _SCHOOL_CUES.before(statement, start)):
        return "school", cue
    if may_be_school and language.pattern("after_school").match(text, end):
        return "school", Cue("attended", Grade.STATED)
    if language.pattern("body_before_name").match(text, end):
        return "affiliation", Cue("possessive", Grade.IMPLIED)
    if any(post.start == end + 1 for post in posts) and (shape != "plain" or _leads_to_name(statement, end, posts)):
        is_title = any(post.start == end + 1 and post.cue.name == "title" for post in posts)
        return "affiliation", Cue("before_post", Grade.STATED if is_title else Grade.IMPLIED)
    cue = _WORK_CUES.before(statement, start) or LOOSE
    if cue.name == "line" and statement.prose:
        cue = LOOSE
    elif cue.name == "line" and shape != "plain" and statement.tie is Tie.BLOCK and 0 < statement.depth <= 3:
        cue = Cue("below_name", Grade.STATED)
    elif cue.name == "apposition" and shape != "plain":
        # After an author's name stands the publisher.
        is_publisher = bare_words(text[start:end])[-1] in language.words("publishers")
        cue = LOOSE if is_publisher else cue._replace(grade=Grade.STATED)
    is_studied_at = cue is LOOSE and shape == "school" and language.regex(r"\b{study}\b").search(text)
    return "school" if is_studied_at else "affiliation", cue


def _after_post(statement: Statement, start: int, end: int, shape: str, posts: list[Post]) -> tuple[str, Cue] | None:
    """The place where a post is held is as surely the person's as the post."""
    text, language = statement.text, statement.language
    post = next((post for post in reversed(posts) if post.end <= start), None)
    if not post or not language.pattern("post_at").fullmatch(text, post.end, start):
        return None
    if post.cue is LOOSE and _is_before_stranger(statement, end):
        return "affiliation", LOOSE
    title = text[post.start : post.end].lower()
    if language.regex(r"{unattached}\Z").search(title):
        return "affiliation", LOOSE
    if shape == "school" and language.regex(r"{learners}\Z").search(title):
        return "school", Cue("student", post.cue.grade)
    is_doubtful = shape == "plain" and statement.follows(r"{before_no_employer}\Z", start)
    if is_doubtful and not statement.follows(r"{before_firm}\Z", start):
        return None
    return "affiliation", Cue("post", Grade.IMPLIED if post.cue is LOOSE else Grade.STATED)


def _is_before_stranger(statement: Statement, end: int) -> bool:
    """Whether somebody else's name follows, as in "the head of Halden, Tom Marsh"."""
    return any(
        not ref.tie and ref.start > end and statement.text[end : ref.start] == ", " for ref in statement.references
    )
