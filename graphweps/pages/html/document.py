"""A page's text, and what its markup says besides."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from resiliparse.parse.html import HTMLTree

from graphweps.errors import InputError
from graphweps.pages.html.boilerplate import SUSPECTS, text_and_content
from graphweps.pages.html.cards import CARD_ROOTS, element_cards
from graphweps.pages.html.depth import SHALLOW
from graphweps.pages.html.embedded import inline_frames, unwrap_hidden
from graphweps.pages.html.guard import disarm
from graphweps.pages.html.json_ld import json_ld_cards
from graphweps.pages.html.repairs import as_shown
from graphweps.pages.page import Document, Link, Page
from graphweps.settings import Limits
from graphweps.text.identification import language_of
from graphweps.text.plain import one_line, plain_summary, tidy_lines

_DEFAULT_LIMITS = Limits()
_MARKUP = re.compile(r"<(?:[a-zA-Z][a-zA-Z0-9]*[\s/>]|!)|&#?\w+;")
_DECLARATIONS = 'meta[content],link[rel~="canonical" i],script[type*="ld+json" i]'
_LINKS = f'a:is([href*="://"],[href*="mailto:" i],[href^="tel:" i]){SHALLOW}'
_DESCRIPTIONS = ("description", "og:description", "twitter:description", "dc.description")
# Browsers and SingleFile note at the top of a page where they saved it from.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|SingleFile\s+url: )(https?://\S+)")


def parse_page(page: Page, limits: Limits = _DEFAULT_LIMITS) -> Document:
    """The page as a document, in one parse. Never raises: a refusal becomes the document's `problem`.

    >>> document = parse_page(Page("1", html="<nav><a href='/'>Home</a></nav><h1>Ada Quill</h1>Chemist"))
    >>> document.text.splitlines(), document.content.splitlines()
    (['Home', 'Ada Quill', 'Chemist'], ['Ada Quill', 'Chemist'])
    """
    title, snippet, text, html = (
        part.encode(errors="replace") for part in (page.title, page.snippet, page.text, page.html)
    )
    bare = Document(id=page.id, url=page.url, problem=page.problem)
    if max(map(len, (title, snippet, text, html))) > limits.page_bytes:
        return replace(bare, problem=f"it has more than {limits.page_bytes:,} bytes (limits.page_bytes)")
    document = replace(bare, title=plain_summary(title.decode()), snippet=plain_summary(snippet.decode()))
    if page.problem:
        return document
    if _MARKUP.search(page.html):
        try:
            document = _with_markup(document, disarm(as_shown(unwrap_hidden(html.decode())), limits), limits)
        except InputError as refusal:
            return replace(document, problem=str(refusal))
        html = b""
    if not document.text:
        lines = tidy_lines((text or html).decode())
        document = replace(document, text=lines, content=lines)
    return replace(document, language=language_of(document.content or f"{document.title}\n{document.snippet}"))


def _with_markup(document: Document, html: str, limits: Limits) -> Document:
    tree = HTMLTree.parse(html)
    if "srcdoc" in html:
        inline_frames(tree, limits)

    def select(selector: str) -> list[Any]:
        return list(tree.document.query_selector_all(selector)[:])  # Iterating the result itself is quadratic.

    anchors: list[Any] = []
    others: list[Any] = []
    for element in select(f"{_LINKS},{_DECLARATIONS}"):  # Each selection walks the whole tree.
        (anchors if element.tag == "a" else others).append(element)
    declared = _declarations(others)
    urls = (*declared["canonical"], *declared["og:url"], *_SAVED_FROM.findall(html[:1000]))
    cards = (*json_ld_cards(declared["script"]), *element_cards(select(CARD_ROOTS)))
    links = tuple(_links(anchors, len(html)))
    text, content = text_and_content(tree, select(SUSPECTS))  # Last, because it writes into the tree.
    return replace(
        document,
        text=text,
        content=content,
        title=document.title or one_line(tree.title or "") or plain_summary("".join(declared["og:title"][:1])),
        description=plain_summary(next((text for key in _DESCRIPTIONS for text in declared[key]), "")),
        url=document.url or next((url for url in urls if url.startswith(("http://", "https://"))), ""),
        links=links,
        cards=cards,
    )


def _declarations(elements: list[Any]) -> defaultdict[str, list[str]]:
    """The meta tags by name, the canonical links, and the JSON-LD scripts."""
    declared = defaultdict(list)
    for element in elements:
        if element.tag == "meta":
            key, value = element.getattr("name") or element.getattr("property") or "", element.getattr("content")
        elif element.tag == "link":
            key, value = "canonical", element.getattr("href")
        else:
            key, value = "script", element.text
        if value and not value.isspace():
            declared[key.lower()].append(value.strip())
    return declared


def _links(anchors: list[Any], budget: int) -> Iterator[Link]:
    """Unclosed anchors can hold one another, so their words are read only until they add up to the page."""
    for anchor in anchors:
        text = (anchor.text or "") if budget > 0 else ""
        budget -= len(text)
        yield Link(anchor.getattr("href", "").strip(), one_line(text))
