"""`inspect`: the components, edges and conflicts of a saved graph."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from graphweps.commands import options
from graphweps.commands.console import say, say_json, say_table
from graphweps.commands.evaluate import say_constraint_measures
from graphweps.text.escaping import counted, shorten

if TYPE_CHECKING:
    from graphweps.people.records import Record

_MOST_SHOWN = 15
_STATUS_ORDER = ("active", "dropped", "below_threshold", "set_aside")


def inspect(
    graph: options.Graph,
    name: options.PersonName = None,
    page: Annotated[str | None, Option(metavar="ID", help="One page: its values and all its edges.")] = None,
    conflicts: Annotated[bool, Option("--conflicts", help="Every conflict, with the edges of its cycle.")] = False,
    gold: Annotated[
        Path | None, Option("--gold", metavar="GOLD", help="Measure the constraints against the true grouping.")
    ] = None,
    changes: Annotated[bool, Option("--changes", help="What the last run or decision changed.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show a saved graph or an edge list: must-link components, edges with their evidence, and conflicts.

    Example: `graphweps inspect out --conflicts`
    """
    if changes:
        from graphweps.commands.changes import say_last_changes

        say_last_changes(graph, name, as_json)
        return
    from graphweps.evaluation.results import evaluate_constraints
    from graphweps.workspace.loading import load

    result = load(graph, name).record
    view = _view(result, None if page is None else result.page(page).id)
    measures = evaluate_constraints(result, gold) if gold else None
    if as_json:
        say_json(
            ({"conflicts": view["conflicts"]} if conflicts else view) | ({"measures": measures} if measures else {})
        )
        return
    if conflicts:
        _say_conflicts(result, view, in_full=True)
    elif page is None:
        _say_overview(result, view)
    else:
        _say_page(result, view)
    if measures:
        say()
        say_constraint_measures(measures)


def _view(result: "Record", page: str | None) -> dict[str, Any]:
    """All that `inspect` shows, for the whole graph or around one page."""
    from graphweps.engine.constraints import Closure

    edges = [{"source": a, "target": b, **edge} for a, b, edge in result.edges() if page in (None, a, b)]
    edges.sort(key=lambda edge: (_STATUS_ORDER.index(edge["status"]), not edge["hard"], -edge["strength"]))
    components = [
        pages for pages in Closure(result.constraints).components if len(pages) > 1 and page in (None, *pages)
    ]
    people = result.people if page is None else result.people_of(page)
    return {
        "name": result.name,
        **({"pages": len(result.pages)} if page is None else {"page": result.pages[page]}),
        "people": [{"id": person.id, "label": person.label, "pages": person.pages} for person in people],
        "components": sorted(components, key=len, reverse=True),
        "edges": edges,
        "conflicts": [conflict for conflict in result.conflicts if page in (None, *conflict.path)],
    }


def _say_overview(result: "Record", view: dict[str, Any]) -> None:
    from graphweps.commands.clusters import say_clusters
    from graphweps.people.edge_lists import summaries_of
    from graphweps.people.records import BuiltGraph, EdgeClustering, Findings

    statuses = Counter(page.status.replace("_", " ") for page in result.pages.values())
    groups = counted(len(result.people), *(("person", "people") if isinstance(result, Findings) else ("cluster", "")))
    size = counted(len(result.pages), result.nouns[0])
    say(f"{result.title}: {size}, {'not clustered yet' if isinstance(result, BuiltGraph) else groups}", "bold")
    if len(statuses) > 1:
        say(f"Pages: {', '.join(f'{count} {status}' for status, count in statuses.most_common())}")
    settings, scores = result.settings, result.similarities
    method = f"{settings.linkage} link at {result.threshold:.3g}"
    say(f"Similarity: {counted(len(scores.values), 'pair')} ({scores.scale}), {method}")
    say(f"Constraints: {settings.addition}, binding from {settings.constraint_threshold:g}, {settings.resolution}\n")
    counts = Counter((edge["kind"], edge["status"]) for edge in view["edges"])
    rows: list[Sequence[str | int]] = [
        (kind.replace("_", "-"), *(counts[kind, s] for s in _STATUS_ORDER)) for kind in ("must_link", "cannot_link")
    ]
    say_table(("Edges", *(status.replace("_", " ").capitalize() for status in _STATUS_ORDER)), rows)
    say(f"\n{counted(len(view['components']), 'must-link component')}", "bold")
    for pages in view["components"][:_MOST_SHOWN]:
        say(f"  {len(pages)}: {shorten(', '.join(pages), 200)}")
    for kind in ("must_link", "cannot_link"):
        if edges := [edge for edge in view["edges"] if edge["kind"] == kind]:
            say(
                f"\n{kind.replace('_', '-').capitalize()}s"
                + f" (the first {_MOST_SHOWN} of {len(edges):,})" * (len(edges) > _MOST_SHOWN),
                "bold",
            )
            _say_edges(edges[:_MOST_SHOWN])
    say()
    _say_conflicts(result, view, in_full=False)
    if isinstance(result, EdgeClustering):
        say_clusters(result, summaries_of(result))
    say("\nSee more with --page ID, --conflicts or --json.")


def _say_page(result: "Record", view: dict[str, Any]) -> None:
    from graphweps.people.records import Findings
    from graphweps.review.sentences import person_label

    page = view["page"]
    say(page.id, "bold")
    details = {
        "Title": page.title,
        "URL": page.url,
        "Status": ": ".join(filter(None, (page.status.replace("_", " "), page.reason))),
        "Belongs to": "; ".join(
            person_label(person) + f", with confidence {person.pages[page.id]:.2f}" * isinstance(result, Findings)
            for person in result.people_of(page.id)
        ),
        "Must-link component": shorten(", ".join(other for pages in view["components"] for other in pages), 400),
        "Terms": ", ".join(list(page.terms)[:12]),
    }
    for label, text in details.items():
        if text:
            say(f"{label}: {text}")
    if page.values:
        say()
        rows = [(v.attribute, shorten(v.text, 80), v.confidence, shorten(v.passage, 120)) for v in page.values]
        say_table(("Attribute", "Value", "Confidence", "Passage"), rows)
    say(f"\n{counted(len(view['edges']), 'constraint')}", "bold")
    if view["edges"]:
        _say_edges(view["edges"])
    say()
    _say_conflicts(result, view, in_full=False)


def _say_edges(edges: list[dict[str, Any]]) -> None:
    from graphweps.review.sentences import SIGNS, describe_clues

    rows = [
        (
            f"{edge['source']} {SIGNS[edge['kind']]} {edge['target']}",
            "hard" if edge["hard"] else f"{edge['strength']:.2f}",
            " as ".join(filter(None, (edge["status"].replace("_", " "), edge.get("reason")))),
            shorten(describe_clues(edge["clues"]), 240),
        )
        for edge in edges
    ]
    say_table(("Pair", "Strength", "Status", "Evidence"), rows)


def _say_conflicts(result: "Record", view: dict[str, Any], *, in_full: bool) -> None:
    from itertools import pairwise

    from graphweps.review.sentences import describe_conflict
    from graphweps.review.steps import constraint_step

    say(counted(len(view["conflicts"]), "conflict"), "bold")
    for conflict in view["conflicts"] if in_full else view["conflicts"][:5]:
        say(f"{chr(10) if in_full else '  '}{describe_conflict(conflict)}")
        cycle = dict.fromkeys([*pairwise(conflict.path), conflict.cannot_link]) if in_full else ()
        for pair in cycle:
            if result.constraints.has_edge(*pair):
                say("\n".join(f"  {line}" for line in constraint_step(result, *pair).lines()))
