"""How answers to questions move the threshold of a whole name."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graphweps.engine.odds import logistic
from graphweps.people.decisions import Verdict
from graphweps.people.records import Graphs
from graphweps.review.ledger import Ledger

_SPREAD = 1.0
"""How far, in log-odds, the best threshold of a name usually lies from the common one."""
_SHIFTS = np.linspace(-4, 4, 161)


def moved_threshold(graphs: Graphs, ledger: Ledger) -> float:
    """The most probable threshold for this name, given how the answered pairs score and how they were answered.

    Names differ: a famous person's pages join at scores that would fuse strangers elsewhere. Decisions that nobody
    asked for are left out, since users report errors only, and expect a correction to stay local.
    """
    usual = graphs.settings.threshold
    answers = [
        (score, ruling.verdict is Verdict.SAME)
        for ruling in ledger.with_verdict(Verdict.SAME, Verdict.DIFFERENT)
        if ruling.decision.asked and (score := graphs.score(ruling.first[0], ruling.second[0])) is not None
    ]
    if not answers:
        return usual
    scores, same = map(np.array, zip(*answers, strict=True))
    thresholds = logistic(_log_odds(usual) + _SHIFTS)
    chances = chance_of_same(scores, thresholds[:, None])
    belief = np.log(np.where(same, chances, 1 - chances)).sum(axis=1) - (_SHIFTS / _SPREAD) ** 2 / 2
    return round(float(thresholds[belief.argmax()]), 4)


def chance_of_same(scores: ArrayLike, threshold: ArrayLike) -> NDArray[np.float64]:
    """How likely two groups with these scores are one person: even at the threshold, whatever the scores' scale."""
    return logistic(_log_odds(scores) - _log_odds(threshold)).astype(float)


def _log_odds(shares: ArrayLike) -> NDArray[np.float64]:
    bounded = np.clip(shares, 1e-4, 1 - 1e-4)
    log_odds: NDArray[np.float64] = np.log(bounded / (1 - bounded))
    return log_odds
