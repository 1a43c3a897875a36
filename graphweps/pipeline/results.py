"""The results of the several names in one data frame."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, SupportsIndex

from graphweps.errors import InputError
from graphweps.people.rows import GivenRows
from graphweps.result import Result
from graphweps.text.escaping import counted, listed
from graphweps.text.names.spellings import Spellings


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """A `Result` for each name, in the frame's order. Iterate over them, or get one by its name or position."""

    _results: tuple[Result, ...]
    rows: GivenRows

    @property
    def names(self) -> list[str]:
        """The names, each in one of its spellings."""
        return [result.name for result in self]

    def to_pandas(self) -> Any:
        """The frame with its own index and columns, and with each row's `person`, `label` and `confidence`."""
        return self.rows.with_people({result.name: result.people for result in self})

    def __iter__(self) -> Iterator[Result]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __contains__(self, name: object) -> bool:
        return Spellings(self.names).find(name) is not None if isinstance(name, str) else name in self._results

    def __getitem__(self, name: str | SupportsIndex) -> Result:
        if isinstance(name, SupportsIndex):
            return self._results[name]
        if (found := Spellings(self.names).find(str(name))) is None:
            raise InputError(f"There is no result for {name!r}. The names are {listed(self.names)}.")
        return self._results[self.names.index(found)]

    def __repr__(self) -> str:
        people = counted(sum(len(result.people) for result in self), "person", "people")
        return f"<Results for {counted(len(self), 'name')}: {people} on {counted(len(self.rows.keys), 'row')}>"
