"""How common a word is in a language, from the lists that the `wordfreq` package installs.

The lists are read from its data files, in its documented cBpack format. Importing the package takes twenty times as
long as reading a list, and it can only read a list whole.
"""

import gzip
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain, islice, repeat
from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import NDArray

RAREST = 3.0
"""The lists end at this Zipf frequency: once in a million words."""
_SHARED_LISTS = {"bs": "sh", "hr": "sh", "sr": "sh", "nn": "nb", "no": "nb", "tl": "fil"}


def has_frequencies(language: str) -> bool:
    """Whether there is a list for this ISO 639 code.

    >>> has_frequencies("de"), has_frequencies("hr"), has_frequencies("sw")
    (True, True, False)
    """
    return _SHARED_LISTS.get(language, language) in _files()


def listed_languages() -> list[str]:
    """One code for each list."""
    return [{"sh": "hr", "nb": "no", "fil": "tl"}.get(code, code) for code in _files()]


def zipf(word: str, language: str) -> float:
    """The base-10 logarithm of a word's uses in a billion words, or 0 for a word that is not listed.

    >>> zipf("Wir", "de") > 6 > zipf("Labor", "de") > zipf("Quillfeather", "de") == 0
    True
    """
    return float(zipfs([as_listed(word)], language)[0])


def zipfs(words: Sequence[str], language: str) -> NDArray[np.float64]:
    """The `zipf` of each of these words, which are spelt `as_listed`."""
    hashes, frequencies = _by_hash(language)
    wanted = np.fromiter(map(hash, words), dtype=np.int64, count=len(words))
    places = hashes[:-1].searchsorted(wanted)
    return np.where(hashes[places] == wanted, frequencies[places], 0.0)


def as_listed(word: str) -> str:
    """A word as the lists spell it: case-folded, and without the vowel marks of Arabic and Hebrew."""
    if word.isascii():
        return word.lower()
    folded = word.replace("İ", "i").casefold()
    if "\u0590" <= folded[0] <= "\u06ff":
        return "".join(letter for letter in folded if unicodedata.category(letter) != "Mn")
    return folded


@cache
def zipf_table(language: str) -> dict[str, float]:
    """Every listed word of a language with its Zipf frequency, commonest first. Empty if there is no list."""
    table: dict[str, float] = {}
    for words, frequency in _bands(language, RAREST):
        table.update(zip(words, repeat(frequency)))
    return table


def commonest_words(language: str, least: float = RAREST) -> Iterator[tuple[str, float]]:
    """The words down to a Zipf frequency of `least`. The rest of the list is not read."""
    return ((word, frequency) for words, frequency in _bands(language, least) for word in words)


@cache
def _by_hash(language: str) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The hashes of a list's words in order, with their frequencies, and last an entry for no word.

    A batch consults dozens of lists, and this takes a tenth of the memory of a `zipf_table`.
    """
    bands = list(_bands(language, RAREST))
    hashes = np.fromiter(map(hash, chain.from_iterable(words for words, _ in bands)), dtype=np.int64)
    frequencies = np.repeat([frequency for _, frequency in bands], [len(words) for words, _ in bands] or 0)
    order = hashes.argsort()
    return np.append(hashes[order], 0), np.append(frequencies[order], 0.0)


def _bands(language: str, least: float) -> Iterator[tuple[list[str], float]]:
    if path := _files().get(_SHARED_LISTS.get(language, language)):
        with gzip.open(path) as file:
            bands = msgpack.Unpacker(file, read_size=8192)
            bands.read_array_header()
            bands.skip()
            # After the header comes a band of words for each hundredth of a power of ten.
            for band, words in enumerate(islice(bands, round(100 * (9 - least)) + 1)):
                yield words, 9 - band / 100


@cache
def _files() -> dict[str, Path]:
    package = find_spec("wordfreq")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("graphweps needs the package wordfreq")
    paths = sorted(Path(package.origin).with_name("data").glob("small_*.msgpack.gz"))
    return {path.name.removeprefix("small_").partition(".")[0]: path for path in paths}
