import json
import shutil
import subprocess
import sys

import pexpect

import graphweps as gw
from tests.made_up import files_in, people_in, read_rows

NAME = "Nora Vellacott"


def rerun(cli, demo):
    return cli("run", demo / "pages", "--name", NAME, "--out", demo)


def test_a_decision_acts_at_once_and_in_later_runs(cli, demo):
    assert people_in(demo)["law-firm.html"] == people_in(demo)["profile-1.html"]
    cli("decide", demo, "different", "law-firm.html", "profile-1.html", "--note", "asked her")
    assert people_in(demo)["law-firm.html"] != people_in(demo)["profile-1.html"]
    assert "asked her" in (demo / NAME / "report.html").read_text()
    [row] = read_rows(demo / NAME / "decisions.csv")
    assert all(row[column] for column in ("time", "url", "other_url", "content_hash", "other_content_hash"))
    decided = files_in(demo)
    rerun(cli, demo)
    assert {file for file, content in files_in(demo).items() if content != decided[file]} <= {f"{NAME}/roster.json"}

    (demo / "pages" / "profile-1.html").rename(demo / "pages" / "renamed.html")
    rerun(cli, demo)
    assert people_in(demo)["law-firm.html"] != people_in(demo)["renamed.html"]
    (demo / "pages" / "renamed.html").unlink()
    assert "kept but not applied" in rerun(cli, demo).stderr
    assert (demo / NAME / "decisions.csv").read_bytes() == decided[f"{NAME}/decisions.csv"]


def test_a_refused_decision_changes_nothing(cli, demo):
    cli("decide", demo, "same", "home.html", "photo.html")
    before = files_in(demo)
    assert "same home.html photo.html" in cli("decide", demo, "different", "photo.html", "home.html", status=1).stderr
    assert "Did you mean home.html" in cli("decide", demo, "exclude", "home.htm", status=1).stderr
    assert "two pages" in cli("decide", demo, "same", "home.html", status=2).stderr
    assert files_in(demo) == before


def test_decisions_written_by_hand_hold_and_their_file_is_kept(cli, demo):
    by_hand = "My decisions\r\n\r\nDecision;Page;Other Page;Checked by\r\nSame;boat.html;home.html;Zoë\r\n".encode(
        "cp1252"
    )
    (demo / NAME / "decisions.csv").write_bytes(by_hand)
    rerun(cli, demo)
    assert people_in(demo)["boat.html"] == people_in(demo)["home.html"]
    assert "edited by hand" in cli("decide", demo, "exclude", "photo.html").stderr
    assert [row["decision"] for row in read_rows(demo / NAME / "decisions.csv")] == ["same", "exclude"]
    assert [file.read_bytes() for file in (demo / NAME).glob("*.bak")] == [by_hand]


def test_a_graph_on_its_own_explains_and_takes_decisions(cli, demo, tmp_path):
    cli("decide", demo, "exclude", "home.html")
    (tmp_path / "alone").mkdir()
    graph = shutil.copy(demo / NAME / "graph.json", tmp_path / "alone")
    shutil.rmtree(demo)
    assert json.loads(cli("explain", graph, "staff.html", "keynote.html", "--json").stdout)["together"] is True
    cli("decide", graph, "exclude", "staff.html")
    assert [gw.load(graph).pages[page].status for page in ("home.html", "staff.html")] == ["noise", "noise"]
    assert [file.name for file in tmp_path.iterdir()] == ["alone"]


def test_clustering_into_another_folder_takes_the_decisions_along(cli, demo, tmp_path):
    cli("decide", demo, "different", "home.html", "staff.html")
    cli("cluster", demo, "--linkage", "single", "--threshold", 0, "--out", tmp_path / "other")
    assert people_in(tmp_path / "other")["home.html"] != people_in(tmp_path / "other")["staff.html"]
    assert read_rows(tmp_path / "other" / NAME / "decisions.csv") == read_rows(demo / NAME / "decisions.csv")


def test_decisions_made_at_once_are_all_kept(demo):
    pages = ["home.html", "bakery.html", "marathon.html"]
    calls = [subprocess.Popen([sys.executable, "-m", "graphweps", "decide", demo, "exclude", page]) for page in pages]
    assert [call.wait(timeout=120) for call in calls] == [0, 0, 0]
    assert {row["page"] for row in read_rows(demo / NAME / "decisions.csv")} == set(pages)
    assert not any(people_in(demo)[page] for page in pages)


def test_the_dialogue_in_a_real_terminal(cli, demo, tmp_path):
    terminal = pexpect.spawn(sys.executable, ["-m", "graphweps", "review", str(demo)], encoding="utf-8", timeout=120)
    for typed, logged in (
        ("y", ["same"]),
        ("what", ["same"]),
        ("undo", ["same", "undo"]),
        ("N", ["same", "undo", "different"]),
    ):
        if typed == "y":
            terminal.expect_exact("[q]uit: ")
        terminal.sendline(typed)
        terminal.expect_exact("[q]uit: ")
        assert [row["decision"] for row in read_rows(demo / NAME / "decisions.csv")] == logged
    terminal.sendline("s")
    terminal.expect_exact("Question 3")
    terminal.sendline("q")
    terminal.expect_exact("1 answer saved")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0

    fresh = tmp_path / "fresh"
    (fresh / NAME).mkdir(parents=True)
    shutil.copy(demo / NAME / "decisions.csv", fresh / NAME)
    cli("run", demo / "pages", "--name", NAME, "--out", fresh)
    assert [person.pages for person in gw.load(fresh).people] == [person.pages for person in gw.load(demo).people]
    assert gw.load(fresh).threshold == gw.load(demo).threshold > gw.load(demo).settings.threshold


def test_review_of_one_person_asks_about_them_alone(cli, demo):
    [runner] = gw.load(demo).people_of("marathon.html")
    cli("review", demo, "--person", runner.id, typed="n\nn\n")
    rows = read_rows(demo / NAME / "decisions.csv")
    assert rows
    assert all({row["page"], row["other_page"]} & set(runner.pages) for row in rows)


def test_find_and_inspect_as_json(cli, pristine_demo):
    [baker] = people_in(pristine_demo)["bakery.html"]
    found = json.loads(cli("find", pristine_demo, "--about", "bakes sourdough", "--json").stdout)
    assert found["matches"] == [baker] == [found["people"][0]["person"]]
    assert "Nobody matches" in cli("find", pristine_demo, "--about", "astronaut").stdout
    view = json.loads(
        cli("inspect", pristine_demo, "--page", "staff.html", "--gold", pristine_demo / "gold.csv", "--json").stdout
    )
    assert "keynote.html" in view["components"][0]
    assert all("staff.html" in (edge["source"], edge["target"]) for edge in view["edges"])
    assert view["measures"]["scores"]["must_link"]["absolute"]["precision"] == 1
