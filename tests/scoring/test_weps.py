"""The shipped default on WePS-2, to which nothing is fitted."""

import json


def test_the_default_keeps_its_f_on_weps_2(cli, weps_data, tmp_path):
    corpus = weps_data / "weps2-test"
    cli("run", corpus, "--out", tmp_path, "--write", "people")
    scored = cli("evaluate", tmp_path, corpus / "gold_standard", "--json")
    scores = json.loads(scored.stdout)
    assert "was trained on" not in scored.stderr
    assert len(scores["names"]) >= 29
    assert scores["f"] >= 0.86
