"""From the graphs of one name and the user's decisions to its people. Needs no page text."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

import networkx as nx

from graphweps.engine.clustering import Clustering
from graphweps.engine.constraints import EdgeStatus
from graphweps.errors import warn
from graphweps.people.decisions import Decision, Trace
from graphweps.people.edge_lists import abridged
from graphweps.people.ids import person_id
from graphweps.people.membership import assign
from graphweps.people.merging import as_decided, merge_pages, merge_pruning
from graphweps.people.profiles import describe
from graphweps.people.pruning import is_pruned, unpruned
from graphweps.people.records import BuiltGraph, Findings, Graphs, Person
from graphweps.review.applying import Corrections, Members, with_decisions, with_further_people, without_decisions
from graphweps.review.ledger import Ledger
from graphweps.review.threshold import moved_threshold
from graphweps.review.tracing import trace, traces_of
from graphweps.text.names import Name


def group(graphs: Graphs, decisions: Sequence[Decision] = (), traces: Mapping[str, Trace] | None = None) -> Findings:
    """Apply the decisions, resolve conflicts, merge, prune outlier constraints, and describe each person.

    The result depends on the automatic evidence, the settings and `decisions` alone, and on nothing that an earlier
    grouping left in `graphs`. So clustering again equals running afresh. `traces` says where the decisions' pages are.
    """
    decided, ledger, state = _decided(graphs, decisions, traces)
    pruned, by_evidence = merge_pruning(decided, state["threshold"])
    found = as_decided(pruned, by_evidence)
    findings = Findings(**resolved_parts(pruned, found), **state, merges=tuple(found.merges))
    members = assign(found.clusters, findings.pages, findings.similarities, findings.constraints, findings.threshold)
    members = _no_surer(members, ledger.carried, findings, by_evidence)
    findings, members = with_further_people(findings, members, ledger)
    return replace(findings, people=_people(findings, members, ledger))


def resolve_only(
    graphs: Graphs, decisions: Sequence[Decision] = (), traces: Mapping[str, Trace] | None = None
) -> BuiltGraph:
    """Apply the decisions and resolve conflicts, but form no people."""
    decided, _, state = _decided(graphs, decisions, traces)
    return BuiltGraph(**resolved_parts(decided, merge_pages(decided, state["threshold"])), **state)


def warn_of_unapplied(name: str, ledger: Ledger) -> None:
    """Name each decision that waits for its page, and each set of decisions that contradict each other."""
    for ruling in ledger.stranded:
        warn(f"{name}: '{ruling.decision}' is kept but not applied: a page has gone, or is another page now.")
    for chain in ledger.contradictions():
        warn(f"{name}: these decisions cannot all hold, so forget one: {'; '.join(map(str, chain))}")


def resolved_parts(graphs: Graphs, found: Clustering) -> dict[str, Any]:
    """The fields of `graphs`, with the status that `found` gives each constraint, and its conflicts."""
    return graphs.parts() | {
        "constraints": _with_statuses(graphs.constraints, found.constraints),
        "conflicts": tuple(replace(conflict, path=abridged(conflict.path)) for conflict in found.conflicts),
    }


def _decided(
    graphs: Graphs, decisions: Sequence[Decision], known: Mapping[str, Trace] | None
) -> tuple[Graphs, Ledger, dict[str, Any]]:
    """The graphs as built with the decisions that hold, the ledger of those, and the fields that `Resolved` adds."""
    automatic = without_decisions(unpruned(graphs))
    traces = trace(graphs.pages, decisions, traces_of(graphs) if known is None else known)
    ledger = Ledger(automatic.pages, decisions, traces)
    warn_of_unapplied(graphs.name, ledger)
    state = {"threshold": moved_threshold(automatic, ledger), "decisions": tuple(decisions), "traces": traces}
    return with_decisions(automatic, ledger), ledger, state


def _with_statuses(constraints: nx.Graph, resolved: nx.Graph) -> nx.Graph:
    marked = constraints.copy()
    for a, b, edge in marked.edges(data=True):
        if not is_pruned(edge):
            edge["status"] = resolved[a][b]["status"] if resolved.has_edge(a, b) else EdgeStatus.SET_ASIDE
    return marked


def _no_surer(members: Members, carried: Set[str], findings: Findings, by_evidence: Clustering) -> Members:
    """Give the pages that a decision only carried along with their person the confidence that the evidence gives."""
    if not carried:
        return members
    scores, constraints = findings.similarities, by_evidence.constraints
    people = assign(by_evidence.clusters, findings.pages, scores, constraints, findings.threshold)
    own = {page: sureness for person in people for page, sureness in person.items() if page in carried}
    return [{page: own.get(page, sureness) for page, sureness in person.items()} for person in members]


def _people(result: Findings, found: Members, ledger: Ledger) -> tuple[Person, ...]:
    """The people, those with most pages first."""
    position = {page: at for at, page in enumerate(result.pages)}
    members = [
        {page: round(float(pages[page]), 3) for page in sorted(pages, key=position.__getitem__)} for pages in found
    ]
    members.sort(key=lambda pages: (-len(pages), position[next(iter(pages))]))
    corrections = Corrections(result, members, ledger)
    records = [corrections.pages(at, list(pages)) for at, pages in enumerate(members)]
    profiles = describe(records, Name(result.name, result.aliases), result.settings, members)
    return tuple(
        Person(person_id(at + 1), members[at], profile.label, profile.facts, profile.terms)
        for at, profile in enumerate(map(corrections.profile, range(len(members)), profiles))
    )
