"""Each kind of value, with its own normalising and matching."""

from graphweps.attributes.catalogue import normalise, register_matcher

__all__ = ["normalise", "register_matcher"]
