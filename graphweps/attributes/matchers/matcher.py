"""What every kind of value provides: a canonical form, and a comparison of many pairs of forms at once."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphweps.text.tokens import WORD, fold

Indices = NDArray[np.intp]
Scores = NDArray[np.float64]


class Match(NamedTuple):
    """How two values bear on each other, each from 0 to 1.

    In the thesis one score `s` gives both, as `s` and `1 - s`. Keeping them apart lets a town and its country say
    little for one person and nothing against.
    """

    agreement: float
    contradiction: float

    @classmethod
    def of_score(cls, score: float) -> "Match":
        return cls(score, 1 - score)


SAME = Match(1.0, 0.0)
DIFFERENT = Match(0.0, 1.0)
UNRELATED = Match(0.0, 0.0)

Comparison = Callable[[Sequence[str], Indices, Indices], Scores]
"""Takes all forms of an attribute and two arrays of positions in them. Gives a `Match` as a row for each pair."""


class Matcher(NamedTuple):
    """The rules of one kind of value. `normalise` gives `None` for a text that is no such value."""

    normalise: Callable[[str], str | None]
    compare: Comparison
    facets: Callable[[str], dict[str, str]] | None = None
    """Named parts of a form, such as a date's year, such that two forms which differ in one contradict."""
    gist: Callable[[str], list[str]] | None = None
    """What all spellings of a value are likely to share, such as a date's year or a middle name's initial."""


def by_pair(match: Callable[[str, str], Match]) -> Comparison:
    """A comparison that calls `match` once for each different pair of forms."""

    def compare(forms: Sequence[str], left: Indices, right: Indices) -> Scores:
        pairs, positions = np.unique(
            np.minimum(left, right) * len(forms) + np.maximum(left, right), return_inverse=True
        )
        matches = [match(forms[pair // len(forms)], forms[pair % len(forms)]) for pair in pairs.tolist()]
        return np.array(matches, dtype=float).reshape(-1, 2)[positions]

    return compare


def equality(forms: Sequence[str], left: Indices, right: Indices) -> Scores:
    """The comparison under which equal forms agree and all others contradict."""
    return np.column_stack([left == right, left != right]).astype(float)


def whole(form: str) -> dict[str, str]:
    """The facets of a form that is compared by `equality`."""
    return {"value": form}


def plain(text: str) -> str | None:
    """The text without letter case, accents and spare spaces."""
    return " ".join(fold(text).split()) or None


def plain_words(text: str) -> list[str]:
    """The words without letter case and accents. Full stops and apostrophes inside a word do not split it.

    >>> plain_words("St. Anne's College, U.K.")
    ['st', 'annes', 'college', 'uk']
    """
    return WORD.findall(re.sub(r"['’]|(?<=\b\w)\.(?=\w\b)", "", fold(text)))
