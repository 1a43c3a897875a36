"""From a page as it comes in to its text, links and cards, in one parse."""

from graphweps.pages.html.document import parse_page

__all__ = ["parse_page"]
