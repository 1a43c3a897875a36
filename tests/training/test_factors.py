"""Fitting confidence factors to made-up people."""

from graphweps.pages.page import Value
from graphweps.settings import load_settings
from graphweps.text.names import Name
from graphweps.training.factors import fit_factors, label_pairs


def test_factors_follow_the_evidence_within_their_bounds():
    settings, name = load_settings(), Name("Ada Quill")
    values, gold = {}, {}
    for person in range(6):
        for number in range(6):
            told = {"affiliation": f"Firm{person}", "occupation": f"job{person}", "school": f"Hall{number}"}
            values[f"{person}.{number}"] = [Value(*item) for item in told.items()]
            gold.setdefault(str(person), set()).add(f"{person}.{number}")
    names = [label_pairs(values, name, gold, settings), label_pairs({}, name, gold, settings)]
    fitted = fit_factors(names, settings).attributes
    assert fitted["affiliation"].must_link / 2 > settings.constraint_threshold > fitted["occupation"].must_link / 2 > 0
    assert fitted["school"].must_link == fitted["affiliation"].cannot_link == 0
    assert (fitted["email"].must_link, fitted["mentor"].must_link, fitted["date_of_birth"].cannot_link) == (1, 0.25, 1)
