"""Write files so that nothing is lost: whole or not at all, and never over someone else's."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from graphweps.errors import InputError
from graphweps.formats.signatures import HEAD_BYTES, is_own_output, kind_of

Content = bytes | Iterable[bytes]
_DRAFT = re.compile(r"\..+\.\d+\.part")


def write_file(path: Path, content: Content) -> None:
    """Write one file atomically, unless it exists and graphweps did not write it."""
    write_files({path: content})


def write_files(contents: Mapping[Path, Content]) -> None:
    """Write files that belong together. None is replaced until all are safely on disk."""
    whole = {}
    for path, content in contents.items():
        chunks = iter([content] if isinstance(content, bytes) else content)
        first = next(chunks, b"")
        check_replaceable(path, first)
        whole[path] = chain([first], chunks)
    replace_files(whole)


def replace_files(contents: Mapping[Path, Content]) -> None:
    """As `write_files`, for a caller that has read the files and knows them to be its own."""
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.part") for path in contents}
    try:
        for path, content in contents.items():
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                with drafts[path].open("wb") as draft:
                    draft.writelines([content] if isinstance(content, bytes) else content)
                    draft.flush()
                    os.fsync(draft.fileno())
        for path, draft_path in drafts.items():
            with writing(path):
                draft_path.replace(path)
    finally:
        for draft_path in drafts.values():
            with suppress(OSError, UnicodeEncodeError):
                draft_path.unlink()


def remove_drafts(folder: Path) -> None:
    """Delete the half-written files that a killed process left in a folder and in its subfolders."""
    for path in chain(folder.glob(".*.part"), folder.glob("*/.*.part")):
        if _DRAFT.fullmatch(path.name):
            with suppress(OSError):
                path.unlink()


def check_replaceable(path: Path, start: bytes | None = None) -> None:
    """Refuse a path that holds anything but an earlier output: of the same kind as content with this `start`."""
    with writing(path):
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(HEAD_BYTES)
            if not head or (is_own_output(head) and (start is None or kind_of(start) == kind_of(head))):
                return
            if is_own_output(head):
                raise InputError(f"{path}: it holds another kind of output, which would be lost. Write elsewhere.")
    raise InputError(f"{path}: exists, and graphweps did not write it as it is. Move it away or write elsewhere.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write into an error that names the path."""
    try:
        yield
    except (FileExistsError, NotADirectoryError) as error:
        raise InputError(f"{path}: cannot be written: a file stands where a folder is needed") from error
    except UnicodeEncodeError as error:
        raise InputError(f"{path}: cannot be written: this locale cannot spell the name. Set PYTHONUTF8=1.") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error
