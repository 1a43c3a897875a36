"""Which people and pages a report shows. Fixed limits keep its size bounded, however large the name."""

from collections.abc import Sequence
from dataclasses import dataclass

import networkx as nx

from graphweps.engine.constraints import EdgeStatus, Kind
from graphweps.people.records import Person, Record
from graphweps.review.clashes import Clash, all_clashes
from graphweps.review.doubts import is_blank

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
    clashes: list[Clash]
    """The conflicts that are shown, the strongest first."""
    clashes_left_out: int
    blank: set[str]
    """The ids of those people, shown or not, who stand only for a page with too little text to place it."""


def select(findings: Record) -> Selection:
    """The first people, each with as many pages as there is room for. Takes time near-linear in the edges."""
    tree, people = _spanning_tree(findings), findings.people[:MOST_PEOPLE]
    most = allowance([len(person.pages) for person in people], MOST_PAGES)
    shown = {person.id: _outwards(tree, person)[:most] for person in people}
    clashes = all_clashes(findings)
    blank = {person.id for person in findings.people if is_blank(findings, person)}
    return Selection(shown, tree, clashes[:_MOST_CONFLICTS], len(clashes[_MOST_CONFLICTS:]), blank)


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


def _spanning_tree(findings: Record) -> nx.Graph:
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
