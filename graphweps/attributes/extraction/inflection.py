"""The base forms of values that a sentence gives with case endings."""

from itertools import product

from graphweps.attributes.extraction.vocabulary import is_occupation
from graphweps.text.languages import Language
from graphweps.text.word_frequencies import as_listed, has_frequencies, zipf_table

_CASES = ("nominative", "genitive", "locative")
"""The order of the endings in a language's set `towns`."""


def base_occupation(phrase: str, language: Language) -> str:
    """The phrase from the base form of its occupation on, where that has a case ending."""
    words = phrase.split(" ")
    head = next((index for index, word in enumerate(words) if is_occupation(word.lower(), language)), 0)
    base = language.base_form(words[head])
    return phrase if base == words[head] else " ".join([base, *words[head + 1 :]])


def base_organisation(name: str, language: Language) -> str:
    """The name with its head word, and the adjectives that agree with it, in the base form.

    >>> from graphweps.text.languages import language
    >>> base_organisation("Akademii Morskiej w Gdyni", language("pl"))
    'Akademia Morska w Gdyni'
    """
    if not language.defined("agreement"):
        return name
    words = name.split(" ")
    for index, word in enumerate(words):
        if language.head(word.lower()) in language.words("organisations"):
            words[index] = language.base_form(word)
            break
    name = " ".join(words)
    for ending, _ in product(language.defined("agreement"), words):
        if found := language.pattern(f"agreement.{ending}").search(name):
            start, end = found.span(found.lastindex or 0)
            name = name[:start] + ending + name[end:]
    return name


def base_town(name: str, case: str, language: Language) -> str:
    """The name of a town that stands in a grammatical case. It stays as written unless each word has a known base.

    >>> from graphweps.text.languages import language
    >>> [base_town(town, "locative", language("pl")) for town in ("Krakowie", "Zielonej Górze", "Tarnkwillowie")]
    ['Kraków', 'Zielona Góra', 'Tarnkwillowie']
    """
    if not (language.paradigms("towns") and has_frequencies(language.code)):
        return name
    joiner = language.regex("[ -]{town_joiner}[ -]").search(name)
    end = joiner.start() if joiner else len(name)
    bases = [_base_word(word, _CASES.index(case), language) for word in name[:end].split(" ")]
    return " ".join(bases) + name[end:] if all(bases) else name


def _base_word(word: str, case: int, language: Language) -> str:
    """The base of the paradigm whose forms are the commonest words. In a compound, the last part has the ending."""
    first, hyphen, last = word.rpartition("-")
    table = zipf_table(language.code)
    possible = [
        [last.removesuffix(endings[case]) + ending for ending in endings]
        for endings in language.paradigms("towns")
        if case < len(endings) and last.endswith(endings[case])
    ]
    known = [forms for forms in possible if len(forms[0]) > 2 and as_listed(forms[0]) in table]
    best = max(known, key=lambda forms: sum(table.get(as_listed(form), 0) for form in forms), default=None)
    return first + hyphen + best[0] if best else ""
