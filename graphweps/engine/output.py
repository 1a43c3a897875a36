"""What the engine's two writers share."""

import re
from os import PathLike
from pathlib import Path

from graphweps.errors import InputError

File = str | PathLike[str]

_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"


def xml_text(value: object) -> str:
    """The value as text, with a replacement character for each that XML cannot hold."""
    return re.sub(_NOT_IN_XML, "\ufffd", str(value))


def write(path: File, content: bytes) -> None:
    """Write a file, and make its folder if need be."""
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(content)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
