import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import graphweps as gw
from tests.made_up import files_in, read_rows, write_names

NAME = "Nora Vellacott"


def test_no_output_replaces_one_of_another_kind(cli, demo):
    cli("decide", demo, "exclude", "photo.html")
    before = files_in(demo)
    for arguments in (
        ["export", demo, "--out", demo / NAME / "decisions.csv"],
        ["extract", demo / "pages", "--name", NAME, "--out", demo / "people.csv"],
        ["background", demo / "pages", "--out", demo / NAME / "graph.json"],
    ):
        assert "another kind of output" in cli(*arguments, status=1).stderr
    assert files_in(demo) == before


def test_names_and_edge_lists_keep_to_their_own_folders(cli, demo, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target,score\na,b,0.9\n")
    cli("cluster", tmp_path / "edges.csv", "--out", tmp_path / "clusters")
    before = files_in(tmp_path)
    for out in (demo, demo / NAME):
        assert "results of a name" in cli("cluster", tmp_path / "edges.csv", "--out", out, status=1).stderr
    for out in (tmp_path / "clusters", demo / NAME):
        assert "another --out" in cli("run", demo / "pages", "--name", NAME, "--out", out, status=1).stderr
    assert files_in(tmp_path) == before
    with pytest.raises(gw.InputError, match="edge list"):
        gw.decide(gw.load(tmp_path / "clusters"), "different", "a", "b")


def test_a_decision_made_twice_is_saved_twice(demo):
    pair = ("bakery.html", "home.html")
    pages = gw.read_pages(demo / "pages")
    gw.save(gw.disambiguate(pages, NAME, decisions=[("same", *pair)]), demo)
    again = gw.disambiguate(pages, NAME, decisions=[("same", *pair), ("forget", *pair), ("same", *pair)])
    saved = gw.save(again, demo)
    assert [row["decision"] for row in read_rows(demo / NAME / "decisions.csv")] == ["same", "forget", "same"]
    assert saved.people_of(pair[0]) == saved.people_of(pair[1])


@pytest.mark.parametrize("note", [" asked her ", "two\nlines", "caf\udce9", "=1+1", "'quoted'"])
def test_any_note_reads_back_as_it_was_kept(demo, note):
    result = gw.decide(gw.load(demo), "exclude", "photo.html", note=note)
    with warnings.catch_warnings(action="error"):
        gw.save(gw.decide(gw.save(result, demo), "exclude", "boat.html"), demo)
    assert len(read_rows(demo / NAME / "decisions.csv")) == 2


def test_contradicting_rows_are_pointed_out(cli, demo):
    (demo / NAME / "decisions.csv").write_text(
        "decision,page,other_page\nexclude,home.html,\nsame,home.html,staff.html\n"
    )
    warned = cli("run", demo / "pages", "--name", NAME, "--out", demo).stderr
    assert "cannot all hold, so forget one: same home.html staff.html; exclude home.html" in warned


def test_a_renamed_page_is_forgotten_by_the_id_in_the_log(cli, demo):
    cli("decide", demo, "exclude", "home.html")
    (demo / "pages" / "home.html").rename(demo / "pages" / "start.html")
    cli("run", demo / "pages", "--name", NAME, "--out", demo)
    cli("decide", demo, "forget", "home.html")
    assert gw.load(demo).pages["start.html"].status == "ordinary"


def test_excluding_a_duplicate_never_takes_the_original(cli, demo):
    run = ["run", demo / "pages", "--name", NAME, "--out", demo]
    copy = Path(shutil.copy(demo / "pages" / "bakery.html", demo / "pages" / "bakery (1).html"))
    cli(*run)
    cli("decide", demo, "exclude", copy.name)
    excluded = gw.load(demo)
    assert excluded.pages[copy.name].status == "noise"
    assert excluded.people_of("bakery.html") == excluded.people_of("interview.html")
    copy.unlink()
    assert "kept but not applied" in cli(*run).stderr
    assert gw.load(demo).pages["bakery.html"].status == "ordinary"


def test_a_decision_does_not_pass_to_another_page_of_the_same_url():
    texts = {"a": "Ada Quill is a chemist who studies dyes in Leeds.", "b": "Ada Quill flies planes over the Andes."}
    pages = [gw.Page(page, text=text, url="https://news.example/") for page, text in texts.items()]
    decisions = gw.disambiguate(pages, "Ada Quill", decisions=[("exclude", "a")]).decisions
    with pytest.warns(gw.GraphwepsWarning, match="not applied"):
        assert gw.disambiguate(pages[1:], "Ada Quill", decisions=decisions).people_of("b")


def test_a_backup_of_a_names_folder_is_passed_over(cli, demo):
    backup = shutil.copytree(demo / NAME, demo / "Backup")
    before = files_in(backup)
    assert "Backup is passed over" in cli("decide", demo, "exclude", "photo.html").stderr
    assert [row["status"] for row in read_rows(demo / "people.csv") if row["page"] == "photo.html"] == ["noise"]
    assert files_in(backup) == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_printing_to_a_full_disk_is_a_plain_error(pristine_demo):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "graphweps", "inspect", pristine_demo, "--json"]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode
    assert ended.stderr.startswith("Error: ")
    assert "Traceback" not in ended.stderr


def test_a_damaged_name_stops_no_other(cli, demo, tmp_path):
    [other] = write_names(tmp_path / "pages.jsonl", 1)
    (demo / NAME / "roster.json").write_text('{"format": "graphweps-roster", "form')
    assert "people.csv leaves out a name" in cli("run", tmp_path / "pages.jsonl", "--out", demo).stderr
    assert {row["name"] for row in read_rows(demo / "people.csv")} == {other}
    assert "Move it away" in cli("run", demo / "pages", "--name", NAME, "--out", demo, status=1).stderr


def test_decisions_that_are_not_applied_yet_are_pointed_out(cli, demo):
    assert not cli("explain", demo, "photo.html").stderr
    (demo / NAME / "decisions.csv").write_text("decision,page\nexclude,photo.html\n")
    assert "has changed since" in cli("explain", demo, "photo.html").stderr
    cli("cluster", demo, "--out", demo)
    assert not cli("explain", demo, "photo.html").stderr
