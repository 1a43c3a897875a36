"""What the JSON files of an output folder have in common: a format's name and version, and a schema."""

import codecs
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from graphweps.errors import InputError
from graphweps.formats.reading import reading

START_AFRESH = "Move it away and run again."


class Stored(msgspec.Struct, kw_only=True):
    """How each such file begins."""

    format: str
    format_version: int


AnyStored = TypeVar("AnyStored", bound=Stored)


def read_stored(path: Path, kind: type[AnyStored], format_name: str, versions: Sequence[int]) -> AnyStored:
    """A JSON file of one of graphweps's formats, checked against its schema. `versions` are those that exist."""
    with reading(path):
        return decode_stored(path.read_bytes().removeprefix(codecs.BOM_UTF8), path, kind, format_name, versions)


def decode_stored(
    content: bytes, path: Path, kind: type[AnyStored], format_name: str, versions: Sequence[int]
) -> AnyStored:
    """As `read_stored`, for content that was taken from the file at `path`."""
    try:
        head = msgspec.json.decode(content, type=Stored)
        if head.format != format_name:
            raise InputError(f"{path}: its format is {head.format!r}, not {format_name!r}")
        if head.format_version > max(versions):
            raise InputError(f"{path}: format version {head.format_version} needs a newer graphweps")
        if head.format_version not in versions:
            raise InputError(f"{path}: there has never been a format version {head.format_version}. {START_AFRESH}")
        return msgspec.json.decode(content, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{path}: the file is damaged, or graphweps did not write it: {error}. {START_AFRESH}"
        ) from error
