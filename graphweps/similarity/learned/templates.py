"""Which words are the publisher's, and so say nothing of the person: banners, sidebars, blurbs and site templates."""

import numpy as np
from numpy.typing import NDArray

from graphweps.engine.arrays import Floats, Ints, Mask
from graphweps.similarity.learned import constants as c
from graphweps.similarity.learned.spellings import Spellings
from graphweps.similarity.learned.tokens import BREAK, MENTION, Tokens

_MIX = np.uint64(0x9E3779B97F4A7C15)

Keys = NDArray[np.uint64]


def own_shares(tokens: Tokens, spellings: Spellings) -> Floats:
    """How much each token counts, from 0 to 1. The words of the person's own facts count wherever they recur.

    Lines full of the web's own words are banners. Three words in a row on two pages of one site are its template. A
    line or sentence on any two pages is a sidebar or a blurb, unless the page is a reprint.
    """
    row, line, page = tokens.row, tokens.line, tokens.page
    is_word = row > MENTION
    # A template fills in numbers, so they all look alike.
    shapes = np.where(spellings.number, MENTION + 1, spellings.term + MENTION + 2)
    shapes[: MENTION + 1] = range(MENTION + 1)
    shape = shapes.astype(np.uint64)[row]
    length, web_words, mentions = (np.bincount(line, of) for of in (is_word, spellings.web[row], row == MENTION))
    with_name = mentions > 0

    line_starts = np.flatnonzero(row == BREAK)
    mixed = shape * _MIX
    recurs = _on_several_pages(np.add.reduceat(mixed * (mixed >> np.uint64(29)), line_starts), page[line_starts])
    banner = (web_words >= 2) & (np.where(with_name, 3, 5) * web_words >= length)
    banner |= (web_words >= 1) & ~with_name & recurs
    shares = np.where(banner, c.BANNER, 1.0)[line] * is_word

    repeated = (
        recurs & (length + mentions > 1) & ~_reprints(page[line_starts], length, with_name, recurs)[page[line_starts]]
    )
    left = np.where(repeated, np.where(with_name, c.RECURRING_LINE_WITH_NAME, c.RECURRING_LINE), 1.0)[line]
    left[with_name[line] & spellings.named[row]] = 1.0
    template = np.where(with_name, c.TEMPLATE_WITH_NAME, c.TEMPLATE)[line]
    left = np.where(_in_templates(tokens, shape), np.minimum(left, template), left)
    return np.where(_stated(tokens, spellings), shares, np.minimum(shares, left))


def _reprints(page: Ints, length: Floats | Ints, with_name: Mask, recurs: Mask) -> Mask:
    """For each page, whether the lines with the name, and those that follow them, mostly stand on other pages too."""
    told = np.flatnonzero(length + with_name)
    at_name = with_name[told]
    at_name[1:] |= at_name[:-1] & (np.diff(page[told]) == 0) & (length[told[:-1]] < 3)
    lines = told[at_name]
    words, repeated = (np.bincount(page[lines], of[lines], page[-1] + 1) for of in (length, length * recurs))
    return repeated > c.REPRINT * words


def _in_templates(tokens: Tokens, shape: Keys) -> Mask:
    """The tokens of a site's template: on that site, and on a lone page elsewhere that is mostly made of it."""
    numbers = {"": 0}
    site = np.array([numbers.setdefault(name, len(numbers)) for name in tokens.sites])
    has_mates = (np.bincount(site)[site] > 1) & (site > 0)
    if not has_mates.any():
        return np.zeros(len(shape), dtype=bool)
    page = tokens.page[:-2]
    phrases = (shape[:-2] * _MIX + shape[1:-1]) * _MIX + shape[2:]
    on_site = has_mates[page]
    recurs = np.zeros(len(phrases), dtype=bool)
    recurs[on_site] = _on_several_pages(phrases[on_site] * _MIX + site[page[on_site]].astype(np.uint64), page[on_site])
    borrowed = ~on_site & _among(phrases, np.sort(phrases[recurs]))
    recurs |= borrowed & (2 * np.bincount(page, borrowed) > np.bincount(page))[page]
    covered: Mask = np.convolve(recurs, [1, 1, 1]) > 0
    return covered


def _stated(tokens: Tokens, spellings: Spellings) -> Mask:
    """The tokens whose term is in one of their page's attribute values."""
    width = len(spellings.terms)
    stated = np.concatenate([page * width + spellings.term[words] for page, words in enumerate(tokens.stated)])
    return _among(tokens.page * width + spellings.term[tokens.row], np.sort(stated))


def _on_several_pages(keys: Keys, page: Ints) -> Mask:
    """For each key, whether another page has it too."""
    order = np.argsort(keys)
    ordered = keys[order]
    starts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
    several = np.minimum.reduceat(page[order], starts) < np.maximum.reduceat(page[order], starts)
    found = np.empty(len(keys), dtype=bool)
    found[order] = np.repeat(several, np.diff(starts, append=len(keys)))
    return found


def _among(keys: Ints, known: Ints) -> Mask:
    """As `numpy.isin` for sorted `known`, and several times faster."""
    found: Mask = known.take(np.searchsorted(known, keys), mode="clip") == keys if len(known) else keys != keys
    return found
