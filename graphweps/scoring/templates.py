"""Which words are the site's or the web's, and so say nothing of the person."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.scoring.tokens import LINE_BREAK, MENTION, Tokens

_WEB_LINE = 0.03
_TEMPLATE, _TEMPLATE_WITH_NAME = 0.05, 0.1
_STOCK_PHRASE, _STOCK_PHRASE_WITH_NAME = 0.15, 0.2
"""For wording that recurs among the pages of unknown sites."""
_REAL_BODY = 10
_MIX = np.uint64(0x9E3779B97F4A7C15)

Keys = NDArray[np.uint64]
_NO_KEYS: Keys = np.zeros(0, np.uint64)


class Spellings(NamedTuple):
    """What is known of each word of a lexicon."""

    term: Ints
    shape: Keys
    """The term, but one for all numbers, which a template fills in."""
    named: Mask
    web: Mask


def find_originals(pages: Sequence[Tokens]) -> list[int]:
    """For each page, the position of the first one with the same words. Those of a real body are enough."""
    first: dict[bytes, int] = {}
    told = (page.row[page.body_start :] if len(page.row) - page.body_start > _REAL_BODY else page.row for page in pages)
    return [first.setdefault(row.tobytes(), position) for position, row in enumerate(told)]


def own_shares(pages: Sequence[Tokens], original_of: Sequence[int], spellings: Spellings) -> Iterator[Floats]:
    """For each page, how much each token counts, from 0 to 1.

    Three tokens in a row that stand on two pages of one site are its template, there and on a reprint that is mostly
    made of it. Lines full of the web's own words are banners, and so are lines with one such word that stand on any
    two pages. Copies of a page count as one page.
    """
    originals = [pages[position] for position in dict.fromkeys(original_of)]
    page_counts = Counter(page.site for page in originals)
    of_site: dict[str, list[Keys]] = defaultdict(list)
    for page in originals:
        if page_counts[page.site] > 1:
            of_site[page.site].append(_phrases(page, spellings))
    templates = {site: _recurring(phrases) for site, phrases in of_site.items()}
    of_any_site = _distinct(np.concatenate([_NO_KEYS, *(keys for site, keys in templates.items() if site)]))
    lines = _recurring([_lines(page, spellings) for page in originals])
    for own, original in zip(pages, original_of, strict=True):
        page, row = own._replace(site=pages[original].site), own.row
        is_word, line = row > MENTION, np.cumsum(row == LINE_BREAK) - 1
        length, web_words, mentions = (np.bincount(line, of) for of in (is_word, spellings.web[row], row == MENTION))
        banner = (web_words >= 2) & (np.where(mentions, 3, 5) * web_words >= length)
        banner |= (web_words >= 1) & (mentions == 0) & _among(_lines(page, spellings), lines)
        shares = np.where(banner, _WEB_LINE, 1.0)[line] * is_word
        phrases = _phrases(page, spellings)
        recurs = _among(phrases, of_any_site)
        if 2 * recurs.sum() <= len(recurs) or page.site in templates:
            recurs = _among(phrases, templates.get(page.site, _NO_KEYS))
        if recurs.any():
            least = np.minimum(shares, _repeat_shares(page, mentions[line] > 0, spellings))
            shares = np.where(np.convolve(recurs, [1, 1, 1]), least, shares)
        yield shares


def _repeat_shares(page: Tokens, with_name: Mask, spellings: Spellings) -> Floats:
    """What is left of each token if it recurs. The person's own facts recur too, and keep their weight."""
    own = np.isin(spellings.term[page.row], spellings.term[page.stated], kind="table")
    if page.site:
        return np.where(own, 1.0, np.where(with_name, _TEMPLATE_WITH_NAME, _TEMPLATE))
    own |= with_name & spellings.named[page.row]
    return np.where(own, 1.0, np.where(with_name, _STOCK_PHRASE_WITH_NAME, _STOCK_PHRASE))


def _phrases(page: Tokens, spellings: Spellings) -> Keys:
    """A number for each three tokens in a row."""
    shape = spellings.shape[page.row]
    keys: Keys = (shape[:-2] * _MIX + shape[1:-1]) * _MIX + shape[2:]
    return keys


def _lines(page: Tokens, spellings: Spellings) -> Keys:
    """A number for each line that equal lines share."""
    mixed = spellings.shape[page.row] * _MIX
    keys: Keys = np.add.reduceat(mixed * (mixed >> np.uint64(29)), np.flatnonzero(page.row == LINE_BREAK))
    return keys


def _recurring(pages: Sequence[Keys]) -> Keys:
    """The keys that several pages have, in order."""
    keys = np.sort(np.concatenate([_NO_KEYS, *map(_distinct, pages)]))
    return _distinct(keys[1:][keys[1:] == keys[:-1]])


def _distinct(keys: Keys) -> Keys:
    """As `numpy.unique`, which hashes, and takes several times as long."""
    keys = np.sort(keys)
    return np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])


def _among(keys: Keys, known: Keys) -> Mask:
    found: Mask = known.take(np.searchsorted(known, keys), mode="clip") == keys if len(known) else keys != keys
    return found
