"""Capitalised phrases, and whether one is a person's name."""

import re
from functools import lru_cache

from graphweps.attributes.extraction.vocabulary import AREAS, is_occupation, ordinary_words
from graphweps.text.languages import MASK, Language

_GENERATION = re.compile(r",? [JS]r\b\.?")
_NEXT_NAME = r"(?: \([^()]{1,40}\))?(?:,? \d{1,2}\b)?{next_name}"


@lru_cache(maxsize=4096)
def bare_words(phrase: str) -> tuple[str, ...]:
    """The words of a phrase as the word lists spell them."""
    return tuple(map(_bare, phrase.split()))


@lru_cache(maxsize=65_536)
def _bare(word: str) -> str:
    return word.lower().strip('.,()"“”').removesuffix("'s").removesuffix("’s")


@lru_cache(maxsize=65_536)
def person_in(run: str, language: Language) -> tuple[int, bool] | None:
    """Where a person's name starts in a run of capitalised words, and whether a title or given name makes it sure.

    >>> from graphweps.text.languages import language
    >>> [person_in(run, language("en")) for run in ("Senator Tom Marsh", "Tobiah Wren", "Marsh Institute")]
    [(8, True), (0, False), None]
    """
    words = bare_words(run)
    if _is_thing(words, language):
        return None
    written = run.split()
    titles, given_names = language.words("titles"), language.words("given_names")
    unusual = [_is_unusual(word, language) for word in words]
    has_surname = unusual[-1] and len(words[-1]) > 2 and "." not in words[-1]
    start = 0
    for index, word in enumerate(words):
        rest = words[index:]
        is_given = word in given_names and (len(rest) > 1 or not index)
        is_initial = written[index][1:2] == "." and has_surname and word.replace(".", "") not in AREAS
        if is_given or is_initial or (index and words[index - 1] in titles and unusual[index]):
            return start, True
        if 2 <= len(rest) <= 3 and all(unusual[index:]) and "." not in word and " ".join(rest) not in AREAS:
            return start, False
        start += len(written[index]) + 1
    return None


@lru_cache(maxsize=65_536)
def _is_unusual(word: str, language: Language) -> bool:
    return not (word in language.words("titles") or word in ordinary_words(language) or is_occupation(word, language))


def _is_thing(words: tuple[str, ...], language: Language) -> bool:
    heads = list(map(language.head, words[-2:] if language.head_last else words))
    is_organisation = not language.words("organisations").isdisjoint(heads)
    return is_organisation or heads[-1] in language.words("things") or " ".join(words) in AREAS


def without_possessive(name: str, language: Language) -> str:
    return language.regex(r"{possessive_ending}\Z").sub("", name)


def listed_names(text: str, start: int, language: Language) -> list[tuple[int, str]]:
    """The names in a list that starts at `start`, each with its position. The place settles that they are people.

    >>> from graphweps.text.languages import language
    >>> listed_names("sons Tom Quill of Tarn, Ivo and Dr. Wren Quill, who", 5, language("en"))
    [(5, 'Tom Quill'), (24, 'Ivo'), (36, 'Wren Quill')]
    """
    names = []
    while run := language.pattern("proper_run").match(text, start):
        end = (_GENERATION.match(text, run.end()) or run).end()
        name = text[start:end]
        words = bare_words(name)
        if text.startswith((":", f" {MASK}"), end):
            break
        if person := person_in(name, language):
            names.append((start + person[0], name[person[0] :]))
        elif len(words) > 3 or not ordinary_words(language).isdisjoint(words):
            break
        elif " ".join(words) not in AREAS:
            names.append((start, name))
        if not (separator := language.regex(_NEXT_NAME).match(text, end)):
            break
        start = separator.end()
    return [(position, without_possessive(name, language)) for position, name in names]
