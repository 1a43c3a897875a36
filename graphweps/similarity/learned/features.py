"""The numbers that describe a pair of pages, under the headings that explanations show."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from graphweps.attributes.catalogue import attributes_where
from graphweps.attributes.links.soft import SoftEvidence
from graphweps.engine.arrays import Floats, Ints, Mask
from graphweps.pages.page import Document, Value
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.learned import constants as c
from graphweps.similarity.learned.facts import NearbyFacts
from graphweps.similarity.learned.name_prior import commonness
from graphweps.similarity.learned.neighbours import Neighbourhoods
from graphweps.similarity.learned.passages import read_passages
from graphweps.similarity.learned.spellings import page_languages
from graphweps.similarity.learned.vectors import Cosines, keep_heaviest, unit_rows
from graphweps.similarity.learned.walks import Walks
from graphweps.similarity.learned.weighting import Weighting
from graphweps.text.names import Name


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
    "common_name": Feature(PRIOR, -1),
    "subject": Feature(PRIOR, 0),
    "company_of_all": Feature(PRIOR, 0),
    "subject_company": Feature(PRIOR, 1),
    "prominence": Feature(PRIOR, 1),
    "words": Feature(WORDS, 1),
    "context": Feature(WORDS, 1),
    "chain": Feature(OTHER_PAGES, 1),
    "subject_chain": Feature(OTHER_PAGES, 1),
    "context_chain": Feature(OTHER_PAGES, 1),
    "circles": Feature(OTHER_PAGES, 1),
    "nearby_contexts": Feature(OTHER_PAGES, 1),
    "page_walks": Feature(OTHER_PAGES, 1),
    "phrase_walks": Feature(OTHER_PAGES, 1),
    "near_phrase_walks": Feature(OTHER_PAGES, 1),
    "joint_company": Feature(OTHER_PAGES, 1),
    "separate_company": Feature(OTHER_PAGES, -1),
    "same_detail": Feature(SHARED_FACTS, 1),
    "same_work": Feature(SHARED_FACTS, 1),
    "other_identity": Feature(DIFFERENT_FACTS, -1),
    "other_identity_nearby": Feature(DIFFERENT_FACTS, -1),
    "other_work_nearby": Feature(DIFFERENT_FACTS, -1),
}
"""By their keys in model files, where `chain` is a bottleneck path, `circles` are neighbourhoods, and `company` is
local density. docs/model.md says what each means."""

_IDENTITY = attributes_where(lambda attribute: attribute.topic == "identity")
_DETAILS = attributes_where(lambda attribute: attribute.topic in ("identity", "contact", "associates"))
_WORK = attributes_where(lambda attribute: attribute.topic == "work")


class _ViewSimilarity:
    """How alike two pages are under one view: by themselves, by the best path between them, and by neighbourhood."""

    def __init__(self, weighting: Weighting, view: c.View, languages: Ints, ordinary: Mask, *, exact: bool) -> None:
        self.weights = keep_heaviest(weighting.weights(view), view.terms)
        vectors = unit_rows(self.weights, view.unsaid)
        count = int(languages.max()) + 1
        sounds = (weighting.by_sound(self.weights, view.unsaid, count), languages) if count > 1 else None
        self._cosines = Cosines(vectors, weighting.plain, view.chance, sounds)
        self.neighbourhoods = Neighbourhoods(self._cosines, ordinary, exact=exact)
        self._centroids = Cosines(self.neighbourhoods.centroids(vectors, view.terms), weighting.plain, view.chance)

    def between(self, rows: Ints, cols: Ints) -> tuple[Floats, Floats, Floats]:
        """The cosine, what the bottleneck path adds, and the neighbourhoods' cosine.

        All are square roots, which are close to linear in the log-odds.
        """
        direct, nearby = (np.sqrt(cosines.between(rows, cols)) for cosines in (self._cosines, self._centroids))
        return direct, np.maximum(self.neighbourhoods.bottlenecks.strength(rows, cols) - direct, 0), nearby


def _phrase_walks(weighting: Weighting, view: c.View, ordinary: Mask, *, exact: bool) -> Walks:
    vectors = unit_rows(keep_heaviest(weighting.weights(view), view.terms), view.unsaid)
    neighbourhoods = Neighbourhoods(Cosines(vectors, weighting.plain, view.chance), ordinary, exact=exact)
    return Walks(neighbourhoods.members, ordinary, exact=exact)


class Comparison:
    """The pages of one name, without copies, ready to be compared in pairs. Pages are known by position."""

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
        self.evidence = SoftEvidence(values, name)
        weighting = Weighting(passages, values, frequencies)
        languages = page_languages(passages.tokens)
        numbered = np.unique(languages, return_inverse=True)[1]
        self.page, self.context = (
            _ViewSimilarity(weighting, view, numbered, ordinary, exact=exact) for view in (c.PAGE, c.CONTEXT)
        )
        self._page_walks = Walks(self.page.neighbourhoods.members, ordinary, exact=exact)
        self._phrase_walks, self._near_phrase_walks = (
            _phrase_walks(weighting, view, ordinary, exact=exact) for view in (c.PHRASES, c.NEAR_PHRASES)
        )
        self._has_employer = weighting.has_employer
        self._nearby = NearbyFacts(values, name, self.page.neighbourhoods.members)
        is_term = passages.cell_column < len(passages.spellings.terms)
        self._length = np.log(10 + np.bincount(passages.cell_page, weighting.counts(c.PAGE) * is_term, len(values))) / 8
        self._is_subject = passages.name_in_summary

        count = int(ordinary.sum())
        self._largeness = count / (count + c.HALF_LARGE)
        self._of_name = {
            "base": 1.0,
            "few_pages": max(count, c.FEWEST_PAGES) ** -0.5,
            "common_name": max(commonness(text, languages) for text in {name.text, passages.tokens.usual_name}),
            "company_of_all": self.page.neighbourhoods.density[ordinary].sum() / max(count, 2),
        }

    def features(self, rows: Ints, cols: Ints) -> Iterator[tuple[str, Floats]]:
        """Each of `FEATURES` for the given pairs, one at a time."""
        for feature, value in self._of_name.items():
            yield feature, np.full(len(rows), value)
        yield "length", self._length[rows] + self._length[cols]

        words, path, nearby = self.page.between(rows, cols)
        density = np.minimum(*(self.page.neighbourhoods.density[ends] for ends in (rows, cols)))
        subject = (self._is_subject[rows] & self._is_subject[cols]).astype(float)
        yield "words", words
        yield "chain", path
        yield "subject", subject
        yield "subject_company", subject * self._of_name["company_of_all"]
        yield "subject_chain", subject * (words + path)
        yield "circles", nearby - words
        yield "joint_company", density * nearby
        yield "separate_company", density * (1 - nearby)
        yield from zip(("context", "context_chain", "nearby_contexts"), self.context.between(rows, cols), strict=True)
        yield "page_walks", self._largeness * self._page_walks.overlap(rows, cols)
        yield "phrase_walks", self._phrase_walks.overlap(rows, cols)
        yield "near_phrase_walks", self._near_phrase_walks.overlap(rows, cols)
        yield "prominence", np.sqrt(np.maximum(*(self._near_phrase_walks.reach[ends] for ends in (rows, cols))))

        facts = self.evidence.compare(rows, cols)
        if "occupation" in facts:
            facts["occupation"][0][self._has_employer[rows] & self._has_employer[cols]] *= c.OCCUPATION_WITH_EMPLOYER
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
