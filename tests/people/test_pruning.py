"""An outlier value against many alike pages, and clustering again. All values are made up."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

import graphweps as gw
from graphweps.attributes.links import build_constraints
from graphweps.engine.clustering import Scale, Similarities
from graphweps.engine.constraints import Clue, Kind, add_clues
from graphweps.formats.graph_json import graph_json, read_graph
from graphweps.people.pruning import is_pruned
from graphweps.people.records import Graphs, PageRecord
from graphweps.pipeline.grouping import group
from graphweps.settings import Resolution, change_settings, load_settings
from graphweps.text.names import Name

NAME = "Ada Quill"


def built(values, matrix, scale=Scale.PROBABILITY, **changes):
    settings = load_settings(**changes)
    return Graphs(
        name=NAME,
        settings=settings,
        pages={page: PageRecord(id=page, values=tuple(found)) for page, found in values.items()},
        similarities=Similarities.from_matrix(list(values), matrix, scale),
        constraints=build_constraints(values, Name(NAME), settings),
    )


def two_halves(size=10, dissenters=1, across=0.85, attribute="date_of_birth", **changes):
    """Three pages of one half contradict some of the other."""
    pages = [str(number) for number in range(2 * size)]
    usual, odd = ("1914", "1936") if attribute == "date_of_birth" else ("0000-0002-1825-0097", "0000-0001-5109-3700")
    values = {page: [] for page in pages}
    values |= {page: [gw.Value(attribute, usual)] for page in pages[:3]}
    values |= {page: [gw.Value(attribute, odd)] for page in pages[-dissenters:]}
    return built(values, np.kron([[0.95, across], [across, 0.95]], np.ones((size, size))), **changes)


def sizes(findings):
    return [len(person.pages) for person in findings.people]


def test_an_outlier_year_is_dropped_with_a_reason_and_stays_on_its_edge():
    graphs = two_halves()
    found = group(graphs)
    edge = found.constraints["0"]["19"]
    assert sizes(found) == [20]
    assert (edge["kind"], edge["status"], edge["clues"]) == (
        "cannot_link",
        "dropped",
        graphs.constraints["0"]["19"]["clues"],
    )
    assert "1 of 10 pages" in edge["reason"]
    assert not is_pruned(graphs.constraints["0"]["19"])
    for explanation in (gw.Result(found).explain("0", "19"), gw.Result(found).explain("19")):
        assert all(part in str(explanation) for part in ("outlier", "1914", "1936"))


def test_an_outlier_distinct_value_of_a_large_name_is_dropped_and_kept():
    graphs = two_halves(all_pairs_limit=5)
    found = group(graphs)
    assert sizes(found) == [20]
    assert found.constraints.nodes["19"] == {"distinct": {}, "dropped_distinct": {"date_of_birth year": "1936"}}
    assert graphs.constraints.nodes["19"] == {"distinct": {"date_of_birth year": "1936"}}


@pytest.mark.parametrize("limit", [5, 2000])
@pytest.mark.parametrize(
    "case", [{"dissenters": 2}, {"across": 0.55}, {"size": 6}, {"attribute": "orcid"}, {"scale": Scale.GIVEN}], ids=str
)
def test_what_is_not_pruned(case, limit):
    assert sizes(group(two_halves(**case, all_pairs_limit=limit))) == [case.get("size", 10)] * 2


def test_a_decision_is_never_pruned():
    assert len(gw.decide(gw.Result(group(two_halves())), "different", "0", "19").people) == 2


def test_the_cancelling_must_link_of_format_1_gives_way_to_the_cannot_link():
    graphs = two_halves(across=0.55)
    for page in "012":
        add_clues(
            graphs.constraints,
            page,
            "19",
            [Clue(Kind.MUST_LINK, graphs.constraints[page]["19"]["strength"], "similar pages")],
        )
    assert graph_json(group(graphs)) == graph_json(group(two_halves(across=0.55)))


def test_clustering_again_equals_running_afresh(tmp_path):
    """Whatever the first run pruned, and through the saved file."""
    random, pruned = np.random.default_rng(12), []
    for _ in range(40):
        person = np.repeat(range(3), random.integers(7, 12, 3))
        noise = random.uniform(-0.04, 0.04, (len(person), len(person)))
        matrix = np.where(person[:, None] == person, 0.95, random.uniform(0.55, 0.9)) + (noise + noise.T) / 2
        values = {str(page): [] for page in range(len(person))}
        for page in random.choice(list(values), 4, replace=False):
            values[page] = [gw.Value("date_of_birth", str(random.choice([1914, 1936, 1950])))]
        first, second = (
            {
                "threshold": float(random.choice([0.3, 0.5, 0.7, 0.97])),
                "resolution": str(random.choice(get_args(Resolution))),
            }
            for _ in range(2)
        )
        graphs = built(values, matrix.round(6), all_pairs_limit=int(random.choice([5, 2000])), **first)
        (tmp_path / "graph.json").write_bytes(graph_json(group(graphs)))
        saved = read_graph(tmp_path / "graph.json")
        pruned.append(
            b"an outlier" in graph_json(saved)
            or any(dropped for _, dropped in saved.constraints.nodes(data="dropped_distinct"))
        )
        settings = change_settings(graphs.settings, **second)
        afresh = group(replace(graphs, settings=settings))
        assert graph_json(group(replace(saved, settings=settings))) == graph_json(afresh)
        assert [one.pages for one in gw.recluster(saved, **second).people] == [one.pages for one in afresh.people]
    assert 5 < sum(pruned) < len(pruned)
