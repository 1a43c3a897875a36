"""Cells as text, whatever type JSON, Parquet or a data frame gives them."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time
from typing import TypeGuard

from graphweps.text.escaping import well_formed

MISSING = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")
"""How people, R, pandas and spreadsheets mark a missing value, in lower case."""

_UNKNOWN = {*MISSING, "--", "?", "n.a.", "<na>", "unknown", "not known", "not available", "not given", "missing"}
"""What stands in for an attribute's value. Rows that share it have nothing in common."""
_EMPTY = ("None", "nan", "NaT", "<NA>")
_SEPARATOR = re.compile(r"[;|\n]")
_BETWEEN_ITEMS = re.compile(r"(?:[, \n]|None|null|nan)*+")
_QUOTED = re.compile(r"""'(?:[^'\\\n]|\\[\\'])*'|"(?:[^"\\\n]|\\["\\/nt]|\\u[0-9a-fA-F]{4})*\"""")


def cell_text(cell: object) -> str | None:
    r"""A cell as text, with a line for each item of a list. None for nested data, which has no one text.

    Data frames leave None and NaN in empty cells, and make floats of the whole numbers beside them.

    >>> [cell_text(cell) for cell in (None, float("nan"), 1974.0, "nan", ["a", "b"], {"a": 1, "b": 2})]
    ['', '', '1974', 'nan', 'a\nb', None]
    """
    if type(cell) is str:
        return well_formed(cell).strip()
    if isinstance(cell, Mapping):
        cell = next(iter(cell.values())) if len(cell) == 1 else cell.get("name", cell)
    elif is_list(cell):
        items = [None if is_list(item) else cell_text(item) for item in cell]
        texts = [item for item in items if item]
        return None if None in items else "\n".join(sorted(texts) if isinstance(cell, set | frozenset) else texts)
    return None if isinstance(cell, Mapping) or is_list(cell) else _scalar_text(cell)


def split_list(text: str) -> list[str]:
    """The values in a cell: between semicolons, bars or line ends, or as Python, numpy or JSON print a list.

    >>> split_list("Reed, Tom; Eve Lark"), split_list("['Tom Reed' 'Eve Lark']"), split_list("n/a")
    (['Reed, Tom', 'Eve Lark'], ['Tom Reed', 'Eve Lark'], [])
    """
    if text.startswith("[") and text.endswith("]") and _BETWEEN_ITEMS.fullmatch(_QUOTED.sub("", text[1:-1])):
        items = [_unquoted(item) for item in _QUOTED.findall(text)]
    else:
        items = _SEPARATOR.split(text)
    return [item for item in map(str.strip, items) if item.lower() not in _UNKNOWN]


def _unquoted(literal: str) -> str:
    literal = literal.replace("\0", "").replace("\r", " ")
    return well_formed(json.loads(literal, strict=False) if literal[0] == '"' else ast.literal_eval(literal))


def is_list(cell: object) -> TypeGuard[Iterable[object]]:
    """Whether a cell holds several values, as a list, a set or an array does."""
    return isinstance(cell, list | tuple | set | frozenset) or getattr(cell, "ndim", 0) > 0


def _scalar_text(cell: object) -> str:
    if isinstance(cell, bytes):
        cell = cell.decode(errors="replace")
    if isinstance(cell, str):
        return well_formed(str(cell)).strip()
    if (text := str(cell)) in _EMPTY:
        return ""
    if isinstance(cell, datetime) and cell.time() == time.min and not cell.utcoffset():
        cell = cell.date()
    if isinstance(cell, date):
        return cell.isoformat()
    return text.lower() if text in ("True", "False") else text.removesuffix(".0")
