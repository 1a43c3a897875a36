"""Employers, schools and awards: capitalised phrases, told apart by their own words and by those before them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from graphweps.extraction.candidates import LABELLED, LOOSE, Candidate, Cue, Grade, cue_before, cues, owned
from graphweps.extraction.education import DEGREE
from graphweps.extraction.occupations import Post
from graphweps.extraction.phrases import PROPER_WORD, bare_words, person_in
from graphweps.extraction.statements import MASK, Statement, Tie
from graphweps.extraction.vocabulary import (
    AREAS,
    AWARDS,
    FIELDS,
    FUNCTION_WORDS,
    GIVEN_NAMES,
    ORDINARY_WORDS,
    ORGANISATIONS,
    PLACES,
    SCHOOLS,
    is_occupation,
)
from graphweps.names import TITLES

_JOINER = r"(?:of|for|and|&|de|für|(?<=Committee )on)(?: the)? "
_PHRASE = re.compile(
    rf"(?<![\w@./-]){PROPER_WORD}(?: (?:{_JOINER})?{PROPER_WORD}){{0,11}}+(?:, (?:Inc|Ltd|LL[CP])\b\.?)?"
)
_JOINERS = frozenset({"of", "for", "and", "&", "on", "the"})
_THE = r"(?:[Tt]he )?"
_WORK_CUES = cues(
    works=(
        Grade.STATED,
        r"\b(?:(?:work(?:s|ed|ing)?|teach(?:es|ing)?|taught|serv(?:es|ed|ing)|employed|play(?:s|ed)|practi[cs]es)"
        r"(?: [a-z]+){0,2} (?:at|for|with|by)|joined|joining|(?:co-?)?founded|leads?|heads|headed|runs|owns|directs"
        r"|chairs|(?:[Mm]ember|faculty|staff|board) (?:of|at)|(?:elected|appointed) to"
        r"|affiliated with|retired from|been (?:at|with)"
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
        rf"|(?:[Ss]tud(?:ied|ying|ies|ent)|[Ee]ducated|enrolled|trained|schooled|majored)(?: \w+){{0,4}} at) {_THE}",
    ),
    degree=(Grade.STATED, rf"(?:{DEGREE.pattern}|degrees?)(?:[^;]{{0,45}} (?:from|(?<!ing )at)|[^;]{{0,35}},|) {_THE}"),
)
_AWARD_CUES = cues(
    won=(
        Grade.STATED,
        r"\b(?:[Ww]on|wins|[Ww]inner of|receiv\w+|[Aa]warded|recipient of|earned|hono\w+ with|appointed) (?:\w+ ){0,2}",
    )
)
_PLAIN_LEADS = (
    "and ",
    "at ",
    "of ",
    "for ",
    "with ",
    "by ",
    "from ",
    "the ",
    "ed ",
    "s ",
    "- ",
    "– ",
    "| ",
    "· ",
    "@ ",
)
"""A name without a word such as "Institute" needs one of the cues that end so."""
_HEADS = ORGANISATIONS | AWARDS
_TRIGGERS = _HEADS | {"at", "for", "with", "from", "joined", "founded", "member", "runs", "leads"}
_CONTINUING = {"affiliation": ("organisation", "school", "acronym"), "school": ("school",)}
"""The shapes that can go on a list of each attribute."""
_ACRONYM = re.compile(r"[A-Z&]{3,5}")
_NO_ACRONYMS = frozenset({"dds", "dvd", "html", "isbn", "issn", "pdf"})
_STUDY = re.compile(r"\b(?:graduated|studied|educated|attended|degree)\b")
_POST = re.compile(rf"(?: (?:of|in|for) [\w &-]{{1,40}}?)?(?: (?:of|at|with|for|in|to|@)|,| [-–—|·]) {_THE}")
_LISTED = re.compile(rf"(?: \([^()]{{1,20}}\))?(?:,? and(?: at| an?)? |, (?:an? )?| at | in | \(){_THE}")
_AWARD_FIELD = re.compile(r" (?:in|for) ([A-Za-z]+)\b")


def institutions(statement: Statement, posts: list[Post]) -> Iterator[Candidate]:
    """Affiliations, schools and awards."""
    text = statement.text
    if not (posts or statement.label or MASK in text) and _TRIGGERS.isdisjoint(statement.words):
        return
    previous_end, previous_attribute, previous_cue = 0, "", LOOSE
    for start, end, shape in _things(statement, posts):
        attribute, cue = _relation(statement, start, end, shape, posts)
        continues = (
            shape == "award" if previous_attribute == "award" else shape in _CONTINUING.get(previous_attribute, ())
        )
        continues |= shape == "plain" and previous_attribute != "award" and text[previous_end:start] == " and "
        if (
            previous_attribute
            and continues
            and cue.grade < Grade.STATED
            and _LISTED.fullmatch(text, previous_end, start)
        ):
            attribute, cue = previous_attribute, Cue("listed", previous_cue.grade)
        if (shape == "plain" and cue.grade < Grade.STATED) or (shape == "acronym" and cue.name in ("loose", "line")):
            continue
        previous_end, previous_attribute, previous_cue = end, attribute, cue
        length = f"words={min(text.count(' ', start, end) + 1, 6) // 2}"
        yield from owned(statement, attribute, start, text[start:end], cue, shape, length)


def _things(statement: Statement, posts: list[Post]) -> Iterator[tuple[int, int, str]]:
    """The span and shape of each phrase that may name an organisation or an award."""
    text = statement.text
    for match in _PHRASE.finditer(text, statement.body):
        for offset, phrase, shape in _names(match[0]):
            start = match.start() + offset
            end = start + len(phrase)
            if shape == "plain" and not (statement.label or text.endswith(_PLAIN_LEADS, 0, start)):
                continue
            ends_a_name = text.endswith(f"{MASK} ", 0, start) and (shape == "award" or " " not in phrase)
            is_label = text.startswith(":", end) and not start
            if ends_a_name or is_label or any(post.start <= start and end <= post.end for post in posts):
                continue
            field = _AWARD_FIELD.match(text, end) if shape == "award" else None
            yield start, field.end() if field and field[1].lower() in FIELDS else end, shape


def _relation(statement: Statement, start: int, end: int, shape: str, posts: list[Post]) -> tuple[str, Cue]:
    """Whether the person won the thing, learned there or works there, and what says so."""
    text = statement.text
    if shape == "award":
        return "award", LABELLED if statement.label == "award" else cue_before(text, start, _AWARD_CUES) or LOOSE
    shapes = () if statement.prose else _CONTINUING.get(statement.label, ())
    if shape in shapes or (shapes and start == statement.body and shape == "plain"):
        return statement.label, LABELLED
    if relation := _after_post(text, start, shape, posts):
        return relation
    may_be_school = shape == "school" or (shape != "organisation" and text.endswith(("at ", "from "), 0, start))
    if may_be_school and (cue := cue_before(text, start, _SCHOOL_CUES)):
        return "school", cue
    if any(post.start == end + 1 for post in posts):
        return "affiliation", Cue("before_post", Grade.IMPLIED)
    cue = cue_before(text, start, _WORK_CUES) or LOOSE
    if cue.name == "line" and statement.prose:
        cue = LOOSE
    elif cue.name == "line" and shape != "plain" and statement.tie is Tie.BLOCK and 0 < statement.depth <= 3:
        cue = Cue("below_name", Grade.STATED)
    elif cue.name == "apposition" and shape != "plain":
        # After an author's name stands the publisher.
        cue = LOOSE if text.endswith(("Press", "Review"), 0, end) else cue._replace(grade=Grade.STATED)
    return "school" if cue is LOOSE and shape == "school" and _STUDY.search(text) else "affiliation", cue


def _after_post(text: str, start: int, shape: str, posts: list[Post]) -> tuple[str, Cue] | None:
    """The place where a post is held is as surely the person's as the post."""
    post = next((post for post in reversed(posts) if post.end <= start), None)
    if not post or not _POST.fullmatch(text, post.end, start):
        return None
    title = text[post.start : post.end].lower()
    if title.endswith("author"):
        return "affiliation", LOOSE
    if shape == "school" and title.endswith(("student", "undergraduate")):
        return "school", Cue("student", post.cue.grade)
    if shape == "plain" and text.endswith(("in ", "in the ", "to ", ", "), 0, start):
        return None
    return "affiliation", Cue("post", Grade.IMPLIED if post.cue is LOOSE else Grade.STATED)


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


def _pieces(words: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Cut at each occupation, and at an "and" between two whole names."""
    first = 0
    for index, word in enumerate(words):
        is_post = is_occupation(word) and (index + 1 == len(words) or words[index + 1] in _JOINERS)
        if is_post:
            last_head = max((i for i in range(first, index) if words[i] in _HEADS), default=first - 1)
            yield first, last_head + 1
            first = index + 1
        elif word == "and" and _are_two(words[first:index], words[index + 1 :]):
            yield first, index
            first = index + 1
    yield first, len(words)


def _are_two(left: tuple[str, ...], right: tuple[str, ...]) -> bool:
    """Whether the words on either side of an "and" are two names, unlike those of "College of Arts and Sciences"."""
    if not left or not right:
        return False
    if _HEADS.isdisjoint(left):
        return right[0] == "the" or (len(left) == len(right) == 1 and ORDINARY_WORDS.isdisjoint(left + right))
    return left[-1] in _HEADS or (right[0] not in FIELDS and not _HEADS.isdisjoint(right))


def _shape(name: str, words: tuple[str, ...]) -> str:
    """What kind of thing the words name, or nothing for a place, a person, a degree or a field of study."""
    if len(name) < 3 or name.lower().replace(".", "") in AREAS or words[-1] in PLACES or DEGREE.match(name):
        return ""
    if not AWARDS.isdisjoint(words) and words[-1] not in ORGANISATIONS and (len(words) > 1 or name.isupper()):
        return "award"
    if len(words) == 1 and words[0] not in ("army", "navy", "senate", "congress", "parliament"):
        if words[0] in ORDINARY_WORDS or words[0] in GIVEN_NAMES or is_occupation(words[0]):
            return ""
        if words[0] in _NO_ACRONYMS or TITLES.fullmatch(words[0]):
            return ""
        return "acronym" if _ACRONYM.fullmatch(name) else "plain"
    if not SCHOOLS.isdisjoint(words):
        return "school"
    # The head word comes last or before "of", unlike that of "Committee Details".
    if any(word in ORGANISATIONS and following in _JOINERS for word, following in pairwise((*words, "of"))):
        return "organisation"
    person = person_in(name)
    return "" if (person and person[1]) or FIELDS.issuperset(set(words) - _JOINERS) else "plain"
