"""Edge lists for the engine: tables of scores, constraints and nodes, and GraphML."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx

from graphweps.engine.clustering import Similarities
from graphweps.engine.clustering.columns import (
    DATASET,
    DATASETS,
    SPELLINGS,
    ColumnChoices,
    chosen_columns,
    ids_repeat,
    warn_of_strangers,
)
from graphweps.engine.clustering.similarities import SCORE_HINT, Scale
from graphweps.engine.constraints import Clue, EdgeStatus
from graphweps.engine.constraints.clues import is_similarity, summed, to_hard, to_kind
from graphweps.engine.constraints.conflicts import RESOLVED
from graphweps.engine.rules import RULES
from graphweps.errors import InputError
from graphweps.formats.graphml.reading import GraphML
from graphweps.formats.tables.cells import MISSING
from graphweps.formats.tables.rows import Columns, Row, header_key
from graphweps.formats.tables.table import read_table
from graphweps.settings import Addition
from graphweps.text.plain import composed

File = str | PathLike[str]
_Record = tuple[str, str]
"""The data set of a node, which is mostly empty, and its id."""

_LINKED = "-__-"
"""What Splink puts between a data set and an id."""
# The attributes that an export derives from the others, and will derive anew.
_EXPORTED_NODE = ("label", "page", "person", "cluster")
_EXPORTED_SCORE = ("merge_order", "weight")
_EXPORTED_CONSTRAINT = (*_EXPORTED_SCORE, "evidence")


class EdgeList(NamedTuple):
    """The arguments of `cluster`. Both hold all nodes, in the same order."""

    similarities: Similarities
    constraints: nx.Graph


def read_edges(
    path: File,
    *,
    constraints: File | None = None,
    nodes: File | None = None,
    columns: ColumnChoices | None = None,
    distinct: Sequence[str] = (),
    one_per: Sequence[str] = (),
    addition: Addition = "multiplication",
) -> EdgeList:
    """Read a table or a GraphML file of edges. An edge is a score, unless its `kind` makes it a constraint.

    `constraints` is a file of further constraints, and `nodes` a table of all nodes, with the columns `distinct`
    and `one_per`. Nodes are in the order of that table, and then of their first mention. Other columns are kept as
    attributes. Raises `InputError` with file and line.
    """
    path, chosen = Path(path), chosen_columns(columns)
    graphml = GraphML(path) if _is_graphml(path) else None
    found = _Collector(graphml.attributes() if graphml else {})
    rules = {"distinct": distinct, "one_per": one_per}
    keys = [key for key in (*distinct, *one_per) if key != DATASET]
    if nodes is not None:
        found.add_nodes(*_node_rows(Path(nodes), chosen.get("node"), keys), keys)
    elif keys and graphml is None:
        raise InputError(f"The column {keys[0]!r} needs a table of nodes.")
    listed = len(found.index)
    if graphml is not None:
        declared = [*distinct, *one_per] if nodes is None else []
        found.add_nodes(graphml.nodes(declared), GraphML.NODE_ID, declared)

    found.add_edges(path, graphml, chosen, scores=True)
    if nodes is None:
        listed = len(found.index)
    if constraints is not None:
        found.add_edges(Path(constraints), GraphML(Path(constraints)) if _is_graphml(constraints) else None, chosen)
    if not found.index:
        raise InputError(f"{path}: it holds no edges")
    names = found.names()
    warn_of_strangers(dict.fromkeys(names), set(names[:listed]), str(nodes or path))
    return found.edge_list(names, rules, addition)


def holds_edges(path: Path) -> bool:
    """Whether a file is GraphML, or a table with a source and a target under their usual headings."""
    if path.suffix.lower() in (".graphml", ".xml"):
        return path.suffix.lower() == ".graphml"
    try:
        return next(read_table(path, ("source", "target"), (), SPELLINGS), None) is not None
    except InputError:
        return False


def _is_graphml(path: File) -> bool:
    return Path(path).suffix.lower() in (".graphml", ".xml")


def _node_rows(path: Path, chosen: str | None, keys: Sequence[str]) -> tuple[Iterator[Row], str]:
    column = chosen or "node"
    taken = {header_key(key) for key in keys}
    others = [] if chosen else [spelling for spelling in SPELLINGS["node"] if header_key(spelling) not in taken]
    return read_table(path, [column, *keys], [DATASET], {column: others}), column


class _Collector:
    """Nodes, scores and clues as they come out of the files."""

    def __init__(self, graph_data: dict[str, Any]) -> None:
        self.index: dict[_Record, int] = {}
        self._graph_data = graph_data if RESOLVED in graph_data else {}
        """Only a file that graphweps wrote says how it is to be clustered."""
        self._is_export = "linkage" in self._graph_data
        """Whether the file is the export of an edge list, in which a constraint's edge also holds its pair's score."""
        self._node_data: dict[int, dict[str, Any]] = {}
        self._scores: list[tuple[int, int, float]] = []
        self._score_data: list[tuple[int, int, dict[str, Any]]] = []
        self._constraints: list[tuple[int, int, Clue, dict[str, Any]]] = []

    def add_nodes(self, rows: Iterable[Row], column: str, keys: Sequence[str]) -> None:
        for row in rows:
            node = composed(row.filled(column))
            values = {key: _whole(composed(row[key])) for key in keys if row[key].lower() not in MISSING}
            data = self._node_data.setdefault(self._position(row[DATASET], node), {})
            if any(data.get(key, value) != value for key, value in values.items()):
                raise InputError(f"{row.place}: the node {node!r} is listed again, with other values")
            data |= self._others(row, node) | values

    def add_edges(self, path: Path, graphml: GraphML | None, chosen: Mapping[str, str], scores: bool = False) -> None:
        """Take the edges of the main file or, without `scores`, of a file in which each must have a kind."""
        if graphml is not None:
            chosen = {role: column for role, column in chosen.items() if role == "score"}
        source, target, score = (chosen.get(role, SPELLINGS[role][0]) for role in ("source", "target", "score"))
        columns = _edge_columns({"source": source, "target": target, "score": score}, chosen, scores)
        if graphml is None:
            rows = read_table(path, columns.required, columns.optional, columns.spellings)
        else:
            rows = graphml.edges(columns)
        for row in rows:
            i = self._position(row[DATASETS[0]], composed(row.filled(source)))
            j = self._position(row[DATASETS[1]], composed(row.filled(target)))
            if is_similarity(row["kind"]) or (scores and "kind" not in row):
                self._scores.append((i, j, _score(row, score)))
                if data := self._others(row):
                    self._score_data.append((i, j, data))
                continue
            data = self._others(row)
            if row["status"] in tuple(EdgeStatus):
                data["status"] = row["status"]
                self._graph_data.setdefault(RESOLVED, True)
            self._constraints.append((i, j, _clue(row, "strength" if row["strength"] else score, path.name), data))
            if self._is_export and "similarity" in row.headings:
                self._scores.append((i, j, row.cells[row.headings.index("similarity")]))

    def names(self) -> list[str]:
        """What to call each record: its id or, where ids repeat across data sets, both together."""
        if ids_repeat((node, dataset) for dataset, node in self.index if dataset):
            return [f"{dataset}{_LINKED}{node}" if dataset else node for dataset, node in self.index]
        return [node for _, node in self.index]

    def edge_list(self, names: Sequence[str], rules: Mapping[str, Sequence[str]], addition: Addition) -> EdgeList:
        graph = nx.Graph()
        graph.graph.update(self._graph_data)
        for (dataset, _), at in self.index.items():
            graph.add_nodes_from([(names[at], self._node_data.get(at, {}) | ({DATASET: dataset} if dataset else {}))])
        _set_rules(graph, rules)
        clues: dict[frozenset[str], list[Clue]] = {}
        for i, j, clue, data in self._constraints:
            clues.setdefault(frozenset((names[i], names[j])), []).append(clue)
            graph.add_edges_from([(names[i], names[j], data)])
        for a, b, edge in graph.edges(data=True):
            edge |= summed(clues[frozenset((a, b))], addition)
        position = dict(zip(graph, range(len(graph)), strict=True))
        renumbered = [position[name] for name in names]
        rows, cols = [renumbered[i] for i, _, _ in self._scores], [renumbered[j] for _, j, _ in self._scores]
        scale = Scale(given) if (given := self._graph_data.get("scale")) in tuple(Scale) else Scale.GIVEN
        scores = Similarities.from_pairs(position, rows, cols, [score for _, _, score in self._scores], scale)
        attributes = [(names[i], names[j], data) for i, j, data in self._score_data]
        return EdgeList(replace(scores, attributes=attributes), graph)

    def _position(self, dataset: str, node: str) -> int:
        return self.index.setdefault((dataset, node), len(self.index))

    def _others(self, row: Row, node: str = "") -> dict[str, Any]:
        """The filled cells that were not read as columns."""
        if len(row.used) == len(row.headings):
            return {}
        used = {index for _, index in row.used}
        cells = enumerate(zip(row.headings, row.cells, strict=False))
        others = {name: cell for at, (name, cell) in cells if at not in used and name and cell not in (None, "")}
        if self._is_export:
            derived = (
                _EXPORTED_NODE if node else _EXPORTED_SCORE if is_similarity(row["kind"]) else _EXPORTED_CONSTRAINT
            )
            return {k: v for k, v in others.items() if k not in derived or (k in ("label", "page") and v != node)}
        if not node and row["status"] and row["status"] not in (*EdgeStatus, "merged"):
            others["given_status"] = row["status"]
        return others


def _set_rules(graph: nx.Graph, rules: Mapping[str, Sequence[str]]) -> None:
    """Put the values of the named columns under their rules, beside those that an exported file holds as JSON."""
    for _, data in graph.nodes(data=True):
        for rule in RULES:
            values = _exported_rule(data, rule) | {key: data[key] for key in rules[rule] if key in data}
            if values:
                data[rule] = values
    if any(DATASET in keys for keys in rules.values()) and not nx.get_node_attributes(graph, DATASET):
        raise InputError(f"No node has a {DATASET}. Give it as a column of the table of nodes.")


def _exported_rule(data: dict[str, Any], rule: str) -> dict[str, Any]:
    """Take a rule out of a node's attributes. A column that is only called like one is kept under another name."""
    if rule not in data:
        return {}
    with suppress(TypeError, ValueError):
        if isinstance(values := json.loads(data[rule]), dict):
            return values
    data[f"given_{rule}"] = data.pop(rule)
    return {}


def _edge_columns(headings: Mapping[str, str], chosen: Mapping[str, str], scores: bool) -> Columns:
    """The main file must have the columns that the user chose. A file of constraints may have those or the usual."""
    taken = {header_key(heading) for heading in headings.values()}
    spellings = {
        heading: [spelling for spelling in SPELLINGS[role] if header_key(spelling) not in taken]
        for role, heading in headings.items()
        if not (scores and role in chosen)
    }
    required = [headings["source"], headings["target"]]
    required += ["kind"] if not scores else [headings["score"]] if "score" in chosen else []
    optional = [column for column in ("kind", "strength", "hard", *DATASETS) if header_key(column) not in taken]
    return Columns(required, [headings["score"], *optional], spellings)


def _whole(cell: str) -> str:
    """A whole number without the decimals that programs give it in a column with gaps."""
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", cell)


def _score(row: Row, column: str) -> float:
    if column not in row:
        names = ", ".join(SPELLINGS["score"])
        raise InputError(f"{row.place}: there is no score. Say which column holds it, or call it one of {names}.")
    if not 0 <= (score := row.number(column)) <= 1:
        raise InputError(f"{row.place}: the score is {row[column]}. {SCORE_HINT}")
    return score


def _clue(row: Row, column: str, origin: str) -> Clue:
    strength = row.number(column) if row[column] else 1.0
    if not 0 <= strength <= 1:
        raise InputError(f"{row.place}: the strength is {row[column]}, and must be from 0 to 1.")
    try:
        return Clue(to_kind(row["kind"]), strength, origin, to_hard(row["hard"]))
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from None
