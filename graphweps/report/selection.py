"""Which people and pages a report shows. Fixed limits keep its size bounded, however large the name."""

from collections.abc import Sequence
from dataclasses import dataclass

import networkx as nx

from graphweps.constraints import Conflict, EdgeStatus, Kind
from graphweps.findings import Findings, Person
from graphweps.page import Status

MOST_PEOPLE = 500
MOST_PAGES = 1200
_MOST_CONFLICTS = 30


@dataclass(frozen=True)
class Selection:
    """The part of a result that is shown."""

    people: dict[str, list[str]]
    """By person id, the pages from the best linked one outwards, so that any first few hang together."""
    tree: nx.Graph
    """The strongest must-links and the merges that span each person. A merge's edge has it as `merge`."""
    conflicts: list[list[Conflict]]
    """Those that dropped the strongest constraints, gathered by their cannot-link, the strongest first."""
    blank: set[str]
    """The ids of those people, shown or not, who stand only for a page with too little text to place it."""


def select(findings: Findings) -> Selection:
    """The first people, each with as many pages as there is room for. Takes time near-linear in the edges."""
    tree, people = _spanning_tree(findings), findings.people[:MOST_PEOPLE]
    most = allowance([len(person.pages) for person in people], MOST_PAGES)
    by_cannot_link: dict[frozenset[str], list[Conflict]] = {}
    for conflict in sorted(findings.conflicts, key=lambda conflict: -conflict.strength):
        by_cannot_link.setdefault(frozenset(conflict.cannot_link), []).append(conflict)
    conflicts = list(by_cannot_link.values())[:_MOST_CONFLICTS]
    blank = {person.id for person in findings.people if _is_blank(findings, person)}
    return Selection({person.id: _outwards(tree, person)[:most] for person in people}, tree, conflicts, blank)


def allowance(sizes: Sequence[int], room: int) -> int:
    """The most that any one group may have if all are to fit the room. Only the largest groups are cut.

    >>> allowance([50, 30, 2, 1], room=23), allowance([3, 2], room=23)
    (10, 23)
    """
    left = room
    for served, size in enumerate(sorted(sizes)):
        if size > (share := left // (len(sizes) - served)):
            return share
        left -= size
    return room


def _is_blank(findings: Findings, person: Person) -> bool:
    first, *others = person.pages
    return not others and not person.facts and findings.pages[first].status is Status.TOO_LITTLE_TEXT


def _spanning_tree(findings: Findings) -> nx.Graph:
    must_links = [
        (a, b, edge)
        for a, b, edge in findings.edges()
        if edge["kind"] is Kind.MUST_LINK and edge["status"] is EdgeStatus.ACTIVE
    ]
    tree, joined = nx.empty_graph(findings.pages), nx.utils.UnionFind()
    for a, b, _ in sorted(must_links, key=lambda link: (not link[2]["hard"], -link[2]["strength"])):
        if joined[a] != joined[b]:
            joined.union(a, b)
            tree.add_edge(a, b)
    tree.add_edges_from((merge.a, merge.b, {"merge": merge}) for merge in findings.merges)
    return tree


def _outwards(tree: nx.Graph, person: Person) -> list[str]:
    hub = max(person.pages, key=lambda page: len(tree[page]))
    linked = (page for _, page in nx.bfs_edges(tree, hub) if page in person.pages)
    return list(dict.fromkeys([hub, *linked, *person.pages]))
