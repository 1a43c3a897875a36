"""pages.jsonl.gz: the pages of a case as they were read, so that it can run again without its inputs."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from graphweps.errors import InputError
from graphweps.formats.reading import reading
from graphweps.formats.stored import Stored, decode_stored
from graphweps.pages.page import Page, Value
from graphweps.settings import Settings

PAGES_FILE = "pages.jsonl.gz"
FORMAT = "graphweps-pages"
_FORMAT_VERSIONS = (2,)
_COMPRESSION = 1
"""The fastest level. Level 6 saves a sixth of the space and takes three times as long."""


class Given(Stored, kw_only=True):
    """The first line: what the pages were run with."""

    format: str = FORMAT
    format_version: int = _FORMAT_VERSIONS[-1]
    name: str
    aliases: tuple[str, ...]
    settings: Settings
    values: dict[str, tuple[Value, ...]] | None = None
    """Attribute values by page id, where they were given in place of extraction."""
    earlier_versions: int = 0
    """How many of the further lines are superseded."""


class StoredPage(msgspec.Struct, frozen=True, omit_defaults=True):
    """Each further line: one version of a page."""

    content_hash: str
    page: Page
    superseded: bool = False
    """Whether a later version of the page has taken its place."""


@dataclass(frozen=True)
class PageStore:
    """The pages of one name, with the earlier versions of those that changed."""

    given: Given
    entries: list[StoredPage] = field(repr=False)

    @property
    def pages(self) -> list[Page]:
        return [entry.page for entry in self.entries if not entry.superseded]

    def earlier_hashes(self) -> dict[str, set[str]]:
        """By page id, the content hashes of its earlier versions."""
        hashes: dict[str, set[str]] = {}
        for entry in self.entries:
            if entry.superseded:
                hashes.setdefault(entry.page.id, set()).add(entry.content_hash)
        return hashes


def page_store_bytes(store: PageStore) -> bytes:
    """The file's content. Equal stores give equal bytes, with the format's name where gzip keeps a file name."""
    content = io.BytesIO()
    with gzip.GzipFile(FORMAT, "wb", _COMPRESSION, content, mtime=0) as file:
        for line in (store.given, *store.entries):
            file.write(msgspec.json.encode(line) + b"\n")
    return content.getvalue()


def read_page_store(path: Path) -> PageStore:
    """Raises `InputError` if the file is damaged, foreign or from a newer version."""
    decode = msgspec.json.Decoder(StoredPage).decode
    with _lines(path) as lines:
        given = decode_stored(lines.readline(), path, Given, FORMAT, _FORMAT_VERSIONS)
        return PageStore(given, [decode(line) for line in lines if not line.isspace()])


def read_given(path: Path) -> Given:
    """The first line alone."""
    with _lines(path) as lines:
        return decode_stored(lines.readline(), path, Given, FORMAT, _FORMAT_VERSIONS)


@contextmanager
def _lines(path: Path) -> Iterator[gzip.GzipFile]:
    with reading(path):
        try:
            with gzip.open(path) as file:
                yield file
        except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.MsgspecError, UnicodeError) as error:
            raise InputError(f"{path}: the file is damaged: {error}. Move it away and run all inputs again.") from error
