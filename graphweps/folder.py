"""An output folder: a folder for each name, people.csv over all of them, and the state that lasts between runs."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path

from filelock import FileLock, Timeout

from graphweps.errors import InputError, warn
from graphweps.findings import Decision
from graphweps.grouping import group
from graphweps.names import name_key
from graphweps.outputs import (
    CLUSTERS_FILE,
    DECISIONS_FILE,
    FILES,
    OUTPUTS,
    PEOPLE_FILE,
    ROSTER_FILE,
    read_roster,
    render,
)
from graphweps.people.ids import Change, Roster, keep_ids
from graphweps.readers.decisions import read_decisions
from graphweps.readers.files import reading
from graphweps.result import Result
from graphweps.safe_text import listed
from graphweps.saved_graph import GRAPH_FILE, read_graph, read_graph_name
from graphweps.signatures import DECISION_COLUMNS, PEOPLE_COLUMNS
from graphweps.writers.files import check_replaceable, replace_files, writing
from graphweps.writers.rows import decision_rows
from graphweps.writers.tables import table_bytes, write_table

_LOCK_FILE = ".graphweps.lock"
_LONGEST_FOLDER_BYTES = 100
_PATIENCE_SECONDS = 5
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def folder_name(name: str) -> str:
    """The name itself where every file system takes it. Otherwise what is left of it, with a hash to keep it apart.

    >>> folder_name("Zoë O'Quill"), folder_name("../Ada/Quill")
    ("Zoë O'Quill", 'Ada_Quill-2c6c8c40')
    """
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in " .,'’()-" else "_" for c in name)
    kept = kept.encode()[:_LONGEST_FOLDER_BYTES].decode(errors="ignore").strip(" ._-")
    if kept and kept == name and not _DEVICES.match(name) and not name.lower().endswith((".csv", ".json")):
        return name
    digest = hashlib.sha256(name_key(name).encode(errors="replace")).hexdigest()[:8]
    return f"{kept.replace('.', '')}-{digest}".lstrip("-")


class NameFolder:
    """The files of one name."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def outputs(self) -> set[str]:
        """The outputs that are there. A new result replaces them all, so that none goes stale."""
        return {output for output, file in FILES.items() if (self.path / file).exists()}

    def decisions(self) -> list[Decision]:
        file = self.path / DECISIONS_FILE
        return read_decisions(file) if file.exists() else []

    def roster(self) -> Roster | None:
        """The people of the last result here, if there was one."""
        if (self.path / ROSTER_FILE).exists():
            return read_roster(self.path / ROSTER_FILE).roster
        if (self.path / GRAPH_FILE).exists() and (result := read_graph(self.path / GRAPH_FILE)).clustered:
            return Roster.of(result)
        return None

    def fingerprint(self) -> str:
        return read_roster(self.path / ROSTER_FILE).fingerprint if (self.path / ROSTER_FILE).exists() else ""

    def name(self) -> str | None:
        """Whose files these are, or None if the folder holds no result."""
        if (self.path / ROSTER_FILE).exists():
            return read_roster(self.path / ROSTER_FILE).roster.name
        return read_graph_name(self.path / GRAPH_FILE) if (self.path / GRAPH_FILE).exists() else None

    def likely_name(self) -> str:
        """The name or, where its files are damaged, the folder's. One such name must not stop work on the others."""
        try:
            return self.name() or ""
        except InputError:
            return self.path.name

    def check(self, name: str) -> None:
        """Refuse to replace foreign files, another name's, or a graph that is damaged or from a newer version."""
        if (self.path / GRAPH_FILE).exists():
            read_graph_name(self.path / GRAPH_FILE)
        for output in self.outputs() - {"graph"}:
            check_replaceable(self.path / FILES[output])
        if (owner := self.name()) is not None and name_key(owner) != name_key(name):
            raise InputError(f"{self.path}: it holds the results of {owner or 'an edge list'}, not of {name}")

    def write(self, files: Mapping[str, bytes]) -> None:
        """Replace the files, once `check` has passed."""
        replace_files({self.path / file: content for file, content in files.items()})

    def decision_files(self, decisions: Sequence[Decision]) -> dict[str, bytes]:
        """decisions.csv for a longer log. A file that was edited by hand may hold more, so it is kept beside it."""
        files, path, earlier = {}, self.path / DECISIONS_FILE, self.decisions()
        if list(decisions) == earlier:
            return {}
        with reading(path):
            content = path.read_bytes() if path.exists() else b""
        if content and content != _decisions_csv(earlier):
            copy = f"decisions-{hashlib.sha256(content).hexdigest()[:8]}.bak"
            files[copy] = content
            message = f"{path} was edited by hand. Its decisions carry over, and the file as it was is kept as {copy}."
            warn(message)
        return files | {DECISIONS_FILE: _decisions_csv(decisions)}


class OutputFolder:
    """The folder given as `--out`."""

    def __init__(self, path: Path) -> None:
        self.path = path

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
            if (first := chosen.setdefault(name_key(names[folder]), folder)) is not folder:
                warn(f"{folder.path} is passed over, since {first.path} holds the same name.")
        return sorted(chosen.values(), key=lambda folder: folder.path)

    def folder_of(self, name: str) -> NameFolder:
        """Where a name's files are or will be, however the name is spelt this time."""
        usual = NameFolder(self.path / folder_name(name))
        return usual if usual.path.exists() else self._folders_by_key.get(name_key(name), usual)

    def check(self) -> None:
        """Refuse a foreign people.csv, and a folder whose own graph.json would hide the names in it."""
        if (self.path / GRAPH_FILE).exists() and any((self.path / f).exists() for f in (ROSTER_FILE, CLUSTERS_FILE)):
            raise InputError(f"{self.path}: it is the folder of one name or of an edge list. Choose another --out.")
        check_replaceable(self.path / PEOPLE_FILE)

    def write_people(self) -> None:
        """people.csv, for every name in the folder."""
        write_table(self.path / PEOPLE_FILE, PEOPLE_COLUMNS, (row for one in self._rosters() for row in one.rows()))

    def store(self, result: Result, outputs: Collection[str] = OUTPUTS) -> tuple[Result, list[Change]]:
        """Write a result under the ids and the decisions that the folder holds, adding its own decisions to those."""
        folder = self.folder_of(result.name)
        self.check()
        folder.check(result.name)
        log = _joined(folder.decisions(), result.decisions)
        if log != result.decisions or not result.clustered:
            result = group(result, log)
        changes: list[Change] = []
        if roster := folder.roster():
            result, changes = keep_ids(result, roster)
        folder.write(folder.decision_files(log) | render(result, {*outputs, *folder.outputs()}))
        return result, changes

    def _rosters(self) -> Iterator[Roster]:
        for folder in self.name_folders():
            try:
                yield from filter(None, [folder.roster()])
            except InputError as error:
                warn(f"{PEOPLE_FILE} leaves out a name. {error}")

    @cached_property
    def _folders_by_key(self) -> dict[str, NameFolder]:
        return {name_key(folder.likely_name()): folder for folder in self.name_folders()}


def graph_files(path: Path, name: str | None = None) -> list[Path]:
    """The saved graphs that `GRAPH` stands for: itself, the one in it, or those of its names."""
    with reading(path):
        path.stat()
    if not path.is_dir() or (path / GRAPH_FILE).exists():
        file = path / GRAPH_FILE if path.is_dir() else path
        if name and name_key(owner := read_graph_name(file)) != name_key(name):
            raise InputError(f"{file}: it holds the graph of {owner or 'an edge list'}, not of {name}")
        return [file]
    output = OutputFolder(path)
    folders = output.name_folders() or ([NameFolder(path)] if (path / ROSTER_FILE).exists() else [])
    if name and folders:
        if (chosen := output.folder_of(name)).path not in [folder.path for folder in folders]:
            raise InputError(f"{path}: there is no result for {name!r}. It has {_names(folders)}.")
        folders = [chosen]
    if not (files := [folder.path / GRAPH_FILE for folder in folders if "graph" in folder.outputs()]):
        advice = "Run again with graph in --write." if folders else "Give the --out folder of a run."
        raise InputError(f"{path}: there is no {GRAPH_FILE} in it. {advice}")
    return files


def graph_file(path: Path, name: str | None = None) -> Path:
    """The one saved graph that `GRAPH` and `--name` stand for."""
    first, *others = files = graph_files(path, name)
    if others:
        names = _names([NameFolder(file.parent) for file in files])
        raise InputError(f"{path}: it holds several names. Pick one with --name: {names}")
    return first


def load(path: str | PathLike[str], name: str | None = None) -> Result:
    """The result in a graph.json or an output folder. `name` picks one where the folder holds several."""
    file = graph_file(Path(path), name)
    result = read_graph(file)
    if (log := file.with_name(DECISIONS_FILE)).exists() and tuple(read_decisions(log)) != result.decisions:
        warn(f"{log} has changed since this result was made. To apply it, repeat the run or use `graphweps cluster`.")
    return result


def save(result: Result, path: str | PathLike[str]) -> Result:
    """Write a result into an output folder as `graphweps run` does, and return it as it was stored.

    Decisions and person ids that the folder already holds for the name are applied, and the result's own are added.
    """
    if not isinstance(result, Result) or not result.name:
        raise InputError("Only the result of a name has an output folder.")
    output = OutputFolder(Path(path))
    with output.locked():
        stored, _ = output.store(result)
        output.write_people()
    return stored


def _joined(earlier: Sequence[Decision], later: Sequence[Decision]) -> tuple[Decision, ...]:
    """One log after the other, without what they share. A decision that was made twice stands twice."""
    unmatched, log = Counter(earlier), list(earlier)
    for decision in later:
        unmatched[decision] -= 1
        if unmatched[decision] < 0:
            log.append(decision)
    return tuple(log)


def _holds_graph_of_a_name(folder: Path) -> bool:
    return (folder / GRAPH_FILE).is_file() and not (folder / CLUSTERS_FILE).exists() and _is_own(folder / GRAPH_FILE)


def _is_own(path: Path) -> bool:
    try:
        check_replaceable(path)
    except InputError:
        return False
    return True


def _names(folders: Sequence[NameFolder]) -> str:
    return listed([folder.path.name for folder in folders])


def _decisions_csv(decisions: Sequence[Decision]) -> bytes:
    return b"".join(table_bytes(DECISION_COLUMNS, decision_rows(decisions)))
