"""The rows of a caller's own table, each with the person that it is about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from graphweps.errors import warn
from graphweps.people.records import Person

ANSWER_COLUMNS = ("person", "label", "confidence")
ROW_COLUMNS = (*ANSWER_COLUMNS, "page", "gathered_name")
"""What `rows.csv` starts with."""

PageKey = tuple[str, str]
"""A name, and the id of one of its pages."""
Answer = tuple[str | None, str | None, float | None]


def answers(keys: Iterable[PageKey | None], people: Mapping[str, Sequence[Person]]) -> list[Answer]:
    """The id and label of each page's person, and the confidence. A page about several gets the likeliest.

    With the people of several names, ids start with the name, as in `Ada Quill/P1`, so that no two are equal.
    """
    found: dict[PageKey | None, Answer] = {}
    for name, own in people.items():
        for person in own:
            person_id = f"{name}/{person.id}" if len(people) > 1 else person.id
            for page, confidence in person.pages.items():
                if (name, page) not in found or confidence > (found[name, page][2] or 0):
                    found[name, page] = person_id, person.label, confidence
    return [found.get(key, (None, None, None)) for key in keys]


@dataclass(frozen=True, eq=False)
class GivenRows:
    """A data frame as it was handed in, with the page that each row became."""

    frame: Any
    keys: tuple[PageKey | None, ...]
    used: Mapping[str, str]
    """What each column that was read was read as."""
    ignored: tuple[str, ...]

    def by_name(self) -> dict[str, Self]:
        """The rows of each name."""
        numbers: dict[str, list[int]] = {}
        for number, key in enumerate(self.keys):
            if key:
                numbers.setdefault(key[0], []).append(number)
        return {
            name: replace(self, frame=self.frame.iloc[own], keys=tuple(self.keys[number] for number in own))
            for name, own in numbers.items()
        }

    def with_people(self, people: Mapping[str, Sequence[Person]]) -> Any:
        """The frame with the `ANSWER_COLUMNS` added. One whose name the frame has gets the suffix `_found`."""
        frame = self.frame.copy()
        for column, cells in zip(ANSWER_COLUMNS, zip(*answers(self.keys, people), strict=True), strict=True):
            heading = column
            while heading in frame.columns:
                heading += "_found"
            if heading != column:
                warn(f"The frame has a column {column!r} of its own, so the new one is {heading!r}.")
            key = (heading, *[""] * (frame.columns.nlevels - 1)) if frame.columns.nlevels > 1 else heading
            frame[key] = list(cells)
        frame[key] = frame[key].astype(float)
        frame.attrs = {**frame.attrs, "columns_used": dict(self.used), "columns_ignored": list(self.ignored)}
        return frame
