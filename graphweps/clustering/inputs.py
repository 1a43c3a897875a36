"""From whatever the caller has to similarities and constraints over the same nodes, in the same order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import networkx as nx
import numpy as np

from graphweps.clustering import frames
from graphweps.clustering.columns import is_similarity, warn_of_strangers
from graphweps.clustering.similarities import Similarities
from graphweps.constraints import Constraints, Kind, Node
from graphweps.constraints.arrays import Floats, Ints
from graphweps.constraints.table import distinct_values
from graphweps.errors import InputError, warn
from graphweps.settings import Addition

NodeTable = dict[Node, dict[str, Any]]
"""Nodes in order, each with its distinct values."""


def gather(
    similarity: Any,
    constraints: Any,
    pairs: Mapping[Kind, Any],
    nodes: Any,
    distinct: Sequence[str],
    chosen: Mapping[str, str],
    addition: Addition,
) -> tuple[Similarities, Constraints]:
    """The arguments of `cluster` as arrays. The order is that of `nodes`, then the similarities, then the rest."""
    listed = _node_table(nodes, distinct, chosen)
    scores, mixed_in = _scores(similarity, listed, chosen)
    separate = None if constraints is similarity else _constraint_graph(constraints, chosen)
    graphs = [graph for graph in (mixed_in, separate) if graph is not None]
    if isinstance(constraints, Constraints):
        if not (graphs or pairs or listed or distinct) and constraints.nodes == tuple(scores.nodes):
            return scores, constraints
        graphs.append(constraints.to_graph())

    order = scores.nodes if listed is None else tuple(dict.fromkeys([*listed, *scores.nodes]))
    if graphs:
        table = Constraints.from_graph(_joined(graphs, pairs), addition, order)
    else:
        table = _pair_constraints(order, pairs, addition)
    _check_overlap(table, len(order), closed=isinstance(scores.nodes, range) or _is_matrix(similarity))
    if listed is not None:
        warn_of_strangers(table.nodes, listed, "nodes")
    elif distinct:
        listed = _node_attributes([similarity, *graphs], distinct)
    if distinct and listed:
        table = _with_distinct(table, listed)
    return scores.subset(table.nodes), table


def _is_matrix(similarity: Any) -> bool:
    if frames.is_frame(similarity):
        return len(similarity) > 0 and similarity.index.tolist() == similarity.columns.tolist()
    return not isinstance(similarity, Similarities | nx.Graph)


def _node_table(nodes: Any, distinct: Sequence[str], chosen: Mapping[str, str]) -> NodeTable | None:
    if nodes is None:
        return None
    if frames.is_frame(nodes):
        rows = frames.frame_nodes(nodes, chosen, distinct)
    elif isinstance(nodes, Mapping):
        _require_attributes(distinct, nodes.values())
        rows = [(node, {key: data.get(key) for key in distinct}) for node, data in nodes.items()]
    else:
        _require_attributes(distinct, [])
        rows = [(node, {}) for node in (nodes.tolist() if hasattr(nodes, "tolist") else nodes)]
    table: NodeTable = {}
    for node, values in rows:
        if node in table:
            raise InputError(f"The node {node!r} is listed twice.")
        table[node] = values
    return table


def _node_attributes(graphs: Iterable[Any], distinct: Sequence[str]) -> NodeTable:
    table: NodeTable = {}
    for graph in graphs:
        for node, data in graph.nodes(data=True) if isinstance(graph, nx.Graph) else ():
            table.setdefault(node, {}).update({key: data[key] for key in distinct if key in data})
    _require_attributes(distinct, table.values())
    return table


def _require_attributes(distinct: Sequence[str], attributes: Iterable[Mapping[str, Any]]) -> None:
    present = {key for data in attributes for key in data} if distinct else set()
    if missing := [key for key in distinct if key not in present]:
        raise InputError(f"No node has {missing[0]!r}. Give it as a column of `nodes`, or as a node attribute.")


def _with_distinct(table: Constraints, listed: NodeTable) -> Constraints:
    node_data = dict(table.node_data)
    for position, node in enumerate(table.nodes):
        if values := distinct_values({"distinct": listed.get(node, {})}):
            data = node_data.get(position, {})
            node_data[position] = {**data, "distinct": data.get("distinct", {}) | values}
    return replace(table, node_data=node_data)


def _scores(similarity: Any, listed: NodeTable | None, chosen: Mapping[str, str]) -> tuple[Similarities, Any]:
    """The similarities, and a graph of the constraints that came mixed in with them, if any did."""
    if isinstance(similarity, Similarities):
        return similarity, None
    if isinstance(similarity, nx.Graph):
        return _graph_scores(similarity, chosen.get("score"))
    if not _is_matrix(similarity):
        mixed_in = frames.frame_constraints(similarity, chosen) if frames.has_kinds(similarity) else None
        return frames.frame_scores(similarity, chosen), mixed_in
    if frames.is_frame(similarity):
        return Similarities.from_matrix(similarity.index, similarity.to_numpy(na_value=np.nan)), None
    return _matrix_scores(similarity, listed), None


def _graph_scores(graph: nx.Graph, score: str | None) -> tuple[Similarities, nx.Graph | None]:
    has_kinds = any("kind" in data for _, _, data in graph.edges(data=True))
    if not has_kinds and not any("distinct" in data for _, data in graph.nodes(data=True)):
        return Similarities.from_graph(graph, score or "weight"), None
    scores, constraints = nx.MultiGraph(), nx.MultiGraph()
    scores.graph.update(graph.graph)
    scores.add_nodes_from(graph)
    constraints.add_nodes_from(graph.nodes(data=True))
    for a, b, data in graph.edges(data=True):
        if data.get("kind") is None or is_similarity(data["kind"]):
            scores.add_edge(a, b, weight=data.get(score) if score else data.get("strength", data.get("weight")))
        else:
            constraints.add_edges_from([(a, b, None, data)])
    return Similarities.from_graph(scores), constraints


def _matrix_scores(matrix: Any, listed: NodeTable | None) -> Similarities:
    row = matrix[0] if isinstance(matrix, list | tuple) and matrix else None
    if isinstance(row, list | tuple) and len(row) == 3 and (len(matrix) != 3 or isinstance(row[0], str)):
        raise InputError("A list is read as a square matrix. Put rows (a, b, score) into a data frame or a graph.")
    shape: Sequence[int] = getattr(matrix, "shape", (len(matrix),) * 2 if isinstance(matrix, list | tuple) else ())
    if len(shape) != 2 or shape[0] != shape[1]:
        found = f"an array of shape {shape}" if shape else type(matrix).__name__
        advice = " Read a file with pandas or networkx first." if isinstance(matrix, str | PathLike) else ""
        raise InputError(f"similarity must be a graph, a square matrix or a data frame of pairs, not {found}.{advice}")
    if listed is not None and len(listed) != shape[0]:
        raise InputError(f"The matrix has {shape[0]} rows, but nodes lists {len(listed)}.")
    nodes = range(shape[0]) if listed is None else listed
    if hasattr(matrix, "tocoo"):
        entries = matrix.tocoo()
        return Similarities.from_pairs(nodes, entries.row, entries.col, entries.data)
    return Similarities.from_matrix(nodes, matrix)


def _constraint_graph(constraints: Any, chosen: Mapping[str, str]) -> nx.Graph | None:
    if constraints is None or isinstance(constraints, Constraints):
        return None
    if isinstance(constraints, nx.Graph):
        return constraints
    if frames.is_frame(constraints):
        return frames.frame_constraints(constraints, chosen)
    raise InputError(
        f"constraints must be a networkx graph or a data frame, not {type(constraints).__name__}. "
        "Give lists of pairs as must_link= and cannot_link=."
    )


def _joined(graphs: list[nx.Graph], pairs: Mapping[Kind, Any]) -> nx.Graph:
    if len(graphs) == 1 and not pairs:
        return graphs[0]
    joined = nx.MultiGraph()
    for graph in graphs:
        joined.add_nodes_from(graph.nodes(data=True))
        joined.add_edges_from((a, b, None, data) for a, b, data in graph.edges(data=True))
    for kind, given in pairs.items():
        ends, strengths = _split_pairs(kind, given)
        for (a, b), strength in zip(_listed(ends), strengths.tolist(), strict=True):
            joined.add_edge(a, b, kind=kind, strength=strength)
    return joined


def _pair_constraints(nodes: Sequence[Node], pairs: Mapping[Kind, Any], addition: Addition) -> Constraints:
    positions: list[Ints] = [np.empty((0, 2), dtype=np.intp)]
    signed: list[Floats] = [np.empty(0)]
    for kind, given in pairs.items():
        ends, strengths = _split_pairs(kind, given)
        if not (isinstance(nodes, range) and _are_positions(ends, nodes)):
            index = {node: position for position, node in enumerate(nodes)}
            ends = [[index.setdefault(node, len(index)) for node in pair] for pair in _listed(ends)]
            nodes = tuple(index)
        positions.append(np.asarray(ends, dtype=np.intp).reshape(-1, 2))
        signed.append(strengths if kind == Kind.MUST_LINK else -strengths)
    rows, cols = np.concatenate(positions).T
    return Constraints.from_pairs(nodes, rows, cols, np.concatenate(signed), addition)


def _are_positions(ends: Any, nodes: range) -> bool:
    if not isinstance(ends, np.ndarray) or nodes != range(len(nodes)):
        return False
    return bool(((ends >= 0) & (ends < len(nodes))).all() and (ends.dtype.kind != "f" or (ends % 1 == 0).all()))


def _listed(ends: Any) -> Any:
    return ends.tolist() if isinstance(ends, np.ndarray) else ends


def _split_pairs(kind: Kind, given: Any) -> tuple[Any, Floats]:
    """The ends and the strengths of rows `(a, b)` or `(a, b, strength)`."""
    try:
        if isinstance(given, np.ndarray) and given.dtype.kind in "iuf" and given.shape[1:] in ((2,), (3,)):
            ends: Any = given[:, :2]
            strengths = given[:, 2].astype(float) if given.shape[1] == 3 else np.ones(len(given))
        else:
            rows = list(given.itertuples(index=False) if frames.is_frame(given) else _listed(given))
            if any(isinstance(row, str) or len(row) not in (2, 3) for row in rows):
                raise ValueError
            ends = [tuple(row)[:2] for row in rows]
            hash(tuple(ends))
            strengths = np.array([row[2] if len(row) == 3 else 1 for row in rows], dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"{kind} must hold rows (a, b) or (a, b, strength).") from None
    if len(wrong := np.flatnonzero(~((strengths >= 0) & (strengths <= 1)))):
        raise InputError(f"{kind}, row {wrong[0]}: strength is {strengths[wrong[0]]:g}, and must be from 0 to 1.")
    return ends, strengths


def _check_overlap(table: Constraints, known: int, *, closed: bool) -> None:
    """Catch constraints that name nodes in another way than the similarities do, such as "1" for 1."""
    if closed and len(table.nodes) > known:
        raise InputError(
            f"A constraint names {table.nodes[known]!r}, but the matrix has no such row among its {known}."
        )
    if known and len(table.rows) and table.rows.min() >= known:
        message = f"No constraint names a node that has a score: {table.nodes[known]!r} against {table.nodes[0]!r}."
        warn(message)
