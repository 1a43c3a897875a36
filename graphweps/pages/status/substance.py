"""How much a text says that could tell one person from another."""

import re
from collections.abc import Set
from functools import cache

from graphweps.text.languages import language
from graphweps.text.names import Name
from graphweps.text.tokens import UNSPACED, WORD, content_words, fold, is_unspaced
from graphweps.text.word_frequencies import commonest_words, has_frequencies

_UNSPACED = re.compile(f"[{UNSPACED}]")
_STOP_WORD_ZIPF = 6.0


def count_telling_words(
    text: str, name: Name, code: str = "", ignored: Set[str] = frozenset(), *, most: int = 30
) -> int:
    """The different words that are not the name, a number, a stop word or filler. Counting stops at `most`.

    `code` is the text's language. In a script without spaces, two characters count as a word.

    >>> count_telling_words("Welcome to Dr. Ada Quill's home page: beekeeping since 1999", Name("Ada Quill"))
    1
    >>> count_telling_words("羽田愛のホームページへようこそ。養蜂", Name("羽田愛"), "ja")
    1
    """
    length = 16 * most
    while True:
        words = _words(text[:length], name, code) - ignored
        count = sum(not word.isdigit() and fold(word) not in name.words for word in words)
        if count >= most or length >= len(text):
            return min(count, most)
        length *= 4


def _words(text: str, name: Name, code: str) -> set[str]:
    if code in ("", "en") and text.isascii():
        return set(content_words(text, _idle_words("en")))
    # The name may be inflected, in another script, or joined to the next word.
    text = name.replace_mentions(text, " ", code)
    if not _UNSPACED.search(text):
        return set(content_words(text, _idle_words(code)))
    runs = WORD.findall(language(code).pattern("idle").sub(" ", text))
    spaced = " ".join(run for run in runs if not is_unspaced(run))
    pairs = {run[start : start + 2] for run in filter(is_unspaced, runs) for start in range(0, max(1, len(run) - 1), 2)}
    return pairs.union(content_words(spaced, _idle_words(code)))


@cache
def _idle_words(code: str) -> frozenset[str]:
    """Stop words and filler. English counts on every page, and a language without a list has its commonest words."""
    own, english = language(code), language("en")
    idle = own.words("stop") | own.words("filler") | english.words("stop") | english.words("filler")
    if (own.code == code and own.defines("stop")) or not has_frequencies(code):
        return idle
    return idle.union(word for word, _ in commonest_words(code, _STOP_WORD_ZIPF))
