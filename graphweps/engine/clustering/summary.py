"""Figures by which to check each cluster."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from graphweps.engine.arrays import Ints, components, count, pair_keys
from graphweps.engine.clustering.frames import new_frame
from graphweps.engine.clustering.groups import Step
from graphweps.engine.clustering.similarities import Similarities
from graphweps.engine.constraints import Node


class Bridge(NamedTuple):
    """A link without which its cluster would fall in two."""

    a: Node
    b: Node
    smaller_side: int
    """How many nodes the smaller of the two parts has."""


class ClusterSummary(NamedTuple):
    """One cluster, seen as a graph of links: scores that reach the threshold, and active must-links."""

    size: int
    density: float | None
    """The share of its pairs that have a link. None for a single node."""
    weakest_merge: float | None
    """The lowest linkage value among its merges. None if it needed no merge."""
    bridges: tuple[Bridge, ...]
    """The one that parts most nodes comes first."""


def summarise(
    similarities: Similarities, threshold: float, labels: Ints, must_links: tuple[Ints, Ints], merges: Iterable[Step]
) -> list[ClusterSummary]:
    """A summary for each label. Takes O(m log m)."""
    nodes, (rows, cols, scores) = similarities.nodes, similarities.edges()
    strong = scores >= similarities.lowest(threshold)
    rows, cols = np.concatenate([rows[strong], must_links[0]]), np.concatenate([cols[strong], must_links[1]])
    inside = (labels[rows] == labels[cols]) & (rows != cols)
    rows, cols = np.divmod(np.unique(pair_keys(len(nodes), rows[inside], cols[inside])), max(len(nodes), 1))
    sizes, links = np.bincount(labels), np.bincount(labels[rows], minlength=count(labels))
    label_of = labels.tolist()
    weakest: dict[int, float] = {}
    for a, _, value in merges:
        weakest[label_of[a]] = min(value, weakest.get(label_of[a], value))
    # A cluster in which every node has links to more than half of it has no bridge, and needs no search.
    degrees = np.bincount(np.concatenate([rows, cols]), minlength=len(nodes))
    thin = np.bincount(labels, (2 * degrees <= sizes[labels]), len(sizes))[labels[rows]] > 0
    bridges: dict[int, list[Bridge]] = {}
    for a, b, side in sorted(_bridges(len(nodes), rows[thin], cols[thin]), key=lambda one: (-one[2], one)):
        bridges.setdefault(label_of[a], []).append(Bridge(nodes[a], nodes[b], side))
    return [
        ClusterSummary(
            size, 2 * linked / (size * (size - 1)) if size > 1 else None, weakest.get(at), tuple(bridges.get(at, ()))
        )
        for at, (size, linked) in enumerate(zip(sizes.tolist(), links.tolist(), strict=True))
    ]


def summary_frame(ids: Iterable[int], summaries: Iterable[ClusterSummary]) -> Any:
    """The summaries as a pandas `DataFrame`, with the bridges as a list of pairs of nodes."""
    rows = ((id_, *one[:3], [bridge[:2] for bridge in one.bridges]) for id_, one in zip(ids, summaries, strict=True))
    return new_frame(rows, ("cluster", *ClusterSummary._fields)).astype({"density": float, "weakest_merge": float})


def _bridges(size: int, rows: Ints, cols: Ints) -> list[tuple[int, int, int]]:
    """Each bridge with the size of its smaller side, from one depth-first search."""
    graph = nx.Graph()
    graph.add_edges_from(zip(rows.tolist(), cols.tolist(), strict=True))
    component = components(size, rows, cols)
    whole = np.bincount(component)[component].tolist()
    entered: dict[int, int] = {}
    lowest: dict[int, int] = {}
    found = []
    for parent, node, step in nx.dfs_labeled_edges(graph):
        if step == "forward":
            entered[node] = len(entered)
        elif step == "reverse" and parent != node:
            reached = (lowest.get(other, entered[other]) for other in graph[node] if other != parent)
            lowest[node] = min([entered[node], *reached])
            if lowest[node] == entered[node]:
                below = len(entered) - entered[node]
                found.append((min(parent, node), max(parent, node), min(below, whole[node] - below)))
    return found
