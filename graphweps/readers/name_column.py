"""The `name` column, by which one table holds the rows of several names."""

import re

from graphweps.errors import InputError
from graphweps.markup.text import one_line
from graphweps.names import name_key
from graphweps.readers.rows import Row


def row_name(row: Row) -> str:
    """The name with plain spaces, and without the quotes that a query puts around it."""
    return one_line(re.sub('["“”]', " ", row["name"]))


class NameColumn:
    """The names of a table, each as it is first spelt."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}
        self._first_nameless = ""

    def name_of(self, row: Row) -> str:
        """Raises `InputError` once only some rows have had a name, as merged cells leave them."""
        name = row_name(row)
        name = self._spellings.setdefault(name_key(name), name)
        self._first_nameless = self._first_nameless or ("" if name else row.place)
        if self._first_nameless and len(self._spellings) > 1:
            raise InputError(
                f"{self._first_nameless}: name is empty, though other rows have one. Fill it in on every row."
            )
        return name
