"""Clues about a pair of nodes, and how their strengths add up to one constraint (Kiesel 2012, section 3.2.2)."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from graphweps.errors import InputError
from graphweps.settings import Addition

Node: TypeAlias = Any
"""Any hashable value."""

DECIMALS = 12
"""Strengths are rounded, so that a sum that meets a threshold on paper also meets it in floating point."""

STRENGTH_NAMES = ("strength", "match_probability", "score", "similarity", "probability", "weight")
"""What the strength of a constraint or a score may be called, the preferred name first."""

_ALMOST_CERTAIN = 1 - 10**-DECIMALS
_YES = {"1", "1.0", "true", "t", "yes", "y", "x", "hard", "wahr", "vrai", "verdadero", "vero"}
_NO = {"", "0", "0.0", "false", "f", "no", "n", "soft", "none", "nan", "na", "null", "<na>", "falsch", "faux", "falso"}


class Kind(StrEnum):
    """What a clue or a constraint says about two nodes."""

    MUST_LINK = "must_link"
    CANNOT_LINK = "cannot_link"
    NEUTRAL = "neutral"


class EdgeStatus(StrEnum):
    """What became of a constraint. Only active ones bind the clustering."""

    ACTIVE = "active"
    BELOW_THRESHOLD = "below_threshold"
    DROPPED = "dropped"
    SET_ASIDE = "set_aside"
    """The caller left one of its ends out of the clustering. `resolve` never gives this status."""


_PASSED_OVER = (EdgeStatus.DROPPED, EdgeStatus.BELOW_THRESHOLD, EdgeStatus.SET_ASIDE)
_KINDS = {spelling: kind for kind in Kind for spelling in (kind.value, kind.replace("_", ""))}


@dataclass(frozen=True, slots=True)
class Clue:
    """One reason to join two nodes or to keep them apart."""

    kind: Kind
    strength: float
    origin: str = ""
    """Where the clue comes from, such as the name of an attribute."""
    hard: bool = False
    """A hard clue outranks all others, whatever their strength."""
    values: tuple[str, ...] = ()
    """The texts that were compared, on the edge's earlier and later node."""


class Sum(NamedTuple):
    """The one constraint that several clues amount to."""

    kind: Kind
    strength: float


def add_strengths(clues: Iterable[Clue], addition: Addition = "multiplication") -> Sum:
    """The sum of clues about one pair, whatever their order. No clues give a neutral constraint.

    Multiplication leaves the sum of a must-link and a cannot-link of strength 1 undefined, and raises `InputError`.

    >>> clues = [Clue(Kind.MUST_LINK, 0.4), Clue(Kind.MUST_LINK, 0.35), Clue(Kind.CANNOT_LINK, 0.48)]
    >>> add_strengths(clues, "multiplication")
    Sum(kind=<Kind.MUST_LINK: 'must_link'>, strength=0.25)
    >>> add_strengths(clues, "maximum")
    Sum(kind=<Kind.CANNOT_LINK: 'cannot_link'>, strength=0.48)
    """
    must, cannot = [], []
    for clue in clues:
        if clue.kind == Kind.MUST_LINK:
            must.append(clue.strength)
        elif clue.kind == Kind.CANNOT_LINK:
            cannot.append(clue.strength)
    signed = float(_ADDITIONS[addition](must, cannot))
    strength = min(round(abs(signed), DECIMALS), 1.0 if 1 in must or 1 in cannot else _ALMOST_CERTAIN)
    if strength == 0:
        return Sum(Kind.NEUTRAL, 0.0)
    return Sum(Kind.MUST_LINK if signed > 0 else Kind.CANNOT_LINK, strength)


def _maximum(must: list[float], cannot: list[float]) -> float:
    """The strongest clue. A tie is the paper's thresholded neutral: it absorbs every weaker clue."""
    together, apart = max(must, default=0.0), max(cannot, default=0.0)
    if round(together - apart, DECIMALS) == 0:
        return 0.0
    return together if together > apart else -apart


def _multiplication(must: list[float], cannot: list[float]) -> float:
    """Doubts (1 - strength) multiply, and those of the other kind divide. In logarithms, nothing saturates."""
    if 1 in must and 1 in cannot:
        raise InputError("A must-link and a cannot-link that both have strength 1 have no sum.")
    if 1 in must or 1 in cannot:
        return 1.0 if 1 in must else -1.0
    weight = math.fsum([-math.log1p(-s) for s in must] + [math.log1p(-s) for s in cannot])
    return math.copysign(math.expm1(-abs(weight)), weight)


_ADDITIONS: dict[Addition, Callable[[list[float], list[float]], float]] = {
    "maximum": _maximum,
    "multiplication": _multiplication,
}


def add_clues(graph: nx.Graph, a: Node, b: Node, clues: Iterable[Clue], addition: Addition = "multiplication") -> None:
    """Add clues to the edge between `a` and `b`, and set its `kind`, `strength` and `hard` to the sum of all it has."""
    earlier = clues_of(graph[a][b]) if graph.has_edge(a, b) else ()
    graph.add_edge(a, b, **summed((*earlier, *clues), addition))


def summed(clues: Sequence[Clue], addition: Addition) -> dict[str, Any]:
    """The attributes of an edge that holds these clues.

    Hard clues decide alone. Where certainty stands against certainty the must-link is taken, as in every tie,
    and `resolve` reports the conflict.
    """
    hard_kinds = {clue.kind for clue in clues if clue.hard} - {Kind.NEUTRAL}
    if hard_kinds:
        total = Sum(Kind.MUST_LINK if Kind.MUST_LINK in hard_kinds else Kind.CANNOT_LINK, 1.0)
    elif contradict(clues):
        total = Sum(Kind.MUST_LINK, 1.0)
    else:
        total = add_strengths(clues, addition)
    return {"clues": tuple(clues), "kind": total.kind, "strength": total.strength, "hard": bool(hard_kinds)}


def contradict(clues: Sequence[Clue]) -> bool:
    """Whether clues of both kinds leave no doubt: both hard or, where none is hard, both of strength 1."""
    certain = {clue.kind for clue in clues if clue.hard} or {clue.kind for clue in clues if clue.strength == 1}
    return Kind.MUST_LINK in certain and Kind.CANNOT_LINK in certain


def clues_of(edge: Mapping[str, Any]) -> tuple[Clue, ...]:
    """The clues on an edge. Plain `kind`, `strength` and `hard` attributes count as one clue."""
    if isinstance(clues := edge.get("clues"), tuple | list) and all(isinstance(clue, Clue) for clue in clues):
        return tuple(clues)
    kind, hard = to_kind(edge.get("kind")), to_hard(edge.get("hard", False))
    return (
        Clue(kind, 1.0 if hard and "strength" not in edge else strength_of(edge), str(edge.get("origin", "")), hard),
    )


def strength_of(edge: Mapping[str, Any]) -> float:
    """The strength of an edge, under any of the names that a table may give it. Without one it is 1."""
    for name in STRENGTH_NAMES:
        if name in edge:
            return to_strength(edge[name], name)
    return 1.0


def binds(edge: Mapping[str, Any]) -> bool:
    """Whether an edge counts: it is active, or no resolution has given it a status."""
    return edge.get("status") not in _PASSED_OVER


def is_similarity(kind: object) -> bool:
    """Whether the `kind` of an edge marks a score and not a constraint."""
    return isinstance(kind, str) and kind.strip().lower() == "similarity"


def to_kind(value: object) -> Kind:
    """A kind, however it is cased or hyphenated."""
    if kind := _KINDS.get(text := str(value)) or _KINDS.get(re.sub(r"[\W_]", "", text.lower())):
        return kind
    raise InputError(f"kind is {value!r}. Choose must_link or cannot_link, or similarity for a score.")


def to_strength(value: Any, name: str = "strength") -> float:
    """A number from 0 to 1."""
    try:
        if 0 <= (strength := float(value)) <= 1:
            return strength
    except (TypeError, ValueError):
        pass
    raise InputError(f"{name} is {value!r}, and must be a number from 0 to 1.")


def to_hard(value: object) -> bool:
    """Yes or no, as programs and people write it."""
    if isinstance(value, bool):
        return value
    text = str(value).strip().lower()
    if text not in _YES and text not in _NO:
        raise InputError(f"hard is {value!r}. Write true or false.")
    return text in _YES
