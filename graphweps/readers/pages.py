"""Pages from any input that graphweps takes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from graphweps.errors import InputError, warn
from graphweps.names import name_key
from graphweps.page import Page
from graphweps.readers.files import reading, warn_unread
from graphweps.readers.folder import holds_pages, is_output, list_folder, read_archive, read_files
from graphweps.readers.page_table import open_page_table
from graphweps.readers.rows import ColumnError
from graphweps.readers.saved_page import MEDIA_TYPES
from graphweps.readers.source import Loader, Source
from graphweps.readers.table import TABLE_SUFFIXES
from graphweps.readers.warc import WARC_SUFFIXES
from graphweps.readers.weps import open_corpus
from graphweps.safe_text import listed
from graphweps.settings import Limits, Settings, change_settings

_DEFAULT_LIMITS = Limits()
_FORMATS = ", ".join((*MEDIA_TYPES, ".zip", *WARC_SUFFIXES, *TABLE_SUFFIXES))


def read_pages(
    path: str | PathLike[str], name: str | None = None, *, limits: Mapping[str, int] | None = None
) -> list[Page]:
    """The pages in a folder, an archive, a table or a WePS corpus, name by name and in rank order.

    `name` labels pages that come without one, and picks one name where the input holds several. A page that cannot
    be read is returned with its `problem`. Raises `InputError` if the input as a whole cannot be used.
    `limits` changes some of the settings of that name, as in `{"page_bytes": 50_000_000}`.
    """
    checked = change_settings(Settings(), limits=limits).limits
    return [page for source in open_pages(path, name, checked) for page in source.read()]


def open_pages(path: str | PathLike[str], name: str | None = None, limits: Limits = _DEFAULT_LIMITS) -> list[Source]:
    """A source for each name in the input, to be read one at a time. What graphweps wrote is never taken for a page."""
    path = Path(path)
    with reading(path):
        path.stat()
        loaders = _open_folder(path, limits) if path.is_dir() else _open_file(path, limits)
    sources: dict[str, Source] = {}
    for label, loader in loaders:
        source = sources.get(name_key(label), Source(label, str(path), (), limits))
        sources[name_key(label)] = replace(source, loaders=(*source.loaders, loader))
    if not sources:
        raise InputError(f"{path}: there are no pages in it. graphweps reads {_FORMATS}.")
    return [_pick(sources, name, path)] if name else list(sources.values())


def _open_file(path: Path, limits: Limits) -> list[tuple[str, Loader]]:
    if is_output(path):
        raise InputError(f"{path}: graphweps wrote this file. Give the pages themselves.")
    if path.suffix.lower() in TABLE_SUFFIXES:
        return open_page_table(path, limits)
    if path.suffix.lower() in MEDIA_TYPES:
        return [("", partial(read_files, path.parent, [path], limits))]
    if holds_pages(path):
        return [("", partial(read_archive, path, limits))]
    raise InputError(f"{path}: unknown type of file. graphweps reads folders and {_FORMATS}.")


def _open_folder(folder: Path, limits: Limits) -> list[tuple[str, Loader]]:
    listing = list_folder(folder)
    if len(listing.corpora) > 1:
        raise InputError(f"{folder}: it holds several corpora. Give one of {listed(list(map(str, listing.corpora)))}.")
    loaders: list[tuple[str, Loader]] = []
    unread = listing.others
    if listing.corpora:
        loaders, unread = open_corpus(listing.corpora[0], limits), listing.pages + listing.others
    elif listing.pages:
        loaders = [("", partial(read_files, folder, listing.pages, limits))]
    else:
        tables = [file for file in unread if file.suffix.lower() in TABLE_SUFFIXES and file.is_file()]
        loaders, unread = _open_tables(tables, limits), sorted(set(unread) - set(tables))
    warn_unread(folder, [file.relative_to(folder).as_posix() for file in unread])
    return loaders


def _open_tables(tables: list[Path], limits: Limits) -> list[tuple[str, Loader]]:
    """Tables of pages may lie beside tables of other things, such as attributes or gold."""
    loaders: list[tuple[str, Loader]] = []
    for table in tables:
        try:
            loaders += open_page_table(table, limits)
        except ColumnError as error:
            warn(f"{str(error).rstrip('.')}. The file was left out.")
    return loaders


def _pick(sources: dict[str, Source], name: str, path: Path) -> Source:
    """The pages of one name: those listed under it, else those without a name, else those of queries with it."""
    key = name_key(name)
    if key in sources:
        return sources[key]
    if "" in sources:
        return replace(sources[""], name=name)
    queries = [source for query, source in sources.items() if f" {key} " in f" {query} "]
    if not queries:
        raise InputError(
            f"{path}: there are no pages for {name!r}. It has {listed([s.name for s in sources.values()])}."
        )
    warn(f"{path}: the pages for {name!r} are those listed under {listed([repr(s.name) for s in queries])}")
    return replace(queries[0], name=name, loaders=tuple(loader for source in queries for loader in source.loaders))
