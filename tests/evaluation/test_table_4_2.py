"""Table 4.2 of Kiesel 2012, from the WePS-2 gold attributes."""

from collections import Counter

import msgspec
import pytest

from graphweps.attributes.links import Matches
from graphweps.engine.constraints import resolve
from graphweps.evaluation.constraints import count_constraints, mean_scores
from graphweps.formats.groupings import read_groupings
from graphweps.formats.values import read_values
from graphweps.settings import AttributeSettings, load_settings
from graphweps.text.names import Name, name_key

SETTINGS = load_settings("kiesel", matching="exact", addition="maximum")

# Absolute and transitive precision, then absolute and transitive recall; for cannot-links, then for must-links.
PRINTED = {
    "affiliation": ((0.747, 0.747, 0.092, 0.394), (0.956, 0.963, 0.060, 0.119)),
    "birthplace": ((0.773, 0.773, 0.003, 0.024), (1.000, 1.000, 0.005, 0.031)),
    "date_of_birth": ((0.989, 0.989, 0.002, 0.021), (0.933, 0.937, 0.015, 0.053)),
    "email": ((0.945, 0.945, 0.004, 0.035), (0.929, 0.929, 0.001, 0.010)),
    "nationality": ((0.750, 0.750, 0.000, 0.003), (1.000, 1.000, 0.014, 0.048)),
    "occupation": ((0.658, 0.658, 0.115, 0.425), (0.790, 0.868, 0.097, 0.177)),
    "school": ((0.870, 0.870, 0.005, 0.034), (0.903, 0.929, 0.008, 0.031)),
    "third_name": ((0.996, 0.996, 0.016, 0.067), (0.743, 0.812, 0.007, 0.016)),
}


@pytest.fixture(scope="module")
def names(weps_data):
    values = {name_key(name): found for name, found in read_values(weps_data / "weps2-test/AE").items()}
    matched = []
    for name, gold in read_groupings(weps_data / "weps2-test/gold_standard").items():
        owners = Counter(page for pages in gold.values() for page in pages)
        own = {page: values[name_key(name)].get(page, []) for page in sorted(owners) if owners[page] == 1}
        matched.append((Matches(own, Name(name), SETTINGS), gold))
    return matched


@pytest.mark.parametrize("must_link", [0, 1], ids=["cannot-link", "must-link"])
@pytest.mark.parametrize("attribute", PRINTED)
def test_row(names, attribute, must_link):
    rule = AttributeSettings(must_link=must_link, cannot_link=1 - must_link)
    settings = msgspec.structs.replace(SETTINGS, attributes={attribute: rule})
    counts = [
        count_constraints(resolve(matches.graph(settings), threshold=0.5, resolution="raising-threshold")[0], gold)
        for matches, gold in names
    ]
    absolute, transitive = map(mean_scores, zip(*counts, strict=True))
    printed = PRINTED[attribute][must_link]
    assert (absolute.recall, transitive.recall) == pytest.approx(printed[2:], abs=0.01)
    if attribute == "date_of_birth" and must_link:
        # The printed figures need dates with no part in common to match, against the thesis's own rule.
        assert (absolute.precision, transitive.precision) == (1, 1)
    else:
        tolerance = 0.01 if attribute in ("affiliation", "occupation", "school") else 0.05
        assert (absolute.precision, transitive.precision) == pytest.approx(printed[:2], abs=tolerance)
