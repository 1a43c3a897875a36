"""Pages from a folder or a zip archive, at any depth."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from graphweps.errors import InputError, warn
from graphweps.page import Page
from graphweps.readers.files import check_expansion, open_bytes, reading, warn_unread
from graphweps.readers.saved_page import MEDIA_TYPES, read_saved_page
from graphweps.readers.warc import WARC_SUFFIXES, read_warc
from graphweps.readers.weps import is_corpus
from graphweps.safe_text import well_formed
from graphweps.settings import Limits
from graphweps.signatures import HEAD_BYTES, is_own_output

_LITTER = ("thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information", "icon\r")
# What browsers, in several languages, add to a saved page's name for the folder of its images and frames.
_ASSET_FOLDER = re.compile(r"(.+)[_.-](?:files|dateien|fichiers|archivos|arquivos|bestanden|file|filer|pliki)")


@dataclass
class Listing:
    """What a folder holds."""

    pages: list[Path] = field(default_factory=list)
    """Saved pages, and archives of them."""
    corpora: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)


def holds_pages(path: Path) -> bool:
    """Whether a file's name marks it as a saved page or an archive of pages."""
    return path.name.lower().endswith((*MEDIA_TYPES, *WARC_SUFFIXES, ".zip"))


def is_output(path: Path) -> bool:
    """Whether graphweps wrote the file."""
    return path.is_file() and _starts_as_output(partial(open_bytes, path))


def list_folder(root: Path) -> Listing:
    """The files below a folder in natural order, without litter, browsers' asset folders and graphweps's output."""
    listing = Listing()
    seen: set[Path] = set()
    for parent, folders, files in os.walk(root, onerror=_warn_unlisted, followlinks=True):
        folder = Path(parent)
        if folder.resolve() in seen:
            folders.clear()
        elif is_corpus(folder):
            listing.corpora.append(folder)
            folders.clear()
        else:
            stems = {Path(file).stem.lower() for file in files if holds_pages(Path(file))}
            folders[:] = sorted(name for name in folders if not _is_litter(name) and not _holds_assets(name, stems))
            for file in (folder / name for name in files if not _is_litter(name)):
                if not is_output(file):
                    (listing.pages if holds_pages(file) else listing.others).append(file)
        seen.add(folder.resolve())
    for paths in (listing.pages, listing.others):
        paths.sort(key=lambda path: _natural_order(path.as_posix()))
    return listing


def read_files(root: Path, files: Sequence[Path], limits: Limits) -> Iterator[Page]:
    """The pages in the files of a folder. An archive that cannot be opened counts as one unreadable page."""
    for file in files:
        page_id = well_formed(file.relative_to(root).as_posix())
        if not file.is_file():
            yield Page(page_id, problem="it is a broken link, or not a regular file")
        elif media_type := MEDIA_TYPES.get(file.suffix.lower()):
            yield read_saved_page(page_id, media_type, partial(open_bytes, file), limits)
        else:
            try:
                yield from read_archive(file, limits, f"{page_id}/")
            except InputError as error:
                yield Page(page_id, problem=str(error).removeprefix(f"{file}: "))


def read_archive(path: Path, limits: Limits, prefix: str = "") -> Iterator[Page]:
    """The pages in a zip or web archive. The ids of a zip's pages start with `prefix`."""
    if path.suffix.lower() != ".zip":
        yield from read_warc(path, limits)
        return
    with reading(path), path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            check_expansion(archive, limits)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{path}: {error}") from error
        unread = []
        for name, member in _members(archive):
            if media_type := MEDIA_TYPES.get(name.suffix.lower()):
                page = read_saved_page(f"{prefix}{name}", media_type, partial(archive.open, member), limits)
                yield replace(page, problem="it needs a password") if member.flag_bits & 1 else page
            else:
                unread.append(str(name))
    warn_unread(path, unread)


def _members(archive: zipfile.ZipFile) -> list[tuple[PurePosixPath, zipfile.ZipInfo]]:
    """The files of an archive, chosen and ordered as those of a folder are."""
    named = ((member.filename.replace("\\", "/"), member) for member in archive.infolist())
    members = [(PurePosixPath(name), member) for name, member in named if name and not name.endswith("/")]
    stems = {name.stem.lower() for name, _ in members if name.suffix.lower() in MEDIA_TYPES}
    kept = [
        (name, member)
        for name, member in members
        if not any(map(_is_litter, name.parts))
        and not any(_holds_assets(folder, stems) for folder in name.parts[:-1])
        and not _starts_as_output(partial(archive.open, member))
    ]
    return sorted(kept, key=lambda entry: _natural_order(str(entry[0])))


def _starts_as_output(open_file: Callable[[], IO[bytes]]) -> bool:
    try:
        with open_file() as file:
            return is_own_output(file.read(HEAD_BYTES))
    except Exception:  # What is wrong with the file is reported when it is read as a page.
        return False


def _is_litter(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != "..") or name.endswith("~") or name.lower() in _LITTER


def _holds_assets(folder: str, page_stems: set[str]) -> bool:
    """Whether a folder belongs to a saved page. One such as `case_files`, with no `case.html`, is the user's own."""
    match = _ASSET_FOLDER.fullmatch(folder.lower())
    return match is not None and match[1] in page_stems


def _natural_order(path: str) -> tuple[list[str], str]:
    """Puts `2.html` before `10.html`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.casefold())], path


def _warn_unlisted(error: OSError) -> None:
    warn(well_formed(f"{error.filename}: {error.strerror}. The folder was left out."))
