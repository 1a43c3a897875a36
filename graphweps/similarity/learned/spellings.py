"""Each word of a name's pages: its term, how common it is in its language, and whether it is a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from anyascii import anyascii

from graphweps.engine.arrays import Floats, Ints, Mask
from graphweps.similarity.learned import constants as c
from graphweps.similarity.learned.tokens import BREAK, MENTION, Tokens
from graphweps.text.languages import language
from graphweps.text.tokens import fold, is_unspaced
from graphweps.text.word_frequencies import as_listed, commonest_words, has_frequencies

_HIRAGANA = re.compile("[\u3040-\u309f]")
_SAME_SOUND = str.maketrans("cqxwzjg", "kkkvsik")
_SILENT = re.compile(r"(?<=.)[aeiouyh]+")
_DOUBLED = re.compile(r"(.)\1+")


class Spellings(NamedTuple):
    """`terms` lists each term once. Each array has an entry for each of `Tokens.words`."""

    terms: list[str]
    term: Ints
    frequency: Floats
    """The word's share of running text, with its inflected forms, in the language of the pages that have it."""
    named: Mask
    """Often capitalised, as the names of places, firms and works are."""
    plain: Mask
    """An ordinary word of its language."""
    number: Mask
    unspaced: Mask
    web: Mask
    """What sites say of themselves."""
    silent: Mask
    """Says nothing of anybody: a stop word, a grammatical ending, or a stock word of news."""


def term_of(word: str) -> str:
    """The first letters of a lower-case word. They tell people apart as well as stems do, faster, and in any language.

    >>> term_of("glaciers"), term_of("glacier"), term_of("Zürich"), term_of("20500100")
    ('glacie', 'glacie', 'zurich', '20500100')
    """
    return fold(word).removesuffix("s")[: c.TERM_LETTERS] if word.isalpha() else word


@lru_cache(maxsize=1 << 16)
def sound_of(term: str) -> str:
    """The first consonants of a name in Latin letters, which outlast a change of script, spelling or case ending.

    >>> {sound_of(term_of(word)) for word in ("Tarnwick", "Тарнвике", "Tarnviku")}, sound_of("1987")
    ({'trnv'}, '1987')
    """
    if not term.isalpha():
        return term
    latin = anyascii(term).lower().replace("'", "").replace("dzh", "j").replace("ph", "f").translate(_SAME_SOUND)
    return _DOUBLED.sub(r"\1", _SILENT.sub("", latin))[: c.SOUND_LETTERS]


def page_languages(tokens: Tokens) -> list[str]:
    """Each page's language. One that could not be told is taken to be the commonest of the name."""
    usual = next((code for code, _ in Counter(tokens.languages).most_common() if code), "en")
    return [code or usual for code in tokens.languages]


def describe_spellings(tokens: Tokens) -> Spellings:
    """A word that stands on pages in several languages is as common as it is in any of them."""
    words = [word.lower() for word in tokens.words]
    numbers: dict[str, int] = {}
    term = np.array([numbers.setdefault(found, len(numbers)) for found in map(term_of, words)])
    named, plain = _letter_case(tokens, term)
    frequency = np.zeros(len(words))
    noun, web, silent = np.zeros((3, len(words)), dtype=bool)

    languages = np.array(page_languages(tokens))
    for code in dict.fromkeys(languages.tolist()):
        uses = np.bincount(tokens.row[(languages == code)[tokens.page]], minlength=len(words))
        used = np.flatnonzero(uses[MENTION + 1 :]) + MENTION + 1
        own = [words[number] for number in used.tolist()]
        found = _listed(own, code) if has_frequencies(code) else _estimated(own, uses[used]) * ~named[used]
        frequency[used] = np.maximum(frequency[used], found)
        lists = language(code)
        noun[used] |= lists.capitalises_nouns & (found > c.COMMON_NOUN)
        web[used] |= _each((lists.words("web") | language().words("web")).__contains__, own)
        silent[used] |= _each(lists.words("news").__contains__, own)

    number, unspaced = _each(str.isdigit, words), np.zeros(len(words), dtype=bool)
    for position in np.flatnonzero(~_each(str.isascii, words)).tolist():
        word = words[position]
        unspaced[position] = is_unspaced(word)
        silent[position] |= bool(_HIRAGANA.search(word))
        # A script without capitals shows its names by their rarity alone.
        if word == word.upper() and not word.isdigit():
            plain[position] = unspaced[position] or frequency[position] > c.COMMON_NOUN
            named[position] = not plain[position]
    silent |= frequency > c.STOP_WORD
    silent[: MENTION + 1] = True
    return Spellings(list(numbers), term, frequency, named & ~noun, plain | noun, number, unspaced, web, silent)


def _each(test: Callable[[str], bool], words: Sequence[str]) -> Mask:
    return np.fromiter(map(test, words), dtype=bool, count=len(words))


def _letter_case(tokens: Tokens, term: Ints) -> tuple[Mask, Mask]:
    """Which words are named and which are plain. A capital that opens a sentence counts only if nothing else does."""
    words = tokens.words
    row = tokens.row[tokens.has_capitals[tokens.page] | (tokens.part % 2 == 0)]
    uses, inner_uses = (np.bincount(of, minlength=len(words)) for of in (row, row[1:][row[:-1] != BREAK]))
    has_capital = np.array([word[:1].isupper() for word in words])
    small = np.bincount(term, uses * _each(str.islower, words))
    capital, inner = (np.bincount(term, of * has_capital) for of in (uses, inner_uses))
    named = (capital > 0) & (inner >= c.CAPITALS_OF_A_NAME * (inner + small))
    return named[term], ((small > 0) & ~named)[term]


def _listed(words: Sequence[str], code: str) -> Floats:
    """Two characters of a script without spaces may also be the end of one word and the start of the next."""
    starts, first, last = _frequencies(code)
    keys = [(word if word.isascii() else as_listed(word))[: c.TERM_LETTERS] for word in words]
    found = np.array([starts.get(key, 0.0) for key in keys])
    if first:
        found += [last.get(key[0], 0.0) * first.get(key[1:], 0.0) for key in keys]
    return found


def _estimated(words: Sequence[str], uses: Ints) -> Floats:
    """For a language without a word list: short words are common, and so are those that fill the input."""
    by_length = c.UNLISTED_FREQUENCY * c.UNLISTED_DECAY ** np.array([len(word) for word in words], dtype=float)
    by_length[_each(is_unspaced, words)] = 0
    estimated: Floats = np.maximum(by_length.clip(c.UNLISTED_RAREST), (uses - 2) / (uses.sum() + c.UNLISTED_TEXT))
    return estimated


@cache
def _frequencies(code: str) -> tuple[dict[str, float], dict[str, float], dict[str, float]]:
    """A language's word list, summed by first letters.

    Words without spaces are summed by their pairs of characters instead, and also by their first and last character.
    """
    starts, first, last = (defaultdict[str, float](float) for _ in range(3))
    for word, zipf in commonest_words(code):
        frequency = 10 ** (zipf - 9)
        if word[0] > "\u0dff" and is_unspaced(word):
            first[word[0]] += frequency
            last[word[-1]] += frequency
            for at in range(len(word) - 1):
                starts[word[at : at + 2]] += frequency
        else:
            starts[word[: c.TERM_LETTERS]] += frequency
    return starts, first, last
