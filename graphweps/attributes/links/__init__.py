"""From attribute values to the clues on the edges of the constraint graph."""

from graphweps.attributes.links.graph import Matches, build_constraints
from graphweps.attributes.links.rules import check_attributes

__all__ = ["Matches", "build_constraints", "check_attributes"]
