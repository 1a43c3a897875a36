"""A clustering of any nodes as a record that can be saved, inspected and explained."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import networkx as nx
import numpy as np

from graphweps.engine.clustering import Clustering, Merge
from graphweps.engine.clustering.summary import ClusterSummary, summarise
from graphweps.engine.constraints import Conflict, EdgeStatus, Kind, Node
from graphweps.engine.constraints.conflicts import RESOLVED
from graphweps.engine.graphml import node_names, scalars
from graphweps.engine.rules import RULES
from graphweps.errors import InputError
from graphweps.people.ids import Roster, keep_ids
from graphweps.people.records import PATH_GAP, CallerData, EdgeClustering, PageRecord, Person

_CONSTRAINT_KEYS = ("kind", "strength", "hard", "status", "clues")
_PATH_ENDS = 20


def edge_clustering(found: Clustering, first_id: int = 1) -> EdgeClustering:
    """The record of a clustering. Nodes become text, and clusters are numbered in the order of their first nodes."""
    if not (names := node_names(found.nodes)):
        raise InputError("The clustering has no nodes, so there is nothing to keep or to explain.")
    constraints = nx.Graph()
    for node, data in found.constraints.nodes(data=True):
        constraints.add_node(names[node], **{rule: scalars(data[rule]) for rule in RULES if data.get(rule)})
    for a, b, edge in found.constraints.edges(data=True):
        constraints.add_edge(names[a], names[b], **{key: edge[key] for key in _CONSTRAINT_KEYS})
    return EdgeClustering(
        settings=found.settings,
        threshold=found.settings.threshold,
        pages={name: PageRecord(id=name) for name in names.values()},
        similarities=replace(found.similarities, nodes=tuple(names.values()), attributes=()),
        constraints=constraints,
        conflicts=tuple(_named(conflict, names) for conflict in found.conflicts),
        merges=tuple(Merge(names[merge.a], names[merge.b], merge.similarity) for merge in found.merges),
        people=tuple(
            Person(str(number), {names[node]: 1.0 for node in nodes})
            for number, nodes in enumerate(found.clusters, first_id)
        ),
        given=_caller_data(found, names),
    )


def with_ids_of(record: EdgeClustering, earlier: EdgeClustering) -> EdgeClustering:
    """The same clusters under earlier ids. An id goes where most of its nodes went, and is never used for another."""
    same_nodes = {node: node for node in earlier.pages if node in record.pages}
    kept = keep_ids(record, Roster.of(earlier), same_nodes)[0]
    return replace(kept, people=tuple(replace(one, id=one.id.removeprefix("P")) for one in kept.people))


def labels_of(record: EdgeClustering) -> list[int]:
    """For each node, the position of its cluster."""
    position = {node: at for at, cluster in enumerate(record.people) for node in cluster.pages}
    return [position[node] for node in record.similarities.nodes]


def summaries_of(record: EdgeClustering) -> list[ClusterSummary]:
    """The size, density, weakest merge and bridges of each cluster."""
    index = record.similarities.index
    must_links = [
        (index[a], index[b])
        for a, b, edge in record.constraints.edges(data=True)
        if edge["kind"] is Kind.MUST_LINK and edge["status"] is EdgeStatus.ACTIVE
    ]
    first, second = np.array(must_links, dtype=np.intp).reshape(-1, 2).T
    merges = [(index[merge.a], index[merge.b], merge.similarity) for merge in record.merges]
    return summarise(record.similarities, record.threshold, np.array(labels_of(record)), (first, second), merges)


def abridged(path: Sequence[Node]) -> tuple[Node, ...]:
    """The path of a conflict, without its middle if it is long. Many conflicts on one chain would take n² space."""
    return tuple(path) if len(path) <= 2 * _PATH_ENDS else (*path[:_PATH_ENDS], PATH_GAP, *path[-_PATH_ENDS:])


def _named(conflict: Conflict, names: Mapping[Node, str]) -> Conflict:
    (a, b), (start, end) = conflict.dropped, conflict.cannot_link
    path = tuple(names.get(node, PATH_GAP) for node in abridged(conflict.path))
    return replace(conflict, dropped=(names[a], names[b]), cannot_link=(names[start], names[end]), path=path)


def _caller_data(found: Clustering, names: Mapping[Node, str]) -> CallerData:
    nodes = ((node, _own(data, RULES)) for node, data in found.constraints.nodes(data=True))
    pairs = [*found.similarities.attributes, *found.constraints.edges(data=True)]
    edges = ((a, b, _own(data, _CONSTRAINT_KEYS)) for a, b, data in pairs)
    return CallerData(
        nodes=() if all(node == name for node, name in names.items()) else tuple(map(_storable, names, names.values())),
        node_attributes={names[node]: data for node, data in nodes if data},
        edge_attributes=tuple((names[a], names[b], data) for a, b, data in edges if data),
        resolved=bool(found.constraints.graph.get(RESOLVED)),
    )


def _own(data: Mapping[str, Any], taken: Sequence[str]) -> dict[str, Any]:
    return scalars({key: value for key, value in data.items() if key not in taken})


def _storable(node: Node, name: str) -> Node:
    """The node itself if it is made of whole numbers and text, which JSON keeps, and else its name."""
    given = node if isinstance(node, tuple) else (node,)
    parts = [part.item() if isinstance(part, np.generic) else part for part in given]
    if not all(isinstance(part, int | str) for part in parts):
        return name
    return tuple(parts) if isinstance(node, tuple) else parts[0]
