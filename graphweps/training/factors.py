"""Confidence factors from labelled pages: how far each attribute's clues move the odds of a shared person."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from graphweps.attributes.catalogue import ATTRIBUTES, SINGLE_VALUED
from graphweps.attributes.links import Matches
from graphweps.attributes.links.columns import ONE_MATCH
from graphweps.attributes.links.communal import MOST_TRUST_IN_AN_EMPLOYER
from graphweps.attributes.links.rules import FACTORS_BY_CARDINALITY
from graphweps.attributes.matchers.matcher import Scores
from graphweps.evaluation.ratios import one_person_pages
from graphweps.pages.page import Value
from graphweps.settings import Settings, change_settings
from graphweps.text.names import Name

_LOG_ODDS_AT_THRESHOLD = 2.0
"""What evidence must add to a name's log-odds for its constraint to become active."""
_PULL_TO_CARDINALITY = 1.0
_PULL_TO_EVEN_ODDS = 0.02


class LabelledPairs(NamedTuple):
    """The pairs of one name: each attribute's must-link strength, then minus each one's cannot-link strength."""

    strengths: sparse.csr_array
    same: Scores


def label_pairs(
    values: Mapping[str, Sequence[Value]], name: Name, gold: Mapping[str, Collection[str]], settings: Settings
) -> LabelledPairs:
    """The pairs among the pages that `gold` gives to exactly one person."""
    person = {page: label for label, pages in one_person_pages(gold).items() for page in pages}
    matches = Matches({page: found for page, found in values.items() if page in person}, name, settings)
    people = np.array([person[page] for page in matches.pages])
    rows, cols = np.triu_indices(len(people), 1)
    strengths = np.zeros((len(rows), 2, len(settings.attributes)))
    for column, attribute in enumerate(settings.attributes):
        if attribute in matches.attributes:
            sums = matches.sums(attribute, settings)
            strengths[sums.pairs, :, column] = np.column_stack([sums.must_link, -sums.cannot_link])
    flat = strengths.reshape(len(rows), 2 * len(settings.attributes))
    return LabelledPairs(sparse.csr_array(flat), (people[rows] == people[cols]).astype(float))


def fit_factors(names: Sequence[LabelledPairs], settings: Settings) -> Settings:
    """The settings with fitted factors for their attributes, which must be built in.

    The fit is a logistic regression with an intercept for each name, so that the factors measure the evidence and
    not how famous a name is. Where the pages say little, a factor stays near that of its cardinality.
    """
    strengths = sparse.vstack([name.strengths for name in names], format="csr")
    strengths *= _LOG_ODDS_AT_THRESHOLD / settings.constraint_threshold
    same = np.concatenate([name.same for name in names])
    name_of = np.repeat(np.arange(len(names)), [len(name.same) for name in names])
    weights = np.bincount(name_of)[name_of] ** -0.5  # A name counts by its pages, not by their pairs.
    rooms = np.array([_room(attribute, settings) for attribute in settings.attributes])
    floors, priors, ceilings = rooms.T.reshape(3, -1)
    centre = np.concatenate([priors, np.zeros(len(names))])
    pull = np.repeat([_PULL_TO_CARDINALITY, _PULL_TO_EVEN_ODDS], [priors.size, len(names)])
    design = sparse.hstack([strengths, sparse.eye_array(len(names), format="csr")[name_of]], format="csr")

    def loss(point: Scores) -> tuple[float, Scores]:
        log_odds, offset = design @ point, point - centre
        value = weights @ (np.logaddexp(0, log_odds) - same * log_odds) + pull @ offset**2 / 2
        return value, design.T @ (weights * (special.expit(log_odds) - same)) + pull * offset

    bounds = [*zip(floors, ceilings, strict=True), *[(None, None)] * len(names)]
    fitted = optimize.minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds).x[: priors.size]
    factors = zip(settings.attributes, *fitted.round(2).reshape(2, -1).tolist(), strict=True)
    return change_settings(settings, attributes={key: {"must_link": a, "cannot_link": b} for key, a, b in factors})


def _room(attribute: str, settings: Settings) -> list[tuple[float, float, float]]:
    """The floor, the prior and the ceiling of an attribute's must-link factor, and those of its cannot-link factor.

    The bounds hold what a few namesakes cannot teach. One match of a value that many people have, such as an
    occupation or an employer, joins nobody by itself. And only a single-valued attribute separates pages: in full,
    where that follows from its cardinality.
    """
    cardinality = ATTRIBUTES[attribute].cardinality
    must_link, cannot_link = FACTORS_BY_CARDINALITY[cardinality]
    is_telling = ATTRIBUTES[attribute].joins_alone
    one_match = ONE_MATCH * (MOST_TRUST_IN_AN_EMPLOYER if attribute == "affiliation" else 1)
    ceiling = 1.0 if is_telling else settings.constraint_threshold / one_match - 0.01
    separates = float(attribute in SINGLE_VALUED)
    return [(0, must_link, ceiling), (cannot_link, separates, separates)]
