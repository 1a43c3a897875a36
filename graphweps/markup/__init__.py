"""From a page as it comes in to its text, links and cards, in one parse."""

from graphweps.markup.document import parse_page

__all__ = ["parse_page"]
