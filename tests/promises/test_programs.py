"""A program written against release 1 keeps working. What is pinned here may grow, but never change or go."""

import inspect
import json
from functools import reduce

import networkx as nx
import pytest
import typer

import graphweps as gw
from graphweps.commands.app import app
from graphweps.settings import preset_names

ENGINE = "constraint_threshold=0.5 resolution='raising-threshold' addition='multiplication'"
SIGNATURES = {
    "ConstrainedClustering": "threshold=0.5 * affinity='cosine' gamma=None linkage=None missing_pairs='ignore' "
    + ENGINE,
    "ConstrainedClustering.fit": "self X y=None * must_link=None cannot_link=None",
    "Clustering.labels_at": "self threshold",
    "Clustering.labels_over": "self thresholds",
    "Page": "id * text='' html='' title='' snippet='' url='' rank=None name='' problem=''",
    "Result.explain": "self page other=None",
    "Result.find": "self about='' * facts=None page=None",
    "Result.people_of": "self page",
    "Result.person": "self person_id",
    "Result.to_pandas": "self",
    "Value": "attribute text confidence=1.0 passage=''",
    "carry_ids": "result earlier",
    "cluster": "similarity constraints=None * must_link=None cannot_link=None nodes=None distinct=() columns=None "
    f"scale=None threshold=0.5 linkage=None missing_pairs='ignore' {ENGINE}",
    "compare": "result against gold * alpha=0.5",
    "decide": "result decision *pages note=''",
    "disambiguate": "pages name=None * aliases=() preset=None config=None values=None similarity=None decisions=() "
    "**settings",
    "evaluate": "result gold * alpha=0.5",
    "evaluate_constraints": "result gold * alpha=0.5",
    "export": "result path * person=None all_edges=False",
    "load": "path name=None",
    "read_pages": "path name=None * limits=None",
    "recluster": "result * threshold=None linkage=None constraint_threshold=None resolution=None missing_pairs=None",
    "register_matcher": "name function",
    "save": "result path",
}
OTHER_NAMES = {"Clustering", "GraphwepsError", "GraphwepsWarning", "InputError", "Person", "Result", "SettingsError"}

READING = "--name --preset --config --attributes --model --background --jobs"
COMMANDS = {
    "demo": "--out",
    "run": f"INPUT --out {READING} --alias --threshold --write --scheduler",
    "build": f"INPUT --out {READING} --alias --scheduler",
    "extract": "INPUT --out --name --alias --gold --config",
    "cluster": "GRAPH|EDGES --out --name --linkage --threshold --constraint-threshold --resolution --missing-pairs "
    "--constraints --nodes --distinct --addition --source-column --target-column --score-column --node-column",
    "inspect": "GRAPH --name --page --conflicts --gold --json",
    "find": "GRAPH --name --about --fact --page --json",
    "explain": "GRAPH PAGE [PAGE] --name --json",
    "decide": "GRAPH same|different|exclude|forget PAGE [PAGE] --name --note",
    "review": "GRAPH --name --person",
    "export": "GRAPH --out --name --person --all-edges",
    "evaluate": "RESULT GOLD --against --constraints --alpha --json",
    "tune": f"INPUT GOLD --out {READING} --linkage --resolution",
    "train": "INPUT GOLD --out --name --alias --without --attributes --model --config",
    "background": "INPUT --out --preset --config --jobs",
}


@pytest.mark.parametrize(("name", "pinned"), SIGNATURES.items(), ids=SIGNATURES)
def test_signatures(name, pinned):
    """Old arguments keep their place and their default, and new ones are optional."""
    signature = inspect.signature(reduce(getattr, name.split("."), gw))
    bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    now = str(inspect.Signature(bare))[1:-1].split(", ")
    before = pinned.split()
    positional = before[: before.index("*")] if "*" in before else before
    assert now[: len(positional)] == positional
    assert set(before) - {"*"} <= set(now)
    assert all("=" in new or "*" in new for new in set(now) - set(before))


def test_every_pinned_name_is_public():
    assert set(gw.__all__) >= {name.split(".")[0] for name in SIGNATURES} | OTHER_NAMES
    assert all(issubclass(error, gw.GraphwepsError) for error in (gw.InputError, gw.SettingsError))
    assert all(issubclass(error, ValueError) for error in (gw.InputError, gw.SettingsError))


def test_commands_flags_and_presets():
    commands = typer.main.get_command(app).commands
    assert set(commands) >= set(COMMANDS)
    for name, pinned in COMMANDS.items():
        parameters = commands[name].params
        arguments = [p for p in parameters if p.param_type_name == "argument"]
        flags = {flag for p in parameters if p.param_type_name == "option" for flag in p.opts}
        taken = [word for word in pinned.split() if not word.startswith("--")]
        assert sum(p.required for p in arguments) <= sum(not word.startswith("[") for word in taken), name
        assert len(arguments) >= len(taken) or arguments[-1].nargs == -1, name
        assert flags >= {word for word in pinned.split() if word.startswith("--")}, name
        assert {p.opts[0] for p in parameters if p.required and p.param_type_name == "option"} <= {"--out"}
    assert {"default", "kiesel", *(f"monz-{run}" for run in "abcdefghijk")} <= set(preset_names())


def test_attributes_of_what_is_returned(pristine_demo):
    result, gold = gw.load(pristine_demo), pristine_demo / "gold.csv"
    comparison = gw.compare(result, result, gold)
    rules = {"must_link": [("a", "b", 0.9)], "cannot_link": [("a", "b", 0.9), ("a", "c")]}
    found = gw.cluster(nx.Graph([("a", "c", {"weight": 1}), ("c", "d", {"weight": 1})]), **rules)
    for returned, attributes in (
        (result, "name settings threshold people retired merges conflicts decisions constraints similarity pages"),
        (result.people[0], "id label pages terms facts"),
        (result.people[0].facts[0], "attribute value pages spellings disputed"),
        (result.pages["home.html"], "url title status reason passage values terms"),
        (result.conflicts[0], "dropped kind strength cannot_link path distinct"),
        (result.explain("home.html"), "summary people together steps weakest runner_up conflicts"),
        (result.find("glaciers")[0], "person label verdict score reasons"),
        (gw.evaluate(result, gold), "precision recall f purity inverse_purity names baselines"),
        (comparison, "differences interval"),
        (comparison.interval, "mean low high"),
        (gw.evaluate_constraints(result, gold), "scores informativeness ratios factors"),
        (found, "clusters nodes labels merges conflicts constraints linkage"),
        (found.merges[0], "a b similarity"),
    ):
        assert [name for name in attributes.split() if not hasattr(returned, name)] == []


def test_keys_of_printed_json(cli, pristine_demo):
    for arguments, keys in (
        (["evaluate", pristine_demo, pristine_demo / "gold.csv"], "precision recall f names baselines"),
        (["find", pristine_demo, "--about", "glaciers"], "matches people"),
        (["explain", pristine_demo, "home.html"], "summary people together steps weakest runner_up conflicts"),
        (["inspect", pristine_demo], "name components edges conflicts"),
    ):
        assert set(keys.split()) <= set(json.loads(cli(*arguments, "--json").stdout))
