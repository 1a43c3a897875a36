"""From the pages of one name to a probability for each pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from graphweps.clustering import Scale, Similarities
from graphweps.constraints.arrays import Floats, Ints
from graphweps.names import Name
from graphweps.page import Document, Status, Value
from graphweps.scoring.candidates import candidate_pairs
from graphweps.scoring.features import FEATURES, Comparison
from graphweps.scoring.model import Model
from graphweps.scoring.passages import Bag
from graphweps.settings import Settings

_TOP_TERMS = 40
_DECIMALS = 6


@dataclass(frozen=True)
class Scored:
    """The probabilities of one name, and what they rest on."""

    similarities: Similarities
    terms: dict[str, dict[str, float]]
    """By page id, the most telling words with their weights, heaviest first."""
    _comparison: Comparison
    _model: Model

    def contributions(self, pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
        """For each pair of page ids, log-odds by heading. They sum to the logit of the pair's probability."""
        index = self.similarities.index
        rows, cols = (np.array([index[pair[side]] for pair in pairs], dtype=np.intp) for side in (0, 1))
        parts = _log_odds(self._comparison, self._model, rows, cols)
        return [dict(zip(parts, row, strict=True)) for row in np.column_stack([*parts.values()]).tolist()]


def score_pages(
    documents: Sequence[Document],
    name: Name,
    values: Mapping[str, Sequence[Value]],
    model: Model,
    settings: Settings,
    statuses: Mapping[str, Status],
) -> Scored:
    """The probability that two pages share a person. There must be at least one document.

    Up to `settings.all_pairs_limit` pages, all pairs get one. Beyond that only candidates do, in linear time.
    """
    ids = tuple(document.id for document in documents)
    all_pairs = len(ids) <= settings.all_pairs_limit
    ordinary = np.array([statuses.get(page, Status.ORDINARY) is Status.ORDINARY for page in ids])
    found = [values.get(page, ()) for page in ids]
    comparison = Comparison(documents, name, found, ordinary, model.frequencies, exact=all_pairs)
    passages = comparison.passages

    rows, cols = (
        np.triu_indices(len(ids), 1)
        if all_pairs
        else candidate_pairs(comparison.neighbours, comparison.evidence.shared)
    )
    log_odds = np.sum([*_log_odds(comparison, model, rows, cols).values()], axis=0)
    probabilities = np.exp(-np.logaddexp(0, -log_odds)).round(_DECIMALS)
    terms = {
        page: _top_terms(bag, weights, passages.words)
        for page, bag, weights in zip(ids, passages.bags, comparison.weights, strict=True)
    }
    return Scored(Similarities.from_pairs(ids, rows, cols, probabilities, Scale.PROBABILITY), terms, comparison, model)


def _log_odds(comparison: Comparison, model: Model, rows: Ints, cols: Ints) -> dict[str, Floats]:
    parts: dict[str, Floats] = {feature.heading: np.zeros(len(rows)) for feature in FEATURES.values()}
    for feature, values in comparison.features(rows, cols):
        parts[FEATURES[feature].heading] += model.weights[feature] * values
    return parts


def _top_terms(bag: Bag, weights: Floats, words: Sequence[str]) -> dict[str, float]:
    top = np.argsort(-weights, kind="stable")[: min(_TOP_TERMS, np.count_nonzero(weights))]
    shares = (weights[top] / np.sqrt(np.square(weights).sum())).round(_DECIMALS)
    return {words[word]: share for word, share in zip(bag.words[top].tolist(), shares.tolist(), strict=True)}
