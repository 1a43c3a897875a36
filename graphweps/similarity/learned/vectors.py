"""Pages as sparse unit vectors, and their cosines."""

from functools import cached_property

import numpy as np
from scipy import sparse

from graphweps.engine.arrays import Floats, Ints, Mask
from graphweps.similarity.learned.constants import ACROSS_LANGUAGES

_PAIRS_AT_ONCE = 20_000
_DENSE_PAGES = 2_500


class Products:
    """The dot products of the rows of a matrix: all at once if they are few, or else in bounded memory."""

    def __init__(self, vectors: sparse.csr_array) -> None:
        # A column with one entry adds to no product of two rows.
        self.vectors = _where(vectors, np.bincount(vectors.indices)[vectors.indices] > 1)

    @cached_property
    def _all(self) -> Floats:
        products: Floats = (self.vectors @ self.vectors.T).toarray()
        return products

    def between(self, rows: Ints, cols: Ints) -> Floats:
        """For pairs of different rows, from 0 to 1."""
        vectors = self.vectors
        if vectors.shape[0] <= _DENSE_PAGES or 20 * len(rows) >= vectors.shape[0] ** 2:
            return self._all[rows, cols].clip(0, 1)
        parts = [slice(start, start + _PAIRS_AT_ONCE) for start in range(0, len(rows), _PAIRS_AT_ONCE)]
        sums = ((vectors[rows[part]] * vectors[cols[part]]).sum(axis=1) for part in parts)
        return np.concatenate([[], *sums]).clip(0, 1)


class Cosines:
    """Cosines that discount chance, and that compare pages in different languages by their names and numbers.

    One or two `plain` words in common are a coincidence, so `chance` times the length of the vector of their products
    is taken off their sum. That is much of one product, and little of many.
    """

    def __init__(
        self, vectors: sparse.csr_array, plain: Mask, chance: float, sounds: tuple[sparse.csr_array, Ints] | None = None
    ) -> None:
        """`sounds` has each page's vector of names and numbers, and the number of its language."""
        is_plain, self._chance = plain[vectors.indices], chance
        self._plain, self._other = Products(_where(vectors, is_plain)), Products(_where(vectors, ~is_plain))
        self._squares = Products(self._plain.vectors.power(2))
        self._sounds = sounds and (Products(sounds[0]), sounds[1])

    @property
    def searchable(self) -> list[sparse.csr_array]:
        """The vectors among whose largest products a page's nearest pages are."""
        return [self._plain.vectors + self._other.vectors, *([self._sounds[0].vectors] if self._sounds else ())]

    def between(self, rows: Ints, cols: Ints) -> Floats:
        by_chance = self._chance * np.sqrt(self._squares.between(rows, cols))
        cosines: Floats = self._other.between(rows, cols) + (self._plain.between(rows, cols) - by_chance).clip(0)
        if self._sounds:
            sounds, language = self._sounds
            across = np.flatnonzero(language[rows] != language[cols])
            cosines[across] = np.maximum(cosines[across], ACROSS_LANGUAGES * sounds.between(rows[across], cols[across]))
        return cosines.round(9)


def unit_rows(weights: sparse.csr_array, unsaid: float = 0) -> sparse.csr_array:
    """Each row scaled to length 1, together with an entry of size `unsaid` that no other row has."""
    row = np.repeat(np.arange(weights.shape[0]), np.diff(weights.indptr))
    lengths = np.sqrt(np.bincount(row, weights.data**2) + unsaid**2).clip(1e-9)
    return sparse.csr_array((weights.data / lengths[row], weights.indices, weights.indptr), shape=weights.shape)


def keep_heaviest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """A copy with no more than `count` entries in a row, all above 0. The earlier column of two equals wins."""
    kept = matrix.data > 0
    for row in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        weights = matrix.data[span]
        least = np.partition(weights, -count)[-count]
        heavy = weights >= least
        if surplus := np.count_nonzero(heavy) - count:
            tied = np.flatnonzero(weights == least)
            heavy[tied[np.argsort(matrix.indices[span][tied])[-surplus:]]] = False
        kept[span] &= heavy
    return _where(matrix, kept)


def _where(matrix: sparse.csr_array, kept: Mask) -> sparse.csr_array:
    starts = np.concatenate([[0], np.cumsum(kept)])[matrix.indptr]
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], starts), shape=matrix.shape)
