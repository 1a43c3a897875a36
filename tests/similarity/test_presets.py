"""Monz & Weerkamp's runs."""

from statistics import fmean

import pytest

from benchmarks.common import load_weps2
from benchmarks.papers.texts import Texts
from graphweps.engine.clustering import cluster
from graphweps.errors import SettingsError
from graphweps.evaluation.clusters import score
from graphweps.settings import load_settings
from graphweps.similarity.tfidf.entities import entities
from graphweps.similarity.tfidf.hypernyms import hypernyms
from tests.made_up import people_in

PAGES = """name,id,text
Ada Quill,1,Ada Quill fires stoneware in a wood kiln at the Eastmere Pottery in New Zealand.
Ada Quill,2,Stoneware by Ada Quill comes from a wood kiln in New Zealand at the Eastmere Pottery.
Ada Quill,3,Ada Quill flies seaplanes for Dunmarle Airways over the lakes of Canada.
Ada Quill,4,The seaplanes of Dunmarle Airways cross the lakes of Canada with Ada Quill.
"""


@pytest.mark.parametrize("run", "abcdefghijk")
def test_each_run_tells_a_potter_from_a_pilot(cli, tmp_path, run):
    preset, pages, table = f"monz-{run}", tmp_path / "pages.csv", tmp_path / "background.json"
    if needed := {"hypernyms": hypernyms, "entities": entities}.get(load_settings(preset).terms):
        try:
            needed("kiln")
        except SettingsError as error:
            pytest.skip(str(error))
    pages.write_text(PAGES)
    flags = ["--threshold", 0.05] if run == "a" else []  # Among four pages, the name alone would reach its 0.01.
    if run in "hi":
        cli("background", pages, "--out", table)
        flags = ["--background", table]
    cli("run", pages, "--preset", preset, *flags, "--out", tmp_path / "out", "--write", "people")
    assert people_in(tmp_path / "out") == {"1": {"P1"}, "2": {"P1"}, "3": {"P2"}, "4": {"P2"}}


def test_run_d_reaches_the_printed_f_on_weps_2(weps_data):
    settings, problems = load_settings("monz-d"), load_weps2()
    scores = []
    for problem, cosines in zip(problems, Texts(problems).cosines(settings), strict=True):
        found = cluster(cosines, threshold=settings.threshold, linkage=settings.linkage)
        scores.append(score(dict(enumerate(found.clusters)), problem.gold).f)
    assert len(scores) >= 29
    assert fmean(scores) >= 0.807
