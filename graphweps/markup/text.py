"""Plain text in the one form that the rest of the package sees."""

import html
import re

_HIGHLIGHT = re.compile(r"</?(?:b|i|em|strong|mark|span|wbr)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|p)\s*/?>", re.IGNORECASE)
# Only with its semicolon: "R&reg" and "?a=1&copy=2" are not entities.
_ENTITY = re.compile(r"&#?\w{1,32};")


def tidy_lines(text: str) -> str:
    r"""The lines that are not empty, with single spaces, and without the invisible marks that split words.

    >>> tidy_lines("  Ada \t Quill\r\n\n che\xadmist ")
    'Ada Quill\nchemist'
    """
    for invisible in "\xad\u200b\ufeff\0":
        text = text.replace(invisible, "")
    return "\n".join(filter(None, map(" ".join, map(str.split, text.splitlines()))))


def one_line(text: str) -> str:
    """The text with single spaces between its words."""
    return " ".join(text.split())


def plain_summary(text: str) -> str:
    """A title or a snippet without the entities and highlighting that search engines put in it.

    >>> plain_summary("<b>Ada Quill</b> &amp; sons <ada@example.org>")
    'Ada Quill & sons <ada@example.org>'
    """
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return one_line(_BREAK.sub(" ", _HIGHLIGHT.sub("", text)))
