"""roster.json: what a name's folder remembers from one run or decision to the next, whichever outputs it holds."""

from pathlib import Path

import msgspec

from graphweps.errors import InputError
from graphweps.formats.stored import START_AFRESH, Stored, read_stored
from graphweps.people.changes import Changes
from graphweps.people.ids import Roster
from graphweps.review.tracing import check_traces

ROSTER_FILE = "roster.json"
_FORMAT = "graphweps-roster"
_FORMAT_VERSIONS = (1, 2)


class StoredRoster(Stored, kw_only=True):
    """The roster with what the last change left. Format 1 has only `fingerprint` and `roster`."""

    format: str = _FORMAT
    format_version: int = _FORMAT_VERSIONS[-1]
    fingerprint: str = ""
    """A hash of all that a run made the name's files from, by which a batch resumes."""
    checksums: dict[str, int] = msgspec.field(default_factory=dict)
    """The CRC-32 of each file that the run wrote, so that a damaged one is not taken for finished."""
    roster: Roster
    changes: Changes | None = None
    """Those of the last run or decision."""
    new_pages: tuple[str, ...] = ()
    """The pages that the last run brought or found changed."""


class _Name(msgspec.Struct):
    name: str


class _Named(Stored, kw_only=True):
    roster: _Name


def read_roster_name(path: Path) -> str:
    """Whose roster a file holds. Much quicker than `read_roster`."""
    return read_stored(path, _Named, _FORMAT, _FORMAT_VERSIONS).roster.name


def roster_json(stored: StoredRoster) -> bytes:
    return msgspec.json.encode(stored) + b"\n"


def read_roster(path: Path) -> StoredRoster:
    """Raises `InputError` if the file is damaged, foreign or from a newer version."""
    stored = read_stored(path, StoredRoster, _FORMAT, _FORMAT_VERSIONS)
    roster = stored.roster
    try:
        check_traces(roster.decisions or (), roster.traces, roster.pages)
        if any(key != page.id for key, page in roster.pages.items()):
            raise ValueError("a page is listed under another id")
        if not all(person.pages.keys() <= roster.pages.keys() for person in roster.people):
            raise ValueError("a person has a page that is not there")
        former = (person for one in roster.traces.values() for people in one.former.values() for person in people)
        ids = (*(person.id for person in roster.people), *roster.retired, *former)
        if not all(person.removeprefix("P").isdecimal() for person in ids):
            raise ValueError("a person id is malformed")
    except ValueError as error:
        raise InputError(f"{path}: the file is damaged: {error}. {START_AFRESH}") from error
    return stored
