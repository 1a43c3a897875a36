"""Text that a browser shows and an HTML parser hides: shadow roots, `srcdoc` frames, and parts of XHTML."""

import re
from typing import Any

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from graphweps.pages.html.guard import disarm
from graphweps.settings import Limits

_TEMPLATE = re.compile(r"<(/?)template(?=[\s>])([^<>]*)", re.IGNORECASE)
_SHADOW_ROOT = re.compile(r"\sshadow(?:root|mode|rootmode)\s*=")
_EMPTY_ELEMENT = re.compile(r"<(script|style|title|textarea|iframe|noscript|select)(?=[\s/])([^<>]*)(?<=/)>")
_MOST_FRAMES = 20


def unwrap_hidden(html: str) -> str:
    """Markup in which saved shadow roots are ordinary elements, and XHTML's `<script/>` has its end tag."""
    if "xhtml" in html[:1000] or html.startswith("<?xml"):
        html = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", html)
    if "<template" not in html or not _SHADOW_ROOT.search(html):
        return html
    opened: list[str] = []

    def renamed(tag: re.Match[str]) -> str:
        if tag[1]:
            return f"</{opened.pop() if opened else 'template'}"
        opened.append("shadow-root" if _SHADOW_ROOT.search(tag[2]) else "template")
        return f"<{opened[-1]}{tag[2]}"

    return _TEMPLATE.sub(renamed, html)


def inline_frames(tree: Any, limits: Limits, room: int = _MOST_FRAMES) -> int:
    """Put the text of the first `srcdoc` frames in their places. Returns for how many more there is room."""
    for frame in tree.document.query_selector_all("iframe[srcdoc]")[:room]:
        if room > 0:
            inner = HTMLTree.parse(disarm(unwrap_hidden(frame.getattr("srcdoc", "")), limits))
            room = inline_frames(inner, limits, room - 1)
            block = tree.create_element("pre")
            block.append_child(tree.create_text_node(extract_plain_text(inner, list_bullets=False, alt_texts=False)))
            frame.before(block)
    return room
