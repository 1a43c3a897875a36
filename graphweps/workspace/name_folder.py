"""The folder of one name: what it is called, and the state that lasts there between runs."""

import hashlib
import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from graphweps.errors import InputError
from graphweps.formats.decisions_csv import DECISIONS_FILE
from graphweps.formats.graph_json import GRAPH_FILE, read_graph, read_graph_head, read_graph_name
from graphweps.formats.page_store import PAGES_FILE, Given, read_given
from graphweps.formats.reading import reading
from graphweps.formats.roster_json import ROSTER_FILE, StoredRoster, read_roster, read_roster_name, roster_json
from graphweps.formats.writing import check_replaceable, replace_files
from graphweps.people.changes import FIRST_RUN, Changes
from graphweps.people.decisions import Decision
from graphweps.people.ids import Roster
from graphweps.people.records import Findings
from graphweps.text.names import plain_name, same_name
from graphweps.workspace.log import Log
from graphweps.workspace.outputs import FILES

EARLIER_STATES = "earlier"
STATE_FILES = (PAGES_FILE, GRAPH_FILE, DECISIONS_FILE, ROSTER_FILE)
_LONGEST_FOLDER_BYTES = 100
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
    digest = hashlib.sha256(plain_name(name).encode(errors="replace")).hexdigest()[:8]
    return f"{kept.replace('.', '')}-{digest}".lstrip("-")


class NameFolder:
    """The files of one name."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def outputs(self) -> set[str]:
        """The outputs that are there. A new result replaces them all, so that none goes stale."""
        return {output for output, file in FILES.items() if (self.path / file).exists()}

    def stored(self) -> StoredRoster | None:
        """What the last result here left, if there was one with people. Without a roster.json, its graph says."""
        if (self.path / ROSTER_FILE).exists():
            stored = read_roster(self.path / ROSTER_FILE)
            if stored.roster.decisions is None and (self.path / GRAPH_FILE).exists():
                stored.roster = replace(stored.roster, decisions=read_graph_head(self.path / GRAPH_FILE).decisions)
            return stored
        if (self.path / GRAPH_FILE).exists() and isinstance(record := read_graph(self.path / GRAPH_FILE), Findings):
            return StoredRoster(roster=Roster.of(record))
        return None

    def roster(self) -> Roster | None:
        """The people of the last result here, if there was one."""
        return stored.roster if (stored := self.stored()) else None

    def log(self, roster: Roster | None) -> Log:
        """The decisions on file, checked against those of the folder's `roster` or, without one, of its graph."""
        applied: Sequence[Decision] = (roster.decisions or ()) if roster else ()
        if not roster and (self.path / GRAPH_FILE).exists():
            applied = read_graph_head(self.path / GRAPH_FILE).decisions
        return Log.read(self.path / DECISIONS_FILE, applied, roster.pages if roster else ())

    def given(self) -> Given | None:
        """The aliases, settings and attribute values of the last result, as far as the files here say."""
        given = read_given(self.path / PAGES_FILE) if (self.path / PAGES_FILE).exists() else None
        if (self.path / GRAPH_FILE).exists():
            # `cluster` changes the settings of the graph, and leaves the stored pages as they are.
            head = read_graph_head(self.path / GRAPH_FILE)
            given = given or Given(name=head.name, aliases=(), settings=head.settings)
            given.aliases, given.settings = head.aliases, head.settings
        return given

    def has_versions(self) -> bool:
        """Whether the page store holds earlier versions of pages."""
        return (self.path / PAGES_FILE).exists() and read_given(self.path / PAGES_FILE).earlier_versions > 0

    def is_intact(self, stored: StoredRoster) -> bool:
        """Whether every file of the last run is still as that run wrote it."""
        with reading(self.path):
            files = ((self.path / file, checksum) for file, checksum in stored.checksums.items())
            return all(file.is_file() and zlib.crc32(file.read_bytes()) == checksum for file, checksum in files)

    def clear_changes(self) -> None:
        """Record a run that changed nothing. The report of a first run stays, since it names itself as that."""
        if (stored := self.stored()) and stored.changes and stored.changes.cause != FIRST_RUN:
            stored.changes, stored.new_pages = Changes(), ()
            self.write({ROSTER_FILE: roster_json(stored)})

    def earlier_states(self) -> list[int]:
        """The numbers of the states that were kept when pages were replaced, oldest first."""
        rosters = (self.path / EARLIER_STATES).glob(f"*/{ROSTER_FILE}")
        return sorted(int(file.parent.name) for file in rosters if file.parent.name.isdecimal())

    def keep_state(self) -> int:
        """Copy the present state to `earlier/N`, and give N."""
        number = max(self.earlier_states(), default=0) + 1
        with reading(self.path):
            files = {file: (self.path / file).read_bytes() for file in STATE_FILES if (self.path / file).exists()}
        if ROSTER_FILE not in files and (stored := self.stored()):
            files[ROSTER_FILE] = roster_json(stored)
        NameFolder(self.path / EARLIER_STATES / str(number)).write(files)
        return number

    def name(self) -> str | None:
        """Whose files these are, or None if the folder holds no result."""
        if (self.path / ROSTER_FILE).exists():
            return read_roster_name(self.path / ROSTER_FILE)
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
        self.check_outputs()
        if (owner := self.name()) is not None and not same_name(owner, name):
            raise InputError(f"{self.path}: it holds the results of {owner or 'an edge list'}, not of {name}")

    def check_outputs(self) -> None:
        """Refuse to replace a file that graphweps did not write, for a caller that has read the graph."""
        for output in self.outputs() - {"graph"}:
            check_replaceable(self.path / FILES[output])

    def write(self, files: Mapping[str, bytes]) -> None:
        """Replace the files, once `check` has passed."""
        replace_files({self.path / file: content for file, content in files.items()})
