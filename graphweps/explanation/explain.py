"""Why a page belongs to its person, and why two pages are together or apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import networkx as nx
import numpy as np

from graphweps.constraints import Closure, Conflict, EdgeStatus, Kind
from graphweps.errors import InputError
from graphweps.explanation.sentences import describe_conflict, nouns, person_label
from graphweps.explanation.steps import Step, constraint_step, merge_step, score_name, separation_step, similarity_step
from graphweps.findings import Findings, Person
from graphweps.page import Status
from graphweps.people.membership import affinities
from graphweps.safe_text import printable

_MOST_LINKS = 3
_MOST_CONFLICTS = 5
_STATUS_PHRASES = {
    Status.SHARED: "is about several people",
    Status.NOISE: "is set aside",
    Status.TOO_LITTLE_TEXT: "has too little text to be sure of",
    Status.UNREADABLE: "could not be read",
}


@dataclass(frozen=True)
class RunnerUp:
    """The person who came next for a page."""

    person: str
    similarity: float
    text: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Explanation:
    """An answer in plain sentences (`str`), and as data."""

    pages: tuple[str, ...]
    people: tuple[str, ...]
    """The page's people or, for two pages, those that both belong to."""
    together: bool | None
    """None for one page."""
    summary: str
    steps: tuple[Step, ...] = ()
    weakest: Step | None = None
    runner_up: RunnerUp | None = None
    conflicts: tuple[Conflict, ...] = ()

    def __str__(self) -> str:
        lines = [*self.summary.split("\n"), *_indented(self.steps)]
        if self.weakest:
            lines += ["", f"The weakest step is {self.weakest.text}."]
        if self.runner_up:
            lines += ["", self.runner_up.text, *_indented(self.runner_up.steps)]
        if self.conflicts:
            lines += ["", "Conflicts:", *(f"  {describe_conflict(one)}" for one in self.conflicts[:_MOST_CONFLICTS])]
            if (more := len(self.conflicts) - _MOST_CONFLICTS) > 0:
                lines.append(f"  and {more} more")
        return "\n".join(map(printable, lines))

    __repr__ = __str__


def explain(findings: Findings, page: str, other: str | None = None) -> Explanation:
    """Explain one page or a pair."""
    findings.require_people()
    a = findings.page(page).id
    if other is None:
        return _explain_page(findings, a)
    if (b := findings.page(other).id) == a:
        raise InputError(f"Give two different pages, or {a} alone.")
    common = [person for person in findings.people_of(a) if b in person.pages]
    return _explain_together(findings, a, b, common) if common else _explain_apart(findings, a, b)


def keeping_apart(findings: Findings, closure: Closure, these: Iterable[str], those: Iterable[str]) -> Step | None:
    """The strongest constraint that forbids one person to have both sets of pages, if there is one."""
    these, those = list(these), list(those)
    for a, b, edge in findings.constraints.edges(these, data=True):
        if edge["status"] is EdgeStatus.SET_ASIDE and edge["hard"] and edge["kind"] is Kind.CANNOT_LINK and b in those:
            return constraint_step(findings, a, b)
    separations = closure.separations(_ordinary(findings, these), _ordinary(findings, those))
    return separation_step(findings, separations[0]) if separations else None


def _explain_page(findings: Findings, page: str) -> Explanation:
    people = findings.people_of(page)
    sentences = [status := _status_sentence(findings, page)]
    steps: list[Step] = []
    for person in people:
        alone = f"is the only {nouns(findings)[0]} of" if len(person.pages) == 1 else "belongs to"
        confidence = f", with confidence {person.pages[page]:.2f}" if findings.name else ""
        sentences.append(f"{'It' if status else page} {alone} {person_label(person)}{confidence}.")
        steps += _ties(findings, page, person)
    return Explanation(
        (page,),
        tuple(person.id for person in people),
        None,
        "\n".join(filter(None, sentences)),
        tuple(steps),
        runner_up=_runner_up(findings, page) if people else None,
        conflicts=tuple(conflict for conflict in findings.conflicts if page in conflict.path),
    )


def _ties(findings: Findings, page: str, person: Person) -> list[Step]:
    """A page's strongest must-links and first merge within a person, or else the person's closest page."""
    links = [
        constraint_step(findings, page, other)
        for other, edge in findings.constraints[page].items()
        if other in person.pages
        and edge["kind"] is Kind.MUST_LINK
        and (edge["status"] is EdgeStatus.ACTIVE or edge["hard"])
    ]
    steps = sorted(links, key=lambda step: (not step.hard, -(step.strength or 0), step.pages))[:_MOST_LINKS]
    if merge := next((merge for merge in findings.merges if page in (merge.a, merge.b)), None):
        steps.append(merge_step(findings, page, merge.b if merge.a == page else merge.a, merge))
    return steps or _closest(findings, page, person)


def _runner_up(findings: Findings, page: str) -> RunnerUp | None:
    others = [person for person in findings.people if page not in person.pages]
    [near] = affinities(findings.similarities, [person.own_pages(findings.pages) for person in others], [page])
    if not near:
        return None
    position, affinity = next(iter(near.items()))
    person = others[position]
    text = f"Next came {person_label(person)}, at a mean {score_name(findings)} of {affinity:.2f}"
    if obstacle := keeping_apart(
        findings, Closure(findings.constraints), _side(findings, page), person.own_pages(findings.pages)
    ):
        return RunnerUp(person.id, affinity, f"{text}, and a cannot-link rules that out.", (obstacle,))
    return RunnerUp(person.id, affinity, f"{text}.", tuple(_closest(findings, page, person)))


def _explain_together(findings: Findings, a: str, b: str, people: Sequence[Person]) -> Explanation:
    """The chain runs between ordinary pages. Any other page hangs on it by its strongest tie."""
    start, end = ([] if _ordinary(findings, [page]) else _ties(findings, page, people[0])[:1] for page in (a, b))
    first, last = start[0].pages[1] if start else a, end[0].pages[1] if end else b
    steps = (*start, *_chain(findings, first, last), *end)
    whose = " and ".join(map(person_label, people))
    sentences = [f"{a} and {b} are both {'about' if findings.name else 'in'} {whose}."]
    sentences += [_status_sentence(findings, page) for page in (a, b)]
    soft = [step for step in steps if not step.hard]
    weakest = min(soft, key=lambda step: (step.kind == "must_link", step.strength or 0), default=None)
    return Explanation(
        (a, b),
        tuple(person.id for person in people),
        True,
        "\n".join(filter(None, sentences)),
        steps,
        weakest=weakest if len(steps) > 1 else None,
        conflicts=_conflicts_among(findings, {page for step in steps for page in step.pages}),
    )


def _chain(findings: Findings, a: str, b: str) -> list[Step]:
    """The fewest must-links and merges that lead from one page to the other."""
    links = nx.empty_graph([a, b])
    links.add_edges_from(
        (x, y)
        for x, y, edge in findings.edges()
        if edge["kind"] is Kind.MUST_LINK and edge["status"] is EdgeStatus.ACTIVE
    )
    links.add_edges_from((merge.a, merge.b, {"merge": merge}) for merge in findings.merges)
    if not nx.has_path(links, a, b):
        return [similarity_step(findings, a, b)]
    return [
        merge_step(findings, x, y, links[x][y]["merge"]) if links[x][y] else constraint_step(findings, x, y)
        for x, y in pairwise(nx.shortest_path(links, a, b))
    ]


def _explain_apart(findings: Findings, a: str, b: str) -> Explanation:
    sentences = [_whose(findings, page) for page in (a, b)]
    steps: list[Step] = []
    sides = [_side(findings, page) for page in (a, b)]
    if all(findings.people_of(page) for page in (a, b)):
        reason, steps = _why_apart(findings, a, b, *sides)
        sentences.append(reason)
    conflicts = [conflict for conflict in findings.conflicts if all(set(conflict.path) & set(side) for side in sides)]
    return Explanation((a, b), (), False, "\n".join(sentences), tuple(steps), conflicts=tuple(conflicts))


def _why_apart(findings: Findings, a: str, b: str, these: list[str], those: list[str]) -> tuple[str, list[Step]]:
    closure = Closure(findings.constraints)
    page, person = nouns(findings)
    forbidden = f"A cannot-link forbids them to be one {person}."
    direct = findings.constraints.get_edge_data(a, b)
    if direct and direct["kind"] is Kind.CANNOT_LINK and direct["status"] is EdgeStatus.ACTIVE:
        return forbidden, [constraint_step(findings, a, b)]
    if obstacle := keeping_apart(findings, closure, [a], [b]):
        steps = [*_chain(findings, a, obstacle.pages[0]), obstacle, *_chain(findings, obstacle.pages[1], b)]
        entailed = " It is entailed through must-links." * (len(steps) > 1)
        return forbidden + entailed, steps
    score, threshold = _linkage(findings, these, those), findings.threshold
    between = f"the two {page}s" if len(these) == len(those) == 1 else f"their groups of {page}s"
    measured = f"The {score_name(findings)} between {between} is {score or 0:.2f}"
    if score is None:
        shortfall = f"None of their {page}s were compared."
    elif score < threshold:
        gap = f"{threshold - score:.2f}" if threshold - score >= 0.01 else "just"
        shortfall = f"{measured}, which is {gap} short of the threshold of {threshold:.2f}."
    else:
        shortfall = f"{measured}, which reaches the threshold of {threshold:.2f}, but"
    obstacle = keeping_apart(findings, closure, these, those)
    reached = score is not None and score >= threshold
    if obstacle:
        because = f"{'a' if reached else 'Besides, a'} cannot-link between other {page}s of theirs forbids the merge."
        return f"{shortfall} {because}", [similarity_step(findings, a, b), obstacle]
    elsewhere = " each was placed before that, and is not moved again." * reached
    return shortfall + elsewhere, [similarity_step(findings, a, b)]


def _linkage(findings: Findings, these: list[str], those: list[str]) -> float | None:
    """The similarity of two sets of pages, as the run's linkage measures it."""
    both = findings.similarities.subset(dict.fromkeys([*these, *those]))
    rows, cols, values = both.edges()
    across = values[(rows < len(these)) & (cols >= len(these))]
    if not len(across):
        return None
    if findings.settings.missing_pairs == "zero":
        across = np.append(across, [0.0] * (len(across) < len(these) * len(those)))
    match findings.settings.linkage:
        case "single":
            return float(across.max())
        case "complete":
            return float(across.min())
        case "average":
            return float(
                across.sum() / (len(these) * len(those) if findings.settings.missing_pairs == "zero" else len(across))
            )
    squares = (len(these) + 2 * values[cols < len(these)].sum(), len(those) + 2 * values[rows >= len(these)].sum())
    return float(across.sum() / np.sqrt(np.prod(squares)))


def _closest(findings: Findings, page: str, person: Person) -> list[Step]:
    others = [other for other in person.own_pages(findings.pages) if other != page]
    return (
        [similarity_step(findings, page, max(others, key=lambda other: findings.score(page, other) or 0))]
        if others
        else []
    )


def _conflicts_among(findings: Findings, pages: set[str]) -> tuple[Conflict, ...]:
    return tuple(conflict for conflict in findings.conflicts if len(pages.intersection(conflict.path)) > 1)


def _side(findings: Findings, page: str) -> list[str]:
    """The pages that would have to move with this one."""
    return findings.people_of(page)[0].own_pages(findings.pages) if _ordinary(findings, [page]) else [page]


def _ordinary(findings: Findings, pages: Iterable[str]) -> list[str]:
    return [page for page in pages if findings.pages[page].status is Status.ORDINARY]


def _whose(findings: Findings, page: str) -> str:
    people = " and ".join(map(person_label, findings.people_of(page)))
    return f"{page} belongs to {people}." if people else _status_sentence(findings, page)


def _status_sentence(findings: Findings, page: str) -> str:
    record = findings.pages[page]
    return f"{page} {_STATUS_PHRASES[record.status]} ({record.reason})." if record.status in _STATUS_PHRASES else ""


def _indented(steps: Iterable[Step]) -> list[str]:
    return [f"  {line}" for step in steps for line in step.lines()]
