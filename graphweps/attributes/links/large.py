"""Constraints in space proportional to the values, for names whose pairs of pages are too many to store."""

from collections.abc import Iterable, Iterator

import numpy as np

from graphweps.attributes.links.columns import ONE_MATCH, Column
from graphweps.attributes.matchers.matcher import Indices
from graphweps.engine.arrays import components
from graphweps.errors import warn

_MOST_FORMS_TO_COMPARE = 1_000


def sharing_pairs(columns: Iterable[Column], page_count: int) -> tuple[Indices, Indices]:
    """Pairs of pages that connect all holders of each value twice, by a chain and by a star, in page order.

    Two routes keep the others together when one page's edges are outweighed or dropped.
    """
    codes = [np.zeros(0, dtype=np.intp)]
    for column in columns:
        earlier, later = column.chains()
        chain_of = column.form_numbers[earlier]
        hubs = earlier[np.searchsorted(chain_of, chain_of)]
        for entries in (earlier, hubs):
            a, b = column.pages[entries], column.pages[later]
            codes.append(np.minimum(a, b) * page_count + np.maximum(a, b))
    return np.divmod(np.unique(np.concatenate(codes)), page_count)


def distinct_values(
    attribute: str, column: Column, factor: float, threshold: float
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each page whose mismatch with an equally confident page would reach `threshold`, with the values that say so.

    A page with several values keeps only what they all have in common.
    """
    confident = column.pages[factor * ONE_MATCH * column.confidences >= threshold]
    if not factor or not len(confident):
        return
    facets = list(map(column.matcher.facets, column.forms)) if column.matcher.facets else _groups(attribute, column)
    common: dict[int, dict[str, str]] = {}
    for page, number in zip(column.pages.tolist(), column.form_numbers.tolist(), strict=True):
        own = facets[number]
        common[page] = {facet: value for facet, value in common.get(page, own).items() if own.get(facet) == value}
    for page in np.unique(confident).tolist():
        yield page, {f"{attribute} {facet}": value for facet, value in common[page].items()}


def _groups(attribute: str, column: Column) -> list[dict[str, str]]:
    """Facets for a matcher that names none: groups of forms such that any two from different groups contradict."""
    count = len(column.forms)
    if count > _MOST_FORMS_TO_COMPARE:
        message = f"{attribute} has {count:,} different values, too many for its matcher, and keeps no pages apart."
        warn(message)
        return [{}] * count
    left, right = np.triu_indices(count)
    compatible = column.matcher.compare(column.forms, left, right)[:, 1] < 1
    groups = components(count, left[compatible], right[compatible])
    _, firsts = np.unique(groups, return_index=True)
    return [{"value": column.forms[firsts[group]]} for group in groups]
