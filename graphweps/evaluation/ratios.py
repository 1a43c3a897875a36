"""How well attributes tell people apart, and the confidence factors that follow (Kiesel 2012, 2.2.2 and 4.2.4)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from graphweps.attributes.links.columns import Column, with_third_names
from graphweps.attributes.links.rules import read_rules
from graphweps.attributes.matchers.matcher import Indices, Matcher
from graphweps.pages.page import Value
from graphweps.settings import Settings
from graphweps.text.names import Name


class Ratios(NamedTuple):
    """Both are at least 1. The nearer to 1, the surer are the attribute's cannot-links and its must-links."""

    values_per_referent: float
    referents_per_value: float


def one_person_pages(gold: Mapping[str, Collection[str]]) -> dict[str, set[str]]:
    """The gold without the pages about several people, whose values may be anyone's, and without who has no other."""
    owners = Counter(page for pages in gold.values() for page in pages)
    own = {person: {page for page in pages if owners[page] == 1} for person, pages in gold.items()}
    return {person: pages for person, pages in own.items() if pages}


def values_by_person(
    values: Mapping[str, Sequence[Value]], name: Name, gold: Mapping[str, Collection[str]], settings: Settings
) -> list[list[Value]]:
    """The values on each person's pages, third names included. Pages about several people give none."""
    own_pages = ([page for page in values if page in pages] for pages in one_person_pages(gold).values())
    rule = read_rules(settings).get("third_name")
    found = ([value for page in pages for value in values[page]] for pages in own_pages)
    return [with_third_names(own, name, rule.matcher if rule else None) for own in found]


def attribute_ratios(people: Sequence[Sequence[Value]], settings: Settings) -> dict[str, Ratios]:
    """The ratios of each attribute in the settings that somebody has, among the people of one name or of many.

    Values that match exactly count as one.

    >>> from graphweps.settings import load_settings
    >>> jobs = [["Actor", "Singer"], ["actor"]]
    >>> attribute_ratios([[Value("occupation", job) for job in own] for own in jobs], load_settings("kiesel"))
    {'occupation': Ratios(values_per_referent=1.5, referents_per_value=1.5)}
    """
    ratios = {}
    for attribute, rule in read_rules(settings).items():
        held = {number: [value for value in own if value.attribute == attribute] for number, own in enumerate(people)}
        if found := _ratios(held, rule.matcher):
            ratios[attribute] = found
    return ratios


def _ratios(held: Mapping[int, Sequence[Value]], matcher: Matcher) -> Ratios | None:
    column = Column(held, len(held), matcher)
    if not column.forms:
        return None
    same_as = _first_equals(column)[column.form_numbers]
    holdings = len(set(zip(column.pages.tolist(), same_as.tolist(), strict=True)))
    return Ratios(holdings / len(np.unique(column.pages)), holdings / len(np.unique(same_as)))


def _first_equals(column: Column) -> Indices:
    """For each form, the first that it matches exactly among those that matched no earlier one.

    Exact matching is not transitive: an initial must not make one value of all the names that it abbreviates.
    """
    later, earlier = np.tril_indices(len(column.forms), -1)
    equal = column.matcher.compare(column.forms, later, earlier)[:, 0] == 1
    firsts = np.arange(len(column.forms))
    for form, other in zip(later[equal], earlier[equal], strict=True):
        if firsts[form] == form and firsts[other] == other:
            firsts[form] = other
    return firsts


def mean_ratios(names: Iterable[Mapping[str, Ratios]]) -> dict[str, Ratios]:
    """Each attribute's ratios, averaged over the names that have it."""
    by_attribute = defaultdict(list)
    for ratios in names:
        for attribute, pair in ratios.items():
            by_attribute[attribute].append(pair)
    return {attribute: Ratios(*map(fmean, zip(*pairs, strict=True))) for attribute, pairs in by_attribute.items()}


def confidence_factors(ratios: Mapping[str, Ratios]) -> dict[str, dict[str, float]]:
    """The inverse of each ratio, in the form of the `attributes` setting.

    The `mean_ratios` of a corpus give corpus-wide factors. A name's own ratios give problem-wide factors, which are an
    oracle, since they come from that name's gold.
    """
    return {
        attribute: {"must_link": 1 / pair.referents_per_value, "cannot_link": 1 / pair.values_per_referent}
        for attribute, pair in ratios.items()
    }
