"""A page's text, and what its markup says besides."""

import html

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from graphweps.page import Document, Link, Page
from graphweps.settings import Limits

_DEFAULT_LIMITS = Limits()


def parse_page(page: Page, limits: Limits = _DEFAULT_LIMITS) -> Document:
    """The page as a document. Never raises: a refusal becomes its `problem`."""
    text, title, links = page.text, html.unescape(page.title), ()
    if page.html:
        tree = HTMLTree.parse(page.html)
        text = extract_plain_text(tree, list_bullets=False)
        title = title or " ".join((tree.title or "").split())
        links = tuple(Link(a["href"], " ".join(a.text.split())) for a in tree.document.query_selector_all("a[href]")[:])
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    snippet = html.unescape(page.snippet)
    return Document(
        id=page.id,
        text=text,
        content=text,
        title=title,
        snippet=snippet,
        url=page.url,
        links=links,
        problem=page.problem,
    )
