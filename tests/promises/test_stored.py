"""What users stored with a release opens whole in every later one.

The files in format1 were written by release 1.0 from the demo's made-up pages. Never write them again.
"""

import json
import shutil
import tomllib
from pathlib import Path

import msgspec
import pytest

import graphweps as gw
from graphweps.formats.graph_json import graph_json
from graphweps.settings import load_settings
from graphweps.similarity.learned import load_model
from tests.made_up import read_rows

STORED = Path(__file__).with_name("format1")
NAME = "Nora Vellacott"


def holds(now, before):
    """Whether nothing of `before` is lost or changed. Later formats may add keys."""
    if isinstance(before, dict):
        return all(key in now and holds(now[key], value) for key, value in before.items() if key != "format_version")
    if isinstance(before, list):
        return len(now) == len(before) and all(map(holds, now, before))
    return now == before


def stored_json(file):
    return json.loads((STORED / file).read_bytes())


@pytest.mark.parametrize("file", ["name/graph.json", "edges/graph.json"])
def test_a_graph_opens_whole(cli, file, tmp_path):
    before = stored_json(file)
    assert all(before[part] for part in ("people", "constraints", "conflicts", "merges"))
    assert holds(json.loads(graph_json(gw.load(STORED / file))), before)
    cli("inspect", STORED / file, "--conflicts")
    cli("cluster", STORED / file, "--out", tmp_path)
    assert [list(person.pages) for person in gw.load(tmp_path).people] == [list(p["pages"]) for p in before["people"]]


@pytest.mark.parametrize("kept", ["graph.json", "roster.json"])
def test_a_later_run_keeps_decisions_and_ids(cli, pristine_demo, tmp_path, kept):
    folder, pages = tmp_path / "out" / NAME, tmp_path / "pages"
    folder.mkdir(parents=True)
    pages.mkdir()
    for file in (kept, "decisions.csv"):
        shutil.copy(STORED / "name" / file, folder)
    before = gw.load(STORED / "name")
    for page in before.pages:
        shutil.copy(pristine_demo / "pages" / page, pages)
    assert not cli("run", pages, "--name", NAME, "--out", folder.parent).stderr
    now = gw.load(folder)
    assert (now.decisions, now.pages["photo.html"].status) == (before.decisions, "noise")
    assert {decision.verdict for decision in now.decisions} == {"same", "different", "exclude", "forget"}
    assert set(now.retired) >= set(before.retired) != set()
    for page in ("home.html", "bakery.html", "fundraiser.html"):
        assert now.people_of(page)[0].id == before.people_of(page)[0].id
    assert read_rows(folder.parent / "people.csv")[0].keys() >= read_rows(STORED / "people.csv")[0].keys()


def test_settings_open_whole():
    before = tomllib.loads((STORED / "settings.toml").read_text(encoding="utf-8"))
    del before["preset"]
    paths = {key: str(STORED / before[key]) for key in ("model", "background")}
    assert holds(msgspec.to_builtins(load_settings(config=STORED / "settings.toml")), before | paths)


def test_a_model_and_a_background_table_open_whole_and_are_used(pristine_demo):
    assert holds(json.loads(load_model(str(STORED / "model.json")).encode()), stored_json("model.json"))
    pages = gw.read_pages(pristine_demo / "pages")

    def score(**settings):
        return gw.disambiguate(pages, NAME, **settings).similarity["bakery.html"]["recipe.md"]["weight"]

    assert 0.5 < score(model=STORED / "model.json") != score()
    assert 0 < score(preset="monz-h", background=STORED / "background.json") < score(preset="monz-d")
