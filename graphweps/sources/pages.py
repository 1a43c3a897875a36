"""Pages from any input that graphweps takes."""

import io
import re
from collections.abc import Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from graphweps.errors import InputError, warn
from graphweps.formats.frames import Frame
from graphweps.formats.reading import reading, warn_unread
from graphweps.formats.tables.rows import ColumnError, Columns
from graphweps.formats.tables.table import TABLE_SUFFIXES
from graphweps.pages.page import Page
from graphweps.settings import Limits, Settings, change_settings
from graphweps.sources.folder import ARCHIVE_SUFFIXES, holds_pages, is_output, list_folder, read_archive, read_files
from graphweps.sources.naming import Label, choose_names
from graphweps.sources.page_rows import ColumnChoices, page_columns
from graphweps.sources.page_table import open_page_table
from graphweps.sources.result_list import listed_files, match_rows
from graphweps.sources.saved_page import MEDIA_TYPES
from graphweps.sources.source import Part, Source, only_addresses
from graphweps.sources.warc import listed_names
from graphweps.sources.weps import open_corpus
from graphweps.text.escaping import listed

PathName = str | PathLike[str]

_DEFAULT_LIMITS = Limits()
_FORMATS = ", ".join((*MEDIA_TYPES, *ARCHIVE_SUFFIXES, *TABLE_SUFFIXES))
_HEAD_BYTES = 20_000
_MARKDOWN_TABLE = re.compile(r"(?:[^|\n]*\n){0,10}([^|\n]*\|[^\n]*)\n[ |:]*-[-|: ]*\r?\n")


def read_pages(
    path: PathName,
    name: str | None = None,
    *,
    limits: Mapping[str, int] | None = None,
    aliases: Sequence[str] = (),
    columns: ColumnChoices | None = None,
) -> list[Page]:
    """The pages in a folder, an archive, a table or a WePS corpus, name by name and in rank order.

    A page that cannot be read is returned with its `problem`. Raises `InputError` if the whole input cannot be used.

    Args:
        name: Labels pages that come without one, and picks one name where the input holds several.
        limits: Changes some of the settings of that name, as in `{"page_bytes": 50_000_000}`.
        aliases: Other names under which a table lists pages of this name.
        columns: A table's headings for fields and attributes, as in `{"text": "story", "coauthor": "authors"}`.
    """
    if isinstance(path, Frame):
        raise InputError("read_pages: `path` takes a string or a path. Give a data frame to `disambiguate` itself.")
    checked = change_settings(Settings(), limits=limits).limits
    sources = open_pages(
        path, name, checked, aliases=[aliases] if isinstance(aliases, str) else aliases, columns=columns
    )
    return [page for source in sources for page in source.read()]


def open_pages(
    paths: PathName | Sequence[PathName],
    name: str | None = None,
    limits: Limits = _DEFAULT_LIMITS,
    *,
    aliases: Sequence[str] = (),
    columns: ColumnChoices | None = None,
) -> list[Source]:
    """A source for each name in the inputs, to be read one at a time. graphweps's output is never taken for a page."""
    inputs = [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
    parts = [part for path in inputs for part in _open(path, limits, page_columns(columns), named=bool(name))]
    origin = ", ".join(map(str, inputs))
    if columns and not any(part.note for part in parts):
        warn(f"{origin}: the chosen columns were not used, since there is no table of pages.")
    return sources_of(parts, name, aliases, origin, limits)


def sources_of(
    parts: Sequence[Part], name: str | None, aliases: Sequence[str], origin: str, limits: Limits
) -> list[Source]:
    """A source for each name in the parts, or only for `name`."""
    names = choose_names([label for part in parts for label in part.labels], name, aliases, origin)
    shares: dict[str, dict[int, list[str]]] = {}
    for number, part in enumerate(parts):
        for text in dict.fromkeys(label.text for label in part.labels if label.text in names):
            shares.setdefault(names[text], {}).setdefault(number, []).append(text)
    return [
        Source(
            found,
            origin,
            tuple(parts[number].select(texts) for number, texts in share.items()),
            limits,
            labels=tuple(dict.fromkeys(text for texts in share.values() for text in texts)),
            notes=tuple(parts[number].note for number in share if parts[number].note),
        )
        for found, share in shares.items()
    ]


def _open(path: Path, limits: Limits, columns: Columns, *, named: bool) -> list[Part]:
    with reading(path):
        path.stat()
        parts = _open_folder(path, limits, columns, named) if path.is_dir() else [_open_file(path, limits, columns)]
    if not any(part.labels for part in parts):
        raise InputError(f"{path}: there are no pages in it. graphweps reads {_FORMATS}.")
    return parts


def _open_file(path: Path, limits: Limits, columns: Columns) -> Part:
    suffix = path.suffix.lower()
    if is_output(path):
        raise InputError(f"{path}: graphweps wrote this file. Give the pages themselves.")
    if suffix in (*TABLE_SUFFIXES, ".xls", ".ods", ".numbers"):
        return open_page_table(path, limits, columns)
    if _lists_addresses(path):
        raise InputError(f"{path}: {only_addresses(str(path))}")
    if suffix in (".md", ".markdown") and (table := _markdown_table(path, limits, columns)):
        return table
    if suffix in MEDIA_TYPES:
        return Part.of({"": partial(read_files, path.parent, [path], limits)})
    if holds_pages(path):
        return _fetched(path, limits) or Part.of({"": partial(read_archive, path, limits)})
    raise InputError(f"{path}: unknown type of file. graphweps reads folders and {_FORMATS}.")


def _open_folder(folder: Path, limits: Limits, columns: Columns, named: bool) -> list[Part]:
    listing = list_folder(folder)
    if len(listing.corpora) > 1:
        raise InputError(f"{folder}: it holds several corpora. Give one of {listed(list(map(str, listing.corpora)))}.")
    tables = [file for file in listing.others if file.suffix.lower() in TABLE_SUFFIXES and file.is_file()]
    lists = [file for file in listing.pages if _lists_addresses(file)]
    fetched = {file: part for file in listing.pages if (part := _fetched(file, limits))}
    files = [file for file in listing.pages if file not in lists and file not in fetched]
    if listing.corpora:
        parts, read = [open_corpus(listing.corpora[0], limits)], []
    elif files:
        matches = {table: match_rows(table, files, limits, columns) for table in tables}
        rows = {file: row for found in matches.values() for file, row in found.items()}
        plain = Part.of({"": partial(read_files, folder, files, limits)})
        parts = [listed_files(folder, files, rows, limits, named) if rows else plain]
        read = files + [table for table, found in matches.items() if found]
    elif fetched:
        parts, read = [], []
    elif lists and not tables:
        raise InputError(f"{lists[0]}: {only_addresses(str(lists[0]))}")
    else:
        parts, read = _open_tables(tables, limits, columns), tables
    done = {*read, *fetched}
    warn_unread(
        folder, [file.relative_to(folder).as_posix() for file in listing.pages + listing.others if file not in done]
    )
    return [*parts, *fetched.values()]


def _fetched(path: Path, limits: Limits) -> Part | None:
    """An archive in which `fetch` noted whom the pages are for."""
    names = listed_names(path, limits) if path.name.lower().endswith(".warc.gz") and path.is_file() else []
    if not any(names):
        return None
    return Part(list(map(Label, names)), lambda own: partial(read_archive, path, limits, names=frozenset(own)))


def _open_tables(tables: list[Path], limits: Limits, columns: Columns) -> list[Part]:
    """Tables of pages may lie beside tables of other things, such as attributes or gold."""
    parts = []
    for table in tables:
        try:
            parts.append(open_page_table(table, limits, columns))
        except ColumnError as error:
            warn(f"{str(error).rstrip('.')}. The file was left out.")
    return parts


def _markdown_table(path: Path, limits: Limits, columns: Columns) -> Part | None:
    """A Markdown file that opens with a table of named or linked pages is that table. Any other is one page."""
    table = _MARKDOWN_TABLE.match(_head(path))
    found = {column for column, _ in columns.locate(table[1].split("|"))} if table else set()
    is_table = found & {"text", "snippet"} and found & {"name", "query", "url", "id"}
    return open_page_table(path, limits, columns) if is_table else None


def _lists_addresses(path: Path) -> bool:
    if path.suffix.lower() not in (".txt", ".urls", ".list", ""):
        return False
    lines = [line for line in map(str.strip, _head(path).splitlines()) if line and not line.startswith("#")]
    return bool(lines) and all(re.fullmatch(r"(?:https?://|www\.)\S+", line) for line in lines[:50])


def _head(path: Path) -> str:
    """The ASCII in the start of a file, in any encoding. What is wrong with the file shows when it is read."""
    try:
        with path.open("rb") if path.is_file() else io.BytesIO() as file:
            return file.read(_HEAD_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
    except OSError:
        return ""
