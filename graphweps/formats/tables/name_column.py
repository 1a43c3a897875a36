"""The `name` column, by which one table holds the rows of several names."""

import re
from collections.abc import Iterable

from graphweps.errors import InputError
from graphweps.formats.tables.rows import Row
from graphweps.text.names import name_key
from graphweps.text.names.spellings import gather_spellings
from graphweps.text.plain import one_line


def row_name(row: Row) -> str:
    """The name with plain spaces, and without the quotes that a query puts around it."""
    return one_line(re.sub('["“”]', " ", row["name"]))


def rows_by_name(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """The rows of each name, however it is spelt. The name is empty for a table without that column."""
    column = NameColumn()
    named = [(column.checked(row_name(row), row.place), row) for row in rows]
    names = gather_spellings(dict.fromkeys(spelling for spelling, _ in named))
    groups: dict[str, list[Row]] = {}
    for spelling, row in named:
        groups.setdefault(names[spelling], []).append(row)
    return groups


class NameColumn:
    """Checks that either all rows of a table have a name, or none."""

    def __init__(self) -> None:
        self._first_nameless = ""
        self._names: set[str] = set()

    def checked(self, name: str, place: str) -> str:
        """The name. Raises `InputError` once only some rows have had one, as merged cells leave them."""
        if not name:
            self._first_nameless = self._first_nameless or place
        elif name not in self._names:
            if not name_key(name):
                raise InputError(f"{place}: the name {name[:40]!r} has no letters")
            self._names.add(name)
        if self._first_nameless and self._names:
            raise InputError(
                f"{self._first_nameless}: name is empty, though other rows have one. Fill it in on every row."
            )
        return name
