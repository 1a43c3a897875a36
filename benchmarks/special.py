"""The page statuses against WePS-1's gold."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from benchmarks.common import Problem, load_weps1, markdown_table
from graphweps import disambiguate
from graphweps.errors import GraphwepsWarning
from graphweps.pages.page import Status
from graphweps.result import Result


class Run:
    """One name's result beside its gold."""

    def __init__(self, problem: Problem, result: Result) -> None:
        self.gold, self.result = problem.gold, result
        self.people = {page: {label for label in self.gold if page in self.gold[label]} for page in result.pages}
        """Whom the annotators saw on each page: nobody on a discarded one."""
        ordinary = {page.id for page in result.pages.values() if page.status is Status.ORDINARY}
        self.clusters = {person.id: [page for page in person.pages if page in ordinary] for person in result.people}

    def subjects(self, pages: Iterable[str]) -> set[str]:
        """The people of the gold whom most of the pages are about. Several, if they tie."""
        counts = Counter(label for page in pages for label in self.people[page])
        return {label for label, count in counts.items() if count == max(counts.values())}

    def attachments(self, status: Status) -> Iterator[bool]:
        """For each person that a labelled page of this status was added to, whether the gold agrees."""
        for person in self.result.people:
            if subjects := self.subjects(self.clusters[person.id]):
                for page in person.pages:
                    if self.result.pages[page].status is status and self.people[page]:
                        yield not subjects.isdisjoint(self.people[page])


def report_statuses(runs: Sequence[Run]) -> None:
    counts = Counter(
        (page.status, min(len(run.people[page.id]), 2)) for run in runs for page in run.result.pages.values()
    )
    rows = []
    for status in Status:
        added = [right for run in runs for right in run.attachments(status)] if status is not Status.ORDINARY else []
        share = f"{sum(added)} of {len(added)}" if added else None
        rows.append([status, *(counts[status, people] for people in range(3)), share])
    print(markdown_table(["Status", "Discarded", "One person", "Several people", "Rightly added to a person"], rows))


def main() -> None:
    warnings.simplefilter("ignore", GraphwepsWarning)
    problems = [problem for problem in load_weps1() if not problem.mislabelled]
    report_statuses([Run(problem, disambiguate(problem.pages, problem.name.text)) for problem in problems])


if __name__ == "__main__":
    main()
