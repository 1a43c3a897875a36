"""Pages from a folder or a zip archive, at any depth."""

import os
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from graphweps.errors import InputError, warn
from graphweps.formats.reading import check_expansion, open_bytes, reading, warn_unread
from graphweps.formats.signatures import HEAD_BYTES, is_own_output
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.saved_page import MEDIA_TYPES, Opener, read_saved_page
from graphweps.sources.warc import WARC_SUFFIXES, read_warc
from graphweps.sources.weps import is_corpus
from graphweps.text.escaping import well_formed
from graphweps.text.plain import composed

ARCHIVE_SUFFIXES = (".zip", ".wacz", *WARC_SUFFIXES)

_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information", "icon\r")
_SUFFIXED = re.compile(r"(.+)[_.-]([^\W\d_]+)")
# What Windows and browsers add to a saved page's name for the folder of its images and frames.
_ASSET_SUFFIX = re.compile(
    "files?|archivos|arquivos|bestanden|bylos|dateien|datoteke|dosyalar|elemei|failid|fails|fajlovi|ficheiros|fichiers"
    "|filer|fitxers|fitxategiak|pliki|soubory|súbory|tiedostot|fișiere|файлы|файли|файлове|αρχεία|文件|檔案|ファイル|파일"
)
_EMBEDDING = r"""(?:\bsrc|<link\s[^<>]{{0,300}}href)=["']?(?:\./)?(?:{})/"""
_SEARCHED_BYTES = 1_000_000
_DEEPEST_ASSET = 8


@dataclass
class Listing:
    """What a folder holds."""

    pages: list[Path] = field(default_factory=list)
    """Saved pages, and archives of them."""
    corpora: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)


def holds_pages(path: Path) -> bool:
    """Whether a file's name marks it as a saved page or an archive of pages."""
    return path.name.lower().endswith((*MEDIA_TYPES, *ARCHIVE_SUFFIXES))


def is_output(path: Path) -> bool:
    """Whether graphweps wrote the file."""
    return path.is_file() and _starts_as_output(partial(open_bytes, path))


def list_folder(root: Path) -> Listing:
    """The files below a folder in natural order, without system files, asset folders and graphweps's output."""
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
            pages = {
                file: partial(open_bytes, folder / file) for file in files if folders and (folder / file).is_file()
            }
            assets = _asset_folders(folders, pages)
            folders[:] = sorted(name for name in folders if not _is_system_file(name) and name not in assets)
            for file in (folder / name for name in files if not _is_system_file(name)):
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
            yield replace(read_saved_page(page_id, media_type, partial(open_bytes, file), limits), source=page_id)
        else:
            try:
                yield from read_archive(file, limits, f"{page_id}/")
            except InputError as error:
                yield Page(page_id, problem=str(error).removeprefix(f"{file}: "))


def read_archive(path: Path, limits: Limits, prefix: str = "", names: Collection[str] | None = None) -> Iterator[Page]:
    """The pages in a zip or web archive. The ids of the pages that are files in a zip start with `prefix`.

    `names` picks among the names that a web archive lists its pages under.
    """
    with reading(path):
        try:
            if path.name.lower().endswith(WARC_SUFFIXES):
                files = [partial(open_bytes, path)]
                yield from read_warc(well_formed(path.name), files, path.stat().st_size, limits, names)
            else:
                yield from _read_zip(path, limits, prefix)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{path}: {error}") from error


def _read_zip(path: Path, limits: Limits, prefix: str) -> Iterator[Page]:
    """A WACZ is a zip of web archives, and its other files index those."""
    source, unread = well_formed(path.name), []
    with zipfile.ZipFile(path) as archive:
        check_expansion(archive, path.stat().st_size, limits)
        members = _members(archive)
        crawls = [member for name, member in members if name.name.lower().endswith(WARC_SUFFIXES)]
        if any(member.flag_bits & 1 for member in crawls):
            raise InputError("it needs a password")
        yield from read_warc(source, [partial(archive.open, member) for member in crawls], path.stat().st_size, limits)
        if crawls and "datapackage.json" in archive.namelist():
            return
        for name, member in members:
            if media_type := MEDIA_TYPES.get(name.suffix.lower()):
                page = read_saved_page(f"{prefix}{name}", media_type, partial(archive.open, member), limits)
                yield replace(
                    page, source=source, problem="it needs a password" if member.flag_bits & 1 else page.problem
                )
            elif member not in crawls:
                unread.append(str(name))
    warn_unread(path, unread)


def _members(archive: zipfile.ZipFile) -> list[tuple[PurePosixPath, zipfile.ZipInfo]]:
    """The files of an archive, chosen and ordered as those of a folder are."""
    named = ((member.filename.replace("\\", "/"), member) for member in archive.infolist())
    members = [(PurePosixPath(name), member) for name, member in named if name and not name.endswith("/")]
    folders = {str(folder) for name, _ in members for folder in islice(name.parents, _DEEPEST_ASSET)}
    assets = _asset_folders(folders, {str(name): partial(archive.open, member) for name, member in members})
    kept = [
        (name, member)
        for name, member in members
        if not any(map(_is_system_file, name.parts))
        and assets.isdisjoint(map(str, islice(name.parents, _DEEPEST_ASSET)))
        and not _starts_as_output(partial(archive.open, member))
    ]
    return sorted(kept, key=lambda entry: _natural_order(str(entry[0])))


def _starts_as_output(open_file: Opener) -> bool:
    return is_own_output(_start(open_file, HEAD_BYTES))


def _start(open_file: Opener, size: int) -> bytes:
    try:
        with open_file() as file:
            return file.read(size)
    except Exception:  # What is wrong with the file is reported when it is read as a page.
        return b""


def _is_system_file(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != "..") or name.endswith("~") or name.lower() in _SYSTEM_FILES


def _asset_folders(folders: Iterable[str], files: Mapping[str, Opener]) -> set[str]:
    """The folders that belong to a saved page: named after it, with a known suffix or with files that it embeds.

    One such as `case_files`, with no `case.html`, is the user's own.
    """
    pages = {
        composed(stem).lower(): opener
        for file, opener in files.items()
        for stem, _, suffix in [file.rpartition(".")]
        if f".{suffix.lower()}" in MEDIA_TYPES
    }
    assets = set()
    for folder in folders:
        if (named := _SUFFIXED.fullmatch(composed(folder).lower())) and (page := pages.get(named[1])):
            name = well_formed(composed(folder.rpartition("/")[2]))
            embedding = _EMBEDDING.format("|".join(map(re.escape, (name, quote(name), name.replace(" ", "%20")))))
            if _ASSET_SUFFIX.fullmatch(named[2]) or re.search(embedding.encode(), _start(page, _SEARCHED_BYTES)):
                assets.add(folder)
    return assets


def _natural_order(path: str) -> tuple[list[str], str]:
    """Puts `2.html` before `10.html`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.casefold())], path


def _warn_unlisted(error: OSError) -> None:
    warn(well_formed(f"{error.filename}: {error.strerror}. The folder was left out."))
