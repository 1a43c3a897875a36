"""Rows from JSON: an object a line, an array of objects, or the responses of a search API."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from graphweps.errors import InputError
from graphweps.readers.files import reading
from graphweps.readers.rows import START, Bookmark, Columns, Row, header_key, pick_cells
from graphweps.safe_text import well_formed

_RESULT_KEYS = ("organicresults", "organic", "results", "items", "web", "webpages", "value", "pages", "data")
_QUERY_KEYS = ("query", "q", "searchterms", "originalquery", "original", "term", "name")
_REQUEST_KEYS = ("searchparameters", "querycontext", "searchquery", "queries", "request")
_DEEPEST_WRAPPER = 4


@dataclass(frozen=True)
class JsonLines:
    """A file with a JSON value on each line."""

    path: Path
    encoding: str
    columns: Columns

    def __iter__(self) -> Iterator[Row]:
        return (row for _, row in self.scan())

    def scan(self, start: Bookmark = START) -> Iterator[tuple[Bookmark, Row]]:
        """The rows from `start` on, each with the bookmark of its line."""
        for mark, text in _lines(self.path, self.encoding, start):
            for record in _records(_parse(text, self.path, mark.line)):
                yield mark, _row(record, self.columns, f"{self.path}, line {mark.line}", mark.line)


def holds_json_lines(path: Path, encoding: str) -> bool:
    """Whether the first line is an object of its own, whatever the suffix says."""
    for _, text in islice(_lines(path, encoding, START), 1):
        return text.lstrip().startswith("{") and text.rstrip().endswith("}")
    return True


def read_json(path: Path, encoding: str, columns: Columns) -> list[Row]:
    """The rows of a file that is one JSON value."""
    with reading(path):
        value = _parse(path.read_text(encoding=encoding, errors="replace"), path, 1)
    return [_row(record, columns, f"{path}, item {n}", n) for n, record in enumerate(_records(value), 1)]


def _lines(path: Path, encoding: str, start: Bookmark) -> Iterator[tuple[Bookmark, str]]:
    with reading(path), path.open(encoding=encoding, errors="replace") as file:
        file.seek(start.offset)
        mark = start
        while text := file.readline():
            if not text.isspace():
                yield mark, text
            mark = Bookmark(file.tell(), mark.line + 1)


def _parse(text: str, path: Path, line: int) -> Any:
    """Numbers stay text, as in any other table, and NaN is an empty cell."""
    try:
        return json.loads(text.rstrip(), parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        place = f"{path}, line {line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON: {error.msg.removesuffix(' at')}") from error
    except RecursionError as error:
        raise InputError(f"{path}, line {line}: the JSON is nested too deeply") from error


def _records(value: Any, query: str = "", depth: int = 0) -> Iterator[Any]:
    """The records in a value. Those inside a search response are given its query."""
    if depth > _DEEPEST_WRAPPER or not isinstance(value, list | dict):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _records(item, query, depth + 1)
    elif (results := _results(value)) is not None:
        yield from _records(results, query or _query(value), depth + 1)
    else:
        if "displayUrl" in value and "title" not in value:  # Bing calls a result's title its name.
            value = {"title" if key == "name" else key: cell for key, cell in value.items()}
        yield {"query": query} | value if query else value


def _results(response: Mapping[str, Any], depth: int = 0) -> list[Any] | None:
    """The list of results in a response, or None for an object that is itself a record."""
    fields = {header_key(key[:100]): value for key, value in response.items()}
    if any(isinstance(fields.get(key), str) for key in ("text", "html", "snippet", "title")):
        return None
    for value in map(fields.get, _RESULT_KEYS):
        if isinstance(value, dict) and depth < _DEEPEST_WRAPPER:
            value = _results(value, depth + 1)
        if isinstance(value, list) and all(isinstance(item, dict) for item in value):
            return value
    return None


def _query(response: Any, depth: int = 0) -> str:
    if isinstance(response, list) and response:
        response = response[0]
    if isinstance(response, dict) and depth < _DEEPEST_WRAPPER:
        fields = {header_key(key[:100]): value for key, value in response.items()}
        return next(filter(None, (_query(fields.get(key), depth + 1) for key in _QUERY_KEYS + _REQUEST_KEYS)), "")
    return response if isinstance(response, str) else ""


def _row(record: Any, columns: Columns, place: str, line: int) -> Row:
    if not isinstance(record, dict):
        raise InputError(
            f'{place}: expected a JSON object, such as {{"{(*columns.required, *columns.optional)[0]}": ...}}'
        )
    keys, values = list(record), list(record.values())
    located = columns.locate(keys)
    if columns.required:
        columns.check(keys, place)
    cells = [""] * len(values)
    for _, index in located:
        cells[index] = _text(values[index], f"{place}: {keys[index]}")
    return Row(pick_cells(located, cells), place, line)


def _text(value: Any, place: str) -> str:
    """A cell as text. A list of strings, as crawlers give paragraphs, becomes lines."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n".join(value)
    if isinstance(value, dict) and len(value) == 1 and isinstance(only := next(iter(value.values())), str):
        value = only
    if isinstance(value, list | dict):
        raise InputError(f"{place} holds nested JSON, where text is expected")
    if isinstance(value, bool):
        return str(value).lower()
    return well_formed(value or "").strip()
