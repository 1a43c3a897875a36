"""The pages of one name as one row of numbered words: each page's summaries, and then its text around the name."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphweps.attributes.catalogue import traits
from graphweps.engine.arrays import Ints, Mask
from graphweps.pages.page import Document, Value
from graphweps.similarity.learned.constants import LONGEST_EXCERPT, LONGEST_SEARCH, LONGEST_WORD, REACH
from graphweps.text.languages import language
from graphweps.text.names import Name
from graphweps.text.tokens import cased_words, fold, words
from graphweps.text.urls import host_of, site_of

_IGNORED, BREAK, MENTION = 0, 1, 2
_BREAK_MARK, _MENTION_MARK = "0linebreak0", "0mention0"
# Initials and titles such as "Dr." or "Prof." end no sentence.
_BREAK = re.compile(r"[\n。.!?।](?:(?<=[\n。।])|(?<=[^\sA-ZА-Я]{4}.) )")
_TITLE_END = re.compile(r" [|–—·-] ([^|–—·-]{1,60})$")
_HOST_PREFIX = re.compile(r"\w\w?\.")


@dataclass(frozen=True)
class Tokens:
    """Pages are known by position, and words by their position in `words`."""

    words: list[str]
    """Each spelling once. The first three stand for no word, a break and a mention."""
    row: Ints
    """All pages in order. A break starts each summary, body, line and sentence."""
    part_starts: Ints
    """Where in `row` each page's summary and then its body start, and last where the row ends."""
    snippets: list[Ints]
    stated: list[Ints]
    """For each page, the words of its attribute values, but for addresses and phone numbers."""
    sites: list[str]
    """Empty where nothing tells."""
    languages: list[str]
    has_capitals: Mask
    """False for a body that has lost them, or whose script has none."""
    usual_name: str
    """The full name as the pages most often write it, which may be in another script than it was typed in."""

    @cached_property
    def part(self) -> Ints:
        """For each token, twice its page, and one more in the body."""
        return np.repeat(np.arange(len(self.part_starts) - 1), np.diff(self.part_starts))

    @cached_property
    def page(self) -> Ints:
        pages: Ints = self.part >> 1
        return pages

    @cached_property
    def line(self) -> Ints:
        """For each token, the number of its line or sentence."""
        lines: Ints = np.cumsum(self.row == BREAK) - 1
        return lines


class _Lexicon(dict[str, int]):
    """Numbers each spelling as it comes up. English stop words and the words of the name get no number."""

    def __init__(self, name: Name) -> None:
        super().__init__({_BREAK_MARK: BREAK, _MENTION_MARK: MENTION})
        of_name = {fold(word) for text in (name.text, *name.aliases) for word in words(text)}
        self._ignored = language("en").words("stop") | of_name
        self.words = ["", "", ""]

    def __missing__(self, word: str) -> int:
        if 1 < len(word) <= LONGEST_WORD and (word.lower() if word.isascii() else fold(word)) not in self._ignored:
            number = self[word] = len(self.words)
            self.words.append(word)
            return number
        self[word] = _IGNORED
        return _IGNORED

    def number(self, text: str) -> Ints:
        found = cased_words(_BREAK.sub(f" {_BREAK_MARK} ", text))
        numbers = np.fromiter(map(self.__getitem__, found), dtype=np.int32, count=len(found))
        return numbers.compress(numbers != _IGNORED)


def read_tokens(documents: Sequence[Document], name: Name, values: Sequence[Sequence[Value]]) -> Tokens:
    """Tokenise each page once. A value that the page's text lacks, as from a table's column, joins its summary."""
    lexicon = _Lexicon(name)
    parts, stated = [], []
    written: Counter[str] = Counter()
    for document, found in zip(documents, values, strict=True):
        texts = [value.text for value in found if traits(value.attribute).topic != "contact"]
        summary = f"{document.title}\n{document.snippet}\n{document.description}"[:REACH]
        body = document.content[:LONGEST_SEARCH]
        unsaid = "\n".join(text for text in texts if text not in summary and text not in body)[:REACH]
        parts += [f"\n{_excerpt(summary, name, written)}\n{unsaid}", f"\n{_excerpt(body, name, written)}"]
        stated.append(lexicon.number(" ".join(texts)))
    rows = [lexicon.number(part) for part in parts]
    return Tokens(
        words=lexicon.words,
        row=np.concatenate(rows),
        part_starts=np.cumsum([0, *map(len, rows)]),
        snippets=[lexicon.number(document.snippet[:REACH]) for document in documents],
        stated=stated,
        sites=[_site(document, name) for document in documents],
        languages=[document.language for document in documents],
        has_capitals=np.array([(start := document.content[:REACH]) != start.lower() for document in documents]),
        usual_name=max(written, key=lambda text: (written[text], text), default=name.text),
    )


def _excerpt(text: str, name: Name, written: Counter[str]) -> str:
    """The stretches around the name, with a mark in place of each mention. Without any, the start of the text.

    Each mention of the full name is counted in `written`.
    """
    pieces, done = [], 0
    for mention in name.mentions(text):
        if mention.full:
            written[text[mention.start : mention.end]] += 1
        between = text[done : mention.start]
        if len(between) > 2 * REACH:
            between = f"{between[:REACH] if done else ''}\n{between[-REACH:]}"
        pieces += [between, f" {_MENTION_MARK} "]
        done = mention.end
    return "".join([*pieces, text[done : done + REACH] if done else text])[:LONGEST_EXCERPT]


def _site(document: Document, name: Name) -> str:
    """The host without a prefix for a country or a device, or else the end of a title such as `News | The Courier`."""
    if host := host_of(document.url):
        prefix = _HOST_PREFIX.match(host)
        return host[prefix.end() :] if prefix and host != site_of(document.url) else host
    end = _TITLE_END.search(document.title)
    return end[1] if end and not name.mentions(end[1]) else ""
