"""What all readers share: errors of the file system, XML, times, and limits on what archives unpack to."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from graphweps.errors import InputError, warn
from graphweps.settings import Limits
from graphweps.text.escaping import listed, well_formed

BYTES_PER_CELL = 100
"""What a cell of a packed table counts for, besides its text."""
HARMLESS_BYTES = 100_000_000
"""What a file of any size may unpack to."""
_HIGHEST_RATIO = 100


class Unpacking:
    """Counts what a file of `size` bytes unpacks to.

    Real pages pack to a tenth or so. A file that grows a hundredfold is refused long before `limits.archive_bytes`.
    """

    def __init__(self, size: int, limits: Limits) -> None:
        self._limits, self._total = limits, 0
        self.allowed = min(limits.archive_bytes, max(HARMLESS_BYTES, limits.archive_bytes // 20, _HIGHEST_RATIO * size))

    def add(self, size: int) -> None:
        """Count more bytes. Raises `InputError` once they are too many."""
        self._total += size
        self.check(self._total)

    def check(self, total: int) -> None:
        """Raise `InputError` if the file may not unpack to so many bytes."""
        if total > self._limits.archive_bytes:
            raise InputError(f"it unpacks to {over_limit(self._limits, 'archive_bytes', 'bytes')}")
        if total > self.allowed:
            raise InputError(
                f"it unpacks to more than {_HIGHEST_RATIO} times its size, "
                f"and to more than a twentieth of {self._limits.archive_bytes:,} bytes (limits.archive_bytes)"
            )


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn an error of the file system into one that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror or error}") from error


def open_bytes(path: Path) -> BinaryIO:
    """A file, opened for reading."""
    return path.open("rb")


def read_xml(path: Path) -> Element:
    """The root of an XML file. Entities are never resolved."""
    try:
        with reading(path):
            root: Element = ElementTree.fromstring(path.read_bytes().lstrip())
    except DefusedXmlException as error:
        raise InputError(f"{path}: it declares XML entities, which graphweps does not resolve") from error
    except InputError:
        raise
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path}: not valid XML: {error}") from error
    return root


def check_expansion(archive: zipfile.ZipFile, size: int, limits: Limits) -> None:
    """Refuse a zip archive of `size` bytes that unpacks to too much. `zipfile` reads no more than a member declares."""
    Unpacking(size, limits).check(sum(member.file_size for member in archive.infolist()))
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise InputError("it uses a compression other than deflate: unpack it first")


def over_limit(limits: Limits, setting: str, unit: str) -> str:
    """The words for a refusal, with the setting that lifts it.

    >>> over_limit(Limits(page_bytes=1000), "page_bytes", "bytes")
    'more than 1,000 bytes (limits.page_bytes)'
    """
    return f"more than {getattr(limits, setting):,} {unit} (limits.{setting})"


def too_large(limits: Limits) -> str:
    """Why a page beyond the size limit is refused."""
    return f"it has {over_limit(limits, 'page_bytes', 'bytes')}"


def utc_time(text: str) -> str:
    """A time in ISO 8601 or as mail headers write it, in ISO 8601 and UTC. Empty for any other text.

    >>> utc_time("Fri, 2 Jan 2026 04:04:05 +0100"), utc_time("2026-01-02"), utc_time("yesterday")
    ('2026-01-02T03:04:05Z', '2026-01-02', '')
    """
    with suppress(ValueError):
        return date.fromisoformat(text).isoformat()
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            time = parse(text)
            return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return ""


def visible_files(folder: Path, suffix: str) -> list[Path]:
    """The files of one type directly in a folder, in order, without hidden ones."""
    with reading(folder):
        return sorted(f for f in folder.iterdir() if f.suffix.lower() == suffix and not f.name.startswith("."))


def warn_unread(container: Path | str, names: Sequence[str]) -> None:
    """Name the files that are not pages."""
    if names:
        warn(well_formed(f"{container}: files that are not pages were left out: {listed(names)}"))
