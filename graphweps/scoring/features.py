"""The numbers that describe a pair of pages, under the headings that explanations show."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.evidence.soft import SoftEvidence
from graphweps.scoring.neighbours import Chains, nearest
from graphweps.scoring.passages import Passages
from graphweps.scoring.vectors import blend, cosines, unit_rows, weigh_terms
from graphweps.similarity.frequencies import Frequencies


class Feature(NamedTuple):
    """The heading under which a feature's contribution is shown, and the sign that its weight may have (0: either)."""

    heading: str
    sign: int


PRIOR, WORDS, OTHER_PAGES = "prior", "shared words", "other pages"
SHARED_FACTS, DIFFERENT_FACTS = "shared facts", "different facts"
FEATURES = {
    "base": Feature(PRIOR, 0),
    "few_pages": Feature(PRIOR, 0),
    "length": Feature(PRIOR, 0),
    "likeness_of_all": Feature(PRIOR, 1),
    "company_of_all": Feature(PRIOR, 1),
    "words": Feature(WORDS, 1),
    "proper_names": Feature(WORDS, 1),
    "chain": Feature(OTHER_PAGES, 1),
    "circles": Feature(OTHER_PAGES, 1),
    "separate_circles": Feature(OTHER_PAGES, -1),
    "same_detail": Feature(SHARED_FACTS, 1),
    "same_work": Feature(SHARED_FACTS, 1),
    "other_identity": Feature(DIFFERENT_FACTS, -1),
    "other_work": Feature(DIFFERENT_FACTS, -1),
}

_IDENTITY = ("birthplace", "date_of_birth", "orcid", "third_name")
_DETAILS = (*_IDENTITY, "email", "fax", "mentor", "phone", "profile", "relatives", "website")
_WORK = ("affiliation", "award", "occupation", "school")
_HALF_TIE = 0.15
"""The cosine at which a neighbour counts half as much as the page itself."""


class Comparison:
    """The pages of one name, ready to be compared in pairs. Pages are known by position.

    Only `ordinary` pages are neighbours, so no other page links two pages or shifts their prior.
    """

    def __init__(
        self,
        passages: Passages,
        frequencies: Frequencies,
        evidence: SoftEvidence,
        ordinary: Mask,
        *,
        exact: bool = True,
    ) -> None:
        bags, width = passages.bags, len(passages.terms)
        terms = [bag.terms for bag in bags]
        self.weights = weigh_terms(passages, frequencies)
        self._evidence = evidence
        self._words = unit_rows(terms, self.weights, width)
        self._names = unit_rows(terms, [row * bag.named for row, bag in zip(self.weights, bags, strict=True)], width)
        self._length = np.log([10.0 + bag.emphasis.sum() for bag in bags]) / 8

        self.neighbours = nearest(self._words, ordinary, exact=exact)
        ties = self.neighbours.power(2)
        ties.data /= ties.data + _HALF_TIE**2
        self._circles = blend(ties + sparse.eye_array(len(bags), format="csr"), self._words)
        self._company = np.log1p(ties.sum(axis=1)) / 2
        self._chains = _chains(self.neighbours, ordinary)

        count = max(int(ordinary.sum()), 2)
        self._of_name = {
            "base": 1.0,
            "few_pages": count**-0.5,
            "likeness_of_all": np.sqrt(_mean_cosines(self._words[ordinary])).sum() / count,
            "company_of_all": self._company[ordinary].sum() / count,
        }

    def features(self, rows: Ints, cols: Ints) -> Iterator[tuple[str, Floats]]:
        """Each of `FEATURES` for the given pairs, one at a time. The root of a cosine is close to linear in log-odds."""
        for feature, value in self._of_name.items():
            yield feature, np.full(len(rows), value)
        yield "length", self._length[rows] + self._length[cols]

        words = np.sqrt(cosines(self._words, rows, cols))
        yield "words", words
        yield "proper_names", np.sqrt(cosines(self._names, rows, cols))

        circles = np.sqrt(cosines(self._circles, rows, cols))
        yield "chain", np.maximum(self._chains.strength(rows, cols) - words, 0)
        yield "circles", circles - words
        yield "separate_circles", np.minimum(self._company[rows], self._company[cols]) * (1 - circles)

        facts = self._evidence.compare(rows, cols)
        for feature, attributes, side in (
            ("same_detail", _DETAILS, 0),
            ("same_work", _WORK, 0),
            ("other_identity", _IDENTITY, 1),
            ("other_work", ("occupation",), 1),
        ):
            found = [facts[attribute][side] for attribute in attributes if attribute in facts]
            yield feature, np.max(found, axis=0).astype(float) if found else np.zeros(len(rows))


def _chains(neighbours: sparse.csr_array, ordinary: Mask) -> Chains:
    """A page that is not ordinary hangs from its nearest neighbour alone, so that no chain passes through it."""
    rows, cols = neighbours.tocoo().coords
    kept = ordinary[rows] | (cols == neighbours.argmax(axis=1)[rows])
    return Chains(len(ordinary), rows[kept], cols[kept], np.sqrt(neighbours.data[kept]))


def _mean_cosines(vectors: sparse.csr_array) -> Floats:
    """Each row's mean cosine with all the others, in linear time."""
    others = vectors @ vectors.sum(axis=0) - vectors.power(2).sum(axis=1)
    means: Floats = others.clip(0) / max(vectors.shape[0] - 1, 1)
    return means
