"""GraphML that Gephi, yEd and Cytoscape open as it is: typed scalars, unique edge ids and positive weights."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement

from graphweps.constraints import EdgeStatus
from graphweps.explanation.sentences import describe_clues, shared_terms
from graphweps.findings import Findings, Person
from graphweps.safe_text import printable, shorten
from graphweps.writers.weps import xml_bytes

Data = Mapping[str, str | float | bool | None]

_KEYS = {
    "graph": {"name": "string"},
    "node": {
        **dict.fromkeys(("label", "page", "person", "person_label", "status", "reason", "url", "title"), "string"),
        "confidence": "double",
    },
    "edge": {
        **dict.fromkeys(("kind", "status", "evidence"), "string"),
        **dict.fromkeys(("strength", "similarity", "weight"), "double"),
        "hard": "boolean",
        "merge_order": "int",
    },
}
_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_LIGHTEST = 0.001
"""Gephi drops an edge of weight 0."""


def graphml(findings: Findings, only: Person | None = None, *, all_edges: bool = False) -> bytes:
    """The pages, the constraints that were strong enough to count, and the merges that formed each person.

    `all_edges` adds the constraints below the threshold. Two pages have one edge at most: Gephi would fuse more.
    """
    root = Element("graphml", xmlns=_NAMESPACE)
    for domain, keys in _KEYS.items():
        for key, kind in keys.items():
            SubElement(root, "key", {"id": f"{domain}_{key}", "for": domain, "attr.name": key, "attr.type": kind})
    graph = SubElement(root, "graph", id="G", edgedefault="undirected")
    _add_data(graph, {"name": findings.name})
    ids = _node_ids(list(only.pages if only else findings.pages))
    for page, node_id in ids.items():
        _add_data(SubElement(graph, "node", id=node_id), _node(findings, page, only))
    edges = (edge for edge in _edges(findings, all_edges) if edge[0] in ids and edge[1] in ids)
    for number, (a, b, data) in enumerate(edges):
        _add_data(SubElement(graph, "edge", id=f"e{number}", source=ids[a], target=ids[b]), data)
    return xml_bytes(root)


def _node_ids(pages: list[str]) -> dict[str, str]:
    """The page ids if GraphML's schema allows them all as ids, and else numbers. `page` always holds the id."""
    allowed = all(page.isascii() and page.translate(dict.fromkeys(b"._-:", "x")).isalnum() for page in pages)
    return {page: page if allowed else f"n{number}" for number, page in enumerate(pages)}


def _node(findings: Findings, page_id: str, only: Person | None) -> Data:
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


def _edges(findings: Findings, all_edges: bool) -> Iterator[tuple[str, str, Data]]:
    merges = {findings.in_order(merge.a, merge.b): (order, merge) for order, merge in enumerate(findings.merges, 1)}
    for a, b, edge in findings.edges():
        if (a, b) not in merges and (
            all_edges or edge["hard"] or edge["status"] in (EdgeStatus.ACTIVE, EdgeStatus.DROPPED)
        ):
            data = {"kind": edge["kind"].value, "status": edge["status"].value, "hard": edge["hard"]}
            yield a, b, data | _measures(findings, a, b, edge["strength"], describe_clues(edge["clues"]))
    for (a, b), (order, merge) in merges.items():
        evidence = [f"shared terms: {', '.join(terms)}"] if (terms := shared_terms(findings, a, b)) else []
        if edge := findings.constraints.get_edge_data(a, b):
            evidence.append(f"{edge['status'].replace('_', ' ')}: {describe_clues(edge['clues'])}")
        data = {"kind": "similarity", "status": "merged", "hard": False, "merge_order": order}
        yield a, b, data | _measures(findings, a, b, merge.similarity, "; ".join(evidence))


def _measures(findings: Findings, a: str, b: str, strength: float, evidence: str) -> dict[str, str | float | None]:
    strength = min(round(float(strength), 6), 1.0)
    return {
        "strength": strength,
        "weight": max(strength, _LIGHTEST),
        "similarity": findings.score(a, b),
        "evidence": evidence,
    }


def _add_data(element: Element, data: Data) -> None:
    for key, value in data.items():
        if value is not None and value != "":
            text = str(value).lower() if isinstance(value, bool) else printable(str(value))
            SubElement(element, "data", key=f"{element.tag}_{key}").text = text
