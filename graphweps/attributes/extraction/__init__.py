"""The attribute values that a page gives for the person with a name."""

from graphweps.attributes.extraction.extractor import extract

__all__ = ["extract"]
