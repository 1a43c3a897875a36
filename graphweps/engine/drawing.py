"""A picture of a constraint graph, as SVG or as a web page."""

import math
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

import networkx as nx

from graphweps.arguments import explains_types
from graphweps.engine.constraints import Closure, Constraints, EdgeStatus, Kind, Node
from graphweps.engine.constraints.clues import binds
from graphweps.engine.output import File, write, xml_text
from graphweps.errors import InputError

MOST_NODES = 2_000

_STEP = 130
"""The length of an edge, in pixels."""
_MARGIN = 45
_RADIUS = 17
_LEAST_WIDTH = 470
_LARGEST_EXACT_LAYOUT = 150
_LABEL_LENGTH = 24
_STROKES = {Kind.MUST_LINK: "#0072b2", Kind.CANNOT_LINK: "#d55e00", Kind.NEUTRAL: "#777777"}
"""Distinct with any kind of colour blindness. Cannot-links are dashed as well."""
_FILLS = ("#cfe8f7", "#fbe3b8", "#c9ecdf", "#f1d6e6", "#f7f3b9", "#ddd6f3", "#e3d5c6")


@explains_types
def draw(G: nx.Graph, path: File) -> None:
    """Draw a constraint graph into an `.svg` or `.html` file. Takes O(n²), for up to 2,000 nodes.

    Must-links are solid and cannot-links dashed, each with its strength. Edges that do not bind are pale, and dropped
    ones are crossed out. The nodes of a must-link component share a colour. Places depend on the edges and not on their
    statuses, so a graph and its resolutions are drawn alike. If every node has a `pos` of `(x, y)`, that is used, with
    1 as the usual length of an edge. Raises `InputError` for another suffix or a larger graph.

    >>> import tempfile
    >>> G = nx.Graph([("a", "b", {"kind": "must_link", "strength": 0.9})])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     draw(G, f"{folder}/graph.svg")
    ...     "a = b: must-link, 0.9" in Path(folder, "graph.svg").read_text(encoding="utf-8")
    True
    """
    if (suffix := Path(path).suffix.lower()) not in (".svg", ".html"):
        raise InputError(f"{path}: a picture is written as .svg or .html.")
    graph = Constraints.of_any(G).to_graph()
    if len(graph) > MOST_NODES:
        raise InputError(
            f"The graph has {len(graph):,} nodes, and a picture holds {MOST_NODES:,}. "
            "Draw a subgraph, or use write_graphml and a viewer such as Gephi."
        )
    picture = _svg(graph)
    if suffix == ".html":
        picture = (
            f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Constraint graph</title>\n{picture}'
        )
    write(path, picture.encode())


def _svg(graph: nx.Graph) -> str:
    places = _places(graph)
    width = max([_LEAST_WIDTH, *(place.real + 2 * _MARGIN for place in places.values())])
    height = max([0, *(place.imag for place in places.values())]) + _MARGIN + 40
    larger = [nodes for nodes in Closure(graph).components if len(nodes) > 1]
    fills = {node: _FILLS[number % len(_FILLS)] for number, nodes in enumerate(larger) for node in nodes}
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif" font-size="13" text-anchor="middle">',
        '<rect width="100%" height="100%" fill="white"/>',
        *(_edge(a, b, edge, places) for a, b, edge in graph.edges(data=True)),
        *(_node(node, data, places[node], fills.get(node, "white")) for node, data in graph.nodes(data=True)),
        *_legend(height - 18),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _places(graph: nx.Graph) -> dict[Node, complex]:
    """A point for each node. Connected components stand in rows, the largest first."""
    if len(given := nx.get_node_attributes(graph, "pos")) == len(graph) > 0:
        try:
            parts = [{node: complex(x, -y) for node, (x, y) in given.items()}]
        except (TypeError, ValueError):
            raise InputError("The `pos` of a node must be two numbers, like (0, 1.5).") from None
    else:
        order = {node: position for position, node in enumerate(graph)}
        connected = sorted(nx.connected_components(graph), key=len, reverse=True)
        parts = [_layout(graph, sorted(nodes, key=order.__getitem__)) for nodes in connected]
    places: dict[Node, complex] = {}
    row_width, left, top, bottom = max(5, 1.5 * math.sqrt(len(graph))), 0.0, 0.0, 0.0
    for part in parts:
        xs, ys = [point.real for point in part.values()], [point.imag for point in part.values()]
        if left and left + max(xs) - min(xs) > row_width:
            left, top = 0.0, bottom + 0.7
        shift = complex(left - min(xs), top - min(ys))
        places |= {node: (point + shift) * _STEP + complex(2 * _MARGIN, _MARGIN) for node, point in part.items()}
        left, bottom = left + max(xs) - min(xs) + 0.7, max(bottom, top + max(ys) - min(ys))
    return places


def _layout(graph: nx.Graph, nodes: list[Node]) -> dict[Node, complex]:
    """Points for one connected component, with about unit distance along an edge."""
    if len(nodes) < 3:
        return dict(zip(nodes, (0j, 1 + 0j), strict=False))
    index, part = {node: position for position, node in enumerate(nodes)}, nx.empty_graph(len(nodes))
    for a, b, kind in graph.edges(nodes, data="kind"):
        part.add_edge(index[a], index[b], length=1.0 if kind is Kind.MUST_LINK else 1.6)
    if len(nodes) <= _LARGEST_EXACT_LAYOUT:
        layout = nx.kamada_kawai_layout(part, weight="length")
    else:
        layout = nx.spring_layout(part, seed=0)
    points = [complex(*layout[position]) for position in part]
    lengths = sorted(abs(points[a] - points[b]) for a, b in part.edges if a != b)
    scale = min(1 / max(lengths[len(lengths) // 3], 1e-9), len(nodes) / 2)
    return {node: point * scale for node, point in zip(nodes, points, strict=True)}


def _edge(a: Node, b: Node, edge: Mapping[str, Any], places: Mapping[Node, complex]) -> str:
    kind, start, end = edge["kind"], places[a], places[b]
    size = "hard" if edge["hard"] else f"{edge['strength']:.2g}"
    status = f", {edge['status']}".replace("_", " ") if "status" in edge else ""
    title = f"{a} {'≠' if kind is Kind.CANNOT_LINK else '='} {b}: {kind.replace('_', '-')}, {size}{status}"
    label = (
        start + (end - start) * 0.42 if start != end else start - 1.6j * _RADIUS
    )  # Diagonals cross at their middles.
    dropped = edge.get("status") == EdgeStatus.DROPPED
    return (
        f"<g><title>{_text(title)}</title>{_line(start, end, kind, edge['strength'], binds(edge))}"
        f"{_cross(start + (end - start) * 0.64) if dropped else ''}"
        f"{_label(label, size, _STROKES[kind] if binds(edge) else '#666666')}</g>"
    )


def _node(node: Node, data: Mapping[str, Any], place: complex, fill: str) -> str:
    name = str(data.get("label", node))
    shown = name if len(name) <= _LABEL_LENGTH else f"{name[: _LABEL_LENGTH - 1]}…"
    title = "\n".join([str(node), *(f"{key}: {value}" for key, value in data.items() if key != "pos")])
    circle = f'<circle cx="{place.real:.0f}" cy="{place.imag:.0f}" r="{_RADIUS}" fill="{fill}" stroke="#333333"/>'
    inside = len(shown) <= 3
    label = _label(place if inside else place + 1.6j * _RADIUS, shown, "#111111", halo=not inside)
    return f"<g><title>{_text(title)}</title>{circle}{label}</g>"


def _legend(y: float) -> Iterator[str]:
    entries = (("must-link", Kind.MUST_LINK, True), ("cannot-link", Kind.CANNOT_LINK, True))
    for number, (text, kind, binding) in enumerate((*entries, ("dropped", Kind.NEUTRAL, False))):
        start = complex(25 + 150 * number, y)
        yield _line(start, start + 44, kind, 0.6, binding) + ("" if binding else _cross(start + 22))
        yield _label(start + 86, text, "#333333", halo=False)


def _line(start: complex, end: complex, kind: Kind, strength: float, binding: bool) -> str:
    ends = f'x1="{start.real:.0f}" y1="{start.imag:.0f}" x2="{end.real:.0f}" y2="{end.imag:.0f}"'
    style = ' stroke-dasharray="8 5"' * (kind is Kind.CANNOT_LINK) + ' opacity="0.3"' * (not binding)
    return f'<line {ends} stroke="{_STROKES[kind]}" stroke-width="{1 + 2.5 * strength:.1f}"{style}/>'


def _cross(at: complex) -> str:
    return f'<path d="M{at.real - 6:.0f} {at.imag - 6:.0f}l12 12m0 -12l-12 12" stroke="#111111" stroke-width="2"/>'


def _label(at: complex, text: str, colour: str, halo: bool = True) -> str:
    style = ' stroke="white" stroke-width="5" stroke-linejoin="round" paint-order="stroke"' * halo
    return f'<text x="{at.real:.0f}" y="{at.imag + 4.5:.0f}" fill="{colour}"{style}>{_text(text)}</text>'


def _text(text: str) -> str:
    return escape(xml_text(text))
