"""Keep untrusted text inert in a terminal, in XML and in a spreadsheet, and short in a message."""

import re
from collections.abc import Sequence

COMMENT = "Written by graphweps"
"""Opens every HTML, XML and TOML file that graphweps writes."""

# Control codes, marks that reorder the text around them, lone surrogates, and what XML forbids besides.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_CONTROL = re.compile(f"(?![\t\n\r]){_UNPRINTABLE.pattern}")
# A spreadsheet that splits at another separator than the comma ignores the quotes, and starts cells within this one.
_CELL_START = r"(?:\A|(?<=[;|\t\n\r]))"
_FORMULA = r"""(?='*+(?:(?:[^\S\t\n\r]|")*+[=+\-@＝＋－＠]))"""
_UNGUARDED = re.compile(rf"{_CELL_START}{_FORMULA}|\A(?='*+ *+[\t\n\r])")
_GUARD = re.compile(rf"{_CELL_START}'{_FORMULA}|\A'(?='*+ *+[\t\n\r])")
_MOST_LISTED = 10


def printable(text: str) -> str:
    r"""The text on one line, with a space for every character that could steer a terminal or break XML.

    >>> printable("red\x1b[31m")
    'red [31m'
    """
    return _UNPRINTABLE.sub(" ", text)


def well_formed(text: str) -> str:
    """The text with `?` for each half of a surrogate pair, which JSON and file names allow and UTF-8 does not."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def csv_cell(text: str) -> str:
    """The text without control codes, and with an apostrophe before anything that a spreadsheet might run as a formula.

    >>> csv_cell("x;=1+1")
    "x;'=1+1"
    >>> csv_cell("=1+1"), from_csv_cell(csv_cell("'=1+1"))
    ("'=1+1", "'=1+1")
    """
    return text if text.isalnum() else _UNGUARDED.sub("'", _CONTROL.sub(" ", text))


def from_csv_cell(text: str) -> str:
    """The text without the apostrophes that `csv_cell` adds."""
    return _GUARD.sub("", text) if "'" in text else text


def shorten(text: str, length: int) -> str:
    """The text on one line and within `length` characters, cut between words where it has any."""
    text = " ".join(printable(text[: length * 20]).split())
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as `1 page` or `2 people`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str]) -> str:
    """The first items of a list that may be long.

    >>> listed("abcdefghijkl")
    'a, b, c, d, e, f, g, h, i, j and 2 more'
    """
    rest = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")
