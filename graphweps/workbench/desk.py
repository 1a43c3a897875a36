"""What the workbench keeps between requests: the open cases, the reviews under way, and rendered cards."""

import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from graphweps.errors import GraphwepsError, InputError, warn
from graphweps.formats.roster_json import StoredRoster
from graphweps.report.fragments import Fragments
from graphweps.review.session import Review
from graphweps.workspace.case import Case, case_names
from graphweps.workspace.loading import graph_files
from graphweps.workspace.name_folder import NameFolder

_OPEN_CASES = 4
_PAUSE_SECONDS = 2


class Desk:
    """The names in one folder. All else that a view shows is read from the case, so it is the same as in the CLI."""

    def __init__(self, folder: Path, by: str = "") -> None:
        self.folder, self.by = folder, by
        self.names = case_names(folder)
        self._open = lru_cache(_OPEN_CASES)(lambda name: Case(folder, name))
        self._reviews: dict[str, Review] = {}
        self._reviewed: Case | None = None
        self._fragments: tuple[object, Fragments] = (None, Fragments())
        self.lock = threading.RLock()
        """Held for each request, since a case is not safe to share between threads."""
        self._behind: set[Case] = set()
        self._timer: threading.Timer | None = None
        if only := self.case(""):  # An edge list, or a graph without people, is refused at the start.
            only.result.record.findings()

    def case(self, name: str) -> Case | None:
        """The case of a name. Without a name, the only one, or None if there are several."""
        if name not in self.names:
            self.names = case_names(self.folder)
        if name and name not in self.names:
            raise InputError(f"There is no name {name!r} in this case.")
        return self._open(name or self.names[0]) if name or len(self.names) == 1 else None

    def rosters(self) -> dict[str, StoredRoster]:
        """By name, its people and new pages, without opening its case. A damaged one shows its fault when opened."""
        rosters = {}
        for graph in graph_files(self.folder):
            with suppress(InputError):
                if stored := NameFolder(graph.parent).stored():
                    rosters[stored.roster.name] = stored
        return rosters

    def review(self, case: Case, person: str) -> Review:
        """The review of one person or of all, which remembers the questions that were skipped."""
        if case is not self._reviewed:
            self._reviewed, self._reviews = case, {}
        if person not in self._reviews:
            self._reviews[person] = case.review(person or None, by=self.by, views=False)
        return self._reviews[person]

    def fragments(self, case: Case) -> Fragments:
        """What was rendered of this case before. A run renumbers pages and marks others as new, so it starts afresh."""
        run = case.name, list(case.result.record.pages), case.new_pages
        if run != self._fragments[0]:
            self._fragments = run, Fragments()
        return self._fragments[1]

    def write_later(self, case: Case) -> None:
        """Rewrite the case's report and GraphML at the next pause. They take longer than the decision itself."""
        self._behind.add(case)
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_PAUSE_SECONDS, self.write_now)
        self._timer.start()

    def write_now(self) -> None:
        """Rewrite the reports and GraphML files that are behind their decisions."""
        with self.lock:
            if self._timer:
                self._timer.cancel()
            while self._behind:
                try:
                    self._behind.pop().write_views()
                except (GraphwepsError, OSError) as error:
                    warn(f"Your decisions are saved, but the report and the GraphML do not show them yet. {error}")
