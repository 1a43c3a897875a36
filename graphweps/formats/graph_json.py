"""graph.json: a whole result as one file, and back."""

from pathlib import Path
from typing import Any

import msgspec
import networkx as nx
import numpy as np

from graphweps.engine.arrays import Ints
from graphweps.engine.clustering import Merge, Scale, Similarities
from graphweps.engine.constraints import Clue, Conflict, EdgeStatus, Kind
from graphweps.errors import InputError
from graphweps.formats.reading import reading
from graphweps.formats.signatures import HEAD_BYTES
from graphweps.formats.stored import START_AFRESH, Stored, read_stored
from graphweps.people.decisions import Decision, Trace
from graphweps.people.records import (
    PATH_GAP,
    BuiltGraph,
    CallerData,
    Displaced,
    EdgeClustering,
    Findings,
    PageRecord,
    Person,
    Record,
)
from graphweps.result import Result, record_of
from graphweps.review.tracing import check_traces, trace
from graphweps.settings import Settings, Share

GRAPH_FILE = "graph.json"
FORMAT = "graphweps-graph"
FORMAT_VERSIONS = (1, 2)
"""Format 2 only adds keys. Those that format 1 lacks are empty, but for the traces, which are made on reading."""
_FEW_SCORES = 30_000
"""Up to so many stay plain numbers, which anybody can read."""


class _Similarity(msgspec.Struct, omit_defaults=True):
    scale: Scale
    nodes: list[str]
    values: list[float]
    """With `rows` and `cols`, one for each pair of positions in `nodes`. Without, all pairs in condensed order."""
    rows: list[int] | None = None
    cols: list[int] | None = None
    codes: bytes | None = None
    """A byte for each pair in condensed order: the number of its score in `values`, from 1, or 0 if it has none."""


class _Edge(msgspec.Struct, omit_defaults=True):
    source: str
    target: str
    kind: Kind
    strength: Share
    hard: bool
    status: EdgeStatus
    clues: tuple[Clue, ...]
    reason: str | None = None
    """Why it was pruned."""


class _Contributions(msgspec.Struct):
    a: str
    b: str
    log_odds: dict[str, float]


class _Merge(msgspec.Struct):
    a: str
    b: str
    similarity: float


class _Conflict(msgspec.Struct, omit_defaults=True):
    dropped: tuple[str, str]
    kind: Kind
    strength: Share
    cannot_link: tuple[str, str]
    path: tuple[str, ...]
    distinct: str | None
    one_per: str | None = None


class GraphHead(Stored, kw_only=True):
    """What a graph was made with."""

    name: str
    aliases: tuple[str, ...]
    settings: Settings
    decisions: tuple[Decision, ...]


class _Named(Stored, kw_only=True):
    name: str


class _Graph(GraphHead, kw_only=True):
    trained_on_name: bool
    threshold: Share
    clustered: bool
    people: tuple[Person, ...]
    retired: tuple[str, ...]
    traces: dict[str, Trace] = msgspec.field(default_factory=dict)
    pages: list[PageRecord]
    merges: list[_Merge]
    conflicts: list[_Conflict]
    constraints: list[_Edge]
    distinct: dict[str, dict[str, Any]]
    dropped_distinct: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)
    displaced: Displaced = msgspec.field(default_factory=Displaced)
    one_per: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)
    given: CallerData | None = None
    contributions: list[_Contributions]
    similarity: _Similarity


def graph_json(given: Record | Result) -> bytes:
    """The record in the stored format. Equal records give equal bytes."""
    result = record_of(given)
    stored = _Graph(
        format=FORMAT,
        format_version=FORMAT_VERSIONS[-1],
        name=result.name,
        aliases=result.aliases,
        settings=result.settings,
        trained_on_name=result.trained_on_name,
        threshold=result.threshold,
        clustered=not isinstance(result, BuiltGraph),
        people=result.people,
        retired=result.retired,
        decisions=result.decisions,
        traces=result.traces,
        displaced=result.displaced,
        pages=list(result.pages.values()),
        merges=[_Merge(merge.a, merge.b, float(merge.similarity)) for merge in result.merges],
        conflicts=[msgspec.convert(conflict, _Conflict, from_attributes=True) for conflict in result.conflicts],
        constraints=[
            _Edge(a, b, edge["kind"], edge["strength"], edge["hard"], edge["status"], edge["clues"], edge.get("reason"))
            for a, b, edge in result.edges()
        ],
        distinct=_node_values(result.constraints, "distinct"),
        dropped_distinct=_node_values(result.constraints, "dropped_distinct"),
        one_per=_node_values(result.constraints, "one_per"),
        given=result.given if isinstance(result, EdgeClustering) else None,
        contributions=[_Contributions(a, b, parts) for (a, b), parts in result.contributions.items()],
        similarity=_stored_similarities(result.similarities),
    )
    return msgspec.json.encode(stored) + b"\n"


def read_graph(path: Path) -> Record:
    """The result in a graph.json. Raises `InputError` if the file is damaged, foreign or from a newer version."""
    stored = read_stored(path, _Graph, FORMAT, FORMAT_VERSIONS)
    try:
        _check_references(stored)
        similarities = _similarities(stored.similarity)
    except (ValueError, IndexError) as error:
        raise InputError(f"{path}: the file is damaged: {error}. {START_AFRESH}") from error
    constraints = nx.empty_graph(page.id for page in stored.pages)
    nx.set_node_attributes(constraints, stored.distinct, "distinct")
    nx.set_node_attributes(constraints, stored.dropped_distinct, "dropped_distinct")
    nx.set_node_attributes(constraints, stored.one_per, "one_per")
    for edge in stored.constraints:
        attributes = {key: value for key, value in msgspec.structs.asdict(edge).items() if value is not None}
        constraints.add_edge(attributes.pop("source"), attributes.pop("target"), **attributes)
    pages = {page.id: page for page in stored.pages}
    built = BuiltGraph(
        name=stored.name,
        aliases=stored.aliases,
        settings=stored.settings,
        pages=pages,
        similarities=similarities,
        constraints=constraints,
        contributions={(pair.a, pair.b): pair.log_odds for pair in stored.contributions},
        trained_on_name=stored.trained_on_name,
        threshold=stored.threshold,
        conflicts=tuple(Conflict(**msgspec.structs.asdict(conflict)) for conflict in stored.conflicts),
        decisions=stored.decisions,
        traces=trace(pages, stored.decisions, stored.traces),
        displaced=stored.displaced,
    )
    if not stored.clustered:
        return built
    parts = built.parts()
    if not stored.name:
        parts["given"] = stored.given or CallerData()
    return (Findings if stored.name else EdgeClustering)(
        **parts,
        threshold=built.threshold,
        conflicts=built.conflicts,
        decisions=built.decisions,
        traces=built.traces,
        merges=tuple(Merge(merge.a, merge.b, merge.similarity) for merge in stored.merges),
        people=stored.people,
        retired=stored.retired,
    )


def is_saved_graph(path: Path) -> bool:
    """Whether a file is meant as a saved graph, even a damaged one, and not as a table in JSON."""
    with reading(path), path.open("rb") as file:
        return path.name == GRAPH_FILE or f'"{FORMAT}"'.encode() in file.read(HEAD_BYTES)


def read_graph_name(path: Path) -> str:
    """Whose graph a file holds. Much quicker than `read_graph`, and still refuses a cut or a newer file."""
    return read_stored(path, _Named, FORMAT, FORMAT_VERSIONS).name


def read_graph_head(path: Path) -> GraphHead:
    """The name, aliases, settings and decisions of a graph, without its evidence."""
    return read_stored(path, GraphHead, FORMAT, FORMAT_VERSIONS)


def _node_values(constraints: nx.Graph, key: str) -> dict[str, dict[str, Any]]:
    return {page: dict(sorted(values.items())) for page, values in constraints.nodes(data=key) if values}


def _stored_similarities(scores: Similarities) -> _Similarity:
    """As bytes, where many of the pairs have a score and few of the scores differ."""
    nodes, size = list(scores.nodes), len(scores.nodes)
    pair_count = size * (size - 1) // 2
    if len(scores.values) > max(_FEW_SCORES, pair_count / 10) and len(levels := np.unique(scores.values)) <= 255:
        codes = np.zeros(pair_count, dtype=np.uint8)
        known = slice(None) if scores.pairs is None else _condensed(size, *scores.pairs)
        codes[known] = levels.searchsorted(scores.values) + 1
        return _Similarity(scores.scale, nodes, levels.tolist(), codes=codes.tobytes())
    rows, cols = (None, None) if scores.pairs is None else (ends.tolist() for ends in scores.pairs)
    return _Similarity(scores.scale, nodes, scores.values.tolist(), rows, cols)


def _condensed(size: int, rows: Ints, cols: Ints) -> Ints:
    places: Ints = rows.astype(np.int64) * (2 * size - rows - 3) // 2 + cols - 1
    return places


def _similarities(stored: _Similarity) -> Similarities:
    size = len(stored.nodes)
    rows, cols = np.triu_indices(size, 1) if stored.rows is None or stored.cols is None else (stored.rows, stored.cols)
    values = np.array(stored.values)
    if stored.codes is not None:
        values = np.append(np.nan, values)[np.frombuffer(stored.codes, dtype=np.uint8)]
    if not len(rows) == len(cols) == len(values):
        raise ValueError(f"it has {len(values)} similarities for {len(rows)} pairs")
    if len(rows) and not 0 <= np.min([rows, cols]) <= np.max([rows, cols]) < size:
        raise ValueError("a similarity refers to a page that is not there")
    return Similarities.from_pairs(stored.nodes, rows, cols, values, stored.scale)


def _check_references(stored: _Graph) -> None:
    pages = {page.id for page in stored.pages}
    if not pages or len(pages) < len(stored.pages):
        raise ValueError("its pages are missing or repeated")
    people = [person.id for person in stored.people]
    if len(set(people)) < len(people) or not all(
        id_.removeprefix("P").isdecimal() for id_ in (*people, *stored.retired)
    ):
        raise ValueError("a person id is repeated or malformed")
    if not all(person.pages for person in stored.people):
        raise ValueError("a person has no pages")
    check_traces(stored.decisions, stored.traces, pages)
    groups = (
        *(edge[:2] for edge in stored.displaced.edges),
        stored.displaced.distinct,
        *([*person.pages, *(page for fact in person.facts for page in fact.pages)] for person in stored.people),
        *((edge.source, edge.target) for edge in stored.constraints),
        *(
            (*conflict.dropped, *conflict.cannot_link, *set(conflict.path) - {PATH_GAP})
            for conflict in stored.conflicts
        ),
        *((merge.a, merge.b) for merge in stored.merges),
        *((pair.a, pair.b) for pair in stored.contributions),
        stored.similarity.nodes,
        stored.distinct,
    )
    if unknown := {page for group in groups for page in group} - pages:
        raise ValueError(f"it refers to a page {min(unknown)!r} that is not there")
