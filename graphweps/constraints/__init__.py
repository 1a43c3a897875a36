"""Must-links and cannot-links between any nodes: their addition, their closure and their conflicts."""

from graphweps.constraints.closure import Closure, Separation, among
from graphweps.constraints.clues import Clue, EdgeStatus, Kind, Node, Sum, add_clues, add_strengths
from graphweps.constraints.conflicts import Conflict, resolve
from graphweps.constraints.table import Constraints

__all__ = [
    "Closure",
    "Clue",
    "Conflict",
    "Constraints",
    "EdgeStatus",
    "Kind",
    "Node",
    "Separation",
    "Sum",
    "add_clues",
    "add_strengths",
    "among",
    "resolve",
]
