"""One attribute's values on all pages of a name, and their addition within the attribute (thesis section 3.2.2)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphweps.attributes.catalogue import traits
from graphweps.attributes.matchers.matcher import Indices, Matcher, Scores
from graphweps.attributes.matchers.person_names import PREFIX, added_names_in, middle_name_in
from graphweps.pages.page import Value
from graphweps.settings import Addition, Matching
from graphweps.text.names import Name

ONE_MATCH = 0.5
"""The strength of one exact match, and of a complete mismatch."""
_VALUE_PAIRS_AT_ONCE = 1_000_000


class Sums(NamedTuple):
    """An attribute's strengths before confidence factors, for the pairs of pages on which both have a value."""

    pairs: Indices
    """Positions among the pairs that were asked for."""
    must_link: Scores
    cannot_link: Scores
    left: Indices
    right: Indices
    """The entries that agree best, or else the most confident ones."""


class Column:
    """The entries of one attribute: each form once a page, in page order, the most confident first.

    Pages are known by their position.
    """

    def __init__(self, values: Mapping[int, Sequence[Value]], page_count: int, matcher: Matcher) -> None:
        entries: dict[tuple[int, str], Value] = {}
        self.unread: list[tuple[int, Value]] = []
        for page, found in values.items():
            for value in sorted(found, key=lambda value: -value.confidence):
                if form := matcher.normalise(value.text):
                    entries.setdefault((page, form), value)
                else:
                    self.unread.append((page, value))
        numbers: dict[str, int] = {}
        self.matcher = matcher
        self.texts = [value.text for value in entries.values()]
        self.passages = [value.passage for value in entries.values()]
        self.confidences = np.array([value.confidence for value in entries.values()], dtype=float)
        self.pages = np.array([page for page, _ in entries], dtype=np.intp)
        self.form_numbers = np.array([numbers.setdefault(form, len(numbers)) for _, form in entries], dtype=np.intp)
        self.forms = list(numbers)
        self.telling = np.ones(len(self.forms))
        """For each form, 0 if sharing it says nothing, as with a part of the searched name. It still contradicts."""
        self.counts = np.bincount(self.pages, minlength=page_count)
        """The number of entries on each page."""
        self._firsts = np.cumsum(self.counts) - self.counts

    def chains(self) -> tuple[Indices, Indices]:
        """Pairs of entries that link all those of one form, from the most confident to the least."""
        order = np.lexsort((-self.confidences, self.form_numbers))
        linked = np.diff(self.form_numbers[order]) == 0
        return order[:-1][linked], order[1:][linked]

    def add_up(self, rows: Indices, cols: Indices, matching: Matching, addition: Addition) -> Sums:
        """Match every value of page `rows[i]` with every value of page `cols[i]`, and add up the scores."""
        sizes = self.counts[rows] * self.counts[cols]
        pairs = np.flatnonzero(sizes)
        if not len(pairs):
            return Sums(pairs, np.zeros(0), np.zeros(0), pairs, pairs)
        blocks = np.split(pairs, np.flatnonzero(np.diff(np.cumsum(sizes[pairs]) // _VALUE_PAIRS_AT_ONCE)) + 1)
        sums = [self._add_up_block(rows[block], cols[block], matching, addition) for block in blocks]
        return Sums(pairs, *map(np.concatenate, zip(*sums, strict=True)))

    def _add_up_block(
        self, rows: Indices, cols: Indices, matching: Matching, addition: Addition
    ) -> tuple[Scores, Scores, Indices, Indices]:
        sizes = self.counts[rows] * self.counts[cols]
        starts = np.cumsum(sizes) - sizes
        owner = np.repeat(np.arange(len(sizes)), sizes)
        down, across = np.divmod(np.arange(len(owner)) - starts[owner], self.counts[cols][owner])
        left, right = self._firsts[rows][owner] + down, self._firsts[cols][owner] + across

        matches = self.matcher.compare(self.forms, self.form_numbers[left], self.form_numbers[right])
        agreement, contradiction = (np.floor(matches) if matching == "exact" else matches).T
        confidence = np.sqrt(self.confidences[left] * self.confidences[right])
        telling = self.telling[self.form_numbers[left]] * self.telling[self.form_numbers[right]]
        strengths = ONE_MATCH * agreement * confidence * telling
        strongest = np.maximum.reduceat(strengths, starts)
        if addition == "maximum":
            must_link, mismatch = strongest, np.minimum.reduceat(contradiction, starts)
        else:
            must_link = 1 - np.multiply.reduceat(1 - strengths, starts)
            mismatch = np.multiply.reduceat(contradiction, starts)

        best = np.flatnonzero(strengths == strongest[owner])
        best = best[np.searchsorted(best, starts)]
        return must_link, ONE_MATCH * mismatch * confidence[starts], left[best], right[best]


def with_third_names(values: Sequence[Value], name: Name, matcher: Matcher | None) -> list[Value]:
    """A page's values, and the third names that stand within its other names, for the matcher of third names.

    Only the thesis's matcher gets more than middle names: a married name would contradict a middle initial.
    """
    third_name_in = added_names_in if matcher is PREFIX else middle_name_in
    third_names = (
        replace(value, attribute="third_name", text=third_name)
        for value in values
        if value.attribute == "other_name" and (third_name := third_name_in(value.text, name))
    )
    return [*values, *third_names]


def read_columns(values: Iterable[Sequence[Value]], name: Name, matchers: Mapping[str, Matcher]) -> dict[str, Column]:
    """A column for each attribute of `matchers` for which some page has a value."""
    pages = list(values)
    by_attribute: dict[str, dict[int, list[Value]]] = defaultdict(lambda: defaultdict(list))
    for page, found in enumerate(pages):
        for value in with_third_names(found, name, matchers.get("third_name")):
            by_attribute[value.attribute][page].append(value)
    columns = {key: Column(by_attribute[key], len(pages), matchers[key]) for key in matchers if key in by_attribute}
    for attribute, column in columns.items():
        if traits(attribute).part_of_name:
            searched = {column.matcher.normalise(part) for part in (*name.words, name.suffix)}
            column.telling = np.array([form not in searched for form in column.forms], dtype=float)
    return columns
