"""How sure a page's place is: two small logistic models, fitted by `benchmarks/special.py` on WePS-1."""

import math
from typing import NamedTuple

from graphweps.clustering import Scale

_FLOOR = 0.005


class Standing(NamedTuple):
    """Where a page stands among the people. Affinities are read as probabilities."""

    company: int
    """How many other pages its person has."""
    own: float
    """Its affinity to them, or its strongest must-link if that is higher."""
    rival: float
    """Its highest affinity to anybody else."""


class Calibration(NamedTuple):
    """The weights of `features`, for a page with company and for one that stands alone."""

    together: tuple[float, ...]
    alone: tuple[float, ...]


SHIPPED = Calibration(together=(-0.63, 1.3, -1.77, 0.65), alone=(2.71, -4.14))


def confidence(standing: Standing, calibration: Calibration = SHIPPED) -> float:
    """The probability that a page is about its group's person, or, if it is alone, about nobody else's.

    >>> confidence(Standing(5, own=0.95, rival=0.02)) > 0.9 > confidence(Standing(5, own=0.55, rival=0.45))
    True
    """
    weights = calibration.together if standing.company else calibration.alone
    log_odds = sum(weight * feature for weight, feature in zip(weights, features(standing), strict=True))
    return 1 / (1 + math.exp(-log_odds))


def features(standing: Standing) -> tuple[float, ...]:
    """The inputs of the logistic model, starting with the constant."""
    if not standing.company:
        return 1.0, standing.rival
    return 1.0, _logit(standing.own), standing.rival, math.log(standing.company)


def as_probability(score: float, scale: Scale, threshold: float) -> float:
    """A probability as it is. Any other score is stretched so that the threshold counts as even odds.

    >>> as_probability(0.12, Scale.COSINE, threshold=0.12)
    0.5
    """
    if scale is Scale.PROBABILITY:
        return score
    cut = min(max(threshold, _FLOOR), 1 - _FLOOR)
    return score * (1 - cut) / (score * (1 - cut) + (1 - score) * cut)


def _logit(probability: float) -> float:
    bounded = min(max(probability, _FLOOR), 1 - _FLOOR)
    return math.log(bounded / (1 - bounded))
