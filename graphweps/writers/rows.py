"""The rows of the tables that a result gives."""

from collections.abc import Iterable, Iterator

from graphweps.findings import Decision, Findings, PageRef
from graphweps.writers.tables import Row


def conflict_rows(findings: Findings) -> Iterator[Row]:
    for conflict in findings.conflicts:
        edge = findings.constraints.get_edge_data(*conflict.dropped, default={})
        yield (
            *conflict.dropped,
            conflict.kind.value,
            conflict.strength,
            "true" if edge.get("hard") else "false",
            " | ".join(conflict.cannot_link),
            " | ".join(conflict.path),
            conflict.distinct,
        )


def cluster_rows(findings: Findings) -> Iterator[Row]:
    return ((node, cluster.id) for node in findings.pages for cluster in findings.people_of(node))


def decision_rows(decisions: Iterable[Decision]) -> Iterator[Row]:
    for decision in decisions:
        page, other, *_ = (*decision.pages, PageRef(""))
        yield (
            *(decision.time, decision.verdict.value, page.id, other.id, decision.note),
            "review" if decision.asked else "decide",
            *(page.url, other.url, page.content_hash, other.content_hash),
        )
