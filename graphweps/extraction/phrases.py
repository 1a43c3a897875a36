"""Capitalised phrases, and whether one is a person's name."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from graphweps.extraction.statements import MASK
from graphweps.extraction.vocabulary import (
    AREAS,
    GIVEN_NAMES,
    ORDINARY_WORDS,
    ORGANISATIONS,
    THINGS,
    is_occupation,
)
from graphweps.names import CAPITAL, PARTICLES, TITLES

ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|Rev|Fr|Hon|Gen|Col|Lt|Maj|Capt|Sgt|Sen|Rep|Gov|St|Mt|Ft|Univ|Dept|Inst|Assoc|Asst|Natl|Wm"
)
PROPER_WORD = rf"(?:(?:{CAPITAL}\.){{1,4}}|(?:{ABBREVIATIONS})\.|{CAPITAL}(?:\w|[&'’-](?=\w)){{0,30}}+)"
PROPER_RUN = rf"{PROPER_WORD}(?: (?:(?:{PARTICLES}) |[(\"“]\w{{2,15}}[)\"”] )?{PROPER_WORD}){{0,7}}+"
"""Capitalised words in a row, with the particles and nicknames that names have."""

_NAME = re.compile(rf"{PROPER_RUN}(?:,? [JS]r\b\.?)?")
_NEXT_NAME = re.compile(
    r"(?: \([^()]{1,40}\))?(?:,? \d{1,2}\b)?(?: of [A-Z][\w. ]{1,25}?(?:, [A-Z]{2})?)?"
    r"(?:,? (?:and|&) |, |(?<=\)); )(?:the late )?"
)


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, the same whatever their order. Branching on the first letter makes it faster."""
    ordered = sorted(words, key=lambda word: (word[0], -len(word), word))
    branches = (
        f"{re.escape(first)}(?:{'|'.join(re.escape(word[1:]) for word in group)})"
        for first, group in groupby(ordered, key=lambda word: word[0])
    )
    return f"(?:{'|'.join(branches)})"


@lru_cache(maxsize=4096)
def bare_words(phrase: str) -> tuple[str, ...]:
    """The words of a phrase as the word lists spell them."""
    return tuple(word.strip('.,()"“”').removesuffix("'s").removesuffix("’s") for word in phrase.lower().split())


@lru_cache(maxsize=65_536)
def person_in(run: str) -> tuple[int, bool] | None:
    """Where a person's name starts in a run of capitalised words, and whether a title or given name makes it sure.

    >>> person_in("Senator Tom Marsh"), person_in("Tobiah Wren"), person_in("Marsh Institute")
    ((8, True), (0, False), None)
    """
    words = bare_words(run)
    if words[-1] in THINGS or not ORGANISATIONS.isdisjoint(words[-2:]) or " ".join(words) in AREAS:
        return None
    written = run.split()
    is_title = [bool(TITLES.fullmatch(word)) for word in words]
    unusual = [
        not (title or word in ORDINARY_WORDS or is_occupation(word))
        for word, title in zip(words, is_title, strict=True)
    ]
    has_surname = unusual[-1] and len(words[-1]) > 2 and "." not in words[-1]
    start = 0
    for index, word in enumerate(words):
        rest = words[index:]
        is_given = word in GIVEN_NAMES and (len(rest) > 1 or not index)
        is_initial = written[index][1:2] == "." and has_surname and word.replace(".", "") not in AREAS
        if is_given or is_initial or (index and is_title[index - 1] and unusual[index]):
            return start, True
        if 2 <= len(rest) <= 3 and all(unusual[index:]) and "." not in word and " ".join(rest) not in AREAS:
            return start, False
        start += len(written[index]) + 1
    return None


def listed_names(text: str, start: int) -> list[tuple[int, str]]:
    """The names in a list that starts at `start`, each with its position. The place settles that they are people.

    >>> listed_names("sons Tom Quill of Tarn, Ivo and Dr. Wren Quill, who", 5)
    [(5, 'Tom Quill'), (24, 'Ivo'), (36, 'Wren Quill')]
    """
    names = []
    while run := _NAME.match(text, start):
        words = bare_words(run[0])
        if text.startswith((":", f" {MASK}"), run.end()):
            break
        if person := person_in(run[0]):
            names.append((start + person[0], run[0][person[0] :]))
        elif len(words) > 3 or not ORDINARY_WORDS.isdisjoint(words):
            break
        elif " ".join(words) not in AREAS:
            names.append((start, run[0]))
        if not (separator := _NEXT_NAME.match(text, run.end())):
            break
        start = separator.end()
    return [(position, re.sub(r"['’]s\Z", "", name)) for position, name in names]
