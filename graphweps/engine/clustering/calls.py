"""The one call of the engine."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

import networkx as nx

from graphweps.engine.checks import check_choice, check_share
from graphweps.engine.clustering.columns import ColumnChoices, chosen_columns
from graphweps.engine.clustering.inputs import gather
from graphweps.engine.clustering.merging import Clustering
from graphweps.engine.clustering.similarities import Scale, Similarities
from graphweps.engine.constraints import Kind
from graphweps.engine.constraints.conflicts import RESOLVED, Resolved
from graphweps.settings import Addition, Linkage, MissingPairs, Resolution, Settings


def cluster(
    similarity: Any,
    constraints: Any = None,
    *,
    must_link: Any = None,
    cannot_link: Any = None,
    nodes: Any = None,
    distinct: str | Sequence[str] = (),
    one_per: str | Sequence[str] = (),
    columns: ColumnChoices | None = None,
    scale: str | None = None,
    threshold: float = 0.5,
    linkage: Linkage | None = None,
    missing_pairs: MissingPairs = "ignore",
    constraint_threshold: float = 0.5,
    resolution: Resolution = "raising-threshold",
    addition: Addition = "multiplication",
) -> Clustering:
    """Cluster nodes by their similarity, under must-links and cannot-links that may contradict each other.

    Conflicts are resolved and reported, and no cluster breaks a constraint that stays active. Ties go by node order,
    and no argument is changed. No nodes give no clusters. Raises `InputError` or `SettingsError`.

    Args:
        similarity: Scores from 0 to 1, as a networkx graph with `weight` on its edges, a square matrix (dense or
            scipy sparse), a data frame of pairs, or what dedupe's `score` returns. A pair without a score is unknown.
        constraints: A networkx graph or a data frame of pairs, with `kind` and optionally `strength` and `hard`.
            A graph that a function of `graphweps.engine` resolved keeps its statuses.
        must_link, cannot_link: Further constraints, as rows `(a, b)` or `(a, b, strength)`.
        nodes: All nodes in order, as a sequence or a data frame. For a matrix, the names of its rows.
        distinct: Columns of `nodes`, or node attributes. Nodes with different values in one never merge.
        one_per: The same, for values that a cluster may hold only once, such as the source of each record.
        columns: Your headings for `source`, `target`, `score` and `node`.
        scale: `"cosine"` declares that the scores are cosines, as centroid link and the single pass require.
        threshold: The least linkage value at which two clusters merge.
        linkage: By default single link, or average link for the cosines or probabilities of all pairs.
        missing_pairs: Whether average and complete link leave out unknown pairs or count them as 0.
        constraint_threshold: The least strength at which a constraint binds.
        resolution: Which constraints give way: the weakest of each conflict, its cannot-link, or with `"multicut"`
            those of least total strength.
        addition: How several constraints on one pair add up.

    >>> import networkx as nx
    >>> scores = nx.Graph([("a", "b", {"weight": 0.9}), ("b", "c", {"weight": 0.8}), ("c", "d", {"weight": 0.7})])
    >>> cluster(scores, cannot_link=[("a", "c")]).clusters
    [('a', 'b'), ('c', 'd')]
    """
    check_share("threshold", threshold)
    check_share("constraint_threshold", constraint_threshold)
    check_choice("missing_pairs", missing_pairs, get_args(MissingPairs))
    check_choice("resolution", resolution, get_args(Resolution))
    check_choice("addition", addition, get_args(Addition))

    given = {Kind.MUST_LINK: must_link, Kind.CANNOT_LINK: cannot_link}
    pairs = {kind: rows for kind, rows in given.items() if rows is not None}
    rules = {"distinct": distinct, "one_per": one_per}
    keys = {rule: [named] if isinstance(named, str) else list(named or ()) for rule, named in rules.items()}
    scores, table = gather(similarity, constraints, pairs, nodes, keys, chosen_columns(columns), addition)
    if table.graph_data.get(RESOLVED) and constraint_threshold == Settings().constraint_threshold:
        constraint_threshold = min(constraint_threshold, table.weakest_active())
    if scale is not None:
        check_choice("scale", scale, tuple(Scale))
        scores = replace(scores, scale=Scale(scale))
    if linkage is None:
        linkage = "average" if scores.complete and scores.scale != Scale.GIVEN else "single"
    check_choice("linkage", linkage, get_args(Linkage))
    resolved = Resolved(table, float(constraint_threshold), resolution)
    return Clustering(scores, resolved, linkage, float(threshold), missing_pairs, addition)


def cluster_by(settings: Settings, scores: Similarities, constraints: nx.Graph) -> Clustering:
    """Cluster the nodes of `constraints` as the settings say."""
    return cluster(
        scores.subset(constraints),
        constraints,
        threshold=settings.threshold,
        linkage=settings.linkage,
        missing_pairs=settings.missing_pairs,
        constraint_threshold=settings.constraint_threshold,
        resolution=settings.resolution,
        addition=settings.addition,
    )
