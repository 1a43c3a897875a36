"""From text to words and stems, in any script and with no data to download."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

_STOP_WORDS = """
    a about above across after again against all almost along already also although always am among an and another any
    anyone anything are aren around as at be became because become been before behind being below beside besides between
    beyond both but by can cannot could couldn did didn do does doesn doing don done down during each either else enough
    etc even ever every everyone everything few for from further had hadn has hasn have haven having he her here hers
    herself him himself his how however i if in indeed into is isn it its itself just least less ll many may me might
    more most much must my myself neither never no nobody none nor not nothing now of off often on once one only onto or
    other others otherwise our ours ourselves out over own per perhaps quite rather re same several shall she should
    shouldn since so some someone something sometimes still such than that the their theirs them themselves then there
    therefore these they this those though through throughout thus to together too toward towards under unless until up
    upon us ve very via was wasn we well were weren what whatever when whenever where whereas whether which while who
    whoever whom whose why will with within without would wouldn yet you your yours yourself yourselves
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_ASCII_TO_WORDS = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}
_ASCII_TO_CASED = {code: chr(code) if chr(code).isalnum() else " " for code in range(128)}
_LATIN_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# Thai and Lao, Burmese, Khmer, kana and Han: scripts that put no space between words.
_UNSPACED = re.compile("([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af]+)")
_LONGEST_WORD = 64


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
    spaced = unicodedata.normalize("NFKC", text.translate(_TO_WORDS)).lower()
    return _UNSPACED.sub(_character_pairs, spaced).split()


def cased_words(text: str) -> list[str]:
    """As `words`, with their letter case."""
    if text.isascii():
        return text.translate(_ASCII_TO_CASED).split()
    return _UNSPACED.sub(_character_pairs, unicodedata.normalize("NFKC", text.translate(_TO_WORDS))).split()


def content_words(text: str) -> list[str]:
    """The words of a text without stop words, single characters and runs too long to be words."""
    return [word for word in words(text) if word not in STOP_WORDS and 1 < len(word) <= _LONGEST_WORD]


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


def _character_pairs(run: re.Match[str]) -> str:
    text = run[0]
    return f" {' '.join(text[start : start + 2] for start in range(max(len(text) - 1, 1)))} "


@cache
def _snowball() -> Callable[[str], str]:
    from nltk.stem.snowball import EnglishStemmer

    stemmer: Callable[[str], str] = EnglishStemmer().stem
    return stemmer
