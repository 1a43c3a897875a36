"""pandas data frames of pairs and of nodes, read without importing pandas."""

from collections.abc import Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np

from graphweps.clustering.columns import CHOOSABLE, DATASETS, SPELLINGS, check_datasets, is_similarity
from graphweps.clustering.similarities import Similarities
from graphweps.constraints import Node
from graphweps.errors import InputError

Frame = Any


def is_frame(data: object) -> bool:
    """Whether this is a data frame."""
    return hasattr(data, "iloc") and hasattr(data, "columns")


def frame_scores(frame: Frame, chosen: Mapping[str, str]) -> Similarities:
    """The scores in a frame of pairs. With a `kind` column, those are the rows of kind `similarity`."""
    ends = [_ids(frame, _require(frame, role, chosen, "pairs")) for role in ("source", "target")]
    if all(column in frame.columns for column in DATASETS):
        datasets = [*frame[DATASETS[0]], *frame[DATASETS[1]]]
        check_datasets(zip([*ends[0], *ends[1]], datasets, strict=True), "The frame of pairs")
    index: dict[Node, int] = {}
    positions = [index.setdefault(node, len(index)) for pair in zip(*ends, strict=True) for node in pair]
    scored = _similarity_rows(frame, default=True)
    rows, cols = np.array(positions, dtype=np.intp).reshape(-1, 2)[scored].T
    values = frame[_require(frame, "score", chosen, "pairs")][scored] if scored.any() else None
    return Similarities.from_pairs(index, rows, cols, [] if values is None else _filled(values, np.nan))


def frame_constraints(frame: Frame, chosen: Mapping[str, str]) -> nx.MultiGraph:
    """An edge for each row that is not of kind `similarity`. A strength that is left out is 1."""
    _require(frame, "kind", {}, "constraints")
    frame = frame[~_similarity_rows(frame, default=False)]
    chosen = {role: column for role, column in chosen.items() if column in frame.columns}
    ends = [_ids(frame, _require(frame, role, chosen, "constraints")) for role in ("source", "target")]
    strength = _find(frame, "strength", {}) or _find(frame, "score", chosen)
    cells = [
        [default] * len(frame) if column is None else _filled(frame[column], default)
        for column, default in ((_find(frame, "kind", {}), None), (strength, 1.0), (_find(frame, "hard", {}), False))
    ]
    graph = nx.MultiGraph()
    for a, b, kind, value, hard in zip(*ends, *cells, strict=True):
        graph.add_edge(a, b, kind=kind, strength=value, hard=hard)
    return graph


def has_kinds(frame: Frame) -> bool:
    """Whether a frame of pairs says what kind each is, and so may hold constraints too."""
    return _find(frame, "kind", {}) is not None


def frame_nodes(frame: Frame, chosen: Mapping[str, str], distinct: Sequence[str]) -> list[tuple[Node, dict[str, Any]]]:
    """Each node with its values in the `distinct` columns. Without a column of ids, the index gives them."""
    column = _require(frame, "node", chosen, "nodes") if "node" in chosen else _find(frame, "node", {})
    nodes = frame.index.tolist() if column is None else _ids(frame, column)
    values = {key: _filled(frame[_require(frame, key, {key: key}, "nodes")], None) for key in distinct}
    return [(node, {key: values[key][row] for key in distinct}) for row, node in enumerate(nodes)]


def _similarity_rows(frame: Frame, default: bool) -> Any:
    if (kind := _find(frame, "kind", {})) is None:
        return np.full(len(frame), default)
    return np.array([is_similarity(cell) for cell in frame[kind]], dtype=bool)


def _find(frame: Frame, role: str, chosen: Mapping[str, str]) -> Any:
    if role in chosen:
        return chosen[role] if chosen[role] in frame.columns else None
    known = {str(column).strip().lower(): column for column in frame.columns}
    return next((known[spelling] for spelling in SPELLINGS.get(role, (role,)) if spelling in known), None)


def _require(frame: Frame, role: str, chosen: Mapping[str, str], content: str) -> Any:
    if (column := _find(frame, role, chosen)) is None:
        advice = f" Name it with columns={{{role!r}: ...}}." if role in CHOOSABLE and role not in chosen else ""
        found = ", ".join(map(repr, frame.columns))
        raise InputError(f"The frame of {content} has no column {chosen.get(role, role)!r}. It has {found}.{advice}")
    return column


def _ids(frame: Frame, column: Any) -> list[Node]:
    if (missing := frame[column].isna()).any():
        raise InputError(f"The column {column!r} is empty in row {frame.index[missing].tolist()[0]!r}.")
    return list(frame[column].tolist())


def _filled(cells: Any, default: Any) -> list[Any]:
    return [default if missing else cell for cell, missing in zip(cells.tolist(), cells.isna().tolist(), strict=True)]
