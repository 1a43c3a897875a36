"""`graphweps tune`, and the search behind it."""

import json
import tomllib

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut

import graphweps as gw
from graphweps.formats.groupings import read_groupings
from graphweps.formats.settings_toml import render_config
from graphweps.people.pruning import is_pruned
from graphweps.pipeline.building import build_graphs
from graphweps.settings import load_settings
from graphweps.text.names import Name
from graphweps.training.tuning import grid_axes, search_grid, tune
from tests.made_up import write_names


@pytest.fixture
def labelled(tmp_path):
    """Three names, with a threshold in `strict.toml` that keeps all their pages apart."""
    names = write_names(tmp_path / "pages.jsonl", 3)
    rows = [json.loads(line) for line in (tmp_path / "pages.jsonl").read_text().splitlines()]
    varied = [row | {"text": f"{row['text']} {'xyzuvw'[int(row['id'])] * 4}"} for row in rows]
    (tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, varied)))
    labels = [f"{name},{page},{page % 2}" for name in names for page in range(6)]
    (tmp_path / "gold.csv").write_text("\n".join(["name,page,person", *labels]))
    (tmp_path / "strict.toml").write_text('preset = "monz-d"\nthreshold = 1\nmax_terms = 500\n')
    return tmp_path / "pages.jsonl", tmp_path / "gold.csv"


@pytest.mark.parametrize(
    ("preset", "linkage"),
    [("default", "average"), *(("kiesel", way) for way in ("single", "complete", "centroid", "single-pass"))],
)
def test_a_cell_of_the_grid_is_what_a_run_with_those_thresholds_scores(pristine_demo, preset, linkage):
    pages, name = gw.read_pages(pristine_demo / "pages"), "Nora Vellacott"
    (gold,) = read_groupings(pristine_demo / "gold.csv").values()
    settings = load_settings(preset, linkage=linkage)
    grid, axes = search_grid(build_graphs(pages, Name(name), settings), gold), grid_axes(settings)
    cells = [(0, 0), (2, 3), (8, 1), (8, 6), (12, 20), (16, 2), (16, 40)]
    for row, column in cells:
        thresholds = {"constraint_threshold": axes[0][row], "threshold": axes[1][column]}
        scores = gw.evaluate(gw.disambiguate(pages, name, preset=preset, linkage=linkage, **thresholds), gold)
        assert grid[row, column] == pytest.approx([scores.precision, scores.recall, scores.f])
    assert len({grid[cell][2] for cell in cells}) > 2


def test_outliers_are_pruned_as_in_a_run_and_the_given_thresholds_are_on_the_grid():
    text = "Ada Quill is a glaciologist who studies ice cores, moraines, firn and meltwater in Svalbard fjords."
    pages = [gw.Page(str(n), text=f"{text} {'Radar survey.' if n < 8 else 'Isotope drilling.'}") for n in range(16)]
    born = dict.fromkeys("0123", "3 May 1950") | {"12": "9 June 1980"}
    values = {page: {"date_of_birth": date} for page, date in born.items()}
    result = gw.disambiguate(pages, "Ada Quill", values=values, constraint_threshold=0.13, threshold=0.51)
    assert any(is_pruned(edge) for *_, edge in result.constraints.edges(data=True))
    found = tune([search_grid(result.record, {"one": [page.id for page in pages]})], result.settings)
    assert (len(result.people), found.before[0, 2], found.settings) == (1, 1, result.settings)


def test_a_name_has_no_say_in_its_held_out_score():
    grids = np.random.default_rng(0).random((5, 17, 41, 3))
    found, flat = tune(list(grids), load_settings("kiesel")), grids.reshape(5, -1, 3)
    expected = [flat[own, flat[others, :, 2].mean(axis=0).argmax()] for others, (own,) in LeaveOneOut().split(flat)]
    assert np.array_equal(found.held_out, expected)
    row, column = np.unravel_index(grids[..., 2].mean(axis=0).argmax(), (17, 41))
    assert (found.settings.constraint_threshold, found.settings.threshold) == (row / 16, column / 40)


def test_a_tie_keeps_the_given_thresholds():
    settings = load_settings("kiesel", threshold=0.3, constraint_threshold=0.75)
    assert tune([np.ones((17, 41, 3))] * 2, settings).settings == settings


def test_run_takes_the_file_and_scores_what_tune_promised(cli, labelled, tmp_path):
    pages, gold = labelled
    tuned = tmp_path / "tuned.toml"
    printed = cli("tune", pages, gold, "--config", tmp_path / "strict.toml", "--out", tuned, "--jobs", 1).stdout
    f = {line.split()[0]: line.split()[-1] for line in printed.splitlines() if line.strip()}
    assert (f["Before"], f["Best"], f["Held"]) == ("0.500", "1.000", "1.000")
    assert tomllib.loads(tuned.read_text()).items() >= {"preset": "monz-d", "max_terms": 500}.items()
    cli("run", pages, "--config", tuned, "--out", tmp_path / "out", "--jobs", 1)
    assert gw.evaluate(tmp_path / "out", gold).f == 1


def test_one_name_gets_no_held_out_score(cli, labelled, tmp_path):
    flags = ["--name", "Ada Quilla", "--preset", "monz-d", "--out", tmp_path / "tuned.toml"]
    outcome = cli("tune", *labelled, *flags)
    assert "none can be held out" in outcome.stderr
    assert "Held" not in outcome.stdout


@pytest.mark.parametrize(
    ("labels", "cause"), [("Bo Tarn,1,x", "No name is in both"), ("Ada Quilla,one.html,x", "labels none of its pages")]
)
def test_gold_for_other_pages_is_refused(cli, labelled, tmp_path, labels, cause):
    labelled[1].write_text(f"name,page,person\n{labels}\n")
    flags = ["--preset", "monz-d", "--out", tmp_path / "tuned.toml", "--jobs", 1]
    assert cause in cli("tune", *labelled, *flags, status=1).output
    assert not (tmp_path / "tuned.toml").exists()


def test_a_settings_file_of_the_user_is_not_replaced(cli, labelled, tmp_path):
    before = (tmp_path / "strict.toml").read_text()
    cli("tune", *labelled, "--out", tmp_path / "strict.toml", status=1)
    assert (tmp_path / "strict.toml").read_text() == before


def test_written_settings_load_as_they_were(tmp_path):
    attributes = {"email": {"must_link": 0.5}, 'ship "name" 🚢': {"cardinality": "1:1"}, "phone": {}}
    changes = {"background": tmp_path / "a \\ b.json", "special_pages": True, "limits": {"page_bytes": 9}}
    settings = load_settings("kiesel", attributes=attributes, weakest_edge=1e-7, **changes)
    (tmp_path / "written.toml").write_bytes(render_config(settings, "kiesel", "A note."))
    assert load_settings(config=tmp_path / "written.toml") == settings
