"""Pages that repeat another word for word."""

from collections.abc import Hashable

from graphweps.attributes.catalogue import traits
from graphweps.pages.page import Document
from graphweps.similarity.scorer import NamePages
from graphweps.text.urls import site_of

_REAL_BODY = 80


def find_copies(pages: NamePages) -> dict[str, str]:
    """Each copy's id, with that of the first page with the same text, status and attribute values.

    Title, snippet and address vary with where a page was found, so a real body that has the name is enough.
    """
    copies = {}
    earlier: dict[Hashable, dict[Hashable, Document]] = {}
    for document in pages.readable:
        values = pages.values.get(document.id, ())
        stated = frozenset((value.attribute, value.text) for value in values if not _is_link(value.attribute))
        alike = earlier.setdefault((document.content, stated, pages.statuses.get(document.id)), {})
        body_suffices = alike and len(document.content) > _REAL_BODY and pages.name.mentions(document.content)
        summary = document.title, document.snippet, document.description
        original = next(iter(alike.values())) if body_suffices else alike.setdefault(summary, document)
        if _may_be_another_page(document, original):
            original = alike.setdefault((summary, document.url), document)
        if original is not document:
            copies[document.id] = original.id
    return copies


def _may_be_another_page(result: Document, alike: Document) -> bool:
    """Whether two search results that read the same may stand for different pages.

    A site gives the profiles of all namesakes one title and one blurb, and a few words recur anywhere.
    """
    if result.content or not (result.url and alike.url) or result.url == alike.url:
        return False
    return len(result.title + result.snippet) <= _REAL_BODY or site_of(result.url) == site_of(alike.url)


def _is_link(attribute: str) -> bool:
    """Whether a value may come from the page's own address."""
    return traits(attribute).matcher == "url"
