"""Constraint graphs as plain networkx graphs: closure, entailment, conflicts and their resolution (Kiesel 2012).

What `__all__` lists is public. The subpackages hold the same steps on arrays, and the constrained merging behind
`graphweps.cluster`. Nothing here knows of pages.
"""

from graphweps.engine.calls import (
    conflict_cycles,
    entailment,
    multicut,
    must_link_components,
    raising_threshold,
    taking_must_link,
)
from graphweps.engine.drawing import draw
from graphweps.engine.graphml import write_graphml

__all__ = [
    "conflict_cycles",
    "draw",
    "entailment",
    "multicut",
    "must_link_components",
    "raising_threshold",
    "taking_must_link",
    "write_graphml",
]
