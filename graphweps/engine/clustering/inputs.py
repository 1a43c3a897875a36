"""From whatever the caller has to similarities and constraints over the same nodes, in the same order."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from operator import itemgetter
from os import PathLike
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from graphweps.arguments import wrong_type
from graphweps.engine.adjacency import edge_arrays
from graphweps.engine.arrays import Floats, Ints
from graphweps.engine.clustering import frames
from graphweps.engine.clustering.columns import DATASET, warn_of_strangers
from graphweps.engine.clustering.similarities import Similarities
from graphweps.engine.constraints import Constraints, Kind, Node
from graphweps.engine.constraints.clues import is_similarity
from graphweps.engine.constraints.conflicts import RESOLVED
from graphweps.engine.constraints.table import checked_node
from graphweps.engine.rules import RULES
from graphweps.errors import InputError, warn
from graphweps.settings import Addition

NodeTable = dict[Node, dict[str, Any]]
"""Nodes in order, each with its attributes."""


class _Scores(NamedTuple):
    similarities: Similarities
    constraints: nx.Graph | None = None
    """Those that came mixed in with the scores."""


def gather(
    similarity: Any,
    constraints: Any,
    pairs: Mapping[Kind, Any],
    nodes: Any,
    rules: Mapping[str, Sequence[str]],
    chosen: Mapping[str, str],
    addition: Addition,
) -> tuple[Similarities, Constraints]:
    """The arguments of `cluster` as arrays. The order is that of `nodes`, then the similarities, then the rest."""
    arguments = [similarity, None if constraints is similarity else constraints, nodes]
    (similarity, constraints, nodes), datasets = frames.with_linked_ids(arguments, chosen)
    keys = [key for rule in rules.values() for key in rule]
    listed = _node_table(nodes, [key for key in keys if not (datasets and key == DATASET)], chosen)
    scores, mixed_in = _scores(similarity, listed, chosen)
    graphs = [graph for graph in (mixed_in, _constraint_graph(constraints, chosen)) if graph is not None]
    if isinstance(constraints, Constraints):
        if not (graphs or pairs or listed or keys) and constraints.nodes == tuple(scores.nodes):
            return scores, constraints
        graphs.append(constraints.to_graph())

    order = scores.nodes if listed is None else tuple(dict.fromkeys([*listed, *scores.nodes]))
    resolved = any(graph.graph.get(RESOLVED) for graph in graphs)
    if graphs:
        table = Constraints.from_graph(_joined(graphs, pairs), addition, order, keep_statuses=resolved)
        table = replace(table, graph_data={**table.graph_data, RESOLVED: True}) if resolved else table
    else:
        table = _pair_constraints(order, pairs, addition)
    _check_overlap(table, len(order), closed=isinstance(scores.nodes, range) or _is_matrix(similarity))
    if listed is not None:
        warn_of_strangers(table.nodes, listed, "nodes")
    in_graph = dict(similarity.nodes(data=True)) if isinstance(similarity, nx.Graph) and mixed_in is None else {}
    in_pairs = {node: {DATASET: dataset} for node, dataset in datasets.items()}
    if frames.is_frame(nodes):  # A column without any value is no mistake, and keeps nothing apart.
        empty = {key for key in keys if key in nodes and not any(key in data for data in (listed or {}).values())}
        rules = {rule: [key for key in named if key not in empty] for rule, named in rules.items()}
    table = _with_node_data(table, [in_graph, in_pairs, listed or {}], rules)
    return replace(scores.subset(table.nodes), attributes=scores.attributes), table


def _is_matrix(similarity: Any) -> bool:
    if frames.is_frame(similarity):
        return len(similarity) > 0 and similarity.index.tolist() == similarity.columns.tolist()
    return not isinstance(similarity, Similarities | nx.Graph) and not _is_score_array(similarity)


def _is_score_array(similarity: Any) -> bool:
    """Whether this is what dedupe's `score` returns: a structured array with the fields `pairs` and `score`."""
    return isinstance(similarity, np.ndarray) and {"pairs", "score"} <= set(similarity.dtype.names or ())


def _node_table(nodes: Any, keys: Sequence[str], chosen: Mapping[str, str]) -> NodeTable | None:
    if nodes is None:
        return None
    if frames.is_frame(nodes):
        rows = frames.frame_nodes(nodes, chosen, keys)
    elif isinstance(nodes, Mapping):
        rows = [(node, dict(data) if isinstance(data, Mapping) else {}) for node, data in nodes.items()]
    elif not isinstance(nodes, Iterable):
        raise wrong_type("cluster", "nodes", "a sequence of nodes, a mapping or a data frame", nodes)
    else:
        rows = [(node, {}) for node in (nodes.tolist() if hasattr(nodes, "tolist") else nodes)]
    table: NodeTable = {}
    for node, values in rows:
        if node in table:
            raise InputError(f"The node {node!r} is listed twice.")
        table[node] = values
    return table


def _with_node_data(
    table: Constraints, sources: Iterable[Mapping[Node, dict[str, Any]]], rules: Mapping[str, Sequence[str]]
) -> Constraints:
    """The constraints with the caller's node attributes, and with those that `rules` name put under their rule."""
    node_data = dict(table.node_data)
    for source in (source for source in sources if any(source.values())):
        for position, node in enumerate(table.nodes):
            if data := source.get(node):
                # A column that happens to be called like a rule is not one.
                own = {key: value for key, value in data.items() if key not in RULES or isinstance(value, Mapping)}
                node_data[position] = node_data.get(position, {}) | own
    for rule, keys in rules.items():
        for key in keys:
            holders = [position for position, data in node_data.items() if key in data]
            if not holders and not any(key in data.get(rule, {}) for data in node_data.values()):
                raise InputError(f"No node has {key!r}. Give it as a column of `nodes`, or as a node attribute.")
            for position in holders:
                data = node_data[position]
                node_data[position] = data | {rule: data.get(rule, {}) | {key: data[key]}}
    return replace(table, node_data={at: checked_node(table.nodes[at], data) for at, data in node_data.items()})


def _scores(similarity: Any, listed: NodeTable | None, chosen: Mapping[str, str]) -> _Scores:
    if isinstance(similarity, Similarities):
        return _Scores(similarity)
    if isinstance(similarity, nx.Graph):
        return _graph_scores(similarity, chosen.get("score"))
    if _is_score_array(similarity):
        index: dict[Node, int] = {}
        positions = [index.setdefault(node, len(index)) for node in similarity["pairs"].ravel().tolist()]
        return _Scores(Similarities.from_pairs(index, positions[::2], positions[1::2], similarity["score"]))
    if not _is_matrix(similarity):
        mixed_in = frames.frame_constraints(similarity, chosen) if frames.has_kinds(similarity) else None
        scores = frames.frame_scores(similarity, chosen)
        return _Scores(replace(scores, attributes=frames.PairAttributes(similarity, chosen)), mixed_in)
    if frames.is_frame(similarity):
        return _Scores(Similarities.from_matrix(similarity.index, similarity.to_numpy(na_value=np.nan)))
    return _Scores(_matrix_scores(similarity, listed))


def _graph_scores(graph: nx.Graph, score: str | None) -> _Scores:
    nodes = tuple(graph)
    rows, cols, edges = edge_arrays(graph, dict(zip(nodes, range(len(nodes)), strict=True)))
    with suppress(KeyError):  # The usual graph has the score and nothing else, and is read in two quick passes.
        if sum(map(len, edges)) == len(edges):
            values = list(map(itemgetter(score or "weight"), edges))
            return _Scores(Similarities.from_edges(graph, rows, cols, values, score or "weight"))
    constraints = None
    if any("kind" in edge for edge in edges):
        scored = np.array([edge.get("kind") is None or is_similarity(edge["kind"]) for edge in edges])
        constraints = nx.MultiGraph()
        constraints.graph.update(graph.graph)
        constraints.add_nodes_from(graph.nodes(data=True))
        ends = zip(rows[~scored].tolist(), cols[~scored].tolist(), compress(edges, ~scored), strict=True)
        constraints.add_edges_from((nodes[i], nodes[j], None, edge) for i, j, edge in ends)
        rows, cols, edges = rows[scored], cols[scored], list(compress(edges, scored))
    if constraints is None or score:
        values = [edge.get(score or "weight") for edge in edges]
    else:
        values = [edge.get("strength", edge.get("weight")) for edge in edges]
    similarities = Similarities.from_edges(graph, rows, cols, values, score or "weight")
    pairs = zip(rows.tolist(), cols.tolist(), edges, strict=True)
    own = [(nodes[i], nodes[j], dict(edge)) for i, j, edge in pairs]
    return _Scores(replace(similarities, attributes=own), constraints)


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
        entries = matrix.tocoo().tocsr().tocoo()  # On the way, scipy sorts the entries and adds up repeated ones.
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
