"""GraphML that Gephi, yEd and Cytoscape open as it is: typed scalars, unique edge ids and positive weights."""

from collections.abc import Iterator, Mapping
from html import escape

from graphweps.engine.constraints import EdgeStatus
from graphweps.engine.constraints.conflicts import RESOLVED
from graphweps.formats.graphml.edge_lists import LIGHTEST, edge_list_graphml
from graphweps.formats.weps_xml import xml_file
from graphweps.people.records import EdgeClustering, Person, Record
from graphweps.review.sentences import describe_clues, shared_terms
from graphweps.text.escaping import printable, shorten

Data = Mapping[str, str | float | bool | None]

_KEYS = {
    "graph": {"name": "string", "threshold": "double", RESOLVED: "boolean"},
    "node": {
        **dict.fromkeys(("label", "page", "person", "person_label", "status", "reason", "url", "title"), "string"),
        "confidence": "double",
    },
    "edge": {
        **dict.fromkeys(("kind", "status", "reason", "evidence"), "string"),
        **dict.fromkeys(("strength", "similarity", "weight"), "double"),
        "hard": "boolean",
        "merge_order": "int",
    },
}
_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"


def graphml(findings: Record, only: Person | None = None, *, all_edges: bool = False) -> bytes:
    """The pages, the constraints that were strong enough to count, and the merges that formed each person.

    `all_edges` adds the constraints below the threshold. Two pages have one edge at most: Gephi would fuse more.
    """
    if isinstance(findings, EdgeClustering):
        return edge_list_graphml(findings, only)
    # Written as text: a tree of elements takes as long to build and to write as the decision that it follows.
    lines = [f'<graphml xmlns="{_NAMESPACE}">']
    for domain, keys in _KEYS.items():
        for key, kind in keys.items():
            lines.append(f'  <key id="{domain}_{key}" for="{domain}" attr.name="{key}" attr.type="{kind}" />')
    lines.append('  <graph id="G" edgedefault="undirected">')
    lines += _data("graph", {"name": findings.name, "threshold": round(findings.threshold, 6), RESOLVED: True}, 4)
    ids = _node_ids(list(only.pages if only else findings.pages))
    for page, node_id in ids.items():
        lines += [f'    <node id="{node_id}">', *_data("node", _node(findings, page, only), 6), "    </node>"]
    edges = (edge for edge in _edges(findings, all_edges) if edge[0] in ids and edge[1] in ids)
    for number, (a, b, data) in enumerate(edges):
        lines.append(f'    <edge id="e{number}" source="{ids[a]}" target="{ids[b]}">')
        lines += [*_data("edge", data, 6), "    </edge>"]
    return xml_file("\n".join([*lines, "  </graph>", "</graphml>"]))


def _node_ids(pages: list[str]) -> dict[str, str]:
    """The page ids if GraphML's schema allows them all as ids, and else numbers. `page` always holds the id."""
    allowed = all(page.isascii() and page.translate(dict.fromkeys(b"._-:", "x")).isalnum() for page in pages)
    return {page: page if allowed else f"n{number}" for number, page in enumerate(pages)}


def _node(findings: Record, page_id: str, only: Person | None) -> Data:
    page = findings.pages[page_id]
    people = [only] if only else findings.people_of(page_id)
    return {
        "label": shorten(page.title, 60) or page.id,
        "page": page.id,
        "person": ", ".join(person.id for person in people),
        "person_label": "; ".join(person.label for person in people),
        "confidence": max((person.pages[page_id] for person in people), default=None),
        "status": page.status.value,
        "reason": page.reason,
        "url": page.url,
        "title": page.title,
    }


def _edges(findings: Record, all_edges: bool) -> Iterator[tuple[str, str, Data]]:
    merges = {findings.in_order(merge.a, merge.b): (order, merge) for order, merge in enumerate(findings.merges, 1)}
    for a, b, edge in findings.edges():
        if (a, b) not in merges and (
            all_edges or edge["hard"] or edge["status"] in (EdgeStatus.ACTIVE, EdgeStatus.DROPPED)
        ):
            data = {"kind": edge["kind"].value, "status": edge["status"].value, "hard": edge["hard"]}
            data["reason"] = edge.get("reason")
            yield a, b, data | _measures(findings, a, b, edge["strength"], describe_clues(edge["clues"]))
    for (a, b), (order, merge) in merges.items():
        evidence = [f"shared terms: {', '.join(terms)}"] if (terms := shared_terms(findings, a, b)) else []
        if edge := findings.constraints.get_edge_data(a, b):
            evidence.append(f"{edge['status'].replace('_', ' ')}: {describe_clues(edge['clues'])}")
        data = {"kind": "similarity", "status": "merged", "hard": False, "merge_order": order}
        yield a, b, data | _measures(findings, a, b, merge.similarity, "; ".join(evidence))


def _measures(findings: Record, a: str, b: str, strength: float, evidence: str) -> dict[str, str | float | None]:
    strength = min(round(float(strength), 6), 1.0)
    return {
        "strength": strength,
        "weight": max(strength, LIGHTEST),
        "similarity": findings.score(a, b),
        "evidence": evidence,
    }


def _data(domain: str, data: Data, indent: int) -> Iterator[str]:
    for key, value in data.items():
        if value is not None and value != "":
            text = escape(printable(value), quote=False) if isinstance(value, str) else str(value).lower()
            yield f'{" " * indent}<data key="{domain}_{key}">{text}</data>'
