"""From the pages of one name to a probability for each pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from graphweps.engine.arrays import Floats, Ints
from graphweps.engine.clustering import Scale, Similarities
from graphweps.engine.odds import logistic
from graphweps.errors import warn
from graphweps.pages.page import Document, Status
from graphweps.similarity.learned.candidates import candidate_pairs
from graphweps.similarity.learned.copies import find_copies
from graphweps.similarity.learned.features import FEATURES, PRIOR, Comparison
from graphweps.similarity.learned.model import Model, name_digest
from graphweps.similarity.learned.name_prior import capped
from graphweps.similarity.learned.vectors import unit_rows
from graphweps.similarity.scorer import NamePages, Pair, Scores
from graphweps.text.word_frequencies import has_frequencies

_TOP_TERMS = 40
_DECIMALS = 6
_SUREST = 1 - 10**-_DECIMALS
"""Only a copy scores 1."""


@dataclass(frozen=True)
class LearnedScorer:
    """Scores pairs by the probability that they share a person.

    Up to `all_pairs_limit` pages, all pairs get one. Beyond that only candidates do, in linear time. A copy is scored
    with its original alone, so that it moves no average between two groups.
    """

    model: Model
    all_pairs_limit: int

    def score(self, pages: NamePages) -> Scores:
        copies = find_copies(pages)
        originals = [document for document in pages.readable if document.id not in copies]
        ordinary = np.array([pages.statuses.get(page.id, Status.ORDINARY) is Status.ORDINARY for page in originals])
        _warn_of_unlisted_languages([page for page, counts in zip(originals, ordinary, strict=True) if counts])
        values = [pages.values.get(document.id, ()) for document in originals]
        all_pairs = len(originals) <= self.all_pairs_limit
        comparison = Comparison(originals, pages.name, values, ordinary, self.model.frequencies, exact=all_pairs)

        rows: Ints
        cols: Ints
        if all_pairs:
            rows, cols = np.triu_indices(len(originals), 1)
        else:
            nearest = comparison.page.neighbourhoods.nearest + comparison.context.neighbourhoods.nearest
            rows, cols = candidate_pairs(nearest, comparison.evidence.shared)
        log_odds = sum(self._log_odds(comparison, rows, cols).values())
        probabilities = logistic(log_odds).round(_DECIMALS).clip(0, _SUREST)
        position = {document.id: at for at, document in enumerate(originals)}

        def contributions(pairs: Sequence[Pair]) -> list[dict[str, float]]:
            compared = [pair for pair in pairs if copies.keys().isdisjoint(pair)]
            rows, cols = (np.array([position[pair[side]] for pair in compared], dtype=np.intp) for side in (0, 1))
            parts = self._log_odds(comparison, rows, cols)
            found = dict(zip(compared, np.column_stack([*parts.values()]).tolist(), strict=True))
            return [dict(zip(parts, found[pair], strict=True)) if pair in found else {} for pair in pairs]

        terms = dict(zip(position, _top_terms(comparison), strict=True))
        return Scores(
            _with_copies([document.id for document in pages.readable], copies, rows, cols, probabilities),
            terms | {copy: terms[original] for copy, original in copies.items()},
            contributions,
            copies,
            trained_on_name=name_digest(pages.name.text) in self.model.trained_on,
        )

    def _log_odds(self, comparison: Comparison, rows: Ints, cols: Ints) -> dict[str, Floats]:
        parts: dict[str, Floats] = {feature.heading: np.zeros(len(rows)) for feature in FEATURES.values()}
        for feature, values in comparison.features(rows, cols):
            parts[FEATURES[feature].heading] += self.model.weights.get(feature, 0.0) * values
        return parts | {PRIOR: capped(parts[PRIOR], self.model.highest_prior)}


def _with_copies(ids: Sequence[str], copies: Mapping[str, str], rows: Ints, cols: Ints, scores: Floats) -> Similarities:
    """The scores of pairs of originals, which `rows` and `cols` number among themselves, and 1 for each copy."""
    index = {page: at for at, page in enumerate(ids)}
    originals = np.array([index[page] for page in ids if page not in copies])
    rows = np.append(originals[rows], np.array([index[original] for original in copies.values()], dtype=np.intp))
    cols = np.append(originals[cols], np.array([index[copy] for copy in copies], dtype=np.intp))
    return Similarities.from_pairs(ids, rows, cols, np.append(scores, np.ones(len(copies))), Scale.PROBABILITY)


def _top_terms(comparison: Comparison) -> list[dict[str, float]]:
    """For each page, its heaviest words as it spells them, heaviest first."""
    passages = comparison.passages
    weights = unit_rows(comparison.page.weights[:, : len(passages.spellings.terms)])
    width = comparison.page.weights.shape[1]
    pages, columns = weights.tocoo().coords
    cells = np.searchsorted(passages.cell_page * width + passages.cell_column, pages.astype(np.int64) * width + columns)
    order = np.lexsort((-weights.data, pages))
    words, shares = passages.cell_word[cells[order]].tolist(), weights.data[order].round(_DECIMALS).tolist()
    spelt = passages.tokens.words
    return [
        {spelt[words[at]].lower(): shares[at] for at in range(start, min(stop, start + _TOP_TERMS))}
        for start, stop in pairwise(weights.indptr.tolist())
    ]


def _warn_of_unlisted_languages(documents: Sequence[Document]) -> None:
    if unlisted := sorted(
        {page.language for page in documents if page.language and not has_frequencies(page.language)}
    ):
        warn(
            f"There are no word frequencies for the language of some pages ({', '.join(unlisted)}). Their words are "
            "weighed by the input's own counts, so their grouping is less sure, and their confidence is lowered."
        )
