"""Constrained merging against scipy, mwatershed and a naive transcription of the paper's algorithms."""

from fractions import Fraction
from itertools import combinations
from statistics import mean

import mwatershed
import networkx as nx
import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.sparse import coo_array

from graphweps.engine import contraction
from graphweps.engine.clustering import Merge, Scale, Similarities, cluster, single_link
from graphweps.engine.constraints import Closure, Kind
from graphweps.errors import SettingsError

LINKAGES = ["single", "average", "complete", "centroid", "single-pass"]


def partition(labels):
    return sorted(tuple(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels))


def random_constraints(rng, size):
    graph = nx.MultiGraph()
    for node in range(size):
        graph.add_node(node, distinct={key: int(rng.integers(3)) for key in "xy" if rng.random() < 0.15})
        graph.nodes[node]["one_per"] = {"source": int(rng.integers(4))} if rng.random() < 0.2 else {}
    for a, b in rng.integers(size, size=(rng.integers(size), 2)).tolist():
        kind = "must_link" if rng.random() < 0.4 else "cannot_link"
        graph.add_edge(a, b, kind=kind, strength=rng.uniform(0.3, 1), hard=rng.random() < 0.2)
    return graph


def tied_scores(rng, size, share):
    """Eighths add up exactly, so they tie often and in every order of summing."""
    rows, cols = np.triu_indices(size, 1)
    known = rng.random(len(rows)) < share
    return Similarities.from_pairs(range(size), rows[known], cols[known], rng.integers(9, size=known.sum()) / 8)


def unit_vectors(rng, size):
    vectors = rng.random((size, 5)) ** 4
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def cosines(vectors):
    return Similarities.from_matrix(range(len(vectors)), vectors @ vectors.T, Scale.COSINE)


def centroid_cosine(vectors, these, those):
    a, b = vectors[list(these)].sum(axis=0), vectors[list(those)].sum(axis=0)
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def may_merge(closure, these, those):
    return all(closure.relation(a, b) != Kind.CANNOT_LINK for a in these for b in those)


def naive_merging(closure, linkage_of, threshold):
    """Algorithm 3.2. `linkage_of` gives a value and a pair of nodes to break ties by, or None."""
    clusters, values = list(closure.components), []
    while True:
        valid = [(linkage_of(*pair), pair) for pair in combinations(clusters, 2) if may_merge(closure, *pair)]
        ranked = sorted((-found[0], found[1], pair) for found, pair in valid if found)
        if not ranked or -ranked[0][0] < threshold:
            return sorted(clusters), values
        value, _, (these, those) = ranked[0]
        clusters = [other for other in clusters if other not in (these, those)] + [tuple(sorted(these + those))]
        values.append(-value)


def naive_single_pass(closure, vectors, threshold):
    """Algorithm 3.1."""
    clusters = []
    for group in closure.components:
        allowed = [other for other in clusters if may_merge(closure, group, other)]
        best = max(allowed, key=lambda other: centroid_cosine(vectors, group, other), default=None)
        if best and centroid_cosine(vectors, group, best) >= threshold:
            clusters[clusters.index(best)] = tuple(sorted(best + group))
        else:
            clusters.append(group)
    return clusters


def pairwise_linkage(matrix, linkage, missing_pairs):
    def linkage_of(these, those):
        pairs = sorted((min(a, b), max(a, b)) for a in these for b in those)
        known = [pair for pair in pairs if not np.isnan(matrix[pair])]
        if not known:
            return None
        if linkage == "single":
            best = max(known, key=matrix.__getitem__)
            return matrix[best], best
        scores = [matrix[pair] for pair in known] + [0.0] * (len(pairs) - len(known)) * (missing_pairs == "zero")
        return (mean if linkage == "average" else min)(scores), known[0]

    return linkage_of


def check_merges(found, matrix):
    """Each merge names the best pair across two clusters, and with the must-links they span the result."""
    graph = nx.empty_graph(found.nodes)
    for members in Closure(found.constraints).components:
        nx.add_path(graph, members)
    for merge in found.merges:
        these, those = (list(nx.node_connected_component(graph, node)) for node in (merge.a, merge.b))
        assert merge.b not in these
        assert matrix[merge.a, merge.b] == np.nanmax(matrix[np.ix_(these, those)])
        graph.add_edge(merge.a, merge.b)
    assert sorted(tuple(sorted(nodes)) for nodes in nx.connected_components(graph)) == found.clusters


@pytest.mark.parametrize("linkage", ["single", "average", "complete"])
def test_without_constraints_it_equals_scipy(linkage):
    for seed in range(8):
        scores = cosines(unit_vectors(np.random.default_rng(seed), 60))
        tree = hierarchy.linkage(1 - scores.values, linkage)
        merges = cluster(scores, linkage=linkage, threshold=0).merges
        assert [merge.similarity for merge in merges] == pytest.approx(1 - tree[:, 2])
        for threshold in (0.3, 0.7, 0.95):
            expected = hierarchy.fcluster(tree, 1 - threshold, "distance")
            assert cluster(scores, linkage=linkage, threshold=threshold).clusters == partition(expected)


@pytest.mark.parametrize(("share", "missing_pairs"), [(1, "ignore"), (0.5, "ignore"), (0.7, "zero")])
@pytest.mark.parametrize("linkage", ["single", "average", "complete"])
def test_it_equals_the_papers_algorithm_ties_included(linkage, share, missing_pairs, monkeypatch):
    monkeypatch.setattr(single_link, "FEW_EDGES", 2)
    for seed in range(40):
        monkeypatch.setattr(contraction, "FEW_LINKS", (0, 8, 400)[seed % 3])
        rng = np.random.default_rng(seed)
        size, threshold = int(rng.integers(1, 15)), rng.integers(7) / 8
        scores, graph = tied_scores(rng, size, share), random_constraints(rng, size)
        found = cluster(scores, graph, linkage=linkage, threshold=threshold, missing_pairs=missing_pairs)
        linkage_of = pairwise_linkage(scores.matrix(), linkage, missing_pairs)
        clusters, values = naive_merging(Closure(found.constraints), linkage_of, threshold)
        assert (found.clusters, [merge.similarity for merge in found.merges]) == (clusters, values)
        check_merges(found, scores.matrix())


def one_merge_at_a_time(size, scores, apart, linkage, threshold):
    """The merges of algorithm 3.2 on a sparse graph, in exact fractions."""
    labels, merges = list(range(size)), []
    while True:
        between = {}
        for pair in sorted(scores):
            if len(ends := frozenset(labels[node] for node in pair)) == 2:
                between.setdefault(ends, []).append(pair)
        forbidden = {frozenset((labels[a], labels[b])) for a, b in apart}
        known = [(pairs, [scores[pair] for pair in pairs]) for ends, pairs in between.items() if ends not in forbidden]
        valued = [(Fraction(sum(s), len(s)) if linkage == "average" else min(s), pairs) for pairs, s in known]
        value, pairs = max(valued, key=lambda found: found[0], default=(-1, []))
        if value < threshold:
            return merges
        a, b = max(pairs, key=scores.get)
        merges.append((a, b, pytest.approx(float(value) / 100)))
        labels = [labels[a] if label == labels[b] else label for label in labels]


@pytest.mark.parametrize("levels", [2, 10, 100])
@pytest.mark.parametrize("linkage", ["average", "complete"])
def test_merging_in_rounds_equals_one_merge_at_a_time_with_decimal_ties(linkage, levels, monkeypatch):
    monkeypatch.setattr(contraction, "FEW_LINKS", 10)
    for seed in range(6):
        rng, size = np.random.default_rng(seed), 90
        graph = nx.barabasi_albert_graph(size, 2, seed) if seed % 2 else nx.gnm_random_graph(size, 300, seed)
        scores = {tuple(sorted(pair)): 100 - int(rng.integers(levels)) * 100 // levels for pair in graph.edges}
        apart = [pair for pair in rng.integers(size, size=(seed * 4, 2)).tolist() if pair[0] != pair[1]]
        nx.set_edge_attributes(graph, {pair: score / 100 for pair, score in scores.items()}, "weight")
        found = cluster(graph, cannot_link=apart, linkage=linkage, threshold=0.4)
        assert [(m.a, m.b, m.similarity) for m in found.merges] == one_merge_at_a_time(size, scores, apart, linkage, 40)


@pytest.mark.parametrize("missing_pairs", ["ignore", "zero"])
@pytest.mark.parametrize("linkage", ["average", "complete"])
def test_merging_block_by_block_changes_nothing(linkage, missing_pairs, monkeypatch):
    kinds = ("must_link", "cannot_link")
    for seed in range(6):
        rng = np.random.default_rng(seed)
        graph = nx.disjoint_union_all(nx.gnp_random_graph(int(n), 0.6, seed) for n in rng.integers(1, 12, 20))
        nx.set_edge_attributes(graph, {pair: rng.integers(11) / 10 for pair in graph.edges}, "weight")
        nx.set_node_attributes(graph, {node: int(rng.integers(9)) for node in graph}, "source")
        pairs = {kind: [(a, a + 1) for a in rng.integers(len(graph) - 1, size=seed).tolist()] for kind in kinds}
        options = {"linkage": linkage, "missing_pairs": missing_pairs, "threshold": 0.2, "one_per": "source", **pairs}
        monkeypatch.setattr(contraction, "PART_SIZE", len(graph))
        whole = cluster(graph, **options).merges
        monkeypatch.setattr(contraction, "PART_SIZE", 1 + 3 * seed)
        assert whole and cluster(graph, **options).merges == whole


@pytest.mark.parametrize("linkage", LINKAGES)
def test_one_per_equals_a_cannot_link_on_every_pair_of_a_source(linkage):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        scores = tied_scores(rng, 60, 0.3) if linkage in LINKAGES[: 3 * (seed % 2)] else cosines(unit_vectors(rng, 60))
        nodes = {node: {"source": int(rng.integers(6)) or None} for node in range(60)}
        sources = [data["source"] for data in nodes.values()]
        apart = [(a, b) for a, b in combinations(nodes, 2) if sources[a] and sources[a] == sources[b]]
        found = cluster(scores, nodes=nodes, one_per="source", linkage=linkage, threshold=0.2)
        assert found.merges == cluster(scores, cannot_link=apart, linkage=linkage, threshold=0.2).merges
        assert found.constraints.number_of_edges() == 0


@pytest.mark.parametrize("linkage", ["centroid", "single-pass"])
def test_cosines_alone_give_what_real_centroids_give(linkage):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        size, threshold = int(rng.integers(1, 15)), rng.uniform(0.2, 0.9)
        vectors = unit_vectors(rng, size)
        found = cluster(cosines(vectors), random_constraints(rng, size), linkage=linkage, threshold=threshold)
        closure = Closure(found.constraints)
        if linkage == "centroid":
            expected, _ = naive_merging(closure, lambda a, b, v=vectors: (centroid_cosine(v, a, b), 0), threshold)
        else:
            expected = naive_single_pass(closure, vectors, threshold)
        assert found.clusters == expected
        check_merges(found, cosines(vectors).matrix())


@pytest.mark.parametrize("linkage", LINKAGES)
def test_no_result_breaks_an_active_constraint(linkage):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        found = cluster(cosines(unit_vectors(rng, 80)), random_constraints(rng, 80), linkage=linkage, threshold=0)
        closure = Closure(found.constraints)
        for a, b in combinations(range(80), 2):
            together = found.labels[a] == found.labels[b]
            assert closure.relation(a, b) != (Kind.CANNOT_LINK if together else Kind.MUST_LINK)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_cutting_one_run_equals_clustering_again(linkage):
    thresholds = np.linspace(0.1, 1, 10)
    for seed in range(4):
        rng = np.random.default_rng(seed)
        scores, graph = cosines(unit_vectors(rng, 40)), random_constraints(rng, 40)
        again = [cluster(scores, graph, linkage=linkage, threshold=threshold).labels for threshold in thresholds]
        assert np.array_equal(cluster(scores, graph, linkage=linkage, threshold=0.1).labels_over(thresholds), again)


def test_a_cut_stops_at_the_first_merge_below_the_threshold():
    scores = Similarities.from_pairs("abc", [0, 0, 1], [1, 2, 2], [0.5, 0.49, 0.49], Scale.COSINE)
    found = cluster(scores, linkage="centroid", threshold=0.1)
    assert [round(merge.similarity, 2) for merge in found.merges] == [0.5, 0.57]
    assert found.labels_at(0.55).tolist() == [0, 1, 2]
    with pytest.raises(SettingsError, match="Cluster again"):
        found.labels_at(0.05)


@pytest.mark.parametrize("block", [20, 3000])
def test_single_link_equals_mwatershed(block):
    rng, size = np.random.default_rng(block), 3000
    starts = rng.integers(size, size=6 * size)
    pairs = np.sort([starts, starts // block * block + rng.integers(block, size=len(starts))], axis=0).T
    pairs = np.unique(pairs[pairs[:, 0] < pairs[:, 1]], axis=0).astype(np.uint64)
    apart, scores = rng.permutation(pairs)[:size], rng.uniform(0.01, 1, len(pairs))
    prefix = (*apart.T.copy(), np.zeros(size, dtype=bool))
    _, expected = mwatershed.cluster_arrays(*pairs.T.copy(), scores, np.arange(size, dtype=np.uint64), prefix=prefix)
    found = cluster(coo_array((scores, pairs.T), shape=(size, size)), cannot_link=apart, threshold=0)
    assert found.clusters == partition(expected)


@pytest.mark.parametrize("linkage", ["centroid", "single-pass"])
def test_centroids_need_complete_cosines(linkage):
    with pytest.raises(SettingsError, match="these are probability scores"):
        cluster(Similarities.from_matrix("ab", np.eye(2), Scale.PROBABILITY), linkage=linkage)
    with pytest.raises(SettingsError, match="some pairs have no score"):
        cluster(Similarities.from_pairs("abc", [0], [1], [0.5], Scale.COSINE), linkage=linkage)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_smallest_inputs(linkage):
    assert cluster(np.eye(0), linkage=linkage, scale="cosine").clusters == []
    assert cluster(np.eye(1), linkage=linkage, scale="cosine").clusters == [(0,)]
    assert cluster(np.eye(3), linkage=linkage, scale="cosine", threshold=0).clusters == [(0, 1, 2)]


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_score_equal_to_the_threshold_merges(linkage, dtype):
    found = cluster(np.full((7, 7), 0.7, dtype=dtype), linkage=linkage, scale="cosine", threshold=0.7)
    assert len(found.clusters) == 1
    assert found.merges[0] == Merge(0, 1, float(dtype(0.7)))
