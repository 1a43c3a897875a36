"""What each page says near the name, with the template of its site and the chatter of the web turned down."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np

from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.names import Name, fold
from graphweps.page import Document
from graphweps.scoring.wordlists import WEB_WORDS
from graphweps.similarity.terms import STOP_WORDS, words

_TERM_LETTERS = 6
_HALF_WEIGHT_DISTANCE = 10
"""How many content words from the name a word has lost half its weight."""
_REACH, _LONGEST_EXCERPT, _LONGEST_SEARCH = 2_000, 40_000, 500_000
"""In characters: around each mention, of all that is kept, and of the text in which mentions are sought."""
_WEB_WORD, _WEB_LINE, _TEMPLATE_LINE = 0.25, 0.1, 0.15
_NAMED_REPEAT = 0.4

_IGNORED, _LINE_BREAK, _MENTION = 0, 1, 2
_BREAK_MARK, _MENTION_MARK = "0linebreak0", "0mention0"
_CAPITAL = "[{}]".format("".join(filter(str.isupper, map(chr, range(0x530)))))
_CAPITALISED = re.compile(rf"{_CAPITAL}(?<!\w.)(?<![.!?] .)\w+")


class Bag(NamedTuple):
    """The terms of one page. Each array has an entry for each term."""

    terms: Ints
    emphasis: Floats
    """The sum of the weights of the term's occurrences."""
    named: Mask
    """Whether the page capitalises it, as names of places, firms and works are."""
    in_summary: Mask
    """Whether the title or the snippet has it."""
    words: Ints
    """How the page first spells it."""


@dataclass(frozen=True)
class Passages:
    """The pages of one name as bags of numbered terms."""

    bags: list[Bag]
    terms: list[str]
    words: list[str]


class _Page(NamedTuple):
    """Numbered words in order, with line breaks and mentions among them."""

    summary: Ints
    snippet: Ints
    body: Ints
    capitalised: Ints
    site: str


class _Lexicon(dict[str, int]):
    """Numbers words as they come up. Stop words and the words of the name get none."""

    def __init__(self, name: Name) -> None:
        super().__init__({_BREAK_MARK: _LINE_BREAK, _MENTION_MARK: _MENTION})
        self._ignored = STOP_WORDS | {fold(word) for text in (name.text, *name.aliases) for word in words(text)}
        self.words = ["", "", ""]

    def __missing__(self, word: str) -> int:
        if 1 < len(word) < 40 and fold(word) not in self._ignored:
            self.words.append(word)
            return self.setdefault(word, len(self.words) - 1)
        return self.setdefault(word, _IGNORED)

    def number(self, text: str) -> Ints:
        numbers = np.fromiter(map(self.__getitem__, words(text)), dtype=np.int32)
        return numbers[numbers != _IGNORED]


def term_of(word: str) -> str:
    """The first letters of a word. They tell people apart as well as stems do, faster, and in any language.

    >>> term_of("glaciers"), term_of("glacier"), term_of("Zürich"), term_of("20500100")
    ('glacie', 'glacie', 'zurich', '20500100')
    """
    return fold(word).removesuffix("s")[:_TERM_LETTERS] if word.isalpha() else word


def read_passages(documents: Sequence[Document], name: Name) -> Passages:
    """Tokenise each page once, and weigh its words by their distance from the name and by the line they stand in."""
    lexicon = _Lexicon(name)
    pages = [_read_page(document, name, lexicon) for document in documents]
    numbers: dict[str, int] = {}
    term = np.array([numbers.setdefault(term_of(word), len(numbers)) for word in lexicon.words], dtype=np.int32)
    web = np.array([word in WEB_WORDS for word in lexicon.words])
    lines = [_line_keys(page.body) for page in pages]
    repeats = Counter((page.site, key) for page, keys in zip(pages, lines, strict=True) for key in set(keys))
    bags = []
    for page, keys in zip(pages, lines, strict=True):
        repeated = np.array([repeats[page.site, key] > 1 for key in keys])
        bags.append(_bag(page, _body_weights(page, repeated, term, web), term, web))
    return Passages(bags, list(numbers), lexicon.words)


def _read_page(document: Document, name: Name, lexicon: _Lexicon) -> _Page:
    excerpt = _excerpt(document.content[:_LONGEST_SEARCH], name)
    summary = f"{document.title}. {document.snippet}. {document.description}"[:_REACH]
    capitalised = dict.fromkeys(_CAPITALISED.findall(f"{summary}\n{excerpt}"))
    return _Page(
        summary=lexicon.number(summary),
        snippet=lexicon.number(document.snippet),
        body=lexicon.number(f"\n{excerpt}".replace("\n", f" {_BREAK_MARK} ")),
        capitalised=lexicon.number(" ".join(capitalised)),
        site=_site(document.url),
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


def _site(url: str) -> str:
    """The host without a prefix for a country or a device. Pages without one count as one site."""
    with suppress(ValueError):
        return re.sub(r"^(?:www\d?|\w\w?)\.(?=.*\.)", "", urlsplit(url).hostname or "")
    return ""


def _line_keys(body: Ints) -> list[int]:
    """A number for each line that equal lines share."""
    mixed = body.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    keys: list[int] = np.add.reduceat(mixed * (mixed >> np.uint64(29)), np.flatnonzero(body == _LINE_BREAK)).tolist()
    return keys


def _body_weights(page: _Page, repeated: Mask, term: Ints, web: Mask) -> Floats:
    body = page.body
    is_word = body > _MENTION
    line = np.cumsum(body == _LINE_BREAK) - 1
    length, web_words, mentions = (np.bincount(line, flags) for flags in (is_word, web[body], body == _MENTION))
    template = np.where(mentions > 0, _NAMED_REPEAT if page.site else 1.0, _TEMPLATE_LINE)
    line_weights = np.where(repeated, template, 1.0)
    line_weights[(web_words >= 2) & (3 * web_words >= length)] = _WEB_LINE
    weights = line_weights[line] * is_word

    position = np.cumsum(weights)
    anchors = position[body == _MENTION]
    if not len(anchors):
        anchors = position[is_word][_quoted(term[body[is_word]], term[page.snippet])]
    if not len(anchors):
        anchors = np.zeros(1)
    after = np.searchsorted(anchors, position)
    distance = np.minimum(*(np.abs(anchors.take(side, mode="clip") - position) for side in (after - 1, after)))
    near: Floats = weights / (1 + distance / _HALF_WEIGHT_DISTANCE)
    return near


def _quoted(body: Ints, snippet: Ints) -> Ints:
    """Where two successive terms of the snippet stand. That is where the name was, if the text has lost it."""
    in_body, in_snippet = ((terms[:-1].astype(np.int64) << 32) + terms[1:] for terms in (body, snippet))
    return np.flatnonzero(np.isin(in_body, in_snippet))


def _bag(page: _Page, body_weights: Floats, term: Ints, web: Mask) -> Bag:
    spelled = np.concatenate([page.summary, page.body])
    weights = np.concatenate([np.ones(len(page.summary)), body_weights]) * np.where(web[spelled], _WEB_WORD, 1.0)
    spelled, weights = spelled[spelled > _MENTION], weights[spelled > _MENTION]
    terms, first, occurrences = np.unique(term[spelled], return_index=True, return_inverse=True)
    emphasis = np.bincount(occurrences, weights, len(terms)).astype(np.float32)
    named = np.isin(terms, term[page.capitalised], kind="table")
    return Bag(terms, emphasis, named, first < len(page.summary), spelled[first])
