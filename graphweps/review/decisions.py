"""What a log of decisions comes to: which are in force, what they contradict, and how they enter the graphs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise

import networkx as nx

from graphweps.constraints import Clue, Kind, add_clues
from graphweps.errors import InputError
from graphweps.findings import DECISION, Decision, Graphs, PageRecord, PageRef, Verdict
from graphweps.page import Status
from graphweps.people.ids import PageFinder
from graphweps.safe_text import printable

NO_PAGES = "These nodes came from an edge list. Add a hard row to that list, and cluster it again."
_KINDS = {Verdict.SAME: Kind.MUST_LINK, Verdict.DIFFERENT: Kind.CANNOT_LINK}
_PAGE_COUNTS = {Verdict.SAME: (2,), Verdict.DIFFERENT: (2,), Verdict.EXCLUDE: (1,), Verdict.FORGET: (1, 2)}


def check_page_count(verdict: Verdict, pages: int) -> None:
    if pages not in _PAGE_COUNTS[verdict]:
        wanted = " or ".join(("one page", "two pages")[number - 1] for number in _PAGE_COUNTS[verdict])
        raise InputError(f"'{verdict}' takes {wanted}, not {pages}.")


def sort_out(graphs: Graphs, log: Iterable[Decision]) -> tuple[list[Decision], list[Decision]]:
    """The decisions not forgotten: those in force, with today's page ids, and those whose page is not there."""
    finder = PageFinder(page for page in graphs.pages.values() if page.status is not Status.UNREADABLE)
    standing: list[tuple[set[str], list[str | None], Decision]] = []
    for decision in log:
        found = [finder.find(ref) for ref in decision.pages]
        about = {page or ref.id for page, ref in zip(found, decision.pages, strict=True)}
        if decision.verdict is Verdict.FORGET:
            standing = [entry for entry in standing if not about <= entry[0]]
        else:
            standing.append((about, found, decision))
    in_force, stranded = [], []
    for _, found, decision in standing:
        refs = tuple(graphs.pages[page].ref for page in dict.fromkeys(found) if page is not None)
        if len(refs) == len(decision.pages):
            in_force.append(replace(decision, pages=refs))
        else:
            stranded.append(decision)
    return in_force, stranded


def new_decision(
    graphs: Graphs, log: Sequence[Decision], verdict: Verdict, page_ids: Sequence[str], note: str = ""
) -> Decision:
    """A decision made now, or an error with the chain of earlier decisions that it contradicts."""
    check_page_count(verdict, len(page_ids))
    if not graphs.name:
        raise InputError(NO_PAGES)
    graphs, note = without_decisions(graphs), printable(note).strip()
    in_force, stranded = sort_out(graphs, log)
    time = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    if verdict is Verdict.FORGET:
        return Decision(verdict, _pages_to_forget(graphs, log, [*in_force, *stranded], page_ids), time, note)

    pages = [graphs.page(page) for page in page_ids]
    if len({page.id for page in pages}) < len(pages):
        raise InputError(f"'{verdict}' takes two different pages, but both are {pages[0].id}.")
    for page in pages:
        if page.status is Status.UNREADABLE:
            raise InputError(f"{page.id} could not be read ({page.reason}). Mend it and run again, then decide.")
    if len(pages) == 2 and all(page.status is Status.SHARED for page in pages):
        raise InputError("Both pages are about several people. Pair each with a page about just the person you mean.")
    decision = Decision(verdict, tuple(_telling_ref(graphs, page, verdict) for page in pages), time, note)
    for chain in contradictions(graphs, [*in_force, decision]):
        if any(link is decision for link in chain):
            earlier = "".join(f"\n  {link}" for link in chain if link is not decision)
            refused = replace(decision, time="", note="")
            raise InputError(f"'{refused}' contradicts what was decided before:{earlier}\nForget one of these first.")
    return decision


def with_decisions(graphs: Graphs, in_force: Sequence[Decision]) -> Graphs:
    """The graphs with a hard clue for each `same` and `different`, and the statuses that the decisions imply."""
    if not in_force:
        return graphs
    pages, constraints = dict(graphs.pages), graphs.constraints.copy()
    for decision in in_force:
        ids = _ids(decision)
        if decision.verdict is Verdict.EXCLUDE:
            reason = "excluded by a decision" + (f": {decision.note}" if decision.note else "")
            pages[ids[0]] = _overrule(graphs.pages[ids[0]], Status.NOISE, reason)
            continue
        add_clues(constraints, ids[0], ids[1], [_clue(decision.verdict)], graphs.settings.addition)
        for page in ids if decision.verdict is Verdict.SAME else ():
            if graphs.pages[page].status in (Status.NOISE, Status.TOO_LITTLE_TEXT):
                pages[page] = _overrule(graphs.pages[page], Status.ORDINARY, "")
    for pair in _apart_through_shared_pages(graphs, in_force):
        add_clues(constraints, *pair, [_clue(Verdict.DIFFERENT)], graphs.settings.addition)
    return replace(Graphs(**graphs.parts()), pages=pages, constraints=constraints)


def without_decisions(graphs: Graphs) -> Graphs:
    """The inverse of `with_decisions`: the automatic evidence alone."""
    pages = {
        page.id: replace(page, status=page.overruled[0], reason=page.overruled[1], overruled=None)
        if page.overruled
        else page
        for page in graphs.pages.values()
    }
    edges = graphs.constraints.edges(data="clues")
    decided = [(a, b, clues) for a, b, clues in edges if any(clue.origin == DECISION for clue in clues)]
    constraints = graphs.constraints.copy() if decided else graphs.constraints
    for a, b, clues in decided:
        constraints.remove_edge(a, b)
        if automatic := [clue for clue in clues if clue.origin != DECISION]:
            add_clues(constraints, a, b, automatic, graphs.settings.addition)
    return replace(Graphs(**graphs.parts()), pages=pages, constraints=constraints)


def _telling_ref(graphs: Graphs, page: PageRecord, verdict: Verdict) -> PageRef:
    """What to know the page by, without anything that would hand the decision to another page once this one has gone.

    A copy may inherit `same` and `different`. But users exclude a duplicate, delete it, and want to keep the original.
    """
    others = [other for other in graphs.pages.values() if other is not page]
    if verdict is Verdict.EXCLUDE and any(other.content_hash == page.content_hash for other in others):
        return PageRef(page.id)
    own_url = all(other.url != page.url or other.content_hash == page.content_hash for other in others)
    return PageRef(page.id, page.url if own_url else "", page.content_hash)


def _pages_to_forget(
    graphs: Graphs, log: Sequence[Decision], standing: Sequence[Decision], page_ids: Sequence[str]
) -> tuple[PageRef, ...]:
    """A page that has gone, or was renamed, can still be named by the id in the log."""
    finder = PageFinder(graphs.pages.values())
    logged = (ref for decision in log for ref in decision.pages if ref.id not in graphs.pages)
    recorded = {ref.id: graphs.pages[page].ref for ref in logged if (page := finder.find(ref))}
    recorded |= {ref.id: ref for decision in reversed(standing) for ref in decision.pages}
    refs = tuple(recorded.get(page) or graphs.page(page).ref for page in page_ids)
    if not any({ref.id for ref in refs} <= set(_ids(decision)) for decision in standing):
        raise InputError(f"There is no decision on {' and '.join(page_ids)} to forget.")
    return refs


def contradictions(graphs: Graphs, decisions: Sequence[Decision]) -> Iterator[list[Decision]]:
    """Each `different` with the `same` decisions that join its pages, and each `exclude` with a `same` on its page."""
    same = _linked_by(Verdict.SAME, decisions)
    for decision in decisions:
        ids = _ids(decision)
        if decision.verdict is Verdict.EXCLUDE and ids[0] in same:
            yield from ([link, decision] for *_, link in same.edges(ids[0], data="decision"))
        elif decision.verdict is Verdict.DIFFERENT and all(page in same for page in ids):
            passable = same.subgraph(page for page in same if page in ids or not _is_shared(graphs, page))
            if nx.has_path(passable, *ids):
                path = nx.shortest_path(passable, *ids)
                yield [*(same.edges[step]["decision"] for step in pairwise(path)), decision]


def _apart_through_shared_pages(graphs: Graphs, decisions: Sequence[Decision]) -> Iterator[tuple[str, str]]:
    """A person who is on a shared page differs from one who is not."""
    same, different = _linked_by(Verdict.SAME, decisions), _linked_by(Verdict.DIFFERENT, decisions)
    for page in same:
        if page in different and _is_shared(graphs, page):
            yield from ((inside, outside) for inside in same[page] for outside in different[page] if inside != outside)


def _linked_by(verdict: Verdict, decisions: Iterable[Decision]) -> nx.Graph:
    return nx.Graph([(*_ids(one), {"decision": one}) for one in decisions if one.verdict is verdict])


def _ids(decision: Decision) -> list[str]:
    return [ref.id for ref in decision.pages]


def _is_shared(graphs: Graphs, page: str) -> bool:
    return graphs.pages[page].status is Status.SHARED


def _clue(verdict: Verdict) -> Clue:
    return Clue(_KINDS[verdict], 1.0, DECISION, hard=True)


def _overrule(page: PageRecord, status: Status, reason: str) -> PageRecord:
    return replace(page, status=status, reason=reason, overruled=(page.status, page.reason))
