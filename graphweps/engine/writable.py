"""Constraint graphs that `nx.write_graphml` takes, though their edges hold enums and clues.

networkx looks up the exact type of each value in a table, writes `str(value)`, and has no call to add a type. Importing
this module adds the types of graphweps to that table. What networkx does with any other value stays the same.
"""

from itertools import chain
from typing import Any

import networkx as nx
from networkx.readwrite.graphml import GraphML

from graphweps.engine.constraints import EdgeStatus, Kind
from graphweps.engine.graphml import scalar


class _PrintsAsJson:
    def __str__(self) -> str:
        return str(scalar(self))


class _Tuple(_PrintsAsJson, tuple[Any, ...]):
    pass


class _Dict(_PrintsAsJson, dict[Any, Any]):
    pass


_WRITABLE: dict[type, type] = {tuple: _Tuple, dict: _Dict}


def writable(graph: nx.Graph) -> nx.Graph:
    """The same graph, changed in place so that its tuples and dicts print as JSON. They equal what they were."""
    for data in chain(graph.nodes.values(), graph.edges.values()):
        data.update({key: _WRITABLE[type(value)](value) for key, value in data.items() if type(value) in _WRITABLE})
    return graph


def _construct_types(self: Any, construct: Any = GraphML.construct_types) -> None:
    construct(self)
    self.xml_type.update(dict.fromkeys((Kind, EdgeStatus, *_WRITABLE.values()), "string"))


GraphML.construct_types = _construct_types
