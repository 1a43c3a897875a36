"""The tokeniser: from text to words and stems, in any script and with no data to download.

A word is a run of letters, digits and combining marks. `words` gives terms to count, and `WORD` finds the same runs in
place, for callers that need their positions.
"""

import re
import unicodedata
from collections.abc import Callable, Container
from functools import cache, lru_cache

from graphweps.text.characters import CAPITAL as CAPITAL
from graphweps.text.characters import MARKS as MARKS
from graphweps.text.characters import UNSPACED as UNSPACED
from graphweps.text.characters import beyond_ascii
from graphweps.text.languages import language

STOP_WORDS = language("en").words("stop")

_ASCII_TO_WORDS = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}
_ASCII_TO_CASED = {code: chr(code) if chr(code).isalnum() else " " for code in range(128)}
_LATIN_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_LONGEST_WORD = 64
_SPACED_BYTES = bytes(code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256))
_LONG_TEXT, _FEW_SIGNS = 500, 30


WORD = re.compile(rf"[^\W_]++(?:[{MARKS}]++[^\W_]*+)*+")
"""A word as it stands. In a script without spaces, that is a whole run of characters."""
LETTERS = rf"[^\W\d_]++(?:[{MARKS}]++[^\W\d_]*+)*+"
"""A pattern for a word without digits."""

_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")


class _Spacing(dict[int, str]):
    """A `str.translate` table that keeps letters, digits and marks, and is filled as characters come up."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        invisible = category == "Cf" and character != "\N{ZERO WIDTH SPACE}"
        self[code] = character if category[0] in "LMN" else "" if invisible else " "
        return self[code]


_TO_WORDS = _Spacing()


def words(text: str) -> list[str]:
    """The runs of letters and digits, in lower case. Scripts without spaces give overlapping pairs of characters.

    >>> words("Zoë's café, 1987: 東京大学")
    ['zoë', 's', 'café', '1987', '東京', '京大', '大学']
    """
    if text.isascii():
        return text.translate(_ASCII_TO_WORDS).split()
    return _split(_spaced(text).lower())


def cased_words(text: str) -> list[str]:
    """As `words`, with their letter case."""
    if text.isascii():
        return text.translate(_ASCII_TO_CASED).split()
    return _split(_spaced(text))


def fold(text: str) -> str:
    """The text without letter case and accents. The vowel signs of Indic scripts and Thai stay.

    >>> fold("Zoë Weiß")
    'zoe weiss'
    """
    if text.isascii():
        return text.lower()
    bare = unicodedata.normalize("NFKD", text).casefold().translate(_LATIN_ACCENTS)
    return unicodedata.normalize("NFC", bare).translate(_STROKES)


def is_unspaced(text: str) -> bool:
    """Whether the text starts in a script that puts no space between words."""
    return bool(_UNSPACED_RUN.match(text))


def content_words(text: str, stop_words: Container[str] = STOP_WORDS) -> list[str]:
    """The words of a text without stop words, single characters and runs too long to be words."""
    return [word for word in words(text) if word not in stop_words and 1 < len(word) <= _LONGEST_WORD]


@lru_cache(maxsize=1 << 19)
def stem(word: str) -> str:
    """The English Snowball stem of a lower-case word, without accents.

    >>> stem("universities"), stem("cafés")
    ('univers', 'cafe')
    """
    if not word.isascii():
        word = unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).translate(_LATIN_ACCENTS))
    return _snowball()(word) if word.isascii() and word.isalpha() else word


def stems(text: str) -> list[str]:
    """The stems of the content words, in order.

    >>> stems("She was teaching at two universities.")
    ['teach', 'two', 'univers']
    """
    return list(map(stem, content_words(text)))


def _spaced(text: str) -> str:
    """The text in NFKC, with spaces for all but its words. Beyond ASCII, replacing beats `str.translate`."""
    if len(text) > _LONG_TEXT:
        signs = [sign for sign in set(beyond_ascii(text)) if _TO_WORDS[ord(sign)] != sign]
        if len(signs) <= _FEW_SIGNS:
            text = text.encode(errors="replace").translate(_SPACED_BYTES).decode()
            for sign in signs:
                text = text.replace(sign, _TO_WORDS[ord(sign)])
            return unicodedata.normalize("NFKC", text)
    return unicodedata.normalize("NFKC", text.translate(_TO_WORDS))


def _split(spaced: str) -> list[str]:
    has_unspaced = _UNSPACED_RUN.search(beyond_ascii(spaced))
    return (_UNSPACED_RUN.sub(_character_pairs, spaced) if has_unspaced else spaced).split()


def _character_pairs(run: re.Match[str]) -> str:
    text = run[0]
    return f" {' '.join(text[start : start + 2] for start in range(max(len(text) - 1, 1)))} "


@cache
def _snowball() -> Callable[[str], str]:
    from nltk.stem.snowball import EnglishStemmer

    stemmer: Callable[[str], str] = EnglishStemmer().stem
    return stemmer
