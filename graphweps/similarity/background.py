"""The file that holds the document frequencies of a background collection."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec

from graphweps.errors import InputError, SettingsError, version_fault
from graphweps.settings import Settings
from graphweps.similarity.frequencies import Frequencies

_FORMAT_VERSION = 1


class _Header(msgspec.Struct):
    format: Literal["graphweps-background"]
    format_version: int


class _Background(_Header):
    terms: str
    frequencies: Frequencies


def encode_background(frequencies: Frequencies, settings: Settings) -> bytes:
    """The file's content, which also says what kind of terms were counted."""
    table = _Background("graphweps-background", _FORMAT_VERSION, settings.terms, frequencies)
    return msgspec.json.encode(table, order="deterministic")


def load_background(settings: Settings) -> Frequencies:
    """The table that the settings name. It is read once for all names of a run."""
    if settings.background is None:
        raise SettingsError(
            "These settings need a table of background frequencies. Build one from any pages with "
            "`graphweps background PAGES --out background.json`, and pass it as `--background background.json`."
        )
    path = Path(settings.background)
    try:
        table = _read(path.resolve(), path.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: not a table from `graphweps background`: {error}") from error
    if table.terms != settings.terms:
        raise SettingsError(
            f"{path} counts {table.terms}, but this run has terms = {settings.terms!r}. "
            "Build it again with the preset of this run."
        )
    return table.frequencies


@lru_cache(maxsize=1)
def _read(path: Path, _modified: int) -> _Background:
    text = path.read_text(encoding="utf-8-sig")
    if fault := version_fault(msgspec.json.decode(text, type=_Header).format_version, _FORMAT_VERSION):
        raise InputError(f"{path}: {fault}")
    table = msgspec.json.decode(text, type=_Background)
    documents, counts = table.frequencies.documents, table.frequencies.counts
    if documents < 1 or not counts:
        raise InputError(f"{path}: the table counts no {'documents' if documents < 1 else 'terms'}")
    for term, count in counts.items():
        if not 0 <= count <= documents:
            raise InputError(f"{path}: {term!r} is counted in {count} of {documents} documents")
    return table
