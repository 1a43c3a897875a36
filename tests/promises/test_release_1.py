"""Release 1 itself, taken from its commit, writes each kind of file and decision, and today's code works on them.

The tests skip in a checkout without that commit, such as a shallow clone. The pages are the demo's, and made up.
"""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import graphweps as gw
from tests.made_up import read_rows

COMMIT = "844c3f7"
NAME = "Nora Vellacott"
EDGES = "source,target,kind,strength\na,b,similarity,0.9\nb,c,similarity,0.8\nc,d,must_link,0.9\na,d,cannot_link,1\n"
WORK = f"""
import shlex, graphweps
from graphweps.commands.app import app
from typer.testing import CliRunner
assert "release" in graphweps.__file__
for line, typed in (
    ("demo --out case", None),
    ("decide case same fundraiser.html bakery.html --note 'her stall'", None),
    ("decide case different home.html law-firm.html", None),
    ("decide case exclude photo.html", None),
    ("decide case different clinic.html marathon.html", None),
    ("decide case forget clinic.html marathon.html", None),
    ("review case", "no\\nquit\\n"),
    ("build case/pages --name '{NAME}' --out built", None),
    ("cluster edges.csv --out clusters", None),
    ("export case --out exported.graphml", None),
    ("extract case/pages --name '{NAME}' --out values.csv", None),
    ("train case/pages case/gold.csv --name '{NAME}' --out model.json", None),
    ("tune names.jsonl names.csv --jobs 1 --out tuned.toml", None),
    ("background case/pages --preset monz-h --jobs 1 --out background.json", None),
):
    outcome = CliRunner().invoke(app, shlex.split(line), input=typed)
    assert outcome.exit_code == 0, (line, outcome.output)
"""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A folder with all that release 1 wrote."""
    home = tmp_path_factory.mktemp("one")
    command = ["git", "archive", "--format=zip", COMMIT, "graphweps"]
    archive = shutil.which("git") and subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True).stdout
    if not archive:
        pytest.skip(f"commit {COMMIT} is not in this checkout")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(home / "release")
    work = home / "work"
    work.mkdir()
    (work / "edges.csv").write_text(EDGES)
    trades = ["pilots ferries on the fjord", "bakes rye loaves at dawn"]
    rows = [(name, page, page % 2) for name in ("Ada Quill", "Bo Marsh", "Cy Fenn") for page in range(4)]
    pages = [{"name": name, "id": page, "text": f"{name} {trades[who]}, day {page}."} for name, page, who in rows]
    (work / "names.jsonl").write_text("".join(json.dumps(page) + "\n" for page in pages))
    (work / "names.csv").write_text("name,page,person\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
    program = f"import sys; sys.path.insert(0, {str(home / 'release')!r})\n{WORK}"
    outcome = subprocess.run([sys.executable, "-c", program], cwd=work, capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stderr
    return work


@pytest.fixture
def old(written, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(written, tmp_path / "work"))


def people_in(table):
    people = {}
    for row in read_rows(Path(table)):
        if row["person"]:
            people.setdefault(row["person"], set()).add(row["page"])
    return people


def holds_the_old_decisions(result, before):
    assert result.decisions[: len(before.decisions)] == before.decisions
    assert result.people_of("fundraiser.html") == result.people_of("bakery.html")
    assert result.people_of("home.html") != result.people_of("law-firm.html")
    assert result.people_of("photo.html") == []
    for page in ("home.html", "bakery.html", "law-firm.html"):
        assert result.people_of(page)[0].id == before.people_of(page)[0].id


def test_every_file_of_release_1(cli, old):
    """One test, so that release 1 runs once however the tests are spread over processes."""
    before = gw.load("case")
    assert {person.id: set(person.pages) for person in before.people} == people_in("case/people.csv")
    assert {decision.verdict for decision in before.decisions} == {"same", "different", "exclude", "forget"}
    assert before.decisions[-1].asked
    assert "conflict" in cli("inspect", "case", "--conflicts").stdout
    assert not before.explain("home.html", "bakery.html").together
    assert "P1" in cli("find", "case", "--about", "glaciers").stdout

    cli("decide", "case", "different", "clinic.html", "bakery.html")
    holds_the_old_decisions(gw.load("case"), before)
    cli("run", "case/pages", "--name", NAME, "--out", "case")
    holds_the_old_decisions(gw.load("case"), before)

    cli("cluster", "built", "--out", "from-built")
    assert len(gw.load("from-built").people) > 1
    clusters = read_rows(Path("clusters/clusters.csv"))
    cli("cluster", "clusters", "--out", "clusters")
    assert [(row["node"], row["cluster"]) for row in read_rows(Path("clusters/clusters.csv"))] == [
        (row["node"], row["cluster"]) for row in clusters
    ]
    cli("cluster", "exported.graphml", "--out", "from-graphml")

    pages = gw.read_pages("case/pages")
    for given in (
        {"model": "model.json"},
        {"config": "tuned.toml"},
        {"values": "values.csv"},
        {"decisions": f"case/{NAME}/decisions.csv"},
        {"preset": "monz-h", "background": "background.json"},
    ):
        result = gw.disambiguate(pages, NAME, **given)
        assert 1 < len(result.people) < len(pages), given
