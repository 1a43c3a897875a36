"""Probabilities, their contributions, and the model file."""

import json
import math

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage

import graphweps as gw
from graphweps.attributes.extraction import extract
from graphweps.errors import InputError
from graphweps.pages.html import parse_page
from graphweps.pages.page import Document
from graphweps.settings import load_settings
from graphweps.similarity import NamePages, choose_scorer
from graphweps.similarity.learned import load_model
from graphweps.similarity.learned.model import SHIPPED
from graphweps.similarity.learned.neighbours import Bottlenecks
from graphweps.text.names import Name
from tests.similarity.made_up_pages import LIVES, NAME, articles


def scored(documents):
    values = {document.id: extract(document, Name(NAME)) for document in documents}
    return choose_scorer(load_settings()).score(NamePages(Name(NAME), documents, values))


def test_contributions_sum_to_the_log_odds():
    found = scored([parse_page(page) for page in articles(LIVES[:3])])
    nodes, (rows, cols, probabilities) = found.similarities.nodes, found.similarities.edges()
    parts = found.contributions([(nodes[row], nodes[col]) for row, col in zip(rows, cols, strict=True)])
    assert [1 / (1 + math.exp(-sum(each.values()))) for each in parts] == pytest.approx(probabilities, abs=1e-5)
    assert all(each["shared facts"] >= 0 >= each["different facts"] for each in parts)


@pytest.mark.parametrize("texts", [[""], ["", " "], [NAME, f"{NAME}.", "the"], ["東京大学の教授", "1987", "Über"]])
def test_pages_with_next_to_nothing_get_probabilities(texts):
    values = scored([Document(id=str(at), content=text) for at, text in enumerate(texts)]).similarities.edges()[2]
    assert len(values) == math.comb(len(texts), 2)
    assert ((values >= 0) & (values <= 1)).all()


def test_bottlenecks_are_the_levels_of_single_link():
    rows, cols = np.triu_indices(37, 1)
    strengths = np.random.default_rng(0).random(len(rows))
    expected = 1 - cophenet(linkage(1 - strengths, "single"))
    assert Bottlenecks(37, rows, cols, strengths).strength(rows, cols) == pytest.approx(expected)


def test_the_shipped_model_is_small():
    assert SHIPPED.stat().st_size < 2_000_000


@pytest.mark.parametrize(
    "change, message",
    [
        ({"format": "other"}, "not a usable model"),
        ({"format_version": 2}, "needs a newer graphweps"),
        ({"format_version": 0}, "never been a format_version 0"),
        ({"weights": {"luck": 1}}, "unknown features: luck"),
        ({"frequencies": {"documents": 1, "counts": {"reef": 2}}}, "more than all of them"),
    ],
)
def test_a_bad_model_file_is_refused_by_name(tmp_path, change, message):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(json.loads(SHIPPED.read_bytes()) | change))
    with pytest.raises(InputError, match=rf"mine\.json.*{message}"):
        load_model(str(path))


def test_a_feature_that_a_model_lacks_has_no_weight(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(json.loads(SHIPPED.read_bytes()) | {"weights": {"base": -2}, "highest_prior": None}))
    graph = gw.disambiguate(articles(LIVES[:2]), NAME, model=path).similarity
    assert {round(weight, 3) for *_, weight in graph.edges(data="weight")} == {round(1 / (1 + math.exp(2)), 3)}


@pytest.mark.parametrize("content", [None, b"", b"{", b"\xff\xfe"])
def test_a_file_that_is_no_model_is_refused_by_name(tmp_path, content):
    path = tmp_path / "mine.json"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"mine\.json"):
        load_model(str(path))
