"""Edge lists for the engine: tables of scores, constraints and nodes, and GraphML."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import networkx as nx

from graphweps.clustering import Similarities
from graphweps.clustering.columns import (
    DATASETS,
    SPELLINGS,
    ColumnChoices,
    check_datasets,
    chosen_columns,
    is_similarity,
    warn_of_strangers,
)
from graphweps.clustering.similarities import SCORE_HINT
from graphweps.constraints import Clue
from graphweps.constraints.clues import summed, to_hard, to_kind
from graphweps.errors import InputError
from graphweps.markup.text import composed
from graphweps.readers.graphml import GraphML
from graphweps.readers.rows import MISSING, Columns, Row, header_key
from graphweps.readers.table import read_table
from graphweps.settings import Addition

File = str | PathLike[str]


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
    addition: Addition = "multiplication",
) -> EdgeList:
    """Read a table or a GraphML file of edges. An edge is a score, unless its `kind` makes it a constraint.

    `constraints` is a file of further constraints, and `nodes` a table of all nodes, with the `distinct` columns.
    Nodes are in the order of that table, and then of their first mention. Raises `InputError` with file and line.
    """
    path, chosen = Path(path), chosen_columns(columns)
    graphml = GraphML(path) if _is_graphml(path) else None
    found = _Collector()
    if nodes is not None:
        found.add_nodes(*_node_rows(Path(nodes), chosen.get("node"), distinct), distinct)
    elif distinct and graphml is None:
        raise InputError(f"The distinct column {distinct[0]!r} needs a table of nodes.")
    listed = set(found.index)
    if graphml is not None:
        keys = distinct if nodes is None else ()
        found.add_nodes(graphml.nodes(keys), GraphML.NODE_ID, keys)

    found.add_edges(path, graphml, chosen, scores=True)
    if nodes is None:
        listed = set(found.index)
    if constraints is not None:
        found.add_edges(Path(constraints), GraphML(Path(constraints)) if _is_graphml(constraints) else None, chosen)
    if not found.index:
        raise InputError(f"{path}: it holds no edges")
    warn_of_strangers(found.index, listed, str(nodes or path))
    return found.edge_list(addition)


def _is_graphml(path: File) -> bool:
    return Path(path).suffix.lower() in (".graphml", ".xml")


def _node_rows(path: Path, chosen: str | None, distinct: Sequence[str]) -> tuple[Iterator[Row], str]:
    column = chosen or "node"
    taken = {header_key(key) for key in distinct}
    others = [] if chosen else [spelling for spelling in SPELLINGS["node"] if header_key(spelling) not in taken]
    return read_table(path, [column, *distinct], spellings={column: others}), column


class _Collector:
    """Nodes, scores and clues as they come out of the files."""

    def __init__(self) -> None:
        self.index: dict[str, int] = {}
        self._distinct: dict[str, dict[str, str]] = {}
        self._rows: list[int] = []
        self._cols: list[int] = []
        self._scores: list[float] = []
        self._clues: dict[tuple[int, int], list[Clue]] = {}

    def add_nodes(self, rows: Iterable[Row], column: str, distinct: Sequence[str]) -> None:
        for row in rows:
            node = composed(row.filled(column))
            values = {key: _whole(composed(row[key])) for key in distinct if row[key].lower() not in MISSING}
            self._position(node)
            if values and self._distinct.setdefault(node, values) != values:
                raise InputError(f"{row.place}: the node {node!r} is listed again, with other values")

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
        memberships: list[tuple[str, str]] = []
        for row in rows:
            a, b = composed(row.filled(source)), composed(row.filled(target))
            memberships += [(node, row[column]) for node, column in zip((a, b), DATASETS, strict=True) if row[column]]
            i, j = self._position(a), self._position(b)
            if is_similarity(row["kind"]) or (scores and "kind" not in row):
                self._rows.append(i)
                self._cols.append(j)
                self._scores.append(_score(row, score))
            else:
                clue = _clue(row, "strength" if row["strength"] else score, path.name)
                self._clues.setdefault((min(i, j), max(i, j)), []).append(clue)
        check_datasets(memberships, str(path))

    def edge_list(self, addition: Addition) -> EdgeList:
        nodes = tuple(self.index)
        graph = nx.empty_graph(nodes)
        nx.set_node_attributes(graph, self._distinct, "distinct")
        graph.add_edges_from((nodes[i], nodes[j], summed(clues, addition)) for (i, j), clues in self._clues.items())
        return EdgeList(Similarities.from_pairs(nodes, self._rows, self._cols, self._scores), graph)

    def _position(self, node: str) -> int:
        return self.index.setdefault(node, len(self.index))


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
