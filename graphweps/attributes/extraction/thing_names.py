"""The names of organisations and awards in a capitalised phrase, and what their own words say they are."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from graphweps.attributes.extraction.phrases import bare_words, person_in, without_possessive
from graphweps.attributes.extraction.vocabulary import AREAS, is_occupation, ordinary_words
from graphweps.text.languages import Language


@lru_cache(maxsize=65_536)
def thing_names(phrase: str, language: Language) -> tuple[tuple[int, str, str], ...]:
    """The names of things in a capitalised phrase, each with its offset and shape.

    >>> from graphweps.text.languages import language
    >>> thing_names("Director of the Tarn Museum and Marrow College", language("en"))
    ((16, 'Tarn Museum', 'organisation'), (32, 'Marrow College', 'school'))
    """
    written, words = phrase.split(" "), tuple(map(language.head, bare_words(phrase)))
    joiners = language.words("joiners")
    names = []
    for first, last in _pieces(words, language):
        while first + 1 < last and language.pattern("degree").fullmatch(written[first]):
            first += 1
        while first < last and (words[first] in language.words("function_words") or words[first] in joiners):
            first += 1
        while last > first and (words[last - 1] in joiners or written[last - 1] in _dangling(language)):
            last -= 1
        name = without_possessive(" ".join(written[first:last]).removesuffix(","), language)
        if name and (shape := _shape(name, words[first:last], language)):
            names.append((sum(len(word) + 1 for word in written[:first]), name, shape))
    return tuple(names)


@cache
def _dangling(language: Language) -> frozenset[str]:
    """The first words of a next sentence, which a heading without a full stop runs into."""
    return frozenset(word.title() for word in language.words("function_words") if len(word) > 1)


@cache
def _heads(language: Language) -> frozenset[str]:
    return language.words("organisations") | language.words("awards")


def _pieces(words: tuple[str, ...], language: Language) -> Iterator[tuple[int, int]]:
    """Cut at each occupation, and at an "and" between two whole names."""
    first = 0
    for index, word in enumerate(words):
        ends_phrase = index + 1 == len(words) or words[index + 1] in language.words("joiners")
        if ends_phrase and is_occupation(word, language):
            last_head = max((i for i in range(first, index) if words[i] in _heads(language)), default=first - 1)
            yield first, last_head + 1
            first = index + 1
        elif word in language.words("conjunctions") and _are_two(words[first:index], words[index + 1 :], language):
            yield first, index
            first = index + 1
    yield first, len(words)


def _are_two(left: tuple[str, ...], right: tuple[str, ...], language: Language) -> bool:
    """Whether the words on either side of an "and" are two names, unlike those of "College of Arts and Sciences"."""
    if not left or not right:
        return False
    heads = _heads(language)
    if heads.isdisjoint(left):
        are_single_names = len(left) == len(right) == 1 and ordinary_words(language).isdisjoint(left + right)
        return are_single_names or bool(language.pattern("article").match(f"{right[0]} "))
    if left[-1] in language.words("fields") and not language.head_last and right[0] not in language.words("schools"):
        return False  # "Hochschule für Musik und Theater"
    return left[-1] in heads or (right[0] not in language.words("fields") and not heads.isdisjoint(right))


def _shape(name: str, words: tuple[str, ...], language: Language) -> str:
    """What kind of thing the words name, or nothing for a place, a person, a degree or a field of study."""
    listed = language.words
    is_place = name.lower().replace(".", "") in AREAS or words[-1] in listed("places")
    if len(name) < 3 or is_place or language.pattern("degree").match(name):
        return ""
    is_award = not listed("awards").isdisjoint(words) and words[-1] not in listed("organisations")
    if is_award and (len(words) > 1 or name.isupper()):
        return "award"
    if len(words) == 1 and words[0] not in listed("lone_organisations"):
        return _single_word_shape(name, words[0], language)
    if not listed("schools").isdisjoint(words):
        return "school"
    # In English the head word comes last or before "of", unlike that of "Committee Details".
    heads = [
        word
        for word, after in pairwise((*words, ""))
        if not (language.head_last and after) or after in listed("joiners")
    ]
    if not listed("organisations").isdisjoint(heads):
        return "organisation"
    person = person_in(name, language)
    return "" if (person and person[1]) or listed("fields").issuperset(set(words) - listed("joiners")) else "plain"


def _single_word_shape(name: str, word: str, language: Language) -> str:
    is_compound = word != name.lower() and word in language.compound_heads
    if is_compound and word in language.words("organisations") and word not in language.words("schools"):
        return "organisation"
    is_listed = any(word in language.words(key) for key in ("given_names", "news", "no_acronyms", "titles"))
    if is_listed or word in ordinary_words(language) or is_occupation(word, language):
        return ""
    return "acronym" if len(name) <= 5 and name.isupper() and name.replace("&", "").isalpha() else "plain"
