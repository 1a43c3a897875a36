"""The facts of a neighbourhood. Few pages give a middle name or a birth year, but those near them can borrow it."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse

from graphweps.attributes.catalogue import built_in_matcher
from graphweps.attributes.links.columns import Column, read_columns
from graphweps.attributes.matchers.dates import readings
from graphweps.attributes.matchers.phrases import telling_words
from graphweps.engine.arrays import Floats, Ints
from graphweps.pages.page import Value
from graphweps.similarity.learned.spellings import term_of
from graphweps.similarity.learned.vectors import Products, unit_rows
from graphweps.text.names import Name

_KEYS: Mapping[str, Callable[[str], Iterable[object]]] = {
    "third_name": lambda form: form[:1],
    "date_of_birth": lambda form: [date.year for date in readings(form) if date.year],
    "occupation": lambda form: map(term_of, telling_words(form)),
    "affiliation": lambda form: map(term_of, telling_words(form)),
}
"""What all spellings of a value have in common."""


class NearbyFacts:
    """Each attribute's values, averaged over each page and its neighbours. `members` has a row of weights a page."""

    def __init__(self, values: Sequence[Sequence[Value]], name: Name, members: sparse.csr_array) -> None:
        shares = sparse.diags_array(1 / members.sum(axis=1)) @ members
        self._profiles: dict[str, tuple[Products, Floats]] = {}
        for attribute, column in read_columns(values, name, {key: built_in_matcher(key) for key in _KEYS}).items():
            own = _by_key(column, _KEYS[attribute])
            if own.shape[1] > 1:
                mean = shares @ own
                size = _lengths(mean)
                unanimity = size / (shares @ _lengths(own)).clip(1e-9)
                sureness = np.sqrt(shares @ own.max(axis=1).toarray().ravel()) * unanimity
                self._profiles[attribute] = Products(unit_rows(mean)), sureness

    def differ(self, attribute: str, rows: Ints, cols: Ints) -> Floats:
        """From 0 to 1: high where each neighbourhood is sure of the attribute, and they have no value in common."""
        if attribute not in self._profiles:
            return np.zeros(len(rows))
        profiles, sureness = self._profiles[attribute]
        differences: Floats = sureness[rows] * sureness[cols] * (1 - np.sqrt(profiles.between(rows, cols)))
        return differences


def _by_key(column: Column, keys_of: Callable[[str], Iterable[object]]) -> sparse.csr_array:
    """Pages by keys, with the confidence of the surest value that has the key."""
    numbers: dict[object, int] = {}
    keys = [[numbers.setdefault(key, len(numbers)) for key in keys_of(form)] for form in column.forms]
    cells: dict[tuple[int, int], float] = {}
    for page, form, confidence in zip(column.pages.tolist(), column.form_numbers, column.confidences, strict=True):
        for key in keys[form]:
            cells.setdefault((page, key), confidence)
    places = np.array(list(cells), dtype=np.intp).reshape(-1, 2).T
    return sparse.csr_array((list(cells.values()), tuple(places)), shape=(len(column.counts), len(numbers)))


def _lengths(rows: sparse.csr_array) -> Floats:
    lengths: Floats = np.sqrt(rows.power(2).sum(axis=1))
    return lengths
