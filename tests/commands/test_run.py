import json
import os
import shutil
import subprocess
import sys

import pytest

import graphweps as gw
from tests.made_up import files_in, people_in, read_rows, write_names

NAME = "Nora Vellacott"


def rerun(cli, demo, *more, **expected):
    return cli("run", demo / "pages", "--name", NAME, "--out", demo, *more, **expected)


def test_the_demo_finds_its_people_and_lists_every_page(cli, demo):
    assert json.loads(cli("evaluate", demo, demo / "gold.csv", "--json").stdout)["f"] > 0.85
    people = people_in(demo)
    assert set(people) == {file.name for file in (demo / "pages").iterdir()}
    assert (people["boat.html"], len(people["namesakes.html"])) == (set(), 3)
    printed = cli("demo", "--out", demo).stdout
    assert "Glaciologist" in printed
    assert "Set aside: 1 page\n  boat.html" in printed


def test_build_and_cluster_give_what_run_gives(cli, demo, tmp_path):
    cli("build", demo / "pages", "--name", NAME, "--out", tmp_path / "out")
    assert "not clustered yet" in cli("inspect", tmp_path / "out").stdout
    assert "graphweps cluster" in cli("explain", tmp_path / "out", "home.html", status=1).stderr
    cli("cluster", tmp_path / "out", "--out", tmp_path / "out")
    for file in ("people.csv", f"{NAME}/graph.json", f"{NAME}/graph.graphml", f"{NAME}/report.html"):
        assert (tmp_path / "out" / file).read_bytes() == (demo / file).read_bytes()
    assert "holds people" in cli("build", demo / "pages", "--name", NAME, "--out", demo, status=1).stderr


def test_same_bytes_whatever_the_hash_seed(pristine_demo, tmp_path):
    command = [sys.executable, "-m", "graphweps", "demo", "--out", tmp_path]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert files_in(tmp_path) == files_in(pristine_demo)


@pytest.mark.parametrize("arguments", [["--help"], ["inspect", "."], ["explain", ".", "home.html"]])
def test_starts_without_nltk_and_scikit_learn(pristine_demo, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "graphweps", *arguments]
    imports = subprocess.run(command, check=True, capture_output=True, text=True, cwd=pristine_demo).stderr.split()
    assert "typer" in imports
    assert not {"nltk", "sklearn"} & set(imports)


def test_bad_input_gives_one_clear_message(cli, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "good.jsonl").write_text('{"text": "Ada Quill is a potter."}\n')
    (tmp_path / "bad.jsonl").write_text('{"text": "Ada Quill is a potter."}\n{"text": oops\n')
    (tmp_path / "bad.toml").write_text("treshold = 0.3\n")
    named = ["--name", "Ada Quill"]
    for arguments, words in (
        ([tmp_path / "missing", *named], ["missing", "No such file"]),
        ([tmp_path / "empty", *named], ["empty", "no pages"]),
        ([tmp_path / "bad.jsonl", *named], ["bad.jsonl", "line 2"]),
        ([tmp_path / "good.jsonl", *named, "--config", tmp_path / "bad.toml"], ["bad.toml", "'threshold'"]),
        ([tmp_path / "good.jsonl"], ["good.jsonl", "--name"]),
    ):
        outcome = cli("run", *arguments, "--out", tmp_path / "out", status=1)
        assert (outcome.stdout, outcome.stderr.count("\n")) == ("", 1)
        assert all(word in outcome.stderr for word in words)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("flags", [["--preset", "kisel"], ["--write", "pdf"], ["--threshold", "2"], ["--jobs", "0"]])
def test_a_wrong_call_exits_with_2(cli, pristine_demo, flags):
    assert flags[0] in rerun(cli, pristine_demo, *flags, status=2).stderr


def test_an_unreadable_page_is_reported_and_stops_nothing(cli, demo):
    (demo / "pages" / "torn.pdf").write_bytes(b"%PDF-1.4 torn")
    assert "Unreadable: 1 page\n  torn.pdf" in rerun(cli, demo).stdout
    [row] = [row for row in read_rows(demo / "people.csv") if row["page"] == "torn.pdf"]
    assert (row["person"], row["status"]) == ("", "unreadable")


@pytest.mark.parametrize("write", ["people,graph,graphml,report", "people"])
def test_ids_last_through_removed_and_added_pages(cli, demo, tmp_path, write):
    run = ["run", demo / "pages", "--name", NAME, "--out", tmp_path / "out", "--write", write]
    cli(*run)
    before = people_in(tmp_path / "out")
    assert (tmp_path / "out" / NAME / "graph.json").exists() == ("graph" in write)
    for page in ("law-firm.html", "profile-1.html", "ruling.html", "arbitrators.html"):
        (demo / "pages" / page).unlink()
    assert f"{min(before['law-firm.html'])} has no pages left" in cli(*run).stdout
    (demo / "pages" / "a.txt").write_text(
        f"{NAME} (born 1 May 1931) trained racehorses and won the steeplechase twice."
    )
    assert "is new" in cli(*run).stdout
    after = people_in(tmp_path / "out")
    assert all(after[page] == before[page] for page in ("home.html", "bakery.html", "marathon.html"))
    assert after["a.txt"].isdisjoint(set().union(*before.values()))


def test_a_run_never_reads_its_own_output(cli, demo):
    run = ["run", demo / "pages", "--name", NAME, "--out", demo / "pages"]
    cli(*run)
    cli("export", demo / "pages", "--out", demo / "pages" / "subject.html", "--person", "P1")
    assert cli(*run).stderr == ""
    assert people_in(demo / "pages") == people_in(demo)


@pytest.mark.parametrize("file", ["people.csv", f"{NAME}/report.html", f"{NAME}/graph.json", f"{NAME}/roster.json"])
def test_a_foreign_file_is_never_replaced(cli, demo, file):
    (demo / file).write_text("my own notes")
    before = files_in(demo)
    assert file in rerun(cli, demo, "--threshold", "0.9", status=1).stderr
    assert file in cli("decide", demo, "exclude", "home.html", status=1).stderr
    assert files_in(demo) == before


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_earlier_results(cli, demo, monkeypatch, error):
    cli("decide", demo, "exclude", "photo.html")
    before, calls = files_in(demo), []

    def fail_on_the_second_file(_):
        calls.append(1)
        if len(calls) % 2 == 0:
            raise error

    monkeypatch.setattr(os, "fsync", fail_on_the_second_file)
    status = 1 if isinstance(error, OSError) else 130
    rerun(cli, demo, "--threshold", "0.9", status=status)
    cli("decide", demo, "exclude", "home.html", status=status)
    assert files_in(demo) == before


def test_names_share_a_folder_however_they_are_spelt(cli, demo, tmp_path):
    [other] = write_names(tmp_path / "pages.jsonl", 1)
    cli("decide", demo, "exclude", "home.html")
    cli("run", tmp_path / "pages.jsonl", "--out", demo)
    cli("run", demo / "pages", "--name", "nora VELLACOTT", "--out", demo)
    assert {row["name"] for row in read_rows(demo / "people.csv")} == {other, "nora VELLACOTT"}
    assert gw.load(demo, NAME).pages["home.html"].status == "noise"
    assert f"Pick one with --name: {other}, {NAME}" in cli("inspect", demo, status=1).stderr


def test_given_attributes_replace_extraction(cli, demo, tmp_path):
    (tmp_path / "values.csv").write_text(
        "page,attribute,value\nhome.html,email,n@x.example\nbakery.html,email,n@x.example\n"
    )
    rerun(cli, demo, "--attributes", tmp_path / "values.csv", "--preset", "kiesel")
    assert [(a, b, edge["kind"]) for a, b, edge in gw.load(demo).edges()] == [("bakery.html", "home.html", "must_link")]


def test_a_file_that_the_settings_ignore_is_named(cli, demo):
    (demo / "mine.json").touch()
    (demo / "web.json").touch()
    files = ["--model", demo / "mine.json", "--background", demo / "web.json"]
    warned = rerun(cli, demo, "--preset", "monz-g", *files).stderr
    assert "mine.json is not used" in warned
    assert "web.json is not used" in warned


def test_the_kiesel_preset_on_three_names_of_weps_1(cli, weps_data, tmp_path):
    """The whole corpus is measured by the benchmarks."""
    corpus, names = weps_data / "weps1-train", ("Alexander_Markham", "Gillian_Symons", "Luke_Choi")
    for part in ("web_pages", "description_files", "truth_files"):
        (tmp_path / "corpus" / part).mkdir(parents=True)
        for found in (found for name in names for found in (corpus / part).glob(f"{name}*")):
            (shutil.copytree if found.is_dir() else shutil.copy)(found, tmp_path / "corpus" / part / found.name)
    cli("run", tmp_path / "corpus", "--preset", "kiesel", "--out", tmp_path / "out", "--write", "people", "--jobs", 1)
    scores = json.loads(cli("evaluate", tmp_path / "out", tmp_path / "corpus" / "truth_files", "--json").stdout)
    assert len(scores["names"]) == len(names)
    assert scores["f"] >= 0.75 > max(baseline["f"] for baseline in scores["baselines"].values())
