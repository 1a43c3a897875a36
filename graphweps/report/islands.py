"""Each person as an island of pages."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import networkx as nx

from graphweps.people.records import Person, Record
from graphweps.report.layout import Arrangement, arrange, spread
from graphweps.report.selection import Selection, allowance

_MOST_DOTS = 700
_LARGEST_ISLAND = 400
_MOST_IN_COLUMNS = 12
_MOST_NAMED_DOTS = 30
_SHORE, _NAMED_SHORE = 14, 39
"""The margin around an island's outermost pages."""


@dataclass(frozen=True)
class Island:
    person: Person
    centre: complex
    radius: float
    side: int
    """-1 in the left column, 1 in the right one, and 0 in the rows below."""
    dots: dict[str, complex]
    """Where each page is. A page about several people has a dot on each one's island."""

    @property
    def label(self) -> list[str]:
        return textwrap.wrap(self.person.label[:200], 23, max_lines=3, placeholder="…")

    @property
    def port(self) -> complex:
        """Where lines to other islands start."""
        return self.centre + self.radius * (-self.side or -1j)


def names_fit(selection: Selection) -> bool:
    """Whether the pages are few enough to write their ids in the picture."""
    return sum(map(len, selection.people.values())) <= _MOST_NAMED_DOTS


def place_islands(findings: Record, selection: Selection, linked: Collection[str]) -> tuple[list[Island], Arrangement]:
    """An island for each person shown. The columns go to the largest people, and then to those in `linked`."""
    people = [person for person in findings.people if person.id in selection.people]
    known = [person for person in people if person.id not in selection.blank] or people
    ranked = sorted(known, key=lambda person: (-len(person.pages), person.id not in linked))
    in_columns = {person.id for person in ranked[:_MOST_IN_COLUMNS]}
    people.sort(key=lambda person: person.id not in in_columns)
    most = min(allowance([len(pages) for pages in selection.people.values()], _MOST_DOTS), _LARGEST_ISLAND)
    named = names_fit(selection)
    spacing = 68 if named else 32 if len(findings.pages) <= 150 else 21
    offsets = [_offsets(selection.tree, selection.people[person.id][:most], spacing) for person in people]
    radii = [max(map(abs, dots.values())) + (_NAMED_SHORE if named else _SHORE) for dots in offsets]
    arrangement = arrange(radii, len(in_columns))
    islands = []
    for place, (person, centre, radius) in enumerate(zip(people, arrangement.centres, radii, strict=True)):
        side = 0 if place >= len(in_columns) else -1 if centre.real < arrangement.channel else 1
        dots = {page: centre + offset for page, offset in offsets[place].items()}
        islands.append(Island(person, centre, radius, side, dots))
    return islands, arrangement


def _offsets(tree: nx.Graph, pages: Sequence[str], spacing: float) -> dict[str, complex]:
    """A page that no link holds is laid out as if it hung on the first."""
    place = {page: at for at, page in enumerate(pages)}
    parents = [
        next((place[other] for other in tree[page] if place.get(other, at) < at), 0) for page, at in place.items()
    ]
    return {page: point * spacing for page, point in zip(pages, spread(parents), strict=True)}
