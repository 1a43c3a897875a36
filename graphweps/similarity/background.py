"""The file that holds the document frequencies of a background collection."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec

from graphweps.errors import InputError, SettingsError
from graphweps.settings import FORMAT_VERSION, Settings
from graphweps.similarity.frequencies import Frequencies


class _Background(msgspec.Struct):
    format: Literal["graphweps-background"]
    format_version: int
    terms: str
    frequencies: Frequencies


def encode_background(frequencies: Frequencies, settings: Settings) -> bytes:
    """The file's content, which also says what kind of terms were counted."""
    table = _Background("graphweps-background", FORMAT_VERSION, settings.terms, frequencies)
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
    except ValueError as error:
        raise InputError(f"{path}: not a table from `graphweps background`: {error}") from error
    if table.format_version != FORMAT_VERSION:
        raise InputError(f"{path}: format_version {table.format_version} needs a newer graphweps")
    if table.terms != settings.terms:
        raise SettingsError(
            f"{path} counts {table.terms}, but this run has terms = {settings.terms!r}. "
            "Build it again with the preset of this run."
        )
    return table.frequencies


@lru_cache(maxsize=1)
def _read(path: Path, _modified: int) -> _Background:
    table = msgspec.json.decode(path.read_bytes(), type=_Background)
    documents = table.frequencies.documents
    if documents < 1 or not all(0 <= count <= documents for count in table.frequencies.counts.values()):
        raise ValueError("it needs at least one document, and every count between 0 and the number of documents")
    return table
