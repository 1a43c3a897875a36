"""Employers, schools and awards: capitalised phrases, told apart by their own words and by those before them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from graphweps.extraction.candidates import LABELLED, LOOSE, Candidate, Cue, Grade, cue_before, cues, owned
from graphweps.extraction.education import DEGREE
from graphweps.extraction.phrases import PROPER_WORD, bare_words, person_in
from graphweps.extraction.statements import MASK, Statement
from graphweps.extraction.vocabulary import (
    AREAS,
    AWARDS,
    FIELDS,
    FUNCTION_WORDS,
    ORDINARY_WORDS,
    ORGANISATIONS,
    PLACES,
    SCHOOLS,
    is_occupation,
)

_JOINER = r"(?:of|for|and|&|de|für|(?<=Committee )on)(?: the)? "
_PHRASE = re.compile(
    rf"(?<![\w@./-]){PROPER_WORD}(?: (?:{_JOINER})?{PROPER_WORD}){{0,11}}+(?:, (?:Inc|Ltd|LL[CP])\b\.?)?"
)
_JOINERS = frozenset({"of", "for", "and", "&", "the"})
_THE = r"(?:[Tt]he )?"
_WORK_CUES = cues(
    works=(
        Grade.STATED,
        r"\b(?:(?:work(?:s|ed|ing)?|teach(?:es|ing)?|taught|serv(?:es|ed|ing)|employed|play(?:s|ed)|been|practi[cs]es)"
        r"(?: [a-z]+){0,2} (?:at|for|with|by)|joined|joining|(?:co-?)?founded|leads?|heads|headed|runs|owns|directs"
        r"|chairs|(?:[Mm]ember|faculty|staff|board) (?:of|at)|(?:elected|appointed) to|retired from"
        rf"|serv(?:es|ed|ing) (?:in|on)) {_THE}",
    ),
    apposition=(Grade.IMPLIED, rf"{MASK}(?:\s*[,(|–—\t-]\s*|,? (?:of|from|at|with) | ){_THE}"),
    line=(Grade.IMPLIED, r"^(?:[\W\d]|present)*"),
)
_SCHOOL_CUES = cues(
    attended=(
        Grade.STATED,
        r"\b(?:[Aa]ttend(?:ed|ing|s)?|[Gg]raduat\w+(?: [\w,]+){0,4} from|(?:graduate|alumn\w+) of"
        r"|went to"
        rf"|(?:[Ss]tud(?:ied|ying|ies|ent)|[Ee]ducated|enrolled|trained|schooled)(?: \w+){{0,4}} at) {_THE}",
    ),
    degree=(Grade.STATED, rf"(?:{DEGREE.pattern}|degrees?)(?:[^;]{{0,45}} (?:from|(?<!ing )at)|[^;]{{0,35}},|) {_THE}"),
)
_AWARD_CUES = cues(
    won=(
        Grade.STATED,
        r"\b(?:[Ww]on|wins|[Ww]inner of|receiv\w+|[Aa]warded|recipient of|earned|hono\w+ with|appointed) (?:\w+ ){0,2}",
    )
)
_PLAIN_LEADS = ("at ", "of ", "for ", "with ", "by ", "from ", "the ", "ed ", "s ", "- ", "– ", "| ", "· ", "@ ")
"""A name without a word such as "Institute" needs one of the cues that end so."""
_TRIGGERS = ORGANISATIONS | AWARDS | {"at", "for", "with", "from", "joined", "founded", "member", "runs", "leads"}
_STUDY = re.compile(r"\b(?:graduated|studied|educated|attended|degree)\b")
_POST = re.compile(rf"(?: (?:of|in|for) [\w &-]{{1,40}}?)?(?: (?:of|at|with|for|in|to|@)|,| [-–—|·]) {_THE}")
_LISTED = re.compile(rf"(?: \([^()]{{1,20}}\))?(?:,? and(?: at)? |, | at | in | \(){_THE}")
_AWARD_FIELD = re.compile(r" (?:in|for) ([A-Za-z]+)\b")


def institutions(statement: Statement, posts: list[tuple[int, int]]) -> Iterator[Candidate]:
    """`posts` are the spans of the statement's occupations."""
    text = statement.text
    previous: tuple[int, str, Cue] | None = None
    if not (posts or statement.label or MASK in text) and _TRIGGERS.isdisjoint(statement.words):
        return
    for match in _PHRASE.finditer(text, statement.body):
        for offset, phrase, shape in _names(match[0]):
            start = match.start() + offset
            end = start + len(phrase)
            if text.endswith(f"{MASK} ", 0, start) and (shape == "plain" or " " not in phrase or shape == "award"):
                continue
            if shape == "plain" and not (statement.label or text.endswith(_PLAIN_LEADS, 0, start)):
                continue
            if shape == "award":
                field = _AWARD_FIELD.match(text, end)
                phrase += field[0] if field and field[1].lower() in FIELDS else ""
                attribute, cue = "award", _award_cue(statement, start)
            else:
                attribute, cue = _relation(statement, start, end, shape, posts)
            if previous and cue.grade < Grade.STATED and _LISTED.fullmatch(text, previous[0], start):
                alike = (attribute == "award") == (previous[1] == "award")
                if alike and shape != "plain" and (previous[1] != "school" or shape == "school"):
                    attribute, cue = previous[1], Cue("listed", previous[2].grade)
            if (shape == "plain" and cue.grade < Grade.STATED) or (shape == "acronym" and cue is LOOSE):
                continue
            previous = end, attribute, cue
            length = f"words={min(phrase.count(' ') + 1, 6) // 2}"
            yield from owned(statement, attribute, start, phrase, cue, shape, length)


def _award_cue(statement: Statement, start: int) -> Cue:
    return LABELLED if statement.label == "award" else cue_before(statement.text, start, _AWARD_CUES) or LOOSE


def _relation(statement: Statement, start: int, end: int, shape: str, posts: list[tuple[int, int]]) -> tuple[str, Cue]:
    """Whether the person learned or works at an organisation, and what says so."""
    text = statement.text
    if statement.label == "school" and not statement.prose and (shape == "school" or start == statement.body > 0):
        return "school", LABELLED
    if statement.label == "affiliation" and not statement.prose and (shape != "plain" or start == statement.body):
        return "affiliation", LABELLED
    post = next((span for span in reversed(posts) if span[1] <= start), None)
    if post and _POST.fullmatch(text, post[1], start):
        if text.endswith(("author of ", "Author of "), 0, start):
            return "affiliation", LOOSE
        if shape == "school" and text[post[0] : post[1]].lower().endswith(("student", "undergraduate")):
            return "school", Cue("student", Grade.STATED)
        if shape != "plain" or not text.endswith(("in ", "to ", ", "), 0, start):
            return "affiliation", Cue("post", Grade.STATED)
    may_be_school = shape == "school" or (shape != "organisation" and text.endswith(("at ", "from "), 0, start))
    if may_be_school and (cue := cue_before(text, start, _SCHOOL_CUES)):
        return "school", cue
    if any(span[0] == end + 1 for span in posts):
        return "affiliation", Cue("before_post", Grade.IMPLIED)
    cue = cue_before(text, start, _WORK_CUES)
    if cue and cue.name == "line":
        cue = (
            None if statement.prose else Cue("line", Grade.STATED) if statement.depth <= 3 and shape != "plain" else cue
        )
    if not cue and shape == "school" and _STUDY.search(text):
        return "school", LOOSE
    return "affiliation", cue or LOOSE


@lru_cache(maxsize=65_536)
def _names(phrase: str) -> tuple[tuple[int, str, str], ...]:
    """The names of things in a capitalised phrase, each with its offset and shape.

    >>> _names("Director of the Tarn Museum and Marrow College")
    ((16, 'Tarn Museum', 'organisation'), (32, 'Marrow College', 'school'))
    """
    written, words = phrase.split(" "), bare_words(phrase)
    names = []
    for first, last in _pieces(words):
        while first < last and (words[first] in FUNCTION_WORDS or words[first] in _JOINERS):
            first += 1
        while last > first and words[last - 1] in _JOINERS:
            last -= 1
        name = re.sub(r"['’]s\Z|,\Z", "", " ".join(written[first:last]))
        if name and (shape := _shape(name, words[first:last])):
            names.append((sum(len(word) + 1 for word in written[:first]), name, shape))
    return tuple(names)


def _pieces(words: list[str]) -> Iterator[tuple[int, int]]:
    """Cut at each occupation, and at an "and" between two whole names."""
    heads = [word in ORGANISATIONS or word in AWARDS for word in words]
    first = 0
    for index, word in enumerate(words):
        is_post = is_occupation(word) and (index + 1 == len(words) or words[index + 1] in _JOINERS)
        if is_post:
            last_head = max((i for i in range(first, index) if heads[i]), default=first - 1)
            yield first, last_head + 1
            first = index + 1
        elif word == "and" and any(heads[first:index]) and (heads[index - 1] or any(heads[index:])):
            yield first, index
            first = index + 1
    yield first, len(words)


def _shape(name: str, words: list[str]) -> str:
    """What kind of thing the words name, or nothing for a place, a person, a degree or a field of study."""
    if len(name) < 3 or name.lower().replace(".", "") in AREAS or words[-1] in PLACES or DEGREE.match(name):
        return ""
    if not AWARDS.isdisjoint(words) and words[-1] not in ORGANISATIONS and (len(words) > 1 or name.isupper()):
        return "award"
    if len(words) == 1 and words[0] not in ("army", "navy", "senate", "congress", "parliament"):
        return "" if words[0] in ORDINARY_WORDS or is_occupation(words[0]) else "acronym" if name.isupper() else "plain"
    if not SCHOOLS.isdisjoint(words):
        return "school"
    if not ORGANISATIONS.isdisjoint(words):
        return "organisation"
    person = person_in(name)
    return "" if (person and person[1]) or FIELDS.issuperset(set(words) - _JOINERS) else "plain"
