"""Release 2 (version 1.1): its public surface and its stored files.

`surface2.txt` lists every public call with its arguments, and every command with its flags. It
may grow, but no line may change or go. The files in format2 were written by version 1.1 from the demo's made-up pages.
Never write them again.
"""

import inspect
import json
import shutil
from pathlib import Path

import pytest
import typer

import graphweps as gw
from graphweps import engine
from graphweps.commands.app import app
from graphweps.formats.graph_json import graph_json
from tests.promises.test_stored import holds

HERE = Path(__file__).parent
NAME = "Nora Vellacott"
METHODS = {
    "Case": "add decide merge page restore review search text undo versions",
    "Clustering": "explain labels_at labels_over summary to_pandas",
    "Result": "explain find people_of person to_pandas",
    "Results": "to_pandas",
}


def arguments(name, function):
    for at, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) else at
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}".partition("<")[0]
        yield f"{name} {place} {parameter.name}{default}"


def surface():
    """A line for each thing that a program may rely on."""
    for module in (gw, engine):
        for name in module.__all__:
            yield (path := f"{module.__name__}.{name}")
            found = getattr(module, name)
            if inspect.isfunction(found) or name in ("Case", "Page"):
                yield from arguments(path, found)
            for method in METHODS.get(name, "").split():
                yield from arguments(f"{path}.{method}", getattr(found, method))
    for name, command in typer.main.get_command(app).commands.items():
        for at, parameter in enumerate(p for p in command.params if p.param_type_name == "argument"):
            yield f"graphweps {name} argument {at}" + " required" * parameter.required
        for parameter in (p for p in command.params if p.param_type_name == "option"):
            yield f"graphweps {name} {parameter.opts[0]}" + " required" * parameter.required


def test_the_public_surface_is_the_pinned_one():
    pinned, now = set((HERE / "surface2.txt").read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(pinned - now) == [], "a break"
    assert sorted(now - pinned) == [], "not pinned yet"


@pytest.mark.parametrize("file", [f"case/{NAME}/graph.json", "edges/graph.json"])
def test_a_graph_opens_whole(file):
    before = json.loads((HERE / "format2" / file).read_bytes())
    assert before["format_version"] == 2
    assert holds(json.loads(graph_json(gw.load(HERE / "format2" / file))), before)


def test_a_case_runs_again_from_its_stored_pages_under_all_its_decisions(cli, tmp_path):
    folder = shutil.copytree(HERE / "format2" / "case", tmp_path / "case")
    before = gw.load(folder)
    verbs = {"same", "different", "exclude", "move", "also", "label", "reject", "confirm", "undo"}
    assert {decision.verdict for decision in before.decisions} >= verbs
    assert not cli("run", "--add", "--out", folder).stderr
    case = gw.Case(folder)
    assert case.result.decisions == before.decisions
    assert "glacier" in case.text("home.html").lower()
    assert case.result.people_of("home.html")[0].id == before.people_of("home.html")[0].id
    assert case.result.person("P1").label == before.person("P1").label == "The subject"
    assert case.result.people_of("photo.html") == []


@pytest.mark.parametrize("version", [0, -1, 3, 1.5, "2"])
@pytest.mark.parametrize(
    ("file", "opens"),
    [
        ("name/graph.json", gw.load),
        ("model.json", lambda path: gw.disambiguate([gw.Page("a", text=NAME)], NAME, model=path)),
        ("name/roster.json", lambda path: gw.Case(path.parent).result),
    ],
    ids=["graph", "model", "roster"],
)
def test_a_version_that_never_existed_is_refused(tmp_path, file, opens, version):
    path = shutil.copytree(HERE / "format1", tmp_path / "stored") / file
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"format_version": version}))
    with pytest.raises(gw.GraphwepsError, match=r"format.version"):
        opens(path)
