"""`graphweps train` on made-up names."""

import json

import pytest

from graphweps.similarity.learned import load_model, name_digest
from graphweps.similarity.learned.features import FEATURES
from tests.made_up import people_in, write_names


def labelled(folder, count, person=lambda page: page % 2, prefix=""):
    names = write_names(folder / "pages.jsonl", count)
    rows = [f"{name},{prefix}{page},p{person(page)}\n" for name in names for page in range(6)]
    (folder / "gold.csv").write_text("name,page,person\n" + "".join(rows))
    return names, ("train", folder / "pages.jsonl", folder / "gold.csv", "--out", folder / "model.json")


def test_one_name_adjusts_the_shipped_model_and_run_uses_it(cli, tmp_path):
    (name,), train = labelled(tmp_path, 1)
    assert "Adjusted the shipped model to 6 labelled pages of 1 name" in cli(*train).output
    model, shipped = load_model(str(tmp_path / "model.json")), load_model()
    assert set(model.trained_on) == {*shipped.trained_on, name_digest(name)}
    assert model.frequencies == shipped.frequencies
    cli("run", tmp_path / "pages.jsonl", "--model", tmp_path / "model.json", "--out", tmp_path / "out")
    people = people_in(tmp_path / "out")
    assert people["0"] == people["2"] != people["1"]
    assert "trained" in cli("evaluate", tmp_path / "out", tmp_path / "gold.csv").output


def test_labels_move_the_weights_their_way(cli, tmp_path):
    cli(*labelled(tmp_path, 1, person=lambda page: 0)[1])
    assert load_model(str(tmp_path / "model.json")).weights["base"] > load_model().weights["base"]


def test_the_order_of_the_names_makes_no_difference(cli, tmp_path):
    _, train = labelled(tmp_path, 2)
    cli(*train)
    first = (tmp_path / "model.json").read_bytes()
    lines = (tmp_path / "pages.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "pages.jsonl").write_text("".join(lines[6:] + lines[:6]))
    cli(*train)
    assert (tmp_path / "model.json").read_bytes() == first


def test_twenty_names_give_a_new_model_without_personal_words(cli, tmp_path):
    names, train = labelled(tmp_path, 21)
    with (tmp_path / "pages.jsonl").open("a") as file:
        file.write(json.dumps({"name": names[0], "id": "6", "text": f"{names[0]} lives at Zyxwold."}) + "\n")
    assert "new model" in cli(*train, "--without", names[-1].upper()).output
    model = load_model(str(tmp_path / "model.json"))
    assert set(model.trained_on) == set(map(name_digest, names[:-1]))
    assert "potter" in model.frequencies.counts
    assert "zyxwol" not in model.frequencies.counts
    assert all(weight * FEATURES[feature].sign >= 0 for feature, weight in model.weights.items())


@pytest.mark.parametrize(
    "prefix, flags, message",
    [
        ("x", (), "labels none of its readable pages"),
        ("", ("--without", "Tom Marsh"), "not in the input"),
        ("", ("--without", "Ada Quilla"), "no labelled name"),
    ],
)
def test_bad_input_writes_nothing(cli, tmp_path, prefix, flags, message):
    assert message in cli(*labelled(tmp_path, 1, prefix=prefix)[1], *flags, status=1).output
    assert not (tmp_path / "model.json").exists()


def test_a_file_of_the_users_own_is_not_replaced(cli, tmp_path):
    (tmp_path / "model.json").write_text("notes")
    cli(*labelled(tmp_path, 1)[1], status=1)
    assert (tmp_path / "model.json").read_text() == "notes"
