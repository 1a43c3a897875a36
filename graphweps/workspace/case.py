"""The case of one name: its pages, its people and the decisions on them, kept in a folder."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from graphweps.arguments import methods_explain_types
from graphweps.errors import InputError
from graphweps.formats.decisions_csv import DECISIONS_FILE, read_decisions
from graphweps.formats.graph_json import GRAPH_FILE, read_graph, read_graph_name
from graphweps.formats.page_store import PAGES_FILE
from graphweps.formats.reading import reading
from graphweps.formats.roster_json import ROSTER_FILE
from graphweps.formats.writing import writing
from graphweps.pages.page import Page
from graphweps.people.changes import Changes
from graphweps.people.decisions import Decision, PageRef
from graphweps.people.ids import Roster
from graphweps.people.records import EdgeClustering, Person, Record
from graphweps.pipeline.given import pages_of
from graphweps.pipeline.revising import redecide, restored
from graphweps.result import Result
from graphweps.review.combining import combine, disagreements
from graphweps.review.decisions import new_decision, to_verdict
from graphweps.review.session import Review
from graphweps.text.escaping import listed
from graphweps.text.names import same_name
from graphweps.workspace.batch import NameInput, check_settings
from graphweps.workspace.folder import OutputFolder
from graphweps.workspace.loading import graph_file, graph_files, is_in_output_folder
from graphweps.workspace.log import Log
from graphweps.workspace.name_folder import EARLIER_STATES, STATE_FILES, NameFolder
from graphweps.workspace.outputs import OUTPUTS, PEOPLE_FILE, VIEWS, render, with_roster
from graphweps.workspace.runs import Choices, run_batch
from graphweps.workspace.texts import Hit, Texts
from graphweps.workspace.workers import Workers


class StaleView(InputError):
    """The case has changed since the version that a decision was made on."""


@dataclass(frozen=True)
class _State:
    """The case as of one version of its files."""

    version: str
    record: Record
    roster: Roster
    log: Log
    changes: Changes
    new_pages: tuple[str, ...]


@methods_explain_types
class Case:
    """One name in an output folder. It stays in memory, and follows whatever other processes write there.

    `path` is an output folder, the folder of one name, or a `graph.json`. `name` picks one of several names, or is
    that of a case which `add` will start.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     case = Case(folder, "Ada Quill")
    ...     _ = case.add([Page("a", text="Ada Quill (born 3 May 1950) is a poet."),
    ...                   Page("b", text="Ada Quill (born 9 June 1988) is a poet.")])
    ...     print(case.decide("same", "P1", "P2").people[0])
    ...     print(case.undo().people[0])
    P2 merged into P1
    P2 is back
    """

    def __init__(self, path: str | PathLike[str], name: str | None = None) -> None:
        path = Path(path)
        if name and not path.is_file() and not (path / GRAPH_FILE).exists():
            graph = OutputFolder(path).folder_of(name).path / GRAPH_FILE
        else:
            graph = graph_file(path, name)
        self.name = read_graph_name(graph) if graph.exists() else name or ""
        if not self.name:
            read_graph(graph).findings()
        if graph.name != GRAPH_FILE:
            raise InputError(f"{graph}: decisions are kept beside a file named {GRAPH_FILE}. Give that file.")
        self.folder = graph.parent
        self._path, self._files = path, NameFolder(graph.parent)
        self._is_loose = not is_in_output_folder(graph, self.name)
        home = self.folder.resolve()
        self._output = OutputFolder(home if self._is_loose else home.parent)
        self._state: _State | None = None
        self._texts: tuple[_State, Texts] | None = None

    def __repr__(self) -> str:
        return f"<Case of {self.name!r} in {str(self.folder)!r}>"

    @property
    def version(self) -> str:
        """A token that changes with every run, decision and edit of `decisions.csv`."""
        with reading(self.folder):
            found = [(self.folder / file).stat() for file in STATE_FILES if (self.folder / file).exists()]
        return hashlib.sha256(repr([(s.st_ino, s.st_mtime_ns, s.st_size) for s in found]).encode()).hexdigest()[:16]

    @property
    def result(self) -> Result:
        """The people, under the decisions that `decisions.csv` holds now."""
        return Result(self._current().record)

    @property
    def changes(self) -> Changes:
        """What the last run or decision changed."""
        return self._current().changes

    @property
    def new_pages(self) -> tuple[str, ...]:
        """The ids of the pages that the last run brought or found changed, unless it was the first."""
        return self._current().new_pages

    def page(self, page: str) -> Page:
        """A page as it was read, with its source and the time of its capture."""
        return self._stored().versions(page)[-1]

    def versions(self, page: str) -> list[Page]:
        """The earlier versions of a page that has changed, oldest first."""
        return self._stored().versions(page)[:-1]

    def text(self, page: str) -> str:
        """All that a reader of the page sees, as plain text."""
        return self._stored().text(page)

    def search(self, words: str) -> list[Hit]:
        """The pages whose text has all these words and "quoted phrases", those with most occurrences first."""
        return self._stored().search(words)

    def add(
        self,
        pages: Iterable[Page] = (),
        *,
        aliases: Iterable[str] | None = None,
        preset: str | None = None,
        config: str | PathLike[str] | None = None,
        **settings: Any,
    ) -> Changes:
        """Add pages, run again, and write all outputs. The case's aliases and settings hold until given anew."""
        if self._is_loose:
            raise InputError(f"{self.folder}: this graph is not in an output folder, so it can take no pages.")
        choices = Choices(preset, config, settings)
        check_settings(chosen := choices.settings())
        own = [] if isinstance(pages, list | tuple) and not pages else pages_of(pages, self.name)[1]
        forms = tuple([aliases] if isinstance(aliases, str) else aliases or ())
        given = NameInput(self.name, forms, chosen, [replace(page, name=self.name) for page in own])
        [outcome] = run_batch([given], self._output.path, OUTPUTS, Workers(1), add=choices)
        if outcome.error:
            raise outcome.error
        return outcome.changes

    def decide(
        self,
        verb: str,
        *arguments: str | Person,
        note: str = "",
        by: str = "",
        dry_run: bool = False,
        version: str | None = None,
        asked: bool = False,
        views: bool = True,
    ) -> Changes:
        """Make a decision, with the verb and arguments of `graphweps decide`, and say what it changed.

        Args:
            dry_run: Only say what it would change.
            version: The `version` that the decision was made on. If the case has changed since, it is refused.
            asked: It answers a question about the whole name, and so also moves the threshold.
            views: False leaves the report and the GraphML as they are until `write_views`, which is quicker.
        """
        verdict = to_verdict(verb)
        with self._held(version, dry_run=dry_run) as state:
            made = new_decision(state.record, state.log.decisions, verdict, arguments, note, by=by, asked=asked)
            record, changes = redecide(state.record, (*state.log.decisions, made), state.roster, str(made))
            changes = replace(changes, decision=made.id)
            if not dry_run:
                self._write(state, record, changes, views=views)
        return changes

    def undo(self, **options: Any) -> Changes:
        """Take back the last decision that still stands. The options are those of `decide`."""
        return self.decide("undo", **options)

    def merge(self, log: str | PathLike[str], *, dry_run: bool = False) -> tuple[Changes, list[list[Decision]]]:
        """Add the decisions of another `decisions.csv`. Gives the changes, and each set of decisions that disagree."""
        theirs = read_decisions(Path(log) / DECISIONS_FILE if Path(log).is_dir() else log)
        with self._held(dry_run=dry_run) as state:
            combined = combine(state.log.decisions, theirs)
            record, changes = redecide(state.record, combined, state.roster, f"merge {Path(log).name}")
            if not dry_run:
                self._write(state, record, changes)
        return changes, disagreements(state.record, state.log.decisions, theirs)

    def restore(self, state: int | None = None) -> Changes:
        """Bring back the pages and people from before a run that replaced them, under today's decisions.

        `state` is the number of a folder in `earlier`, by default the last. The present state is kept there too.
        """
        with self._held() as now:
            states = self._files.earlier_states()
            if not states or (state is not None and state not in states):
                known = f"There are {listed(list(map(str, states)))}." if states else "No run has replaced any pages."
                raise InputError(f"{self.folder}: there is no such earlier state. {known}")
            kept = NameFolder(self.folder / EARLIER_STATES / str(state or states[-1]))
            record, changes = restored(read_graph(kept.path / GRAPH_FILE).findings(), now.log.decisions, now.roster)
            with reading(kept.path):
                pages = {PAGES_FILE: (kept.path / PAGES_FILE).read_bytes()} if "pages" in kept.outputs() else {}
            self._files.keep_state()
            self._write(replace(now, new_pages=()), record, changes, pages)
            if not pages:
                with writing(self.folder):
                    (self.folder / PAGES_FILE).unlink(missing_ok=True)
        return changes

    def review(self, person: str | Person | None = None, by: str = "", *, views: bool = True) -> Review:
        """A session of questions, about the whole name or one person. Each answer is a decision."""
        return Review(self, person, by, views=views)

    def write_views(self) -> None:
        """Bring the report and the GraphML up to date, after decisions that left them as they were."""
        with self._held() as state:
            self._files.check_outputs()
            self._files.write(render(state.record, self._files.outputs().intersection(VIEWS)))

    def _current(self) -> _State:
        version = self.version
        if not self._state or self._state.version != version:
            self._state = self._read(version)
        return self._state

    def _read(self, version: str) -> _State:
        """The state on disk. Where the log was edited, or a kill came between two files, it is brought up to date."""
        graph = self.folder / GRAPH_FILE
        record = read_graph(graph if graph.exists() else graph_file(self._path, self.name))
        if isinstance(record, EdgeClustering) or not same_name(record.name, self.name):
            raise InputError(f"{graph}: it holds the graph of {record.title}, not of {self.name}")
        own = Roster.of(record)
        stored = self._files.stored() if (self.folder / ROSTER_FILE).exists() else None
        earlier = stored.roster if stored else own
        log = self._files.log(earlier)
        if self._is_loose and not log.path.exists():
            log = replace(log, decisions=record.decisions, is_amended=True)
        changes = stored.changes if stored and stored.changes is not None else Changes("")
        if log.decisions != record.decisions or not _agree(own, earlier):
            versions = Texts(self.folder, record).earlier_hashes() if _refs(own) != _refs(earlier) else {}
            record, changes = redecide(record, log.decisions, earlier, f"an edit of {DECISIONS_FILE}", versions)
            own = Roster.of(record)
        return _State(version, record, own, log, changes, stored.new_pages if stored else ())

    def _stored(self) -> Texts:
        state = self._current()
        if not self._texts or self._texts[0] is not state:
            self._texts = state, Texts(self.folder, state.record, self._texts[1] if self._texts else None)
        return self._texts[1]

    @contextmanager
    def _held(self, version: str | None = None, *, dry_run: bool = False) -> Iterator[_State]:
        """The present state, which no other process changes meanwhile."""
        state = self._current()
        if dry_run:
            yield state
            return
        with self._output.locked():
            if version is not None and version != self.version:
                raise StaleView(f"The case of {self.name} has changed meanwhile. Look at it again, and then decide.")
            yield self._current()

    def _write(
        self, state: _State, record: Record, changes: Changes, pages: Mapping[str, bytes] = {}, *, views: bool = True
    ) -> None:
        with_people = not self._is_loose and (self._output.path / PEOPLE_FILE).exists()
        if with_people:
            self._output.check()
        self._files.check_outputs()
        roster, outputs = Roster.of(record), self._files.outputs().difference(() if views else VIEWS)
        files = state.log.files(record.decisions) | dict(pages) | render(record, outputs)
        if not self._is_loose:
            files = with_roster(files, record, changes, new_pages=state.new_pages)
        self._files.write(files)
        log = state.log.after(record.decisions, files)
        self._state = _State(self.version, record, roster, log, changes, state.new_pages)
        if with_people:
            self._output.write_people({self.folder.name: roster})


def case_names(path: str | PathLike[str]) -> list[str]:
    """The names whose cases an output folder holds."""
    return [read_graph_name(file) for file in graph_files(Path(path))]


def _agree(graph: Roster, roster: Roster) -> bool:
    """Whether graph.json and roster.json are of one result."""
    return (_refs(graph), graph.people, graph.decisions) == (_refs(roster), roster.people, roster.decisions)


def _refs(roster: Roster) -> list[PageRef]:
    return [page.ref for page in roster.pages.values()]
