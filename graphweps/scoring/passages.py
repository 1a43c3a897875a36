"""What each page says near the name, with the template of its site and the chatter of the web turned down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.names import Name
from graphweps.page import Document, Value
from graphweps.scoring.templates import Spellings, find_originals, own_shares
from graphweps.scoring.tokens import LINE_BREAK, MENTION, Lexicon, Tokens, read_tokens, term_of
from graphweps.scoring.wordlists import WEB_WORDS
from graphweps.similarity.terms import content_words

_HALF_WEIGHT_DISTANCE = 10
"""How many content words from the name a word has lost half its weight."""
_WEB_WORD = 0.25
_CAPITALS_OF_A_NAME = 0.3


class Bag(NamedTuple):
    """The terms of one page. Each array has an entry for each term."""

    terms: Ints
    emphasis: Floats
    """The sum of the weights of the term's occurrences."""
    words: Ints
    """How the page first spells it."""


@dataclass(frozen=True)
class Passages:
    """The pages of one name as bags of numbered terms."""

    bags: list[Bag]
    terms: list[str]
    words: list[str]
    named: Mask
    """For each term, whether the pages often capitalise it, as the names of places, firms and works are."""
    plain: Mask
    """For each term, whether it is an ordinary word: one that pages with capitals write without."""
    trade: Mask
    """For each term, whether it is a plain word of somebody's occupation."""
    is_copy: Mask
    """For each page, whether an earlier one has the same words."""


def read_passages(documents: Sequence[Document], name: Name, values: Sequence[Sequence[Value]]) -> Passages:
    """Tokenise each page once, and weigh its words by their distance from the name and by the wording they stand in."""
    lexicon = Lexicon(name)
    pages = [read_tokens(document, name, found, lexicon) for document, found in zip(documents, values, strict=True)]
    numbers: dict[str, int] = {}
    words = list(map(str.lower, lexicon.words))
    term = np.array([numbers.setdefault(found, len(numbers)) for found in map(term_of, words)], dtype=np.int32)
    named, plain = _letter_case(pages, lexicon.words, term)

    shape = np.where(_each(str.isdigit, words), MENTION + 1, term + MENTION + 2)
    shape[: MENTION + 1] = range(MENTION + 1)
    spellings = Spellings(term, shape.astype(np.uint64), named[term], _each(WEB_WORDS.__contains__, words))
    original_of = find_originals(pages)
    bags = [_bag(*both, spellings) for both in zip(pages, own_shares(pages, original_of, spellings), strict=True)]
    jobs = " ".join(value.text for found in values for value in found if value.attribute == "occupation")
    trade = plain & _each(set(map(term_of, content_words(jobs))).__contains__, list(numbers))
    return Passages(bags, list(numbers), words, named, plain, trade, np.arange(len(pages)) != original_of)


def _each(test: Callable[[str], bool], words: Sequence[str]) -> Mask:
    return np.fromiter(map(test, words), dtype=bool, count=len(words))


def _letter_case(pages: Sequence[Tokens], words: Sequence[str], term: Ints) -> tuple[Mask, Mask]:
    """Which terms are named and which are plain. A capital that opens a line counts only if nothing else does."""
    cased = (page.row if page.has_capitals else page.row[: page.body_start] for page in pages)
    row = np.concatenate([np.zeros(1, np.int32), *cased])
    uses, inner_uses = (np.bincount(of, minlength=len(words)) for of in (row, row[1:][row[:-1] != LINE_BREAK]))
    has_capital = np.array([word[:1].isupper() for word in words])
    small = np.bincount(term, uses * _each(str.islower, words))
    capital, inner = (np.bincount(term, of * has_capital) for of in (uses, inner_uses))
    named = (capital > 0) & (inner >= _CAPITALS_OF_A_NAME * (inner + small))
    return named, (small > 0) & ~named


def _bag(page: Tokens, shares: Floats, spellings: Spellings) -> Bag:
    weights = shares * np.where(spellings.web[page.row], _WEB_WORD, 1.0)
    weights[page.body_start :] *= _nearness(page, shares[page.body_start :], spellings.term)
    is_word = page.row > MENTION
    spelled = page.row[is_word]
    terms, first, occurrences = np.unique(spellings.term[spelled], return_index=True, return_inverse=True)
    return Bag(terms, np.bincount(occurrences, weights[is_word], len(terms)).astype(np.float32), spelled[first])


def _nearness(page: Tokens, shares: Floats, term: Ints) -> Floats:
    """For each token of the body. A template takes up no room, so the facts below it count as close to the name."""
    body, position = page.row[page.body_start :], np.cumsum(shares)
    anchors = position[body == MENTION]
    if not len(anchors):
        is_word = body > MENTION
        anchors = position[is_word][_quoted(term[body[is_word]], term[page.snippet])]
    if not len(anchors):
        anchors = np.zeros(1)
    after = np.searchsorted(anchors, position)
    distance = np.minimum(*(np.abs(anchors.take(side, mode="clip") - position) for side in (after - 1, after)))
    near: Floats = 1 / (1 + distance / _HALF_WEIGHT_DISTANCE)
    return near


def _quoted(body: Ints, snippet: Ints) -> Ints:
    """Where two successive terms of the snippet stand. That is where the name was, if the text has lost it."""
    in_body, in_snippet = ((terms[:-1].astype(np.int64) << 32) + terms[1:] for terms in (body, snippet))
    return np.flatnonzero(np.isin(in_body, in_snippet))
