"""Probabilities, their contributions, and the model file."""

import json
import math
from statistics import fmean

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage

import graphweps as gw
from benchmarks.common import load_weps2
from graphweps.errors import InputError
from graphweps.evaluation.clusters import score
from graphweps.extraction import extract
from graphweps.markup import parse_page
from graphweps.names import Name
from graphweps.page import Document
from graphweps.scoring import load_model, score_pages
from graphweps.scoring.model import SHIPPED
from graphweps.scoring.neighbours import Chains
from graphweps.settings import load_settings
from tests.scoring.made_up_pages import LIVES, NAME, articles


def scored(documents):
    values = {document.id: extract(document, Name(NAME)) for document in documents}
    return score_pages(documents, Name(NAME), values, load_model(), load_settings(), {})


def test_contributions_sum_to_the_log_odds():
    found = scored([parse_page(page) for page in articles(LIVES[:3])])
    nodes, (rows, cols, probabilities) = found.similarities.nodes, found.similarities.edges()
    parts = found.contributions([(nodes[row], nodes[col]) for row, col in zip(rows, cols, strict=True)])
    assert [1 / (1 + math.exp(-sum(each.values()))) for each in parts] == pytest.approx(probabilities, abs=1e-5)
    assert all(each["shared facts"] >= 0 >= each["different facts"] for each in parts)


@pytest.mark.parametrize("texts", [[""], ["", ""], [NAME, NAME, "the"], ["東京大学の教授", "1987", "Über"]])
def test_pages_with_next_to_nothing_get_probabilities(texts):
    values = scored([Document(id=str(at), content=text) for at, text in enumerate(texts)]).similarities.edges()[2]
    assert len(values) == math.comb(len(texts), 2)
    assert ((values >= 0) & (values <= 1)).all()


def test_chains_are_the_levels_of_single_link():
    rows, cols = np.triu_indices(37, 1)
    strengths = np.random.default_rng(0).random(len(rows))
    expected = 1 - cophenet(linkage(1 - strengths, "single"))
    assert Chains(37, rows, cols, strengths).strength(rows, cols) == pytest.approx(expected)


def test_the_shipped_model_is_small():
    assert SHIPPED.stat().st_size < 2_000_000


@pytest.mark.parametrize(
    "change, message",
    [
        ({"format": "other"}, "not a usable model"),
        ({"format_version": 2}, "needs a newer graphweps"),
        ({"weights": {"base": 1}}, "missing or unknown: chain"),
        ({"frequencies": {"documents": 1, "counts": {"reef": 2}}}, "more than all of them"),
    ],
)
def test_a_bad_model_file_is_refused_by_name(tmp_path, change, message):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(json.loads(SHIPPED.read_bytes()) | change))
    with pytest.raises(InputError, match=rf"mine\.json.*{message}"):
        load_model(str(path))


@pytest.mark.parametrize("content", [None, b"", b"{", b"\xff\xfe"])
def test_a_file_that_is_no_model_is_refused_by_name(tmp_path, content):
    path = tmp_path / "mine.json"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"mine\.json"):
        load_model(str(path))


def test_weps2_keeps_its_figure(weps_data):
    results = [(gw.disambiguate(problem.pages, problem.name.text), problem.gold) for problem in load_weps2()]
    assert not any(result.trained_on_name for result, _ in results)
    assert fmean(score({p.id: p.pages for p in result.people}, gold).f for result, gold in results) >= 0.86
