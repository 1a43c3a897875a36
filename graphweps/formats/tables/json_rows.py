"""Rows from JSON: an object a line, an array of objects, or the responses of a search API."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from graphweps.errors import InputError, warn
from graphweps.formats.reading import reading
from graphweps.formats.search_replies import read_reply
from graphweps.formats.tables.rows import START, Bookmark, Columns, Row
from graphweps.text.escaping import shorten
from graphweps.text.plain import plain_summary

_DEEPEST_WRAPPER = 4
_FAILED_REPLY = re.compile(r"\s*+(?:null\s*+\Z|(?P<page><!doctype html|<html))", re.IGNORECASE)


@dataclass(frozen=True)
class JsonLines:
    """A file with a JSON value on each line."""

    path: Path
    encoding: str
    columns: Columns

    def __iter__(self) -> Iterator[Row]:
        return (row for _, row in self.scan())

    def scan(self, start: Bookmark | None = None) -> Iterator[tuple[Bookmark, Row]]:
        """The rows, each with the bookmark of its line. Reading again from a bookmark repeats no warning."""
        for mark, text in _lines(self.path, self.encoding, start or START):
            place = f"{self.path}, line {mark.line}"
            for record in _records(
                _parse(text, self.path, mark.line, self.columns), self.columns, "" if start else place
            ):
                yield mark, _row(record, self.columns, place, mark.line)


def holds_json_lines(path: Path, encoding: str) -> bool:
    """Whether the first line is an object of its own, whatever the suffix says."""
    for _, text in islice(_lines(path, encoding, START), 1):
        return text.lstrip().startswith("{") and text.rstrip().endswith("}")
    return True


def read_json(path: Path, encoding: str, columns: Columns) -> list[Row]:
    """The rows of a file that is one JSON value."""
    with reading(path):
        value = _parse(path.read_text(encoding=encoding, errors="replace"), path, 1, columns)
    records = _records(value, columns, str(path))
    return [_row(record, columns, f"{path}, item {number}", number) for number, record in enumerate(records, 1)]


def _lines(path: Path, encoding: str, start: Bookmark) -> Iterator[tuple[Bookmark, str]]:
    with reading(path), path.open(encoding=encoding, errors="replace") as file:
        file.seek(start.offset)
        mark = start
        while text := file.readline():
            if not text.isspace():
                yield mark, text
            mark = Bookmark(file.tell(), mark.line + 1)


def _parse(text: str, path: Path, line: int, columns: Columns) -> Any:
    """Numbers stay text, as in any other table, and NaN is an empty cell.

    Among pages, `null` and a gateway's error page are what a failed search leaves, and count as replies that say so.
    """
    if columns.content and (failed := _FAILED_REPLY.match(text)):
        return {"error": plain_summary(text[:1000])} if failed["page"] else {}
    try:
        return json.loads(text.rstrip(), parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        place = f"{path}, line {line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON: {error.msg.removesuffix(' at')}") from error
    except RecursionError as error:
        raise InputError(f"{path}, line {line}: the JSON is nested too deeply") from error


def _records(value: Any, columns: Columns, place: str, depth: int = 0) -> Iterator[Any]:
    """The records in a value. With a `place`, a reply that has none is named in a warning."""
    if depth <= _DEEPEST_WRAPPER and isinstance(value, list):
        for item in value:
            yield from _records(item, columns, place, depth + 1)
    elif depth > _DEEPEST_WRAPPER or _is_record(value, columns) or (reply := read_reply(value)) is None:
        yield value
    elif reply.hits:
        yield from _records(reply.hits, columns, place, depth + 1)
    elif place:
        subject = f"the reply for {shorten(reply.query, 80)!r}" if reply.query else "a reply"
        cause = f" The service said: {shorten(reply.error, 200)}" if reply.error else ""
        warn(f"{place}: {subject} has no results, and was passed over.{cause}")


def _is_record(value: Any, columns: Columns) -> bool:
    if not isinstance(value, dict):
        return True
    cells = list(value.values())
    own = (*columns.required, *columns.content)
    return any(column in own and isinstance(cells[index], str) for column, index in columns.locate(value))


def _row(record: Any, columns: Columns, place: str, line: int) -> Row:
    if not isinstance(record, dict):
        raise InputError(
            f'{place}: expected a JSON object, such as {{"{(*columns.required, *columns.optional)[0]}": ...}}'
        )
    if columns.required:
        columns.check(list(record), place)
    return columns.header(list(record)).row(list(record.values()), place, line)
