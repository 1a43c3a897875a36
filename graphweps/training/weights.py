"""Fit the weights of the features, so that average link stops merging where BCubed F is highest.

Most pairs of pages are easy, and a fit to pairs spends itself on them. What decides the people is whether two groups
merge. So after a first fit to pairs, each name is clustered, and every merge becomes an example too: right if it raises
F, and as important as the change is large.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.optimize import minimize
from scipy.special import expit, logit

from graphweps.engine.arrays import Floats, Ints, Mask
from graphweps.errors import InputError
from graphweps.similarity.learned.features import FEATURES, PRIOR
from graphweps.similarity.learned.name_prior import capped

_PAIRS_A_KIND = 250
_PENALTY, _PULL_TO_BASE = 0.02, 0.5
_SAME_PERSON = 1.5
"""What a pair of one person's pages counts. It makes up for the weight that large people lose."""
_PAIRS, _MERGES = 0.4, 2.0
"""What either kind of example counts, once there are both."""
_ROUNDS = 2
_CERTAINTY = 1e-6
_IS_PRIOR = np.array([feature.heading == PRIOR for feature in FEATURES.values()])


class Sample(NamedTuple):
    """Two or more labelled pages of one name."""

    features: Floats
    """A row of `FEATURES` for each pair, in the order of `numpy.triu_indices`."""
    people: Ints
    """Each page's person, numbered from 0."""
    weight: float


class _Examples(NamedTuple):
    """Pairs or merges. The log-odds of each are its features times the weights, plus its offset."""

    features: Floats
    offsets: Floats
    right: Mask
    weights: Floats

    @classmethod
    def joined(cls, parts: Iterable["_Examples"]) -> "_Examples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def times(self, factor: float) -> "_Examples":
        return self._replace(weights=factor * self.weights)


def fit_weights(
    samples: Sequence[Sample], highest_prior: float | None, base: Mapping[str, float] | None = None
) -> dict[str, float]:
    """Logistic regression in which no weight takes the wrong sign: agreement never counts against a pair.

    The weights stay near those of a `base`.
    """
    pairs = _Examples.joined(map(_pairs, samples))
    if base is None and len(set(pairs.right)) < 2:
        raise InputError("Training takes both pages that share a person and pages that do not.")
    centre = np.array([base.get(feature, 0.0) if base else 0.0 for feature in FEATURES])
    penalty = _PULL_TO_BASE if base else _PENALTY
    fitted = _regress(pairs, centre, centre, penalty)
    merges: list[_Examples] = []
    for rounds in range(1, _ROUNDS + 1):
        merges += [_merges(sample, fitted, highest_prior) for sample in samples]
        both = _Examples.joined([pairs.times(_PAIRS), _Examples.joined(merges).times(_MERGES / rounds)])
        fitted = _regress(both, fitted, centre, penalty)
    return {feature: round(float(weight), 2) + 0.0 for feature, weight in zip(FEATURES, fitted, strict=True)}


def gains(tree: Floats, people: Ints) -> Floats:
    """What each merge of a SciPy linkage matrix adds to BCubed F, after those before it.

    >>> gains(np.array([[0, 1, 0.1, 2], [2, 3, 0.9, 3]]), np.array([0, 0, 1])).round(2).tolist()
    [0.2, -0.29]
    """
    size = len(people)
    first, second = tree[:, :2].astype(int).T
    counts = np.zeros((2 * size - 1, people.max() + 1))
    counts[np.arange(size), people] = 1
    for merge in range(size - 1):
        counts[size + merge] = counts[first[merge]] + counts[second[merge]]
    by_cluster = (counts**2).sum(axis=1) / counts.sum(axis=1), counts**2 @ (1 / counts[-1])
    precision, recall = (
        np.cumsum([sums[:size].sum(), *(sums[size:] - sums[first] - sums[second])]) / size for sums in by_cluster
    )
    f: Floats = 2 * precision * recall / (precision + recall)
    return np.diff(f)


def _pairs(sample: Sample) -> _Examples:
    """Some pairs of either kind, each weighted by how many it stands for.

    In BCubed, a pair counts less the more pages its people have. The pairs here count halfway between that and alike.
    """
    first, second = (sample.people[ends] for ends in np.triu_indices(len(sample.people), 1))
    same, sizes = first == second, np.bincount(sample.people)
    weights = np.sqrt(len(sample.people) / 2 / (sizes[first] + ~same * sizes[second])) * np.where(same, _SAME_PERSON, 1)
    random, chosen = np.random.RandomState(0), []
    for kind in (np.flatnonzero(same), np.flatnonzero(~same)):
        chosen.append(drawn := random.permutation(kind)[:_PAIRS_A_KIND])
        weights[drawn] *= sample.weight * len(kind) / max(len(drawn), 1) / len(same)
    at = np.concatenate(chosen)
    return _Examples(sample.features[at].astype(float), np.zeros(len(at)), same[at], weights[at])


def _merges(sample: Sample, fitted: Floats, highest_prior: float | None) -> _Examples:
    """The merges of average link under these weights.

    A merge's score is the mean probability of the pairs that it joins. Near these weights, its log-odds change as those
    of one pair would whose features are their mean, with the doubtful pairs counting most.
    """
    prior, evidence = (sample.features @ (fitted * part) for part in (_IS_PRIOR, ~_IS_PRIOR))
    probabilities = expit(capped(prior, highest_prior) + evidence)
    tree = linkage(1 - probabilities, "average")
    numbered = tree.copy()
    numbered[:, 2] = np.arange(len(tree))
    merge = cophenet(numbered).astype(int)
    slopes = probabilities * (1 - probabilities) + _CERTAINTY
    means = sparse.csr_array((slopes / np.bincount(merge, slopes)[merge], (merge, np.arange(len(merge)))))
    features = means @ sample.features
    log_odds = logit((1 - tree[:, 2]).clip(_CERTAINTY, 1 - _CERTAINTY))
    change = gains(tree, sample.people)
    return _Examples(features, log_odds - features @ fitted, change > 0, sample.weight * np.abs(change))


def _regress(examples: _Examples, start: Floats, centre: Floats, penalty: float) -> Floats:
    features, offsets, right, weights = examples

    def loss(fitted: Floats) -> tuple[float, Floats]:
        log_odds, shift = features @ fitted + offsets, fitted - centre
        value = weights @ (np.logaddexp(0, log_odds) - right * log_odds) + penalty / 2 * shift @ shift
        return float(value), (weights * (expit(log_odds) - right)) @ features + penalty * shift

    bounds = [(0 if feature.sign > 0 else None, 0 if feature.sign < 0 else None) for feature in FEATURES.values()]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-12, "maxcor": 30})
    return np.asarray(best.x)
