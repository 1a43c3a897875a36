"""Attribute evidence as plain numbers, for a learned score to weigh beside the text."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from graphweps.attributes.catalogue import ATTRIBUTES, built_in_matcher
from graphweps.attributes.links.columns import ONE_MATCH, read_columns
from graphweps.attributes.links.communal import discount_communal
from graphweps.pages.page import Value
from graphweps.text.names import Name


class SoftEvidence:
    """The built-in attributes of pages that are known by position. No setting changes it."""

    def __init__(self, values: Sequence[Sequence[Value]], name: Name) -> None:
        self._page_count = len(values)
        columns = read_columns(values, name, {attribute: built_in_matcher(attribute) for attribute in ATTRIBUTES})
        self._columns = {attribute: column for attribute, column in columns.items() if column.forms}
        discount_communal(self._columns, name)

    def compare(self, rows: ArrayLike, cols: ArrayLike) -> dict[str, tuple[NDArray[np.float32], NDArray[np.float32]]]:
        """For each attribute that some page has, how far each pair agrees and how far it differs, from 0 to 1.

        Both are those of the closest values, scaled by confidence, and 0 where a page lacks the attribute.
        """
        rows, cols = np.asarray(rows, dtype=np.intp), np.asarray(cols, dtype=np.intp)
        evidence = {}
        for attribute, column in self._columns.items():
            sums = column.add_up(rows, cols, "soft", "maximum")
            agree, differ = np.zeros((2, len(rows)), dtype=np.float32)
            agree[sums.pairs], differ[sums.pairs] = sums.must_link / ONE_MATCH, sums.cannot_link / ONE_MATCH
            evidence[attribute] = agree, differ
        return evidence

    @property
    def shared(self) -> sparse.csr_array:
        """Pages by the values that stand on several of them, with each value's confidence."""
        blocks = [sparse.csr_array((self._page_count, 0))]
        for column in self._columns.values():
            shape = (self._page_count, len(column.forms))
            block = sparse.csr_array((column.confidences, (column.pages, column.form_numbers)), shape=shape)
            blocks.append(block[:, np.bincount(column.form_numbers) > 1])
        matrix = sparse.hstack(blocks, format="csr")
        matrix.eliminate_zeros()
        return matrix
