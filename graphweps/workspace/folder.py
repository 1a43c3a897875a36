"""An output folder: a folder for each name, and people.csv over all of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from graphweps.errors import InputError, warn
from graphweps.formats.graph_json import GRAPH_FILE
from graphweps.formats.page_store import PAGES_FILE
from graphweps.formats.reading import reading
from graphweps.formats.roster_json import ROSTER_FILE
from graphweps.formats.rows_csv import ROWS_FILE, update_rows
from graphweps.formats.tables.writing import write_table
from graphweps.formats.writing import check_replaceable, remove_drafts, writing
from graphweps.people.changes import Changes, first_changes
from graphweps.people.ids import PEOPLE_COLUMNS, Roster
from graphweps.people.records import Findings, Record
from graphweps.pipeline.revising import revise
from graphweps.review.ordering import lacking
from graphweps.text.names.spellings import Spellings, accents_agree
from graphweps.workspace.name_folder import NameFolder, folder_name
from graphweps.workspace.outputs import CLUSTERS_FILE, OUTPUTS, PEOPLE_FILE, render, with_roster

_LOCK_FILE = ".graphweps.lock"
_PATIENCE_SECONDS = 5


class OutputFolder:
    """The folder given as `--out`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._taken: dict[str, str] = {}
        """The spelling that each stored name was first found by. The folder of Hung serves Hùng or Hưng, not both."""

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other graphweps processes from writing here meanwhile."""
        lock = FileLock(self.path / _LOCK_FILE)
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=_PATIENCE_SECONDS)
            except Timeout:
                warn(f"Waiting for another graphweps that writes to {self.path}")
                lock.acquire()
        try:
            remove_drafts(self.path)
            yield
        finally:
            lock.release()

    def name_folders(self) -> list[NameFolder]:
        """One folder for each name. A user's copy of it is passed over."""
        with reading(self.path):
            paths = sorted(self.path.iterdir()) if self.path.exists() else []
        folders = [NameFolder(path) for path in paths if (path / ROSTER_FILE).is_file() or _holds_graph_of_a_name(path)]
        names = {folder: folder.likely_name() for folder in folders}
        chosen: dict[str, NameFolder] = {}
        for folder in sorted(names, key=lambda folder: folder.path.name != folder_name(names[folder])):
            if (first := chosen.setdefault(names[folder], folder)) is not folder:
                warn(f"{folder.path} is passed over, since {first.path} holds the same name.")
        return sorted(chosen.values(), key=lambda folder: folder.path)

    def only_name(self) -> str:
        """The name of the folder's one case, or nothing if it has none or several."""
        folders = self.name_folders()
        return folders[0].likely_name() if len(folders) == 1 else ""

    def folder_of(self, name: str) -> NameFolder:
        """Where a name's files are or will be, however the name is spelt this time."""
        usual = NameFolder(self.path / folder_name(name))
        if usual.path.exists():
            return usual
        folders, spellings = self._folders_by_name
        if (held := spellings.find(name)) is None or not accents_agree(self._taken.setdefault(held, name), name):
            return usual
        return folders[held]

    def refuse_file(self) -> None:
        """Refuse a path at which a file stands."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path}: --out must be a folder, and this is a file")

    def check(self) -> None:
        """Refuse a foreign people.csv, and a folder whose own graph.json would hide the names in it."""
        if (self.path / GRAPH_FILE).exists() and any((self.path / f).exists() for f in (ROSTER_FILE, CLUSTERS_FILE)):
            raise InputError(f"{self.path}: it is the folder of one name or of an edge list. Choose another --out.")
        check_replaceable(self.path / PEOPLE_FILE)

    def write_people(self, known: Mapping[str, Roster] = {}) -> None:
        """people.csv for every name, and rows.csv if there is one. `known` has rosters at hand, by folder name."""
        rows = (row for roster in self._rosters(known) for row in roster.rows())
        write_table(self.path / PEOPLE_FILE, PEOPLE_COLUMNS, rows)
        if (self.path / ROWS_FILE).exists():
            update_rows(self.path / ROWS_FILE, {roster.name: roster.people for roster in self._rosters(known)})

    def store(self, record: Record, pages: Path | None = None, *, regroup: bool = False) -> tuple[Findings, Changes]:
        """Write a result under the ids and the decisions that the folder holds, adding its own decisions to those.

        `pages` is the page store that belongs to the result, if it has one. `regroup` says that its people are
        out of date.
        """
        folder = self.folder_of(record.name)
        self.check()
        folder.check(record.name)
        earlier = folder.roster()
        log = folder.log(earlier)
        decisions = (*log.decisions, *lacking(record.decisions, log.decisions))
        if isinstance(record, Findings) and not (earlier or regroup) and decisions == record.decisions:
            findings, changes = record, first_changes(Roster.of(record))
        else:
            own = Roster.of(record) if isinstance(record, Findings) else None
            findings, changes = revise(record, decisions, earlier or own)
        files = render(findings, OUTPUTS)
        if pages and pages.resolve() != (folder.path / PAGES_FILE).resolve():
            with reading(pages):
                files = {PAGES_FILE: pages.read_bytes()} | files
        if earlier and (changes.pages_of("vanished", "changed") or (PAGES_FILE in files and folder.has_versions())):
            folder.keep_state()
        folder.write(log.files(decisions) | with_roster(files, findings, changes))
        return findings, changes

    def _rosters(self, known: Mapping[str, Roster]) -> Iterator[Roster]:
        for folder in self.name_folders():
            try:
                yield from filter(None, [known.get(folder.path.name) or folder.roster()])
            except InputError as error:
                warn(f"{PEOPLE_FILE} leaves out a name. {error}")

    @cached_property
    def _folders_by_name(self) -> tuple[dict[str, NameFolder], Spellings]:
        folders = {folder.likely_name(): folder for folder in self.name_folders()}
        return folders, Spellings(folders)


def _holds_graph_of_a_name(folder: Path) -> bool:
    return (folder / GRAPH_FILE).is_file() and not (folder / CLUSTERS_FILE).exists() and _is_own(folder / GRAPH_FILE)


def _is_own(path: Path) -> bool:
    try:
        check_replaceable(path)
    except InputError:
        return False
    return True
