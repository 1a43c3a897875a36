"""How sure a page's place is: two small logistic models, which `python -m benchmarks.accuracy --refit` fits."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from graphweps.engine.clustering import Scale
from graphweps.engine.odds import logistic
from graphweps.text.word_frequencies import has_frequencies

SHIPPED = Path(__file__).with_name("confidence.json")
_FLOOR = 0.005
_WITHOUT_WORD_LIST = 0.8
"""What is left of the confidence of a page whose language has no word frequencies."""


class Standing(NamedTuple):
    """Where a page stands among the people. An affinity is a mean similarity, read as a probability."""

    others: int
    """How many other pages its person has."""
    own: float
    """Its affinity to them, or its strongest must-link if that is higher."""
    rival: float
    """Its highest affinity to anybody else."""
    cohesion: float
    """The mean of `own` over the pages of its person."""


class Calibration(msgspec.Struct, frozen=True):
    """The weights of `features`, for a page in a group and for one that stands alone."""

    together: tuple[float, ...]
    alone: tuple[float, ...]


def confidence(standing: Standing, language: str = "", calibration: Calibration | None = None) -> float:
    """The probability that a page is about its group's person, or, if it is alone, about nobody else's.

    >>> confidence(Standing(20, 0.99, 0.02, 0.99)) > 0.9 > confidence(Standing(5, 0.55, 0.45, 0.6))
    True
    """
    calibration = calibration or _shipped()
    weights = calibration.together if standing.others else calibration.alone
    log_odds = sum(weight * feature for weight, feature in zip(weights, features(standing), strict=True))
    return (_WITHOUT_WORD_LIST if language and not has_frequencies(language) else 1) * float(logistic(log_odds))


def features(standing: Standing) -> tuple[float, ...]:
    """The inputs of the logistic model, starting with the constant."""
    if not standing.others:
        return 1.0, standing.rival
    return 1.0, _logit(standing.own), standing.rival, math.log(standing.others), _logit(standing.cohesion)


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


@cache
def _shipped() -> Calibration:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=Calibration)
