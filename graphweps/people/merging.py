"""The engine at work on the pages of one name."""

import networkx as nx
from msgspec.structs import replace

from graphweps.clustering import Clustering, Similarities, cluster_by
from graphweps.constraints import Kind, add_clues, among
from graphweps.findings import DECISION, Graphs
from graphweps.page import Status
from graphweps.settings import Linkage


def merge_pages(graphs: Graphs, threshold: float) -> Clustering:
    """Merge the ordinary pages, which alone carry closure and merges.

    A user who says that two pages are one person means their people too. Under average link a must-link would only
    pull one page over. So the merges are first found without those decisions, and then made again, strongest first,
    with them: the two people become one, but for any part that a cannot-link keeps out.
    """
    binding = _binding(graphs)
    if not _said_same(binding):
        return _cluster(graphs, graphs.similarities, binding, threshold, graphs.settings.linkage)
    merges = merge_by_evidence(graphs, threshold).merges
    position = graphs.similarities.index
    steps = Similarities.from_pairs(
        graphs.similarities.nodes,
        [position[merge.a] for merge in merges],
        [position[merge.b] for merge in merges],
        [merge.similarity for merge in merges],
    )
    return _cluster(graphs, steps, binding, 0.0, "single")


def merge_by_evidence(graphs: Graphs, threshold: float) -> Clustering:
    """Merge the ordinary pages under every constraint but the user's `same` decisions."""
    binding = _binding(graphs)
    for a, b in _said_same(binding):
        automatic = [clue for clue in binding[a][b]["clues"] if clue.origin != DECISION]
        binding.remove_edge(a, b)
        add_clues(binding, a, b, automatic, graphs.settings.addition)
    return _cluster(graphs, graphs.similarities, binding, threshold, graphs.settings.linkage)


def _binding(graphs: Graphs) -> nx.Graph:
    return among(graphs.constraints, [page.id for page in graphs.pages.values() if page.status is Status.ORDINARY])


def _said_same(constraints: nx.Graph) -> list[tuple[str, str]]:
    return [
        (a, b)
        for a, b, edge in constraints.edges(data=True)
        if edge["hard"] and any(clue.origin == DECISION and clue.kind is Kind.MUST_LINK for clue in edge["clues"])
    ]


def _cluster(graphs: Graphs, scores: Similarities, binding: nx.Graph, threshold: float, linkage: Linkage) -> Clustering:
    return cluster_by(replace(graphs.settings, threshold=threshold, linkage=linkage), scores, binding)
