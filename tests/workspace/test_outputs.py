import json
import re
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphweps as gw
from benchmarks.large import made_up_pages
from graphweps.formats.graph_json import graph_json
from graphweps.text.escaping import csv_cell, from_csv_cell
from graphweps.text.names import name_key
from graphweps.workspace.name_folder import folder_name
from tests import made_up
from tests.made_up import NAME

HOSTILE = '=cmd|"/c calc"!A1 \x1b[31m[bold red]</data>&\x0b\u202e'


@pytest.fixture
def hostile():
    pages = [gw.Page(id_, text=f"{NAME} {HOSTILE}", title=HOSTILE, url="@" + HOSTILE) for id_ in ("=1+1", "007", "a b")]
    values = {page.id: {"email": "ada@quill.example", "occupation": HOSTILE} for page in pages[:2]}
    return gw.disambiguate(pages, NAME, values=values, similarity=lambda a, b: 0.0, **made_up.PLAIN | {"threshold": 0})


def test_a_saved_graph_loads_whole_and_clusters_as_before(pristine_demo):
    result = gw.disambiguate(gw.read_pages(pristine_demo / "pages"), "Nora Vellacott")
    loaded = gw.load(pristine_demo)
    assert (loaded.people, loaded.pages, loaded.edges()) == (result.people, result.pages, result.edges())
    assert graph_json(loaded) == graph_json(result) == graph_json(gw.recluster(loaded))


@pytest.mark.filterwarnings("ignore:There are no word frequencies")
@pytest.mark.parametrize("copies", [0, 5])
def test_the_graph_of_a_large_name_follows_its_pages_and_clusters_as_a_fresh_run(tmp_path, copies):
    pages = made_up_pages(400, people=30, topics_each=3)
    pages += [gw.Page(f"copy/{page.id}", text=page.text) for page in pages[:copies]]
    result = gw.disambiguate(pages, NAME)
    assert len(graph_json(result)) < 6 * len(graph_json(gw.disambiguate(pages[:100], NAME)))
    gw.save(result, tmp_path)
    loaded = gw.load(tmp_path)
    assert graph_json(loaded) == graph_json(result)
    assert sum(bool(page.copy_of) for page in loaded.pages.values()) == copies
    again, fresh = gw.recluster(loaded, threshold=0.8), gw.disambiguate(pages, NAME, threshold=0.8)
    assert [person.pages for person in again.people] == [person.pages for person in fresh.people]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda graph: graph.update(format_version=3), "format version 3 needs a newer graphweps"),
        (lambda graph: graph.update(format_version=0), "there has never been a format version 0"),
        (lambda graph: graph.pop("merges"), "damaged.*merges"),
        (lambda graph: graph["pages"].pop(), "damaged: it refers to a page"),
        (lambda graph: graph["similarity"]["values"].pop(), "damaged: it has"),
        (lambda graph: graph["similarity"]["values"].__setitem__(0, 7), "damaged"),
        (lambda graph: graph["similarity"].update(codes="AQE="), "damaged: it has 2 similarities"),
        (lambda graph: graph["similarity"].update(codes="/w==", values=[0.5]), "damaged"),
        (lambda graph: graph["constraints"][0].update(kind="maybe"), "damaged.*kind"),
        (lambda graph: graph["people"][0].update(id="Px"), "damaged: a person id"),
        (lambda graph: graph["people"][0].update(pages={}), "damaged"),
        (lambda graph: graph.clear(), "graphweps did not write it"),
    ],
)
def test_a_damaged_or_newer_graph_is_refused_by_name(demo, damage, message):
    [file] = demo.glob("*/graph.json")
    graph = json.loads(file.read_bytes())
    damage(graph)
    file.write_text(json.dumps(graph))
    with pytest.raises(gw.InputError, match=f"graph.json: .*{message}"):
        gw.load(demo)


def test_graphml_holds_constraints_and_merges_as_typed_values(pristine_demo, tmp_path):
    result = gw.load(pristine_demo)
    graph = nx.read_graphml(pristine_demo / "Nora Vellacott" / "graph.graphml")
    assert not graph.is_multigraph()
    assert graph.nodes["home.html"]["person"] == result.people_of("home.html")[0].id
    assert all(edge["weight"] > 0 and isinstance(edge["hard"], bool) for *_, edge in graph.edges(data=True))
    assert "n.vellacott@eastmere.example" in graph["staff.html"]["keynote.html"]["evidence"]
    joins = [(a, b) for a, b, e in graph.edges(data=True) if e["kind"] != "cannot_link" and e["status"] != "dropped"]
    people = {frozenset(person.own_pages(result.pages)) for person in result.people}
    assert set(map(frozenset, nx.connected_components(nx.Graph(joins)))) == {p for p in people if len(p) > 1}
    gw.export(result, tmp_path / "all.graphml", all_edges=True)
    assert nx.read_graphml(tmp_path / "all.graphml").size() > graph.size()


def test_graphml_values_are_valid_and_page_text_stays_text(hostile, tmp_path):
    gw.export(hostile, tmp_path / "graph.graphml")
    root = ElementTree.parse(tmp_path / "graph.graphml").getroot()
    patterns = {"boolean": "true|false", "double": r"\d\.\d+(e-\d+)?", "int": r"\d+", "string": "[^\x00-\x1f\u202e]+"}
    types = {key.get("id"): key.get("attr.type") for key in root.findall("{*}key")}
    assert all(re.fullmatch(patterns[types[data.get("key")]], data.text) for data in root.findall(".//{*}data"))
    ids = [element.get("id") for element in root.findall("{*}graph/*[@id]")]
    assert len(ids) == len(set(ids)) == 5
    assert all(re.fullmatch(r"[\w.:-]+", id_) for id_ in ids)
    assert dict(nx.read_graphml(tmp_path / "graph.graphml").nodes(data="page"))["n0"] == "=1+1"


@pytest.mark.parametrize("file", ["people.csv", "people.xml"])
def test_ids_survive_the_round_trip(hostile, tmp_path, file):
    gw.export(hostile, tmp_path / file)
    assert gw.evaluate(tmp_path / file, {"one": ["=1+1", "a b"], "other": ["007"]}).precision == pytest.approx(5 / 9)
    assert gw.evaluate(tmp_path / file, hostile).f == 1


def test_no_cell_is_a_formula_and_decisions_survive(hostile, tmp_path):
    decided = gw.decide(hostile, "different", "=1+1", "007", note="-2+3")
    gw.save(decided, tmp_path)
    for file in (tmp_path / "people.csv", tmp_path / NAME / "decisions.csv"):
        assert not [cell for row in made_up.read_rows(file) for cell in row.values() if cell[:1] in tuple("=+-@")]
    again = gw.save(hostile, tmp_path)
    assert again.people_of("=1+1") != again.people_of("007")
    assert [decision.note for decision in again.decisions] == ["-2+3"]


def test_no_escape_or_markup_acts_in_the_terminal(hostile, tmp_path, cli):
    gw.save(hostile, tmp_path)
    for arguments in (
        ["inspect", "--page", "007"],
        ["explain", "007", "=1+1"],
        ["find", "--about", "calc"],
        ["review"],
    ):
        printed = cli(arguments[0], tmp_path, *arguments[1:], typed="q\n").output
        assert not set(printed) & set("\x1b\x0b\u202e")
    assert "[bold red]" in cli("inspect", tmp_path, "--page", "007").output


@given(st.text("'=+-@ a\t"))
def test_csv_cells_are_inert_and_reversible(text):
    assert from_csv_cell(csv_cell(text)) == text
    assert not csv_cell(text).lstrip(" ").startswith(tuple("=+-@\t"))


@given(
    st.lists(st.text("aAé./\\: \x00", max_size=5) | st.sampled_from(["..", "CON", "people.csv", "x" * 400, "x" * 401]))
)
def test_a_name_stays_inside_its_own_folder(names):
    folders = {name_key(name): folder_name(name) for name in names}
    assert len({folder.casefold() for folder in folders.values()}) == len(folders)
    for folder in folders.values():
        assert re.fullmatch(r"[^./\\:\x00 ]([^/\\:\x00]{0,120}[^./\\:\x00 ])?", folder)
        assert folder not in ("CON", "people.csv")


def test_one_person_alone(pristine_demo, tmp_path):
    result = gw.load(pristine_demo)
    baker = result.people_of("bakery.html")[0]
    for suffix in ("csv", "graphml", "xml"):
        gw.export(result, tmp_path / f"one.{suffix}", person=baker.id.lower())
        text = (tmp_path / f"one.{suffix}").read_text()
        assert "bakery.html" in text
        assert "home.html" not in text
        assert "glaciolog" not in text.lower()
