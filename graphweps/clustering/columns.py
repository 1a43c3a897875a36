"""Which column of a table plays which role, for data frames and for files."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from graphweps.errors import InputError, SettingsError

Columns = Mapping[str, str | None]
"""The user's choice of a column for some of the roles in `CHOOSABLE`."""

CHOOSABLE = ("source", "target", "score", "node")
SPELLINGS = {
    "source": ("source", "unique_id_l", "id_l", "from", "left"),
    "target": ("target", "unique_id_r", "id_r", "to", "right"),
    "score": ("match_probability", "score", "similarity", "strength", "weight", "probability"),
    "node": ("node", "unique_id", "id"),
    "kind": ("kind",),
    "strength": ("strength",),
    "hard": ("hard",),
}


def check_columns(columns: Columns | None) -> dict[str, str]:
    """The choices that were made."""
    if unknown := [role for role in columns or {} if role not in CHOOSABLE]:
        raise SettingsError(f"columns has the key {unknown[0]!r}. Choose from {', '.join(CHOOSABLE)}.")
    return {role: column for role, column in (columns or {}).items() if column is not None}


def find_column(header: Iterable[Any], *spellings: Any) -> Any:
    """The first of these spellings that the header has, whatever its case and punctuation, or None."""
    known = {_key(column): column for column in header}
    return next((known[_key(spelling)] for spelling in spellings if _key(spelling) in known), None)


def require_column(header: Iterable[Any], role: str, spellings: Iterable[Any], where: str) -> Any:
    """As `find_column`, for a column that must be there."""
    header, spellings = list(header), list(spellings)
    if (column := find_column(header, *spellings)) is None:
        advice = f" Say which is the {role} column." if role in CHOOSABLE else ""
        wanted = role if len(spellings) > 1 else spellings[0]
        raise InputError(f"{where}: there is no column {wanted!r} among {', '.join(map(repr, header))}.{advice}")
    return column


def _key(column: Any) -> str:
    return re.sub(r"[\W_]", "", str(column).casefold())
