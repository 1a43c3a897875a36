"""What all readers share: bytes to text, errors of the file system, XML, archives and optional libraries."""

import importlib
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import filterfalse
from pathlib import Path
from types import ModuleType
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

import chardet
from defusedxml import DefusedXmlException, ElementTree

from graphweps.errors import InputError, warn
from graphweps.safe_text import listed, well_formed
from graphweps.settings import Limits

# With every encoding to choose from, a short text with one accent is as likely to be taken for a Mac or DOS code page.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
TABLE_ENCODINGS = (*_UNICODE, "cp1252")
PROSE_ENCODINGS = (*_UNICODE, "cp1251", "cp932", "cp949", "gb18030", "big5", "cp1252")
_WEB_ENCODINGS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
_HEAD_BYTES = 4_096
_SAMPLE_BYTES = 100_000


def find_encoding(file: BinaryIO, among: Sequence[str] | None) -> str:
    """The encoding of a file, judged by its start and by the lines that are not ASCII, however late they come.

    The last of `among` serves where nothing speaks for any. With `None`, it may be any that web pages use.
    """
    sample = bytearray(file.read(_HEAD_BYTES) + file.readline())
    for line in filterfalse(bytes.isascii, file):
        sample += line
        if len(sample) > _SAMPLE_BYTES:
            break
    found = chardet.detect(
        sample,
        prefer_superset=True,
        max_bytes=len(sample) + 1,
        encoding_era=_WEB_ENCODINGS,
        include_encodings=among,
        no_match_encoding=among[-1] if among else "cp1252",
    )
    if (encoding := found["encoding"]) is None:
        raise InputError("it holds binary data, not text")
    return encoding


def file_encoding(path: Path, among: Sequence[str] = TABLE_ENCODINGS) -> str:
    """The encoding of a text file on disk."""
    with reading(path), path.open("rb") as file:
        try:
            return find_encoding(file, among)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error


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


def check_expansion(archive: zipfile.ZipFile, limits: Limits) -> None:
    """Refuse a zip archive that unpacks to more than the limit. `zipfile` reads no more than a member declares."""
    if sum(member.file_size for member in archive.infolist()) > limits.archive_bytes:
        raise InputError(f"it unpacks to {over_limit(limits, 'archive_bytes', 'bytes')}")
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


def import_extra(module: str, extra: str) -> ModuleType:
    """A library that comes with one of the package's extras."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(f"reading {extra} files needs another package: pip install {module}") from error


def visible_files(folder: Path, suffix: str) -> list[Path]:
    """The files of one type directly in a folder, in order, without hidden ones."""
    with reading(folder):
        return sorted(f for f in folder.iterdir() if f.suffix.lower() == suffix and not f.name.startswith("."))


def warn_unread(container: Path, names: Sequence[str]) -> None:
    """Name the files that are not pages."""
    if names:
        warn(well_formed(f"{container}: files that are not pages were left out: {listed(names)}"))
