"""Addresses to fetch: from a list, a table or saved search results."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphweps.errors import InputError, warn
from graphweps.formats.decoding import file_encoding
from graphweps.formats.reading import reading
from graphweps.formats.search_replies import read_reply
from graphweps.formats.tables.delimited import DelimitedTable
from graphweps.formats.tables.rows import ColumnError
from graphweps.formats.tables.table import TABLE_SUFFIXES, open_table
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.folder import list_folder
from graphweps.sources.naming import Label, gather_names
from graphweps.sources.page_rows import PAGE_COLUMNS, is_page, label_of, page_of
from graphweps.sources.source import in_rank_order
from graphweps.text.escaping import listed, well_formed
from graphweps.text.plain import plain_summary

_ADDRESS = re.compile(r"(?:[a-z][\w+.-]*://|www\.)\S+|(?:[\w-]+\.)+[a-z]{2,}(?:/\S*)?", re.IGNORECASE)


def read_links(path: Path, limits: Limits) -> list[Page]:
    """A page for each listed address, with the name, query, title, snippet and rank that the list gives.

    `path` is a file with an address on each line, a table with a `url` column, saved search results, or a folder of
    tables. Rows without an address are named in a warning.
    """
    files = [file for file in list_folder(path).others if _is_table(file)] if path.is_dir() else [path]
    labelled = [entry for file in files for entry in _read_file(file, limits)]
    if not labelled:
        raise InputError(f"{path}: there are no addresses in it. Give one on each line, or a table with a url column.")
    names = gather_names([label for label, _ in labelled])
    groups: dict[str, list[Page]] = {}
    for label, page in labelled:
        groups.setdefault(names[label.text], []).append(replace(page, name=names[label.text]))
    return [page for pages in groups.values() for page in in_rank_order(pages)]


def reply_pages(reply: Mapping[str, Any]) -> list[Page]:
    """The results in one decoded reply of a search service, in order, with plain text as their title and snippet."""
    found = read_reply(reply)
    rows = (
        PAGE_COLUMNS.header(list(hit)).row(list(hit.values()), "A reply", 1) for hit in (found.hits if found else ())
    )
    return [_as_listed(page_of(row, Limits())) for row in rows]


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES


def _read_file(path: Path, limits: Limits) -> list[tuple[Label, Page]]:
    try:
        table = open_table(path, PAGE_COLUMNS, limits)
        if isinstance(table, DelimitedTable) and len(table.header) == 1 and _has_urls(table):
            return _read_list(path, table.header_line)  # In a single column, a comma is part of the address.
        rows = [row for row in table if is_page(row)]
    except ColumnError:
        rows = []
    if not any(row["url"] for row in rows):
        return [] if path.suffix.lower() in TABLE_SUFFIXES[2:] else _read_list(path)
    if missing := [row for row in rows if not row["url"]]:
        warn(
            f"{missing[0].place}: rows without a url were left out: lines {listed([str(row.line) for row in missing])}"
        )
    source = well_formed(path.name)
    return [(label_of(row), _as_listed(page_of(row, limits, source))) for row in rows if row["url"]]


def _has_urls(table: DelimitedTable) -> bool:
    return "url" in dict(PAGE_COLUMNS.locate(table.header))


def _read_list(path: Path, header_line: int = 0) -> list[tuple[Label, Page]]:
    with reading(path):
        lines = path.read_text(encoding=file_encoding(path), errors="replace").splitlines()
    entries = [(number, text.strip('"<>')) for number, line in enumerate(lines, 1) if (text := line.strip())]
    entries = [(number, text) for number, text in entries if number > header_line and not text.startswith("#")]
    urls = [text if "://" in text else f"https://{text}" for _, text in entries if _ADDRESS.fullmatch(text)]
    if urls and (others := [str(number) for number, text in entries if not _ADDRESS.fullmatch(text)]):
        warn(f"{path}: lines that are no address were left out: {listed(others)}")
    return [(Label(""), Page(url, url=url, source=well_formed(path.name))) for url in urls]


def _as_listed(page: Page) -> Page:
    """Some services call a result's snippet its content."""
    snippet = plain_summary(page.snippet or page.text[:1000])
    return replace(page, title=plain_summary(page.title), snippet=snippet, text="", html="")
