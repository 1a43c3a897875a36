"""From attribute values to the clues on the edges of the constraint graph."""

from graphweps.evidence.graph import Matches, build_constraints
from graphweps.evidence.outvoting import outvote_strays
from graphweps.evidence.rules import check_attributes

__all__ = ["Matches", "build_constraints", "check_attributes", "outvote_strays"]
