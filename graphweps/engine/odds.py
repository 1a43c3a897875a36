"""From log-odds to probabilities. SciPy's `expit` would add a tenth of a second of imports to every run."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def logistic(log_odds: ArrayLike) -> NDArray[np.floating[Any]]:
    """The probability of each of the log-odds, without overflow.

    >>> logistic([-1000, 0, 1000]).tolist()
    [0.0, 0.5, 1.0]
    """
    probabilities: NDArray[np.floating[Any]] = np.exp(-np.logaddexp(0, np.negative(log_odds)))
    return probabilities
