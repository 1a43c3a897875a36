"""Pages as unit vectors of terms, weighted by how rare each term is on the web at large."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.scoring.passages import Bag, Passages, term_of
from graphweps.scoring.wordlists import FUNCTION_WORDS
from graphweps.similarity.frequencies import Frequencies

TERMS_KEPT = 200
_UNSEEN_SHARE = 0.003
"""Added to the share of pages that hold a term, so that one the table lacks is rare, but not endlessly so."""
_RARITY_POWER = 1.25
_NAMED, _NUMBER, _UNSHARED = 1.5, 0.5, 0.5
_EVERYDAY_SHARE, _FOREIGN_BELOW = 0.02, 0.3
_FUNCTION_TERMS = frozenset(map(term_of, FUNCTION_WORDS))
_PAIRS_AT_ONCE = 20_000


def weigh_terms(passages: Passages, frequencies: Frequencies) -> list[Floats]:
    """The weight of each term of each bag: its emphasis, damped, times its rarity."""
    terms, bags = passages.terms, passages.bags
    share = np.array([frequencies.counts.get(term, 0) for term in terms]) / max(frequencies.documents, 1)
    number = np.array([term.isdigit() for term in terms])
    factor = np.where(number, _NUMBER, 1.0) * np.where(_holders(bags, len(terms)) == 1, _UNSHARED, 1.0)
    foreign = [_is_foreign(share[bag.terms[~bag.named & ~number[bag.terms]]]) for bag in bags]
    rarity = abroad = _rarity(share)
    if any(foreign):
        abroad = _foreign_rarity(terms, share, [bag for bag, flag in zip(bags, foreign, strict=True) if flag])
    weights = []
    for bag, is_foreign in zip(bags, foreign, strict=True):
        damped = np.minimum(bag.emphasis, 1) + np.log(np.maximum(bag.emphasis, 1), dtype=float)
        rare = np.where(bag.named, _NAMED * rarity[bag.terms], (abroad if is_foreign else rarity)[bag.terms])
        weights.append(damped * rare * factor[bag.terms])
    return weights


def unit_rows(columns: Sequence[Ints], weights: Sequence[Floats], width: int) -> sparse.csr_array:
    """A matrix with a row of length 1 for each set of weights, of which only the heaviest are kept."""
    kept = [heaviest(row, TERMS_KEPT) for row in weights]
    data = [row[keep] / np.sqrt(np.square(row[keep]).sum()) for row, keep in zip(weights, kept, strict=True)]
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
    rarity: Floats = np.log((1 + 2 * _UNSEEN_SHARE) / (share + _UNSEEN_SHARE)) ** _RARITY_POWER
    return rarity


def _is_foreign(shares: Floats) -> bool:
    """Whether too few of a page's lower-case terms are everyday ones for it to be in the language of the table."""
    return bool((shares >= _EVERYDAY_SHARE).sum() + 1 < _FOREIGN_BELOW * len(shares))


def _foreign_rarity(terms: Sequence[str], share: Floats, bags: Sequence[Bag]) -> Floats:
    """The table takes every foreign word for rare. Its length and the other foreign pages know better."""
    at_hand = _holders(bags, len(terms)) / (len(bags) + 10)
    function_word = np.array([term in _FUNCTION_TERMS or (len(term) < 4 and term.islower()) for term in terms])
    return _rarity(np.where(function_word, 1, np.maximum(share, at_hand)))
