"""The numbers that describe a pair of pages, under the headings that explanations show."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.evidence.soft import SoftEvidence
from graphweps.names import Name
from graphweps.page import Document, Value
from graphweps.scoring.circles import CircleFacts
from graphweps.scoring.neighbours import Chains, nearest
from graphweps.scoring.passages import read_passages
from graphweps.scoring.vectors import Likeness, blend, unit_rows, weigh_terms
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
    "company_of_all": Feature(PRIOR, 1),
    "words": Feature(WORDS, 1),
    "chain": Feature(OTHER_PAGES, 1),
    "circles": Feature(OTHER_PAGES, 1),
    "joint_company": Feature(OTHER_PAGES, 1),
    "separate_company": Feature(OTHER_PAGES, -1),
    "same_detail": Feature(SHARED_FACTS, 1),
    "same_work": Feature(SHARED_FACTS, 1),
    "other_identity": Feature(DIFFERENT_FACTS, -1),
    "other_identity_nearby": Feature(DIFFERENT_FACTS, -1),
    "other_work_nearby": Feature(DIFFERENT_FACTS, -1),
}

_IDENTITY = ("birthplace", "date_of_birth", "orcid", "third_name")
_DETAILS = (*_IDENTITY, "email", "fax", "mentor", "phone", "profile", "relatives", "website")
_WORK = ("affiliation", "award", "occupation", "school")
_FEWEST_PAGES = 4
"""A rare name has few bearers, but no name is so rare that pages with nothing in common should join."""
_UNSAID = 1.0
_HALF_TIE = 0.09
"""The likeness at which a neighbour counts half as much as the page itself."""


class Comparison:
    """The pages of one name, ready to be compared in pairs. Pages are known by position.

    Only `ordinary` pages are neighbours, and each only once, so no other page links two pages or shifts their prior.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        name: Name,
        values: Sequence[Sequence[Value]],
        ordinary: Mask,
        frequencies: Frequencies,
        *,
        exact: bool = True,
    ) -> None:
        self.passages = passages = read_passages(documents, name, values)
        self.weights = weigh_terms(passages, frequencies)
        self.evidence = SoftEvidence(values, name)
        vectors = unit_rows([bag.terms for bag in passages.bags], self.weights, len(passages.terms), _UNSAID)
        self._words = Likeness(vectors, passages.plain)
        self._length = np.log([10.0 + bag.emphasis.sum() for bag in passages.bags]) / 8

        ordinary = ordinary & ~passages.is_copy
        self.neighbours = nearest(self._words, ordinary, exact=exact)
        self._chains = _chains(self.neighbours, ordinary)
        ties = self.neighbours.power(2)
        ties.data /= ties.data + _HALF_TIE**2
        self._company = np.log1p(ties.sum(axis=1)) / 2
        members = ties + sparse.eye_array(len(documents), format="csr")
        self._circles = Likeness(blend(members, vectors), passages.plain)
        self._nearby = CircleFacts(values, name, members)

        count = int(ordinary.sum())
        self._of_name = {
            "base": 1.0,
            "few_pages": max(count, _FEWEST_PAGES) ** -0.5,
            "company_of_all": self._company[ordinary].sum() / max(count, 2),
        }

    def features(self, rows: Ints, cols: Ints) -> Iterator[tuple[str, Floats]]:
        """Each of `FEATURES` for the given pairs, one at a time. A cosine's root is close to linear in log-odds."""
        for feature, value in self._of_name.items():
            yield feature, np.full(len(rows), value)
        yield "length", self._length[rows] + self._length[cols]

        words, circles = (np.sqrt(view.between(rows, cols)) for view in (self._words, self._circles))
        company = np.minimum(self._company[rows], self._company[cols])
        yield "words", words
        yield "chain", np.maximum(self._chains.strength(rows, cols) - words, 0)
        yield "circles", circles - words
        yield "joint_company", company * circles
        yield "separate_company", company * (1 - circles)

        facts = self.evidence.compare(rows, cols)
        for feature, attributes, side in (
            ("same_detail", _DETAILS, 0),
            ("same_work", _WORK, 0),
            ("other_identity", _IDENTITY, 1),
        ):
            found = [facts[attribute][side] for attribute in attributes if attribute in facts]
            yield feature, np.max(found, axis=0).astype(float) if found else np.zeros(len(rows))
        differ = partial(self._nearby.differ, rows=rows, cols=cols)
        yield "other_identity_nearby", differ("third_name") + differ("date_of_birth")
        yield "other_work_nearby", np.sqrt(differ("occupation") * differ("affiliation"))


def _chains(neighbours: sparse.csr_array, ordinary: Mask) -> Chains:
    """A page that is not ordinary hangs from its nearest neighbour alone, so that no chain passes through it."""
    rows, cols = neighbours.tocoo().coords
    kept = ordinary[rows] | (cols == neighbours.argmax(axis=1)[rows])
    return Chains(len(ordinary), rows[kept], cols[kept], np.sqrt(neighbours.data[kept]))
