"""Merge the pages of one name with the engine: first by the evidence, and then as the user's decisions demand."""

from collections.abc import Collection
from itertools import pairwise

import networkx as nx
import numpy as np
from msgspec.structs import replace

from graphweps.engine.clustering import Clustering, Similarities, cluster_by
from graphweps.engine.constraints import Kind, add_clues, among
from graphweps.pages.page import Status
from graphweps.people.pruning import is_pruned, prune_outliers
from graphweps.people.records import DECISION, Graphs
from graphweps.settings import Linkage

_PRUNING_ROUNDS = 3


def merge_pruning(graphs: Graphs, threshold: float) -> tuple[Graphs, Clustering]:
    """`merge_by_evidence`, again after each round that prunes outlier constraints. Gives the pruned graphs too."""
    found = merge_by_evidence(graphs, threshold)
    for _ in range(_PRUNING_ROUNDS):
        if (pruned := prune_outliers(graphs, found.clusters)) is graphs:
            break
        graphs, found = pruned, merge_by_evidence(pruned, threshold)
    return graphs, found


def merge_pages(graphs: Graphs, threshold: float) -> Clustering:
    """Merge the ordinary pages, which alone carry closure and merges."""
    return as_decided(graphs, merge_by_evidence(graphs, threshold))


def merge_by_evidence(graphs: Graphs, threshold: float) -> Clustering:
    """Merge the ordinary pages under every constraint but those of `same` and `move`."""
    # Moving a special page makes it ordinary, but only for the person that it was moved to.
    made_ordinary = [page.id for page in graphs.pages.values() if page.moved and page.overruled]
    binding = _binding(graphs, _excluded_originals(graphs))
    binding.remove_nodes_from(made_ordinary)
    for a, b in _said_same(binding):
        automatic = [clue for clue in binding[a][b]["clues"] if clue.origin != DECISION]
        binding.remove_edge(a, b)
        if automatic:
            add_clues(binding, a, b, automatic, graphs.settings.addition)
    return _cluster(graphs, graphs.similarities, binding, threshold, graphs.settings.linkage)


def as_decided(graphs: Graphs, by_evidence: Clustering) -> Clustering:
    """Make the merges again, strongest first, under the must-links of `same` and `move`.

    A user who says that two pages are one person means their people too, but under average link a must-link would
    only pull one page over. This way the two people become one, but for any part that a cannot-link keeps out.
    A moved page takes part by its hard constraints alone, so that it takes no other page along.
    """
    moved = {page.id for page in graphs.pages.values() if page.moved}
    leaving = moved | _excluded_originals(graphs)
    if not leaving and not _said_same(graphs.constraints):
        return by_evidence
    binding = _binding(graphs)
    binding.remove_edges_from([(a, b) for a, b, hard in binding.edges(moved, data="hard") if not hard])
    for page in moved.intersection(binding):
        binding.nodes[page].pop("distinct", None)
    return _cluster(graphs, _steps(graphs, by_evidence, leaving), binding, 0.0, "single")


def _steps(graphs: Graphs, found: Clustering, leaving: Collection[str]) -> Similarities:
    """Pairs that connect each cluster without the pages that leave it: its merges, or else all its pairs."""
    position = graphs.similarities.index
    opened = [cluster for cluster in found.clusters if any(page in leaving for page in cluster)]
    inside = {page for cluster in opened for page in cluster}
    steps = [(position[m.a], position[m.b], m.similarity) for m in found.merges if m.a not in inside]
    parts = []
    for rest in ([page for page in cluster if page not in leaving] for cluster in opened):
        known = graphs.similarities.subset(rest)
        rows, cols, values = known.edges()
        places = np.array([position[page] for page in known.nodes], dtype=np.intp)
        parts.append(np.column_stack([places[rows], places[cols], values]))
        steps += [(position[a], position[b], 0.0) for a, b in pairwise(rest) if graphs.score(a, b) is None]
    table = np.vstack([np.reshape(steps, (-1, 3)), *parts])
    rows, cols = table[:, :2].T.astype(np.intp)
    return Similarities.from_pairs(graphs.similarities.nodes, rows, cols, table[:, 2])


def _excluded_originals(graphs: Graphs) -> set[str]:
    """The excluded pages that still place a copy of theirs, which has no evidence of its own."""
    originals = (graphs.pages.get(page.copy_of) for page in graphs.pages.values() if page.status is Status.ORDINARY)
    excluded = (page for page in originals if page and page.status is Status.NOISE)
    return {page.id for page in excluded if page.automatic_status is Status.ORDINARY}


def _binding(graphs: Graphs, further: Collection[str] = ()) -> nx.Graph:
    pages = [page.id for page in graphs.pages.values() if page.status is Status.ORDINARY or page.id in further]
    binding = among(graphs.constraints, pages)
    binding.remove_edges_from([(a, b) for a, b, edge in binding.edges(data=True) if is_pruned(edge)])
    return binding


def _said_same(constraints: nx.Graph) -> list[tuple[str, str]]:
    return [
        (a, b)
        for a, b, edge in constraints.edges(data=True)
        if edge["hard"] and any(clue.origin == DECISION and clue.kind is Kind.MUST_LINK for clue in edge["clues"])
    ]


def _cluster(graphs: Graphs, scores: Similarities, binding: nx.Graph, threshold: float, linkage: Linkage) -> Clustering:
    return cluster_by(replace(graphs.settings, threshold=threshold, linkage=linkage), scores, binding)
