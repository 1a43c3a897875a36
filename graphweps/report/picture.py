"""The picture of the graph: islands, and lines that each carry their evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graphweps.engine.constraints import EdgeStatus
from graphweps.people.records import Record
from graphweps.report.bundles import Bundle
from graphweps.report.islands import Island, names_fit, place_islands
from graphweps.report.layout import along
from graphweps.report.selection import Selection
from graphweps.review.sentences import page_name
from graphweps.review.steps import Step, constraint_step, merge_step, separation_step
from graphweps.text.escaping import counted

_MOST_BUNDLES = 100
_MOST_BUNDLES_AT_REST = 12
_STEPS_IN_BUNDLE = 2
_BADGE_ROOM = 24
_NAME_LENGTH = 36


@dataclass(frozen=True)
class Line:
    style: str
    """`merge`, `must-link`, `cannot-link` or `dropped`."""
    title: str
    people: tuple[str, ...]
    steps: tuple[Step, ...]
    curve: Sequence[complex]
    """The control points of a Bézier curve."""
    badge: complex | None = None
    """Where the sign of a cannot-link or a dropped constraint goes."""
    count: int = 1
    """How many constraints the line stands for."""
    at_rest: bool = True
    """Whether it shows before one of its people is chosen."""


@dataclass(frozen=True)
class Picture:
    width: float
    height: float
    islands: list[Island]
    lines: list[Line]
    named: bool
    """Whether page ids are written under the dots."""
    bundles_left_out: int

    @property
    def pages(self) -> set[str]:
        return {page for island in self.islands for page in island.dots}


def draw(findings: Record, selection: Selection, bundles: Sequence[Bundle]) -> Picture:
    """The picture of the people and pages selected, of whom there must be at least one."""
    islands, frame = place_islands(findings, selection, {person for one in bundles for person in one.people})
    by_person = {island.person.id: island for island in islands}
    bundles = sorted(bundles, key=lambda bundle: not all(by_person[person].side for person in bundle.people))
    lines = [line for island in islands for line in _lines_within(findings, selection, island)]
    lines += _lines_between(findings, bundles[:_MOST_BUNDLES], by_person)
    return Picture(frame.width, frame.height, islands, lines, names_fit(selection), len(bundles[_MOST_BUNDLES:]))


def _lines_within(findings: Record, selection: Selection, island: Island) -> Iterator[Line]:
    """The links that span the person, and the edges of the conflicts shown."""
    pairs = list(selection.tree.edges(island.dots))
    pairs += [step.pages for clash in selection.clashes for step in clash.steps]
    for a, b in dict.fromkeys(findings.in_order(a, b) for a, b in pairs if a in island.dots and b in island.dots):
        start, end, people = island.dots[a], island.dots[b], (island.person.id,)
        status = findings.constraints.get_edge_data(a, b, default={}).get("status")
        names = " and ".join(_short_name(findings, page) for page in (a, b))
        if merge := selection.tree.get_edge_data(a, b, default={}).get("merge"):
            yield Line("merge", f"Merge of {names}", people, (merge_step(findings, a, b, merge),), (start, end))
        elif status is EdgeStatus.ACTIVE:
            yield Line("must-link", f"Must-link of {names}", people, (constraint_step(findings, a, b),), (start, end))
        if status is EdgeStatus.DROPPED:
            bends = ((start + end) / 2 + side * (end - start) for side in (0.4j, -0.4j))
            curve = (start, max(bends, key=lambda bend: round(abs(bend - island.centre))), end)
            step = constraint_step(findings, a, b)
            yield Line("dropped", f"Dropped constraint on {names}", people, (step,), curve, along(curve, 0.5))


def _short_name(findings: Record, page: str) -> str:
    name = page_name(findings.pages[page], findings.name, _NAME_LENGTH)
    return f"“{name}”" if name else page


def _lines_between(findings: Record, bundles: Sequence[Bundle], islands: dict[str, Island]) -> Iterator[Line]:
    badges: list[complex] = []
    for place, bundle in enumerate(bundles):
        one, other = (islands[person] for person in bundle.people)
        curve = _route(one, other, bundle.dropped)
        badges.append(_free_spot(curve, badges))
        noun = "dropped must-link" if bundle.dropped else "cannot-link"
        yield Line(
            "dropped" if bundle.dropped else "cannot-link",
            f"{counted(len(bundle.pairs), noun)} between {' and '.join(bundle.people)}",
            bundle.people,
            tuple(separation_step(findings, pair) for pair in bundle.pairs[:_STEPS_IN_BUNDLE]),
            curve,
            badges[-1],
            len(bundle.pairs),
            at_rest=place < _MOST_BUNDLES_AT_REST and bool(one.side and other.side),
        )


def _route(one: Island, other: Island, dropped: bool) -> list[complex]:
    """A curve that leaves each island at a right angle. Longer arcs on one side bulge further, so that they nest."""
    reach = 25 if one.side != other.side else min(10 + abs(one.port - other.port) / 7, 110)
    start, end = ((island.port, (island.port - island.centre) / island.radius) for island in (one, other))
    aside = 26j * dropped
    return [start[0], start[0] + reach * start[1] + aside, end[0] + reach * end[1] + aside, end[0]]


def _free_spot(curve: Sequence[complex], taken: Sequence[complex]) -> complex:
    """The point nearest the curve's middle that no other badge covers, or else the middle."""
    spots = (along(curve, share) for share in (0.5, 0.35, 0.65, 0.25, 0.75, 0.42, 0.58, 0.15, 0.85))
    return next((spot for spot in spots if all(abs(spot - other) > _BADGE_ROOM for other in taken)), along(curve, 0.5))
