"""Any networkx graph as GraphML, whatever its attributes hold."""

import io
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
import networkx as nx
import numpy as np

from graphweps.arguments import explains_types
from graphweps.engine.constraints import Node
from graphweps.engine.output import File, write, xml_text
from graphweps.engine.rules import is_missing
from graphweps.errors import InputError

Scalar = str | int | float | bool

_GRAPH_TYPES = {
    (False, False): nx.Graph,
    (True, False): nx.DiGraph,
    (False, True): nx.MultiGraph,
    (True, True): nx.MultiDiGraph,
}
"""By whether edges are directed, and whether they have ids, which networkx takes from the keys of a multigraph."""


@explains_types
def write_graphml(G: nx.Graph, path: File) -> None:
    """Write a graph with all its attributes, the caller's own included. Takes O(n + m).

    GraphML holds only text, numbers and booleans. So nodes become text, a value such as a list of clues becomes JSON,
    and None and NaN are left out. Raises `InputError` if two nodes read the same, or the file cannot be written.

    >>> import tempfile
    >>> G = nx.Graph([("a", "b", {"kind": "must_link", "strength": 0.9, "seen": [2019, 2021]})])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_graphml(G, f"{folder}/graph.graphml")
    ...     nx.read_graphml(f"{folder}/graph.graphml").edges["a", "b"]["seen"]
    '[2019,2021]'
    """
    if not isinstance(G, nx.Graph):
        raise InputError(f"write_graphml takes a networkx graph, not {type(G).__name__}.")
    write(path, graphml_bytes(G))


def graphml_bytes(graph: nx.Graph, *, edge_ids: bool = False) -> bytes:
    """The content of the file that `write_graphml` writes. Edges are numbered on request, and in a multigraph."""
    numbered = edge_ids or graph.is_multigraph()
    plain = _GRAPH_TYPES[graph.is_directed(), numbered]()
    # networkx keeps the defaults of a file that it has read under two keys, and writes `id` as the graph's own.
    own = {key: str(value) if key == "id" else value for key, value in graph.graph.items()}
    node_default, edge_default = own.pop("node_default", {}), own.pop("edge_default", {})
    plain.graph.update(scalars(own))
    names, edges = node_names(graph), list(graph.edges(data=True))
    plain.add_nodes_from(zip(names.values(), _typed(node_default | data for data in graph.nodes.values()), strict=True))
    attributes = _typed(edge_default | data for _, _, data in edges)
    plain.add_edges_from(
        (names[a], names[b], f"e{number}", data) if numbered else (names[a], names[b], data)
        for number, ((a, b, _), data) in enumerate(zip(edges, attributes, strict=True))
    )
    content = io.BytesIO()
    nx.write_graphml_xml(plain, content)
    return content.getvalue()


def node_names(nodes: Iterable[Node]) -> dict[Node, str]:
    """The text that stands for each node in a file."""
    named: dict[str, Node] = {}
    for node in nodes:
        if named.setdefault(name := xml_text(node), node) is not node:
            raise InputError(f"The nodes {named[name]!r} and {node!r} would both be {name!r} in a file. Rename one.")
    return {node: name for name, node in named.items()}


def scalars(data: Mapping[Any, Any]) -> dict[str, Scalar]:
    """Attributes as a file can hold them: None and NaN are left out, and what is not a scalar becomes JSON."""
    converted = ((xml_text(key), scalar(value)) for key, value in data.items())
    return {key: value for key, value in converted if value is not None}


def _typed(rows: Iterable[Mapping[Any, Any]]) -> list[dict[str, Scalar]]:
    """Scalars with one type for each attribute, as GraphML declares it."""
    plain = [scalars(data) for data in rows]
    types: defaultdict[str, set[type]] = defaultdict(set)
    for data in plain:
        for key, value in data.items():
            types[key].add(type(value))
    common = {key: float if found == {int, float} else str for key, found in types.items() if len(found) > 1}
    return [{key: common[key](value) if key in common else value for key, value in data.items()} for data in plain]


def scalar(value: Any) -> Scalar | None:
    """One value as a file can hold it, or None for a missing one."""
    value = value.item() if isinstance(value, np.number | np.bool_) else value
    if is_missing(value):
        return None
    if isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value) if abs(value) < 2**63 else str(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, str):
        return xml_text(value)
    try:
        plain = msgspec.to_builtins(value, enc_hook=_builtin, str_keys=True)
        return xml_text(plain if isinstance(plain, str) else msgspec.json.encode(plain).decode())
    except (TypeError, ValueError, RecursionError):
        return xml_text(value)


def _builtin(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else None if is_missing(value) else str(value)
