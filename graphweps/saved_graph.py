"""graph.json: a whole result as one file, and back."""

import codecs
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import networkx as nx
import numpy as np

from graphweps.clustering import Merge, Scale, Similarities
from graphweps.constraints import Clue, Conflict, EdgeStatus, Kind
from graphweps.errors import InputError
from graphweps.findings import PATH_GAP, Decision, PageRecord, Person
from graphweps.readers.files import reading
from graphweps.result import Result
from graphweps.settings import Settings, Share
from graphweps.signatures import HEAD_BYTES

GRAPH_FILE = "graph.json"
FORMAT = "graphweps-graph"
FORMAT_VERSION = 1
_START_AFRESH = "Move it away and run again."


class Stored(msgspec.Struct, kw_only=True):
    """How every JSON file of an output folder begins."""

    format: str
    format_version: int


AnyStored = TypeVar("AnyStored", bound=Stored)


class _Similarity(msgspec.Struct, omit_defaults=True):
    scale: Scale
    nodes: list[str]
    values: list[float]
    """With `rows` and `cols`, one for each pair of positions in `nodes`. Without, all pairs in condensed order."""
    rows: list[int] | None = None
    cols: list[int] | None = None


class _Edge(msgspec.Struct):
    source: str
    target: str
    kind: Kind
    strength: Share
    hard: bool
    status: EdgeStatus
    clues: tuple[Clue, ...]


class _Contributions(msgspec.Struct):
    a: str
    b: str
    log_odds: dict[str, float]


class _Merge(msgspec.Struct):
    a: str
    b: str
    similarity: float


class _Conflict(msgspec.Struct):
    dropped: tuple[str, str]
    kind: Kind
    strength: Share
    cannot_link: tuple[str, str]
    path: tuple[str, ...]
    distinct: str | None


class _Named(Stored, kw_only=True):
    name: str


class _Graph(_Named, kw_only=True):
    aliases: tuple[str, ...]
    settings: Settings
    trained_on_name: bool
    threshold: Share
    clustered: bool
    people: tuple[Person, ...]
    retired: tuple[str, ...]
    decisions: tuple[Decision, ...]
    pages: list[PageRecord]
    merges: list[_Merge]
    conflicts: list[_Conflict]
    constraints: list[_Edge]
    distinct: dict[str, dict[str, Any]]
    contributions: list[_Contributions]
    similarity: _Similarity


def graph_json(result: Result) -> bytes:
    """The result in the stored format. Equal results give equal bytes."""
    scores = result.similarities
    rows, cols = (None, None) if scores.pairs is None else (ends.tolist() for ends in scores.pairs)
    stored = _Graph(
        format=FORMAT,
        format_version=FORMAT_VERSION,
        name=result.name,
        aliases=result.aliases,
        settings=result.settings,
        trained_on_name=result.trained_on_name,
        threshold=result.threshold,
        clustered=result.clustered,
        people=result.people,
        retired=result.retired,
        decisions=result.decisions,
        pages=list(result.pages.values()),
        merges=[_Merge(merge.a, merge.b, float(merge.similarity)) for merge in result.merges],
        conflicts=[msgspec.convert(conflict, _Conflict, from_attributes=True) for conflict in result.conflicts],
        constraints=[
            _Edge(a, b, edge["kind"], edge["strength"], edge["hard"], edge["status"], edge["clues"])
            for a, b, edge in result.edges()
        ],
        distinct={page: values for page, values in result.constraints.nodes(data="distinct") if values},
        contributions=[_Contributions(a, b, parts) for (a, b), parts in result.contributions.items()],
        similarity=_Similarity(scores.scale, list(scores.nodes), scores.values.tolist(), rows, cols),
    )
    return msgspec.json.encode(stored) + b"\n"


def read_graph(path: Path) -> Result:
    """The result in a graph.json. Raises `InputError` if the file is damaged, foreign or from a newer version."""
    stored = read_stored(path, _Graph, FORMAT, FORMAT_VERSION)
    try:
        _check_references(stored)
        similarities = _similarities(stored.similarity)
    except (ValueError, IndexError) as error:
        raise InputError(f"{path}: the file is damaged: {error}. {_START_AFRESH}") from error
    constraints = nx.empty_graph(page.id for page in stored.pages)
    nx.set_node_attributes(constraints, stored.distinct, "distinct")
    for edge in stored.constraints:
        attributes = msgspec.structs.asdict(edge)
        constraints.add_edge(attributes.pop("source"), attributes.pop("target"), **attributes)
    return Result(
        name=stored.name,
        aliases=stored.aliases,
        settings=stored.settings,
        pages={page.id: page for page in stored.pages},
        similarities=similarities,
        constraints=constraints,
        contributions={(pair.a, pair.b): pair.log_odds for pair in stored.contributions},
        trained_on_name=stored.trained_on_name,
        threshold=stored.threshold,
        conflicts=tuple(Conflict(**msgspec.structs.asdict(conflict)) for conflict in stored.conflicts),
        decisions=stored.decisions,
        clustered=stored.clustered,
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
    return read_stored(path, _Named, FORMAT, FORMAT_VERSION).name


def read_stored(path: Path, kind: type[AnyStored], format_name: str, version: int) -> AnyStored:
    """A JSON file of one of graphweps's formats, checked against its schema."""
    with reading(path):
        content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    try:
        head = msgspec.json.decode(content, type=Stored)
        if head.format != format_name:
            raise InputError(f"{path}: its format is {head.format!r}, not {format_name!r}")
        if head.format_version > version:
            raise InputError(f"{path}: format version {head.format_version} needs a newer graphweps")
        return msgspec.json.decode(content, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{path}: the file is damaged, or graphweps did not write it: {error}. {_START_AFRESH}"
        ) from error


def _similarities(stored: _Similarity) -> Similarities:
    size = len(stored.nodes)
    rows, cols = np.triu_indices(size, 1) if stored.rows is None or stored.cols is None else (stored.rows, stored.cols)
    if not len(rows) == len(cols) == len(stored.values):
        raise ValueError(f"it has {len(stored.values)} similarities for {len(rows)} pairs")
    if len(rows) and not 0 <= np.min([rows, cols]) <= np.max([rows, cols]) < size:
        raise ValueError("a similarity refers to a page that is not there")
    return Similarities.from_pairs(stored.nodes, rows, cols, stored.values, stored.scale)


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
    groups = (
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
