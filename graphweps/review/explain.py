"""Why a page belongs to its person, what holds a person together, and why pages or people are together or apart."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import networkx as nx

from graphweps.engine.constraints import Closure, Conflict, EdgeStatus, Kind, among
from graphweps.errors import InputError
from graphweps.pages.page import Status
from graphweps.people.facts import DOUBTFUL_BELOW
from graphweps.people.membership import affinities
from graphweps.people.pruning import is_pruned
from graphweps.people.records import Findings, Grouped, Person
from graphweps.review.apart import forbidden, keeping_apart, ordinary, why_apart
from graphweps.review.clashes import clashes
from graphweps.review.decisions import means_a_person
from graphweps.review.doubts import is_blank
from graphweps.review.linkage import closeness
from graphweps.review.sentences import describe_conflict, page_label, person_label
from graphweps.review.steps import Step, constraint_step, merge_step, score_name, separation_step, similarity_step
from graphweps.text.escaping import counted, listed, printable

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
    """The person who came next for a page, or who is closest to a person."""

    person: str
    similarity: float
    text: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Explanation:
    """An answer in plain sentences (`str`), and as data."""

    pages: tuple[str, ...]
    """The pages that were asked about."""
    people: tuple[str, ...]
    """The people that were asked about. Failing those, the page's people or those that both pages belong to."""
    together: bool | None
    """None for one page or one person."""
    summary: str
    steps: tuple[Step, ...] = ()
    weakest: Step | None = None
    runner_up: RunnerUp | None = None
    conflicts: tuple[Conflict, ...] = ()
    outcomes: tuple[str, ...] = ()
    """What became of the conflicts and why, with one sentence for all those over the same thing."""

    def lines(self, numbers: bool = False) -> list[str]:
        """The answer in words and, with `numbers`, the scores behind each step."""

        def indented(steps: Iterable[Step]) -> list[str]:
            return [f"  {line}" for step in steps for line in step.lines(numbers)]

        lines = [*self.summary.split("\n"), *indented(self.steps)]
        if self.weakest:
            lines += ["", f"The weakest step is between {' and '.join(self.weakest.pages)}."]
        if self.runner_up:
            lines += ["", self.runner_up.text, *indented(self.runner_up.steps)]
        if self.outcomes:
            lines += ["", "Conflicts:", *(f"  {outcome}" for outcome in self.outcomes[:_MOST_CONFLICTS])]
            if (more := len(self.outcomes) - _MOST_CONFLICTS) > 0:
                lines.append(f"  and {more} more")
        return list(map(printable, lines))

    def __str__(self) -> str:
        return "\n".join(self.lines())

    __repr__ = __str__


def explain(findings: Grouped, subject: str | Person, other: str | Person | None = None) -> Explanation:
    """Explain a page or a person, or any two of those. An id that is both a page's and a person's means the page."""
    a = page_or_person(findings, subject)
    if other is None:
        return _explain_person(findings, a) if isinstance(a, Person) else _explain_page(findings, a)
    if (b := page_or_person(findings, other)) == a:
        one = a.id if isinstance(a, Person) else a
        raise InputError(f"Give two different {'people' if isinstance(a, Person) else 'pages'}, or {one} alone.")
    if isinstance(a, str) and isinstance(b, str):
        common = [person for person in findings.people_of(a) if b in person.pages]
        return _explain_together(findings, a, b, common) if common else _explain_apart(findings, a, b)
    for page, person in ((a, b), (b, a)):
        if isinstance(page, str) and isinstance(person, Person) and page in person.pages:
            return _explain_page(findings, page, person)
    return _explain_apart(findings, a, b)


def page_or_person(findings: Grouped, given: str | Person) -> str | Person:
    """The id of the page that is meant, or else the person."""
    if isinstance(given, Person) or means_a_person(findings, str(given)):
        return findings.person(given)
    return findings.page(given).id


def _explain_page(findings: Grouped, page: str, only: Person | None = None) -> Explanation:
    people = [only] if only else findings.people_of(page)
    sentences = [status := _status_sentence(findings, page)]
    steps: list[Step] = []
    for person in people:
        alone = f"is the only {findings.nouns[0]} of" if len(person.pages) == 1 else "belongs to"
        confidence = f", with confidence {person.pages[page]:.2f}" if isinstance(findings, Findings) else ""
        subject = "It" if status else page_label(findings, page)
        sentences.append(f"{subject} {alone} {person_label(person)}{confidence}.")
        steps += [*_ties(findings, page, person), *_pruned(findings, page, person.pages)]
    return Explanation(
        (page,),
        tuple(person.id for person in people),
        True if only else None,
        "\n".join(filter(None, sentences)),
        tuple(steps),
        runner_up=_runner_up(findings, page) if people else None,
        **_conflicts(findings, (conflict for conflict in findings.conflicts if page in conflict.path)),
    )


def _explain_person(findings: Grouped, person: Person) -> Explanation:
    """A person is as sound as the weakest merges, so those are the steps. Failing merges, the weakest must-links."""
    links = _links(findings).subgraph(person.pages).edges(data=True)
    merges = [merge for merge in findings.merges if merge.a in person.pages and merge.b in person.pages]
    pairs = sorted(findings.in_order(a, b) for a, b, link in links if not link)
    pairs.sort(key=lambda pair: findings.constraints.edges[pair]["strength"])
    merges.sort(key=lambda merge: merge.similarity)
    steps = [merge_step(findings, merge.a, merge.b, merge) for merge in merges[:_MOST_LINKS]]
    steps += [constraint_step(findings, *pair) for pair in pairs[: _MOST_LINKS - len(steps)]]
    shared = sum(findings.pages[page].status is Status.SHARED for page in person.pages)
    size = counted(len(person.pages), findings.nouns[0]) + f", {shared} of them about several people" * bool(shared)
    sentences = [f"{person_label(person)} has {size}."]
    if doubtful := [page for page, confidence in person.pages.items() if confidence < DOUBTFUL_BELOW]:
        sentences.append(f"Doubtful: {listed(doubtful)}.")
    if steps:
        sentences.append("These are the weakest links that hold them together:")
    theirs = (conflict for conflict in findings.conflicts if not person.pages.keys().isdisjoint(conflict.path))
    return Explanation(
        (),
        (person.id,),
        None,
        "\n".join(sentences),
        tuple(steps),
        runner_up=_closest_person(findings, person),
        **_conflicts(findings, theirs),
    )


def _closest_person(findings: Grouped, person: Person) -> RunnerUp | None:
    people = [person, *(other for other in findings.people if other is not person and not is_blank(findings, other))]
    groups = [one.own_pages(findings.pages) for one in people]
    if not (near := next((pair for pair in closeness(findings, groups) if pair.groups[0] == 0), None)):
        return None
    other = people[near.groups[1]]
    reason, steps = _groups_apart(findings, groups[0], groups[near.groups[1]])
    return RunnerUp(other.id, near.score, f"The closest is {person_label(other)}. {reason}", tuple(steps))


def _ties(findings: Grouped, page: str, person: Person) -> list[Step]:
    """A page's strongest must-links and first merge within a person, or else the person's closest page."""
    links = sorted(
        (not edge["hard"], -edge["strength"], other)
        for other, edge in findings.constraints[page].items()
        if other in person.pages
        and edge["kind"] is Kind.MUST_LINK
        and (edge["status"] is EdgeStatus.ACTIVE or edge["hard"])
    )
    steps = [constraint_step(findings, page, other) for *_, other in links[:_MOST_LINKS]]
    if merge := next((merge for merge in findings.merges if page in (merge.a, merge.b)), None):
        steps.append(merge_step(findings, page, merge.b if merge.a == page else merge.a, merge))
    return steps or _closest_page(findings, page, person)


def _pruned(findings: Grouped, page: str, others: Collection[str]) -> list[Step]:
    """The cannot-links from a page to others of its person that were dropped as outliers."""
    edges = findings.constraints[page].items()
    dropped = [other for other, edge in edges if other in others and is_pruned(edge)]
    return [constraint_step(findings, page, other) for other in dropped[:_MOST_LINKS]]


def _runner_up(findings: Grouped, page: str) -> RunnerUp | None:
    others = [person for person in findings.people if page not in person.pages and not is_blank(findings, person)]
    [near] = affinities(findings.similarities, [person.own_pages(findings.pages) for person in others], [page])
    if not near:
        return None
    position, affinity = next(iter(near.items()))
    person = others[position]
    text = f"The closest other {findings.nouns[1]} is {person_label(person)}"
    if not isinstance(findings, Findings):
        text += f", at a mean {score_name(findings)} of {affinity:.2f}"
    theirs = person.own_pages(findings.pages)
    if obstacle := keeping_apart(findings, Closure(findings.constraints), _side(findings, page), theirs):
        return RunnerUp(person.id, affinity, f"{text}, but a cannot-link rules that out.", (obstacle,))
    return RunnerUp(person.id, affinity, f"{text}.", tuple(_closest_page(findings, page, person)))


def _explain_together(findings: Grouped, a: str, b: str, people: Sequence[Person]) -> Explanation:
    """The chain runs between ordinary pages. Any other page hangs on it by its strongest tie."""
    start, end = ([] if ordinary(findings, [page]) else _ties(findings, page, people[0])[:1] for page in (a, b))
    first, last = start[0].pages[1] if start else a, end[0].pages[1] if end else b
    steps = (*start, *_chain(findings, first, last), *end)
    both = f"{page_label(findings, a)} and {page_label(findings, b)} are both"
    whose = " and ".join(map(person_label, people))
    sentences = [f"{both} {'about' if isinstance(findings, Findings) else 'in'} {whose}."]
    sentences += [_status_sentence(findings, page) for page in (a, b)]
    soft = [step for step in steps if not step.hard]
    weakest = min(soft, key=lambda step: (step.kind == "must_link", step.strength or 0), default=None)
    on_chain = {page for step in steps for page in step.pages}
    return Explanation(
        (a, b),
        tuple(person.id for person in people),
        True,
        "\n".join(filter(None, sentences)),
        (*steps, *_pruned(findings, a, [b])),
        weakest=weakest if len(steps) > 1 else None,
        **_conflicts(findings, (one for one in findings.conflicts if len(on_chain.intersection(one.path)) > 1)),
    )


def _links(findings: Grouped) -> nx.Graph:
    """The must-links that hold, and the merges, each of which is its edge's `merge`."""
    links = nx.empty_graph(findings.pages)
    links.add_edges_from(
        (a, b)
        for a, b, edge in findings.edges()
        if edge["kind"] is Kind.MUST_LINK and edge["status"] is EdgeStatus.ACTIVE
    )
    links.add_edges_from((merge.a, merge.b, {"merge": merge}) for merge in findings.merges)
    return links


def _chain(findings: Grouped, a: str, b: str) -> list[Step]:
    """The fewest must-links and merges that lead from one page to the other."""
    links = _links(findings)
    if not nx.has_path(links, a, b):
        return [similarity_step(findings, a, b)]
    return [
        merge_step(findings, x, y, links[x][y]["merge"]) if links[x][y] else constraint_step(findings, x, y)
        for x, y in pairwise(nx.shortest_path(links, a, b))
    ]


def _explain_apart(findings: Grouped, a: str | Person, b: str | Person) -> Explanation:
    pages = tuple(one for one in (a, b) if isinstance(one, str))
    people = [one for one in (a, b) if isinstance(one, Person)]
    sentences = [_whose(findings, page) for page in pages]
    if len(people) == 2:
        sentences.append(f"{person_label(people[0])} and {person_label(people[1])} are two people.")
    elif people:
        sentences.append(f"It is not among the pages of {person_label(people[0])}.")
    these, those = _side(findings, a), _side(findings, b)
    steps: list[Step] = []
    if all(map(findings.people_of, pages)):
        if isinstance(a, str) and isinstance(b, str):
            reason, steps = _pages_apart(findings, a, b)
        else:
            reason, steps = _groups_apart(findings, these, those)
        sentences.append(reason)
    sides = set(these), set(those)
    across = (one for one in findings.conflicts if not any(side.isdisjoint(one.path) for side in sides))
    ids = tuple(person.id for person in people)
    return Explanation(pages, ids, False, "\n".join(sentences), tuple(steps), **_conflicts(findings, across))


def _pages_apart(findings: Grouped, a: str, b: str) -> tuple[str, list[Step]]:
    """A cannot-link on the pages, one that their must-links entail, or else what keeps their people apart."""
    direct = findings.constraints.get_edge_data(a, b)
    if direct and direct["kind"] is Kind.CANNOT_LINK and direct["status"] is EdgeStatus.ACTIVE:
        step = constraint_step(findings, a, b)
        return forbidden(findings, hard=step.hard), [step]
    closure = Closure(findings.constraints)
    if (entailed := closure.entailment(a, b)) and entailed.kind is Kind.CANNOT_LINK:
        steps = [_entailing_step(findings, closure, *link) for link in pairwise(entailed.path)]
        obstacle = next(step for step in steps if step.kind == "cannot_link")
        through = " That is entailed through must-links." * (len(steps) > 1)
        return forbidden(findings, hard=obstacle.hard) + through, steps
    return _groups_apart(findings, _side(findings, a), _side(findings, b), (a, b))


def _entailing_step(findings: Grouped, closure: Closure, a: str, b: str) -> Step:
    """A must-link, or whatever keeps just these two pages apart."""
    if closure.relation(a, b) is Kind.MUST_LINK:
        return constraint_step(findings, a, b)
    return separation_step(findings, Closure(among(findings.constraints, [a, b])).separations([a], [b])[0])


def _groups_apart(
    findings: Grouped, these: list[str], those: list[str], pair: tuple[str, str] | None = None
) -> tuple[str, list[Step]]:
    """The steps are the comparison of `pair` or else of the closest pair, and the strongest cannot-link."""
    near = next(closeness(findings, [these, those]), None)
    obstacle = keeping_apart(findings, Closure(findings.constraints), these, those)
    compared = [similarity_step(findings, *pages) for pages in [pair or (near and near.pages)] if pages]
    steps = [*compared, *filter(None, [obstacle])]
    return why_apart(findings, near.score if near else None, obstacle), steps if pair else steps[::-1]


def _closest_page(findings: Grouped, page: str, person: Person) -> list[Step]:
    others = [other for other in person.own_pages(findings.pages) if other != page]
    closest = max(others, key=lambda other: findings.score(page, other) or 0, default=None)
    return [] if closest is None else [similarity_step(findings, page, closest)]


def _conflicts(findings: Grouped, conflicts: Iterable[Conflict]) -> dict[str, Any]:
    """The fields of an explanation that tell of these conflicts."""
    conflicts = tuple(conflicts)
    told = (
        map(str, clashes(findings, conflicts)) if isinstance(findings, Findings) else map(describe_conflict, conflicts)
    )
    return {"conflicts": conflicts, "outcomes": tuple(told)}


def _side(findings: Grouped, one: str | Person) -> list[str]:
    """A person's own pages, or the pages that would have to move with a page."""
    if isinstance(one, Person):
        return one.own_pages(findings.pages)
    return findings.people_of(one)[0].own_pages(findings.pages) if ordinary(findings, [one]) else [one]


def _whose(findings: Grouped, page: str) -> str:
    people = " and ".join(map(person_label, findings.people_of(page)))
    return f"{page_label(findings, page)} belongs to {people}." if people else _status_sentence(findings, page)


def _status_sentence(findings: Grouped, page: str) -> str:
    record = findings.pages[page]
    if record.status not in _STATUS_PHRASES:
        return ""
    return f"{page_label(findings, page)} {_STATUS_PHRASES[record.status]} ({record.reason})."
