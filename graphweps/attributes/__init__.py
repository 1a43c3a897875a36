"""Each kind of value, with its own normalising and matching."""

from graphweps.attributes.catalogue import ATTRIBUTES, normalise, register_matcher

__all__ = ["ATTRIBUTES", "normalise", "register_matcher"]
