"""Pages as unit vectors of terms, weighted by how rare each term is on the web at large."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.scoring.passages import Bag, Passages
from graphweps.scoring.tokens import term_of
from graphweps.scoring.wordlists import FUNCTION_WORDS
from graphweps.similarity.frequencies import Frequencies

TERMS_KEPT = 200
_UNSEEN_SHARE = 0.003
"""Added to the share of pages that hold a term, so that one the table lacks is rare, but not endlessly so."""
_RARITY_POWER = 1.25
_NAMED, _NUMBER = 1.5, 0.5
_TRADE = 0.3
"""Many namesakes have one occupation, and the facts count it already."""
_SPREAD_POWER = 0.2
"""A term gains a little from each page of the name that has it: what stands on one page alone links nothing."""
_EVERYDAY_SHARE, _FOREIGN_BELOW = 0.02, 0.3
_FUNCTION_TERMS = frozenset(map(term_of, FUNCTION_WORDS))
_PAIRS_AT_ONCE = 20_000


def weigh_terms(passages: Passages, frequencies: Frequencies) -> list[Floats]:
    """The weight of each term of each bag: its emphasis, damped, times its rarity."""
    terms, bags = passages.terms, passages.bags
    share = np.array([frequencies.counts.get(term, 0) for term in terms]) / max(frequencies.documents, 1)
    number = np.array([term.isdigit() for term in terms])
    factor = np.where(number, _NUMBER, 1.0) * np.where(passages.named, _NAMED, 1.0)
    factor *= np.where(passages.trade, _TRADE, 1.0) * _holders(bags, len(terms)) ** _SPREAD_POWER
    foreign = [_is_foreign(share[bag.terms[passages.plain[bag.terms]]]) for bag in bags]
    rarity = abroad = _rarity(share)
    if any(foreign):
        abroad = _foreign_rarity(terms, share, [bag for bag, flag in zip(bags, foreign, strict=True) if flag])
        abroad = np.where(passages.named, rarity, abroad)
    weights = []
    for bag, is_foreign in zip(bags, foreign, strict=True):
        damped = np.minimum(bag.emphasis, 1) + np.log(np.maximum(bag.emphasis, 1), dtype=float)
        weights.append(damped * (abroad if is_foreign else rarity)[bag.terms] * factor[bag.terms])
    return weights


class Likeness:
    """Cosines in which plain words count by their number. One or two in common are a coincidence.

    The length of the vector of their products is taken off their sum. That is all of one product, and little of many.
    """

    def __init__(self, vectors: sparse.csr_array, plain: Mask) -> None:
        self.vectors = vectors
        self._squares = vectors.copy()
        self._squares.data = self._squares.data**2 * plain[vectors.indices]
        self._squares.eliminate_zeros()

    def between(self, rows: Ints, cols: Ints) -> Floats:
        by_chance = np.sqrt(cosines(self._squares, rows, cols))
        likeness: Floats = (cosines(self.vectors, rows, cols) - by_chance).clip(0).round(9)
        return likeness


def unit_rows(columns: Sequence[Ints], weights: Sequence[Floats], width: int, unsaid: float = 0) -> sparse.csr_array:
    """A row for each set of weights, of which only the heaviest are kept.

    A row has length 1 together with a term of weight `unsaid` that no other has, so a row of next to nothing stays so.
    """
    kept = [heaviest(row, TERMS_KEPT) for row in weights]
    data = [row[keep] / np.sqrt(row[keep] @ row[keep] + unsaid**2) for row, keep in zip(weights, kept, strict=True)]
    indices = np.concatenate([row[keep] for row, keep in zip(columns, kept, strict=True)])
    starts = np.cumsum([0, *map(len, data)], dtype=np.int32)
    matrix = sparse.csr_array((np.concatenate(data), indices, starts), shape=(len(data), width))
    matrix.sort_indices()
    return matrix


def blend(mixture: sparse.csr_array, vectors: sparse.csr_array) -> sparse.csr_array:
    """The unit vector of each weighted sum of vectors."""
    sums = mixture @ vectors
    rows = [slice(*ends) for ends in pairwise(sums.indptr.tolist())]
    return unit_rows([sums.indices[row] for row in rows], [sums.data[row] for row in rows], vectors.shape[1])


def heaviest(weights: Floats, count: int) -> Ints:
    """The positions of the largest weights above 0, in order of position. The earlier of two equals wins."""
    least = np.partition(weights, -count)[-count] if len(weights) > count else 0
    kept: Mask = weights > least
    if least > 0:
        kept[np.flatnonzero(weights == least)[: count - kept.sum()]] = True
    return np.flatnonzero(kept)


def cosines(vectors: sparse.csr_array, rows: Ints, cols: Ints) -> Floats:
    """The cosines of the given pairs of rows, in bounded memory unless they are a good part of all pairs."""
    if 20 * len(rows) >= vectors.shape[0] ** 2:
        products: Floats = (vectors @ vectors.T).toarray()[rows, cols]
    else:
        parts = [slice(start, start + _PAIRS_AT_ONCE) for start in range(0, len(rows), _PAIRS_AT_ONCE)]
        products = np.concatenate([[], *((vectors[rows[part]] * vectors[cols[part]]).sum(axis=1) for part in parts)])
    return products.clip(0, 1)


def _holders(bags: Sequence[Bag], width: int) -> Ints:
    return np.bincount(np.concatenate([bag.terms for bag in bags]), minlength=width)


def _rarity(share: Floats) -> Floats:
    """From next to 0, to 1 for a term that the table lacks."""
    rarity: Floats = (np.log(np.minimum(share + _UNSEEN_SHARE, 0.999)) / np.log(_UNSEEN_SHARE)) ** _RARITY_POWER
    return rarity


def _is_foreign(shares: Floats) -> bool:
    """Whether too few of a page's lower-case terms are everyday ones for it to be in the language of the table."""
    return bool((shares >= _EVERYDAY_SHARE).sum() + 1 < _FOREIGN_BELOW * len(shares))


def _foreign_rarity(terms: Sequence[str], share: Floats, bags: Sequence[Bag]) -> Floats:
    """The table takes every foreign word for rare. Its length and the other foreign pages know better."""
    at_hand = _holders(bags, len(terms)) / (len(bags) + 10)
    function_word = np.array([term in _FUNCTION_TERMS or (len(term) < 4 and term.islower()) for term in terms])
    return _rarity(np.where(function_word, 1, np.maximum(share, at_hand)))
