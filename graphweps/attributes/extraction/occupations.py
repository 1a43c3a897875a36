"""What the person does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphweps.attributes.extraction.candidates import LABELLED, LOOSE, Candidate, Cue, Cues, Grade, owned
from graphweps.attributes.extraction.inflection import base_occupation
from graphweps.attributes.extraction.reading import Reading
from graphweps.attributes.extraction.statements import Statement
from graphweps.attributes.extraction.vocabulary import has_occupation, is_occupation
from graphweps.pages.page import Value
from graphweps.text.languages import MASK, Language
from graphweps.text.tokens import LETTERS

_WORD = re.compile(rf"{LETTERS}(?:-{LETTERS})*")
_IMPLIED = 0.6
"""Set and not fitted: annotators give only the words that a page has."""
_CUES = Cues("occupation", copula=Grade.STATED, apposition=Grade.STATED, role=Grade.IMPLIED, opening=Grade.IMPLIED)
_GOES_ON = r"(?<=\b\w\w)\d|{possessive_ending}\b|: [^{name}]| (?=[^\W\d_])(?!{after_occupation})"
"""What shows that a word is no noun of its own, as in "general election" and "General Motors"."""
_BEFORE_NAME = r"\.?,? (?:{honorific}\.? )?{name}"
_SHORT_TITLE = r"\b{short_title}\.?(?= (?:{honorific}\.? )?{name})"


class Post(NamedTuple):
    """Where a statement names an occupation, and the wording around it."""

    start: int
    end: int
    cue: Cue


def _spans(text: str, language: Language) -> list[tuple[int, int]]:
    """Where a text names occupations, each with the words that qualify it.

    >>> from graphweps.text.languages import language
    >>> _spans("a famous senior research fellow, in the general election", language("en"))
    [(9, 31)]
    """
    spans: list[tuple[int, int]] = []
    modifiers = language.words("modifiers")
    start = previous_end = -2
    for match in _WORD.finditer(text):
        word = match[0].lower()
        head = is_occupation(word, language)
        if not head and word not in modifiers:
            continue
        if match.start() != previous_end + 1 or text[previous_end] != " ":
            start = match.start()
        previous_end = match.end()
        if head and not (spans and spans[-1][1] >= match.end()):
            suffix = language.pattern("occupation_tail").match(text, match.end())
            if spans and spans[-1][0] == start:
                spans.pop()
            if start < match.start() and _has_portfolio(text, start, match, language):
                start = match.start()
            spans.append((start, suffix.end() if suffix else match.end()))
    return [(start, end) for start, end in spans if not language.regex(_GOES_ON).match(text, end)]


def _has_portfolio(text: str, start: int, head: re.Match[str], language: Language) -> bool:
    """Whether the words from `start` to an occupation's last word name a portfolio, and so are no part of it."""
    last = text[start : head.start()].lower().split()[-1]
    return is_ministerial(head[0], language) and last not in language.words("ranks")


def is_ministerial(post: str, language: Language) -> bool:
    """Whether a post has a portfolio for its body."""
    return language.defines("ministers") and post.lower().rpartition(" ")[2] in language.words("ministers")


def find_posts(statement: Statement) -> list[Post]:
    """The occupations that a statement names, whoever has them."""
    posts: list[Post] = []
    language = statement.language
    spans = _spans(statement.text, language) if has_occupation(statement.words, language) else []
    for unlisted in statement.matches("unlisted_occupation", "{unlisted_occupation}"):
        is_new = not any(start < unlisted.end("value") and unlisted.start("value") < end for start, end in spans)
        if is_new and unlisted["value"] not in language.words("no_occupations"):
            spans = sorted([*spans, unlisted.span("value")])
    titles = statement.matches("short_title", _SHORT_TITLE) if language.defines("short_title") else ()
    for start, end in sorted([*spans, *(title.span() for title in titles)]):
        if _is_no_post(statement, start):
            continue
        cue = _cue(statement, start, end)
        if (
            cue.grade < Grade.STATED
            and posts
            and language.pattern("next_occupation").fullmatch(statement.text, posts[-1].end, start)
        ):
            cue = Cue("listed", posts[-1].cue.grade)
        posts.append(Post(start, end, cue))
    return posts


def _is_no_post(statement: Statement, start: int) -> bool:
    """Whether the word is a surname, a parent's ("son of a miner") or an adjective ("partido político")."""
    text, language = statement.text, statement.language
    if language.capitalises_nouns and any(not ref.tie and ref.start < start < ref.end for ref in statement.references):
        return True
    if statement.may_match("before_parents_post") and statement.follows(r"\b{before_parents_post}\Z", start, 70):
        return True
    adjectives = language.pattern("before_adjective").finditer(text, max(0, start - 24), start + 16)
    return any(match.end() == start for match in adjectives)


def implied_occupations(reading: Reading, statements: list[Statement]) -> Iterator[Value]:
    """Occupations that the wording gives without naming them, as "starring" does."""
    for statement in statements:
        if MASK in statement.text and statement.may_match("implied_occupations"):
            for key in reading.language.defined("implied_occupations"):
                if match := reading.language.pattern(f"implied_occupations.{key}").search(statement.text):
                    passage = reading.passage(statement.start + match.start(), statement.start + match.end())
                    yield Value("occupation", key.replace("_", " "), _IMPLIED, passage)


def occupations(statement: Statement, posts: list[Post]) -> Iterator[Candidate]:
    for start, end, cue in posts:
        phrase = statement.text[start:end]
        if phrase == "Scholar" and (not statement.prose or statement.text.endswith("Google ", 0, start)):
            continue  # A link to a profile
        traits = ("capitalised" if phrase[0].isupper() else "lower", "compound" if " " in phrase else "single")
        # Whoever was named earlier in the sentence, a title belongs to the name that follows it.
        at = statement.text.find(MASK, end) + 1 if cue.name in ("title", "before") else None
        for candidate in owned(statement, "occupation", start, phrase, cue, *traits, at=at):
            yield candidate._replace(text=base_occupation(phrase, statement.language))


def _cue(statement: Statement, start: int, end: int) -> Cue:
    text, regex = statement.text, statement.language.regex
    if statement.label == "occupation":
        return LABELLED
    if regex(_BEFORE_NAME).match(text, end):
        return Cue("title", Grade.STATED)
    cue = _CUES.before(statement, start)
    if (not cue or cue.name == "opening") and regex("{post_before_name}{name}").match(text, end):
        return Cue("before", Grade.IMPLIED)
    if cue and cue.name == "opening" and not statement.prose:
        return Cue("line", Grade.STATED if statement.depth <= 2 or statement.label == "career" else Grade.IMPLIED)
    return cue or LOOSE
