"""The table of an edge list's clusters that `cluster` and `inspect` print."""

from collections.abc import Sequence

from graphweps.commands.console import say, say_table
from graphweps.engine.clustering.summary import ClusterSummary
from graphweps.people.records import EdgeClustering
from graphweps.text.escaping import shorten

_MOST_SHOWN = 10


def say_clusters(record: EdgeClustering, summaries: Sequence[ClusterSummary]) -> None:
    """The clusters of several nodes. Those in which one link holds large parts together come first."""
    several = [(cluster.id, one) for cluster, one in zip(record.people, summaries, strict=True) if one.size > 1]
    several.sort(key=lambda entry: (-_parted(entry[1]), -entry[1].size, entry[1].density))
    if not several:
        return
    say()
    if len(several) > _MOST_SHOWN:
        say(f"The {_MOST_SHOWN} clusters to check first, of {len(several):,} with several nodes:")
    rows = [(id_, one.size, one.density, one.weakest_merge, len(one.bridges)) for id_, one in several[:_MOST_SHOWN]]
    say_table(("Cluster", "Size", "Density", "Weakest merge", "Bridges"), rows)
    for id_, one in several[:_MOST_SHOWN]:
        if side := _parted(one):
            a, b = (shorten(node, 40) for node in one.bridges[0][:2])
            say(f"Cluster {id_} hangs on the bridge {a} – {b}, between {one.size - side:,} and {side:,} nodes.")


def _parted(summary: ClusterSummary) -> int:
    """How many nodes hang on the cluster's main bridge, or 0 if it holds only one."""
    return side if summary.bridges and (side := summary.bridges[0].smaller_side) > 1 else 0
