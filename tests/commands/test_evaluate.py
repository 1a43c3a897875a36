"""`graphweps evaluate`, and `inspect --gold`."""

import json

import pytest

import graphweps as gw
from tests.made_up import NAME, result


def table(path, people):
    rows = [f"{name},{page},{own}" for name, groups in people.items() for own in groups.split() for page in own]
    path.write_text("\n".join(["name,page,person", *rows]))
    return path


def rows(outcome):
    return [" ".join(line.split()) for line in outcome.stdout.splitlines()]


@pytest.fixture
def gold(tmp_path):
    return table(tmp_path / "gold.csv", {NAME: "ab cd", "Bo Tarn": "abcd"})


@pytest.fixture
def constrained(tmp_path):
    """The text joins a with b only. One address joins them too, and another joins c with d."""
    addresses = {"a": "x@a.example", "b": "x@a.example", "c": "y@b.example", "d": "y@b.example"}
    gw.save(result("abcd", {"ab": 0.9}, {page: {"email": text} for page, text in addresses.items()}), tmp_path / "out")
    return tmp_path / "out"


def test_the_baselines_are_means_over_the_scored_names(cli, gold, tmp_path):
    scores = json.loads(cli("evaluate", gold, gold, "--json").stdout)
    assert scores["f"] == 1
    assert scores["baselines"]["all_in_one"]["f"] == pytest.approx((2 / 3 + 1) / 2)
    assert scores["baselines"]["one_in_one"]["f"] == pytest.approx((2 / 3 + 2 / 5) / 2)
    one_name = table(tmp_path / "one.csv", {"Bo Tarn": "ab cd"})
    assert "Baseline: one in one 1.000 0.250 0.400 1.000 0.250" in rows(cli("evaluate", one_name, gold))


def test_against_gives_the_differences_by_name_and_their_interval(cli, gold, tmp_path):
    other = table(tmp_path / "other.csv", {NAME: "abcd", "Bo Tarn": "abcd"})
    against = json.loads(cli("evaluate", gold, gold, "--against", other, "--json").stdout)["against"]
    assert against["differences"] == pytest.approx({NAME: 1 / 3, "Bo Tarn": 0})
    assert against["interval"] == pytest.approx({"mean": 1 / 6, "low": 0, "high": 1 / 3})
    assert "Names ahead: 1. Behind: 0." in rows(cli("evaluate", gold, gold, "--against", other))


def test_a_folder_without_people_csv_is_scored_from_its_graphs(cli, constrained, gold):
    (constrained / "people.csv").unlink()
    assert json.loads(cli("evaluate", constrained, gold, "--json").stdout)["f"] == 1


def test_both_commands_measure_the_constraints(cli, constrained, gold):
    for outcome in (cli("evaluate", constrained, gold, "--constraints"), cli("inspect", constrained, "--gold", gold)):
        assert {"must-link absolute 1.000 0.333 0.500", "Informativeness: 0.500"} <= set(rows(outcome))
        assert "email 1.000 1.000 1.000 1.000" in rows(outcome)


def test_ids_that_the_gold_does_not_know_are_pointed_out(cli, tmp_path):
    ours, theirs = table(tmp_path / "ours.csv", {NAME: "12"}), table(tmp_path / "gold.csv", {NAME: "ab"})
    warned = " ".join(cli("evaluate", ours, theirs).stderr.split())
    assert "Ids look like '1' in the result and 'a' in the gold" in warned
