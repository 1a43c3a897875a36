"""Keep track of each decision's pages from one run to the next."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from graphweps.people.decisions import Decision, PageRef, Trace
from graphweps.people.ids import Roster
from graphweps.people.matching import PageFinder
from graphweps.people.records import Graphs, PageRecord, Resolved


def traces_of(graphs: Graphs) -> Mapping[str, Trace]:
    """The traces that a record has. Graphs that were just built have none."""
    return graphs.traces if isinstance(graphs, Resolved) else {}


def trace(pages: Mapping[str, PageRecord], log: Sequence[Decision], known: Mapping[str, Trace]) -> dict[str, Trace]:
    """A trace for each decision: the known one, or else one from the references that the decision holds."""
    finder = cache(lambda: PageFinder(pages.values()))
    return {
        one.key: known.get(one.key) or Trace(tuple(finder().find(ref) or ref for ref in (*one.pages, *one.others)))
        for one in log
    }


def check_traces(log: Sequence[Decision], traces: Mapping[str, Trace], pages: Collection[str]) -> None:
    """Raise `ValueError` if stored decisions or their traces are malformed."""
    for decision in log:
        if problem := decision.problem:
            raise ValueError(problem)
        if (one := traces.get(decision.key)) and (
            len(one.pages) != len(decision.pages) + len(decision.others)
            or any(page not in pages for page in one.pages if isinstance(page, str))
        ):
            raise ValueError(f"the trace of '{decision}' does not fit it")


def follow(
    earlier: Roster, log: Sequence[Decision], pages: Mapping[str, PageRecord], successors: Mapping[str, str]
) -> dict[str, Trace]:
    """The traces of an earlier run, carried over to `pages`. `successors` gives today's id of each earlier page.

    A page that has gone is looked for only among the pages that a later run brings. So its decisions never pass to a
    page that stood beside it, however alike the two are. Its URL alone is not enough, since another page may have it
    by now.
    """
    traces = trace(earlier.pages, log, earlier.traces)
    if len(pages) == len(earlier.pages) and all(successors.get(page) == page for page in pages):
        return traces
    before, now = PageFinder(earlier.pages.values()), PageFinder(pages.values())
    arrivals = pages.keys() - successors.values()

    @cache
    def today(page: str | PageRef) -> str | PageRef:
        if isinstance(page, str):
            return successors.get(page) or before.reference(earlier.pages[page])
        if (found := now.find(page)) is None or found not in arrivals:
            return page
        return found if found == page.id or page.content_hash in ("", pages[found].content_hash) else page

    return {
        key: Trace(
            tuple(map(today, one.pages)),
            {successors[page]: people for page, people in one.former.items() if page in successors},
        )
        for key, one in traces.items()
    }
