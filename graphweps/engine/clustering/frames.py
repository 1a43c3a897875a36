"""pandas data frames of pairs and of nodes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np

from graphweps.engine.clustering.columns import CHOOSABLE, DATASET, DATASETS, SPELLINGS, ids_repeat
from graphweps.engine.clustering.similarities import Similarities
from graphweps.engine.constraints import Node
from graphweps.engine.constraints.clues import is_similarity
from graphweps.errors import InputError

Frame = Any
Attributes = dict[str, Any]


def is_frame(data: object) -> bool:
    """Whether this is a data frame."""
    return hasattr(data, "iloc") and hasattr(data, "columns")


def new_frame(rows: Iterable[Sequence[Any]], columns: Sequence[str]) -> Frame:
    """A data frame of these rows. Only this needs pandas."""
    try:
        import pandas
    except ImportError as error:
        raise InputError("A data frame needs the pandas extra: pip install pandas") from error
    return pandas.DataFrame(list(rows), columns=list(columns))


def with_linked_ids(tables: Sequence[Any], chosen: Mapping[str, str]) -> tuple[list[Any], dict[Node, Any]]:
    """Frames from a linkage of several data sets, and the data set of each node. Other arguments pass through.

    Where an id occurs in more than one data set, every node becomes a pair `(data set, id)`.
    """
    roles = dict(zip(("source", "target", "node"), (*DATASETS, DATASET), strict=True))
    columns = [
        (at, column, list(zip(_ids(table, column), _filled(table[dataset], None), strict=True)))
        for at, table in enumerate(tables)
        if is_frame(table)
        for role, dataset in roles.items()
        if dataset in table.columns and (column := _find(table, role, chosen) or _find(table, role, {})) is not None
    ]
    memberships = [membership for _, _, members in columns for membership in members]
    if not ids_repeat(memberships):
        return list(tables), dict(memberships)
    linked = [table.copy() if is_frame(table) else table for table in tables]
    for at, column, members in columns:
        linked[at][column] = [(dataset, node) for node, dataset in members]
    return linked, {(dataset, node): dataset for node, dataset in memberships}


class PairAttributes:
    """The further columns of a frame of scored pairs, turned into attributes only when they are read."""

    def __init__(self, frame: Frame, chosen: Mapping[str, str]) -> None:
        self._ends = [_require(frame, role, chosen, "pairs") for role in ("source", "target")]
        self._taken = [*self._ends, _find(frame, "score", chosen), _find(frame, "kind", {})]
        has_more = any(column not in self._taken for column in frame.columns)
        self._frame = frame[_similarity_rows(frame, default=True) & has_more]

    def __iter__(self) -> Iterator[tuple[Node, Node, Attributes]]:
        sources, targets = (_ids(self._frame, column) for column in self._ends)
        return zip(sources, targets, _other_cells(self._frame, self._taken), strict=True)


def frame_scores(frame: Frame, chosen: Mapping[str, str]) -> Similarities:
    """The scores in a frame of pairs. With a `kind` column, those are the rows of kind `similarity`."""
    ends = [_ids(frame, _require(frame, role, chosen, "pairs")) for role in ("source", "target")]
    index: dict[Node, int] = {}
    positions = [index.setdefault(node, len(index)) for pair in zip(*ends, strict=True) for node in pair]
    scored = _similarity_rows(frame, default=True)
    rows, cols = np.array(positions, dtype=np.intp).reshape(-1, 2)[scored].T
    values = frame[_require(frame, "score", chosen, "pairs")][scored] if scored.any() else None
    if values is not None and values.dtype != np.float32:  # Single precision is kept, so that 0.9 still reaches 0.9.
        values = _filled(values, np.nan)
    return Similarities.from_pairs(index, rows, cols, [] if values is None else values)


def frame_constraints(frame: Frame, chosen: Mapping[str, str]) -> nx.MultiGraph:
    """An edge for each row that is not of kind `similarity`. A strength that is left out is 1."""
    _require(frame, "kind", {}, "constraints")
    frame = frame[~_similarity_rows(frame, default=False)]
    chosen = {role: column for role, column in chosen.items() if column in frame.columns}
    ends = [_require(frame, role, chosen, "constraints") for role in ("source", "target")]
    strength = _find(frame, "strength", {}) or _find(frame, "score", chosen)
    defaults = ((_find(frame, "kind", {}), None), (strength, 1.0), (_find(frame, "hard", {}), False))
    cells = [[empty] * len(frame) if column is None else _filled(frame[column], empty) for column, empty in defaults]
    others = _other_cells(frame, [*ends, *(column for column, _ in defaults), "clues"])
    graph = nx.MultiGraph()
    graph.add_edges_from(
        (a, b, None, {**data, "kind": kind, "strength": value, "hard": hard})
        for a, b, kind, value, hard, data in zip(*(_ids(frame, end) for end in ends), *cells, others, strict=True)
    )
    return graph


def has_kinds(frame: Frame) -> bool:
    """Whether a frame of pairs says what kind each is, and so may hold constraints too."""
    return _find(frame, "kind", {}) is not None


def frame_nodes(frame: Frame, chosen: Mapping[str, str], keys: Sequence[str]) -> list[tuple[Node, Attributes]]:
    """Each node with its other cells, among which must be `keys`. Without a column of ids, the index gives them."""
    column = _require(frame, "node", chosen, "nodes") if "node" in chosen else _find(frame, "node", {})
    nodes = frame.index.tolist() if column is None else _ids(frame, column)
    for key in keys:
        _require(frame, key, {key: key}, "nodes")
    return list(zip(nodes, _other_cells(frame, [] if column in keys else [column]), strict=True))


def _other_cells(frame: Frame, taken: Sequence[Any]) -> list[Attributes]:
    """For each row, the cells that are not empty in the columns that are not taken."""
    rows: list[Attributes] = [{} for _ in range(len(frame))]
    for column, cells in frame.items():
        for row, cell in zip(rows, _filled(cells, None), strict=True) if column not in taken else ():
            if cell is not None:
                row[column] = cell
    return rows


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
