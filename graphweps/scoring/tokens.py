"""Each page as one row of numbered words: its title, snippet and description, and then its text around the name."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np

from graphweps.constraints.arrays import Ints
from graphweps.names import Name, fold
from graphweps.page import Document, Value
from graphweps.scoring.wordlists import NEWS_WORDS
from graphweps.similarity.terms import STOP_WORDS, cased_words, words

_IGNORED, LINE_BREAK, MENTION = 0, 1, 2
_BREAK_MARK, _MENTION_MARK = "0linebreak0", "0mention0"
_TERM_LETTERS = 6
_REACH, _LONGEST_EXCERPT, _LONGEST_SEARCH = 2_000, 40_000, 500_000
"""In characters: around each mention, of all that is kept, and of the text in which mentions are sought."""
_ADDRESSES = frozenset({"email", "profile", "website"})
_TITLE_END = re.compile(r" [|–—·-] ([^|–—·-]{1,60})$")


class Tokens(NamedTuple):
    """One page, in the numbers of a `Lexicon`."""

    row: Ints
    """The words in order, with mentions among them and a line break before each line and at the end."""
    body_start: int
    snippet: Ints
    stated: Ints
    """The words of the page's attribute values."""
    site: str
    """Empty if nothing tells."""
    has_capitals: bool
    """False for a body that has lost them, or whose script has none."""


class Lexicon(dict[str, int]):
    """Numbers each spelling as it comes up. Stop words, the stock words of news and the words of the name get none."""

    def __init__(self, name: Name) -> None:
        super().__init__({_BREAK_MARK: LINE_BREAK, _MENTION_MARK: MENTION})
        of_name = {fold(word) for text in (name.text, *name.aliases) for word in words(text)}
        self._ignored = STOP_WORDS | NEWS_WORDS | of_name
        self.words = ["", "", ""]

    def __missing__(self, word: str) -> int:
        if 1 < len(word) < 40 and fold(word) not in self._ignored:
            number = self[word] = len(self.words)
            self.words.append(word)
            return number
        self[word] = _IGNORED
        return _IGNORED

    def number(self, text: str) -> Ints:
        found = cased_words(text.replace("\n", f" {_BREAK_MARK} "))
        numbers = np.fromiter(map(self.__getitem__, found), dtype=np.int32, count=len(found))
        return numbers.compress(numbers != _IGNORED)


@lru_cache(maxsize=1 << 17)
def term_of(word: str) -> str:
    """The first letters of a lower-case word. They tell people apart as well as stems do, faster, and in any language.

    >>> term_of("glaciers"), term_of("glacier"), term_of("Zürich"), term_of("20500100")
    ('glacie', 'glacie', 'zurich', '20500100')
    """
    return fold(word).removesuffix("s")[:_TERM_LETTERS] if word.isalpha() else word


def read_tokens(document: Document, name: Name, values: Sequence[Value], lexicon: Lexicon) -> Tokens:
    summary = _excerpt(f"{document.title}\n{document.snippet}\n{document.description}"[:_REACH], name)
    body = _excerpt(document.content[:_LONGEST_SEARCH], name)
    first = lexicon.number(f"\n{summary}")
    return Tokens(
        row=np.concatenate([first, lexicon.number(f"\n{body}\n")]),
        body_start=len(first),
        snippet=lexicon.number(document.snippet[:_REACH].replace("\n", " ")),
        stated=lexicon.number(" ".join(value.text for value in values if value.attribute not in _ADDRESSES)),
        site=_site(document, name),
        has_capitals=document.content[:_REACH] != document.content[:_REACH].lower(),
    )


def _excerpt(text: str, name: Name) -> str:
    """The stretches around the name, with a mark in place of each mention. Without any, the start of the text."""
    pieces, done = [], 0
    for mention in name.mentions(text):
        between = text[done : mention.start]
        if len(between) > 2 * _REACH:
            between = f"{between[:_REACH] if done else ''}\n{between[-_REACH:]}"
        pieces += [between, f" {_MENTION_MARK} "]
        done = mention.end
    return "".join([*pieces, text[done : done + _REACH] if done else text])[:_LONGEST_EXCERPT]


def _site(document: Document, name: Name) -> str:
    """The host without a prefix for a country or a device, or else the end of a title such as `News | The Courier`."""
    with suppress(ValueError):
        if host := urlsplit(document.url).hostname:
            return re.sub(r"^(?:www\d?|\w\w?)\.(?=.*\.)", "", host)
    end = _TITLE_END.search(document.title)
    return end[1] if end and not name.mentions(end[1]) else ""
