"""How answers to questions move the threshold of a whole name."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, logit

from graphweps.findings import Decision, Graphs, Verdict

_SPREAD = 1.0
"""How far, in log-odds, the best threshold of a name usually lies from the common one."""
_SHIFTS = np.linspace(-4, 4, 161)


def moved_threshold(graphs: Graphs, in_force: Sequence[Decision]) -> float:
    """The most probable threshold for this name, given how the answered pairs score and how they were answered.

    Names differ: a famous person's pages join at scores that would fuse strangers elsewhere. Decisions that nobody
    asked for are left out, since users report errors only, and expect a correction to stay local.
    """
    usual = graphs.settings.threshold
    answers = [
        (score, decision.verdict is Verdict.SAME)
        for decision in in_force
        if decision.asked and len(decision.pages) == 2
        if (score := graphs.score(*(page.id for page in decision.pages))) is not None
    ]
    if not answers:
        return usual
    scores, same = map(np.array, zip(*answers, strict=True))
    thresholds = expit(_log_odds(usual) + _SHIFTS)
    chances = chance_of_same(scores, thresholds[:, None])
    belief = np.log(np.where(same, chances, 1 - chances)).sum(axis=1) - (_SHIFTS / _SPREAD) ** 2 / 2
    return round(float(thresholds[belief.argmax()]), 4)


def chance_of_same(scores: ArrayLike, threshold: ArrayLike) -> NDArray[np.float64]:
    """How likely two groups with these scores are one person: even at the threshold, whatever the scores' scale."""
    chances: NDArray[np.float64] = expit(_log_odds(scores) - _log_odds(threshold))
    return chances


def _log_odds(shares: ArrayLike) -> NDArray[np.float64]:
    log_odds: NDArray[np.float64] = logit(np.clip(shares, 1e-4, 1 - 1e-4))
    return log_odds
