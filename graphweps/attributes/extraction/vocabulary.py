"""What single words are, by a language's lists and the names of countries. All words are in lower case."""

from collections.abc import Set
from functools import cache, lru_cache

from graphweps.attributes.matchers.places import COUNTRIES, REGIONS
from graphweps.text.languages import Language

AREAS = frozenset(name.lower() for area in (*COUNTRIES, *REGIONS) for name in area.names)
DEMONYMS = frozenset(demonym.lower() for area in (*COUNTRIES, *REGIONS) for demonym in area.demonyms)


@cache
def ordinary_words(language: Language) -> frozenset[str]:
    """The words that are no part of a person's name."""
    return language.words("ordinary") | DEMONYMS


def has_occupation(words: Set[str], language: Language) -> bool:
    """Whether any of the words, which have no hyphens, names an occupation."""
    return not language.words("occupations").isdisjoint(map(language.head, words))


@lru_cache(maxsize=65_536)
def is_occupation(word: str, language: Language) -> bool:
    """Whether a word names an occupation.

    >>> from graphweps.text.languages import language
    >>> [is_occupation(word, language("en")) for word in ("co-founder", "glaciologist", "editor-in-chief", "glacier")]
    [True, True, True, False]
    """
    if "-" in word:
        word = language.regex(r"{occupation_suffix}\Z").sub("", word).rpartition("-")[2]
    return language.head(word) in language.words("occupations")
