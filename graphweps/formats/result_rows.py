"""The rows of the tables that a result gives."""

from collections.abc import Iterator, Sequence

from graphweps.engine.clustering.summary import ClusterSummary
from graphweps.formats.tables.writing import Row
from graphweps.people.records import Grouped

_MOST_BRIDGES = 20


def conflict_rows(findings: Grouped) -> Iterator[Row]:
    for conflict in findings.conflicts:
        edge = findings.constraints.get_edge_data(*conflict.dropped, default={})
        yield (
            *conflict.dropped,
            conflict.kind.value,
            conflict.strength,
            "true" if edge.get("hard") else "false",
            " | ".join(conflict.cannot_link),
            " | ".join(conflict.path),
            conflict.distinct or conflict.one_per,
        )


def summary_rows(findings: Grouped, summaries: Sequence[ClusterSummary]) -> Iterator[Row]:
    for cluster, (size, density, weakest_merge, bridges) in zip(findings.people, summaries, strict=True):
        shares = (None if share is None else round(share, 6) for share in (density, weakest_merge))
        yield cluster.id, size, *shares, len(bridges), "; ".join(f"{a} | {b}" for a, b, _ in bridges[:_MOST_BRIDGES])


def cluster_rows(findings: Grouped) -> Iterator[Row]:
    return ((node, cluster.id) for node in findings.pages for cluster in findings.people_of(node))
