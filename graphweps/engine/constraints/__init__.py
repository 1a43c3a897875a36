"""Must-links and cannot-links between any nodes: their addition, their closure and their conflicts."""

from graphweps.engine.constraints.closure import Closure, Entailment, among
from graphweps.engine.constraints.clues import Clue, EdgeStatus, Kind, Node, Sum, add_clues, add_strengths
from graphweps.engine.constraints.conflicts import Conflict, resolve
from graphweps.engine.constraints.table import Constraints
from graphweps.engine.partition import Separation

__all__ = [
    "Closure",
    "Clue",
    "Conflict",
    "Constraints",
    "EdgeStatus",
    "Entailment",
    "Kind",
    "Node",
    "Separation",
    "Sum",
    "add_clues",
    "add_strengths",
    "among",
    "resolve",
]
