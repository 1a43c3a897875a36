"""Plain text in the one form that the rest of the package sees."""

import html
import re
import unicodedata

_HIGHLIGHT = re.compile(r"</?(?:b|i|em|strong|mark|span|wbr)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|p)\s*/?>", re.IGNORECASE)
# Only with its semicolon: "R&reg" and "?a=1&copy=2" are not entities.
_ENTITY = re.compile(r"&#?\w{1,32};")
# No script piles more than 30 marks on a letter, and normalising a pile takes time quadratic in its height.
_PILE = re.compile(r"([^\x00-\u02ff\w]{30})[^\x00-\u02ff\w]+")


def composed(text: str) -> str:
    r"""The text with each accent joined to its letter, as keyboards type it. Mac file names and PDFs keep them apart.

    >>> composed("Zoe\u0308") == "Zo\xeb"
    True
    """
    return text if unicodedata.is_normalized("NFC", text) else unicodedata.normalize("NFC", _PILE.sub(r"\1", text))


def tidy_lines(text: str) -> str:
    r"""The lines that are not empty, with single spaces, and without the invisible marks that split words.

    >>> tidy_lines("  Ada \t Quill\r\n\n che\xadmist ")
    'Ada Quill\nchemist'
    """
    for invisible in "\xad\u200b\ufeff\0":
        text = text.replace(invisible, "")
    lines = filter(None, map(str.strip, composed(text).splitlines()))
    return "\n".join([line if line.isprintable() and "  " not in line else " ".join(line.split()) for line in lines])


def one_line(text: str) -> str:
    """The text with single spaces between its words."""
    return " ".join(composed(text).split())


def plain_summary(text: str) -> str:
    """A title or a snippet without the entities and highlighting that search engines put in it.

    >>> plain_summary("<b>Ada Quill</b> &amp; sons <ada@example.org>")
    'Ada Quill & sons <ada@example.org>'
    """
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return one_line(_BREAK.sub(" ", _HIGHLIGHT.sub("", text)))
