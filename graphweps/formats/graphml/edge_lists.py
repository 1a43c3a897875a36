"""The clustering of an edge list as GraphML: all that went in, so that clustering the file gives the same again."""

from typing import Any

import networkx as nx

from graphweps.engine.constraints.conflicts import RESOLVED
from graphweps.engine.graphml import graphml_bytes
from graphweps.people.records import EdgeClustering, Person
from graphweps.review.sentences import describe_clues
from graphweps.text.escaping import COMMENT

SETTINGS = ("linkage", "threshold", "missing_pairs", "constraint_threshold", "resolution")
"""The settings that an exported file holds as attributes of its graph."""

LIGHTEST = 0.001
"""Gephi drops an edge of weight 0."""


def edge_list_graphml(record: EdgeClustering, only: Person | None = None) -> bytes:
    """Every node, score and constraint, with the caller's attributes. Two nodes have one edge at most."""
    graph = nx.Graph(**{key: getattr(record.settings, key) for key in SETTINGS}, scale=record.similarities.scale)
    graph.graph[RESOLVED] = record.given.resolved
    for node in only.pages if only else record.pages:
        (cluster,), given = record.people_of(node), record.given.node_attributes.get(node, {})
        ours = {"person": cluster.id, "cluster": int(cluster.id), **record.constraints.nodes[node]}
        graph.add_nodes_from([(node, {"label": node, "page": node} | _beside(given, ours))])
    edges = _edges(record)
    for a, b, given in record.given.edge_attributes:
        if (pair := record.in_order(a, b)) in edges:
            edges[pair] = _beside(given, edges[pair])
    for (a, b), edge in edges.items():
        if a in graph and b in graph:
            graph.add_edges_from([(a, b, {"weight": max(edge["strength"], LIGHTEST)} | edge)])
    # networkx reads the id of an edge over an attribute `id`, so the caller's takes its place.
    declaration, body = graphml_bytes(graph, edge_ids=not nx.get_edge_attributes(graph, "id")).split(b"\n", 1)
    return b"\n".join((declaration, f"<!-- {COMMENT} -->".encode(), body))


def _edges(record: EdgeClustering) -> dict[tuple[str, str], dict[str, Any]]:
    nodes, scored = record.similarities.nodes, zip(*(one.tolist() for one in record.similarities.edges()), strict=True)
    edges: dict[tuple[str, str], dict[str, Any]] = {
        (nodes[i], nodes[j]): {"kind": "similarity", "status": "not_merged", "strength": score, "similarity": score}
        for i, j, score in scored
    }
    for order, merge in enumerate(record.merges, 1):
        edges[record.in_order(merge.a, merge.b)] |= {"status": "merged", "merge_order": order}
    for a, b, edge in record.edges():
        constraint = {key: edge[key] for key in ("kind", "status", "strength", "hard")}
        edges[a, b] = edges.get((a, b), {}) | constraint | {"evidence": describe_clues(edge["clues"])}
    return edges


def _beside(given: dict[str, Any], ours: dict[str, Any]) -> dict[str, Any]:
    """Both sets of attributes. Where they differ under one name, the caller's is kept as `given_NAME`."""
    return {f"given_{key}" if ours.get(key, value) != value else key: value for key, value in given.items()} | ours
