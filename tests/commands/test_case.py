"""A made-up case over several weeks, through the commands and the library."""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest

import graphweps as gw
from graphweps.workspace.case import Case, StaleView
from tests import made_up
from tests.made_up import NAME, files_in, people_in, read_rows

POTTER = f"{NAME} is a potter in Eastmere, who fires stoneware bowls and teapots in a wood kiln."
PILOT = f"{NAME} is a pilot who flies seaplanes with freight and mail over the fjords of Dunmarle."
WEEK_1 = [
    ("1", "https://kiln.example/", f"{POTTER} She glazes with ash."),
    ("2", "https://fair.example/", f"{POTTER} She sells at the fair."),
    ("3", "https://air.example/", PILOT),
]
WEEK_2 = [
    ("1", "https://news.example/", f"{PILOT} She once landed in Fiji, near the Café Zoë."),
    ("2", "https://kiln.example/", f"{POTTER} Write to ada@kiln.example."),
]
PLAIN = ("--preset", "monz-d", "--threshold", 0.1)
FORMAT_1 = Path(__file__).parents[1] / "promises" / "format1" / "name"


def table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "id", "url", "text"), *((NAME, *row) for row in rows)])
    return path


@pytest.fixture(scope="module")
def first_week(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("case")
    cli("run", table(folder / "week1.csv", WEEK_1), "--out", folder / "out", "--alias", "A. Q.", *PLAIN)
    return folder / "out"


@pytest.fixture
def out(first_week, tmp_path):
    return Path(shutil.copytree(first_week, tmp_path / "out"))


@pytest.fixture
def week_2(tmp_path):
    return table(tmp_path / "week2.csv", WEEK_2)


def test_add_keeps_pages_versions_aliases_and_settings(cli, out, week_2):
    said = cli("run", week_2, "--out", out, "--add").stdout
    assert people_in(out) == {"1": {"P1"}, "2": {"P1"}, "3": {"P2"}, "1~2": {"P2"}}
    assert all(line in said for line in ("P1: 1 changed page: 1", "P2: 1 new page: 1~2", "email ada@kiln.example"))
    case = Case(out)
    assert (case.result.aliases, case.result.settings.threshold, case.new_pages) == (("A. Q.",), 0.1, ("1", "1~2"))
    assert ([page.text for page in case.versions("1")], case.text("1")) == ([WEEK_1[0][2]], WEEK_2[1][2])
    shown = json.loads(cli("inspect", out, "--changes", "--json").stdout)
    assert [(page["page"], page["kind"]) for page in shown["pages"]] == [("1", "changed"), ("1~2", "new")]
    assert "already done" in cli("run", week_2, "--out", out, "--add").stdout


def test_several_inputs_equal_adding_them_in_turn(cli, out, week_2, tmp_path):
    cli("run", week_2, "--out", out, "--add")
    cli("run", table(tmp_path / "week1.csv", WEEK_1), week_2, "--out", tmp_path / "both", "--alias", "A. Q.", *PLAIN)
    assert (tmp_path / "both" / NAME / "pages.jsonl.gz").read_bytes() == (out / NAME / "pages.jsonl.gz").read_bytes()


def test_a_case_runs_again_without_its_inputs(cli, out):
    cli("run", "--out", out, "--threshold", 1)
    assert len(gw.load(out).people) == len(WEEK_1)


def test_given_attributes_hold_with_add_and_are_named_without(cli, out, week_2, tmp_path):
    (tmp_path / "values.csv").write_text("page,attribute,value\n3,occupation,aviator\n")
    cli("run", "--out", out, "--attributes", tmp_path / "values.csv")
    assert "has none for the new pages 1~2" in cli("run", week_2, "--out", out, "--add").stderr
    assert [value.text for value in gw.load(out).pages["3"].values] == ["aviator"]
    assert "the given attributes" in cli("run", week_2, "--out", out, *PLAIN).stdout


def test_replacing_says_what_left_and_can_be_taken_back(cli, out, week_2):
    cli("decide", out, "label", "P1", "The potter")
    before = people_in(out)
    said = cli("run", week_2, "--out", out, "--preset", "monz-d").stdout
    assert all(line in said for line in ("2 pages left", "the alias 'A. Q.'", "threshold = 0.1", "graphweps restore"))
    cli("restore", out)
    case = Case(out)
    assert (people_in(out), case.result.person("P1").label, case.text("3")) == (before, "The potter", PILOT)
    cli("restore", out)
    assert len(case.result.pages) == len(WEEK_2)


@pytest.mark.parametrize(
    ("page", "kept"),
    [
        (gw.Page("a", text=f"{POTTER} And half a pair: \ud800"), ["a"]),
        (gw.Page("a", text=PILOT), ["a", "a~2"]),
        (gw.Page("renamed", text=POTTER), ["a"]),
        (gw.Page("a", problem="timed out"), ["a"]),
    ],
)
def test_a_page_without_a_url_is_known_by_its_words(tmp_path, page, kept):
    case = Case(tmp_path, NAME)
    case.add([gw.Page("a", text=POTTER)], preset="monz-d")
    case.add([page])
    assert (list(case.result.pages), case.text("a")[: len(POTTER)]) == (kept, POTTER)


def test_the_full_text_is_searched(cli, out, week_2):
    cli("run", week_2, "--out", out, "--add")
    assert "1~2: P2" in cli("find", out, "--text", "fiji").stdout
    case = Case(out)
    [hit] = case.search('cafe ZOE "landed in"')
    assert (hit.page, hit.people, hit.passage) == ("1~2", ("P2",), "She once landed in Fiji, near the Café Zoë.")
    assert case.search("Fij") == case.search('"in landed"') == []


def test_a_dry_run_writes_nothing_and_a_stale_view_is_refused(cli, out):
    before, case = files_in(out), Case(out)
    seen = case.version
    assert "1 page moved from P1 to P2: 2" in cli("decide", out, "move", "2", "P2", "--dry-run").stdout
    assert (files_in(out), case.version) == (before, seen)
    cli("decide", out, "move", "2", "P2", "--by", "Ines")
    assert "by Ines" in cli("inspect", out, "--changes").stdout
    with pytest.raises(StaleView):
        case.decide("exclude", "P2", version=seen)
    assert case.undo(version=case.version).pages[0].after == ("P1",)


@pytest.mark.parametrize("damage", [Path.unlink, lambda log: log.write_bytes(log.read_bytes().splitlines()[0])])
def test_what_the_log_has_lost_is_named_and_can_be_got_back(cli, out, damage):
    cli("decide", out, "same", "P1", "P2")
    damage(out / NAME / "decisions.csv")
    assert "lacks 'same P1 P2" in cli("explain", out, "1").stderr
    assert "no longer has 1 decision" in cli("run", "--out", out).stderr
    assert len(gw.load(out).people) == 2
    cli("decide", out, "merge", *(out / NAME).glob("decisions-removed-*.csv"))
    assert len(gw.load(out).people) == 1


def test_a_page_cell_that_was_typed_over_counts(cli, out):
    cli("decide", out, "exclude", "3")
    log = out / NAME / "decisions.csv"
    log.write_text(log.read_text().replace(",exclude,3,", ",exclude,2,"))
    for _ in range(2):
        cli("run", "--out", out)
        assert people_in(out) == {"1": {"P1"}, "2": set(), "3": {"P2"}}


def test_an_id_that_a_spreadsheet_changed_keeps_its_page(tmp_path):
    case = Case(tmp_path, NAME)
    case.add([gw.Page("007", text=POTTER), gw.Page("7", text=PILOT)], preset="monz-d")
    case.decide("exclude", "007")
    log = case.folder / "decisions.csv"
    log.write_text(log.read_text().replace(",007,", ",7,"))
    assert [list(person.pages) for person in case.result.people] == [["7"]]


@pytest.mark.parametrize(
    ("saved", "meant"),
    [("3/4/1974", "1974-03-04"), ("04.03.74", "1974-03-04"), ("27092", "1974-03-04"), ("1975-03-04", "1975-03-04")],
)
def test_a_date_that_a_spreadsheet_rewrote_stays_and_an_edited_one_counts(out, saved, meant):
    Case(out).decide("confirm", "3", "date_of_birth=1974-03-04")
    log = out / NAME / "decisions.csv"
    log.write_text(log.read_text().replace(",1974-03-04,", f",{saved},"))
    assert [decision.values for decision in Case(out).result.decisions] == [(meant,)]


def test_two_logs_combine_with_their_contradictions_listed(cli, out, tmp_path):
    cli("decide", out, "label", "P2", "The pilot")
    theirs = Path(shutil.copytree(out, tmp_path / "theirs"))
    for folder, by, verb, label in ((out, "Ines", "same", "Potter"), (theirs, "Omar", "different", "Ceramist")):
        Case(folder).decide("label", "P1", label, by=by)
        Case(folder).decide(verb, "1", "2", by=by)
    logs = [folder / NAME / "decisions.csv" for folder in (out, theirs)]
    pasted = b"".join(log.read_bytes() for log in logs)
    said = cli("decide", out, "merge", logs[1]).stdout
    assert all(part in said for part in ("2 contradictions", "different 1 2", "label P1 Ceramist"))
    logs[1].write_bytes(pasted)
    with pytest.warns(gw.GraphwepsWarning, match="cannot all hold"):
        assert set(Case(theirs).result.decisions) == set(gw.load(out).decisions)
    assert len(gw.load(out).decisions) == 5


@pytest.mark.parametrize("file", ["report.html", "pages.jsonl.gz"])
def test_a_damaged_output_is_written_again(cli, out, first_week, file):
    path = out / NAME / file
    whole = path.read_bytes()
    path.write_bytes(whole[:-20])
    cli("run", first_week.with_name("week1.csv"), "--out", out, "--alias", "A. Q.", *PLAIN)
    assert path.read_bytes() == whole


@pytest.mark.parametrize("file", ["roster.json", "pages.jsonl.gz"])
def test_a_version_that_never_existed_is_refused(cli, out, file):
    opened = gzip.open if file.endswith(".gz") else open
    with opened(out / NAME / file, "rb") as stored:
        content = stored.read().replace(b'"format_version":2', b'"format_version":0')
    with opened(out / NAME / file, "wb") as stored:
        stored.write(content)
    assert "never been a format version 0" in cli("run", "--out", out, status=1).stderr


def test_a_folder_of_release_1_takes_new_decisions_and_says_how_to_add_text(cli, tmp_path, week_2):
    folder = Path(shutil.copytree(FORMAT_1, tmp_path / "out" / "Nora Vellacott"))
    before = gw.load(folder)
    [person] = before.people_of("home.html")
    assert not cli("decide", folder, "move", "bakery.html", person.id).stderr
    cli("decide", folder, "confirm", person.id, "occupation=baker")
    for _ in range(2):
        cli("decide", folder, "undo")
    now = gw.load(folder)
    assert {one.id: set(one.pages) for one in now.people} == {one.id: set(one.pages) for one in before.people}
    assert now.decisions[:6] == before.decisions
    assert {json.loads((folder / file).read_bytes())["format_version"] for file in ("graph.json", "roster.json")} == {2}
    assert "run again with all the inputs" in cli("find", folder, "--text", "ice", status=1).stderr
    (tmp_path / "more.txt").write_text("Nora Vellacott swims.")
    assert "earlier ones too" in cli("run", tmp_path / "more.txt", "--out", folder.parent, "--add", status=1).stderr


def test_review_of_a_person_starts_with_their_doubtful_page_and_moves_no_stranger(cli, tmp_path):
    scores = {"ab": 0.99, "ac": 0.99, "bc": 0.99, "ax": 0.52, "bx": 0.52, "cx": 0.52, "de": 0.55, "dx": 0.45}
    before = gw.save(made_up.result("abcxde", scores), tmp_path)
    assert before.person("P1").pages["x"] < 0.7
    said = cli("review", tmp_path, "--person", "P1", "--by", "Ines", typed="n: another town\nx\nleft\nq\n").stdout
    assert "Question 1: x is a doubtful page of P1" in said
    first, *_, last = read_rows(tmp_path / NAME / "decisions.csv")
    assert (first["decision"], first["page"], first["note"], first["by"]) == ("different", "x", "another town", "Ines")
    assert last["decision"] == "exclude"
    after = gw.load(tmp_path)
    assert (after.threshold, after.people_of("d")) == (before.threshold, after.people_of("e"))


SHOP = f"{NAME} fountain pens: nibs, inks and blotters on sale, with free delivery from our warehouse."


@pytest.mark.parametrize("how", ["at once", "later", "added"])
def test_a_decision_does_not_pass_to_another_page_at_its_address(cli, out, tmp_path, how):
    cli("decide", out, "exclude", 3)
    if how == "later":
        cli("run", table(tmp_path / "without.csv", WEEK_1[:2]), "--out", out, *PLAIN)
    taken_over = table(tmp_path / "shop.csv", [*WEEK_1[:2], ("shop", "https://air.example/", SHOP)])
    said = cli("run", taken_over, "--out", out, *PLAIN, *["--add"] * (how == "added"))
    assert people_in(out)["shop"]
    assert people_in(out)["3"] == set() if how == "added" else "is kept but not applied" in said.stderr


@pytest.mark.parametrize("add", [[], ["--add"]])
@pytest.mark.parametrize(("page", "text"), [("9", f"{PILOT} She has retired."), ("3", SHOP)])
def test_a_decision_follows_a_changed_page_and_warns_if_nothing_of_it_is_left(cli, out, tmp_path, add, page, text):
    cli("decide", out, "exclude", 3)
    changed = table(tmp_path / "changed.csv", [*WEEK_1[:2], (page, "https://air.example/", text)])
    said = cli("run", changed, "--out", out, *PLAIN, *add)
    assert people_in(out)["3" if add else page] == set()
    assert ("wholly different" in said.stderr) == (text == SHOP)


def test_a_page_of_two_people_is_not_said_to_move_by_later_decisions(out):
    case = Case(out)
    case.decide("also", "3", "P1")
    changes = case.decide("label", "P1", "Potter")
    assert (changes.people, changes.pages) == ((), ())
    assert Case(out).changes == changes


def test_a_run_that_is_only_repeated_has_changed_nothing(cli, out, week_2):
    for expected in ("1 new page", "Nothing was changed"):
        cli("run", week_2, "--out", out, "--add")
        assert expected in cli("inspect", out, "--changes").stdout
    assert "already done" in cli("run", week_2, "--out", out, "--add").stdout
