"""What the person does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphweps.extraction.candidates import LABELLED, LOOSE, Candidate, Cue, Grade, cue_before, cues, owned
from graphweps.extraction.statements import MASK, Statement
from graphweps.extraction.vocabulary import FUNCTION_WORDS, KIN, MODIFIERS, has_occupation, is_occupation

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SUFFIX = re.compile(r"(?i: in chief| emerit(?:us|a))\b|(?<=[Hh]ead) of(?: [A-Z][a-z]+){1,3}+(?! of)")
_NEXT_WORD = re.compile(rf"['’]s\b|: [^{MASK}]| ([^\W\d_]+)")
_FILLER = (
    r"(?:(?:[Aa]n?|[Tt]he|our|its) )?"
    r"(?:(?!(?:of|to|by|with|for|from|in|at|on|that|and|an?|the|his|her|not|no|said|told|met) )[\w.'’-]+ ){0,3}"
)
_SUBJECT = rf"(?:{MASK}(?: ?\([^()]*\))?,?|\)|\b(?:[Hh]e|[Ss]he|I|who|and))"
_BE = r"(?: is| was| am|['’]m| has been| became| (?:works?|worked|serves|served) as)(?: currently| now| also)?"
_AFTER_NAME = rf"{MASK}(?: ?\([^()]*\))?(?:,? [A-Z][A-Za-z.]{{1,4}}|, \d\d)?"
_BECOME = r"is|was|been|became|becom\w+|[Aa]s|appointed|elected|named|promoted to|(?:rank|post|position) of"
_CUES = cues(
    copula=(Grade.STATED, rf"{_SUBJECT}{_BE} {_FILLER}"),
    apposition=(Grade.STATED, rf"{_AFTER_NAME} ?[,(:|·–—-] ?{_FILLER}"),
    role=(Grade.IMPLIED, rf"\b(?:{_BECOME}) {_FILLER}"),
    opening=(Grade.IMPLIED, r"^(?:[\W\d]|present)*(?:An? (?:\w+ )?)?"),
)
_UNLISTED = re.compile(
    rf"[{MASK})] is an? (?:[A-Z][\w-]+ )?([a-z]{{3,20}}(?:ist|ian|eur|er|or|wright|smith))"
    r"(?=[.,]| (?:at|and|based|from) )"
)
_NO_OCCUPATIONS = KIN | {
    "believer",
    "follower",
    "member",
    "junior",
    "senior",
    "supporter",
    "survivor",
    "visitor",
    "winner",
}
_BEFORE_NAME = re.compile(rf"\.?,? (?:(?:Dr|Mr|Mrs|Ms|Prof|Sir)\.? )?{MASK}")
_BEFORE_NAME_WITH_POST = re.compile(rf"(?: (?:of|for|at) [^,{MASK}]{{1,50}}| and [\w -]{{1,30}}?),? {MASK}")
_LISTED = re.compile(rf"(?: (?:of|for|at|in) [^,;]{{1,70}}?)?(?:,? (?:and|&) |, | ?[/|·•] ?){_FILLER}")


class Post(NamedTuple):
    """Where a statement names an occupation, and the wording around it."""

    start: int
    end: int
    cue: Cue


def _spans(text: str) -> list[tuple[int, int]]:
    """Where a text names occupations, each with the words that qualify it.

    >>> _spans("a famous senior research fellow, in the general election")
    [(9, 31)]
    """
    spans: list[tuple[int, int]] = []
    start = previous_end = -2
    for match in _WORD.finditer(text):
        word = match[0].lower()
        head = is_occupation(word)
        if not head and word not in MODIFIERS:
            continue
        if match.start() != previous_end + 1 or text[previous_end] != " ":
            start = match.start()
        previous_end = match.end()
        if head and not (spans and spans[-1][1] >= match.end()):
            suffix = _SUFFIX.match(text, match.end())
            if spans and spans[-1][0] == start:
                spans.pop()
            spans.append((start, suffix.end() if suffix else match.end()))
    return [(start, end) for start, end in spans if _ends_phrase(text, start, end)]


def _ends_phrase(text: str, start: int, end: int) -> bool:
    """Whether the word is a noun of its own, unlike those in "general election" and "General Motors"."""
    if not (following := _NEXT_WORD.match(text, end)):
        return True
    word = following[1] or ""
    if word.islower():
        return word in FUNCTION_WORDS or word.endswith(("ed", "ing", "ly")) or word in ("known", "best", "born")
    return word.lower() in ("dr", "prof", "sir", "of", "at", "and") or text[start:end].lower().endswith("chief")


def find_posts(statement: Statement) -> list[Post]:
    """The occupations that a statement names, whoever has them."""
    posts: list[Post] = []
    spans = _spans(statement.text) if has_occupation(statement.words) else []
    unlisted = _UNLISTED.search(statement.text) if "is" in statement.words else None
    if unlisted and not is_occupation(unlisted[1]) and unlisted[1] not in _NO_OCCUPATIONS:
        spans = sorted([*spans, unlisted.span(1)])
    for start, end in spans:
        cue = _cue(statement, start, end)
        if cue.grade < Grade.STATED and posts and _LISTED.fullmatch(statement.text, posts[-1].end, start):
            cue = Cue("listed", posts[-1].cue.grade)
        posts.append(Post(start, end, cue))
    return posts


def occupations(statement: Statement, posts: list[Post]) -> Iterator[Candidate]:
    for start, end, cue in posts:
        phrase = statement.text[start:end]
        if phrase == "Scholar" and (not statement.prose or statement.text.endswith("Google ", 0, start)):
            continue  # A link to a profile
        traits = ("capitalised" if phrase[0].isupper() else "lower", "compound" if " " in phrase else "single")
        # Whoever was named earlier in the sentence, a title belongs to the name that follows it.
        at = statement.text.find(MASK, end) + 1 if cue.name in ("title", "before") else None
        yield from owned(statement, "occupation", start, phrase, cue, *traits, at=at)


def _cue(statement: Statement, start: int, end: int) -> Cue:
    text = statement.text
    if statement.label == "occupation":
        return LABELLED
    if _BEFORE_NAME.match(text, end):
        return Cue("title", Grade.STATED)
    cue = cue_before(text, start, _CUES)
    if (not cue or cue.name == "opening") and _BEFORE_NAME_WITH_POST.match(text, end):
        return Cue("before", Grade.IMPLIED)
    if cue and cue.name == "opening" and not statement.prose:
        return Cue("line", Grade.STATED if statement.depth <= 2 or statement.label == "career" else Grade.IMPLIED)
    return cue or LOOSE
