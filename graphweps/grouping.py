"""From the graphs of one name and the user's decisions to its people. Needs no page text."""

from collections.abc import Sequence
from dataclasses import replace

import networkx as nx

from graphweps.constraints import EdgeStatus
from graphweps.errors import warn
from graphweps.findings import PATH_GAP, Decision, Graphs, Person
from graphweps.names import Name
from graphweps.people.ids import person_id
from graphweps.people.membership import assign
from graphweps.people.merging import merge_pages
from graphweps.people.profiles import describe
from graphweps.result import Result
from graphweps.review.decisions import contradictions, sort_out, with_decisions, without_decisions
from graphweps.review.threshold import moved_threshold

_PATH_ENDS = 20


def group(graphs: Graphs, decisions: Sequence[Decision] = (), *, merge: bool = True) -> Result:
    """Apply the decisions, resolve conflicts, merge, and describe each person. Without `merge`, stop at the graphs.

    The result depends on the automatic evidence and on `decisions` alone, not on any that `graphs` already holds.
    """
    automatic = without_decisions(graphs)
    in_force, stranded = sort_out(automatic, decisions)
    for decision in stranded:
        message = f"{graphs.name}: '{decision}' is kept but not applied: a page has gone, or is another page now."
        warn(message)
    for chain in contradictions(automatic, in_force):
        message = f"{graphs.name}: these decisions cannot all hold, so forget one: {'; '.join(map(str, chain))}"
        warn(message)
    decided = with_decisions(automatic, in_force)
    threshold = moved_threshold(automatic, in_force)
    found = merge_pages(decided, threshold)
    result = Result(
        **decided.parts() | {"constraints": _with_statuses(decided.constraints, found.constraints)},
        threshold=threshold,
        conflicts=tuple(replace(conflict, path=_abridged(conflict.path)) for conflict in found.conflicts),
        decisions=tuple(decisions),
        clustered=merge,
    )
    return replace(result, merges=tuple(found.merges), people=_people(result, found.clusters)) if merge else result


def _abridged(path: Sequence[str]) -> tuple[str, ...]:
    """Many conflicts along one long chain would otherwise take quadratic space."""
    return tuple(path) if len(path) <= 2 * _PATH_ENDS else (*path[:_PATH_ENDS], PATH_GAP, *path[-_PATH_ENDS:])


def _with_statuses(constraints: nx.Graph, resolved: nx.Graph) -> nx.Graph:
    marked = constraints.copy()
    for a, b, edge in marked.edges(data=True):
        edge["status"] = resolved[a][b]["status"] if resolved.has_edge(a, b) else EdgeStatus.SET_ASIDE
    return marked


def _people(result: Result, clusters: Sequence[Sequence[str]]) -> tuple[Person, ...]:
    """The people, those with most pages first. The nodes of an edge list have no profile, and keep their order."""
    if not result.name:
        return tuple(Person(str(number), dict.fromkeys(nodes, 1.0)) for number, nodes in enumerate(clusters, 1))
    position = {page: at for at, page in enumerate(result.pages)}
    members = [
        {page: round(float(pages[page]), 3) for page in sorted(pages, key=position.__getitem__)}
        for pages in assign(clusters, result.pages, result.similarities, result.constraints, result.threshold)
    ]
    members.sort(key=lambda pages: (-len(pages), position[next(iter(pages))]))
    records = [[result.pages[page] for page in pages] for pages in members]
    profiles = describe(records, Name(result.name, result.aliases), result.settings)
    return tuple(
        Person(person_id(number), pages, profile.label, profile.facts, profile.terms)
        for number, (pages, profile) in enumerate(zip(members, profiles, strict=True), 1)
    )
