"""Pages and values as a program hands them in, checked and made plain."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from graphweps.errors import InputError
from graphweps.names import name_key
from graphweps.page import Page, Value
from graphweps.readers.values import attribute_name, read_values
from graphweps.safe_text import listed

GivenValues = Mapping[str, Sequence[Value] | Mapping[str, str | Sequence[str]]]

_TEXT_FIELDS = ("text", "html", "title", "snippet", "url", "name", "problem")


def pages_of(pages: Iterable[Page], name: str | None) -> tuple[str, list[Page]]:
    """The name, and those of the pages that are for it."""
    pages = list(pages)
    if not pages or not all(isinstance(page, Page) for page in pages):
        raise InputError("`pages` must hold at least one Page. Use read_pages(path), or Page(id, text=...).")
    pages = list(map(_plain_page, pages))
    names = {name_key(page.name): page.name for page in pages if page.name}
    if not name and len(names) != 1:
        raise InputError(f"Say whose pages these are with name=. They give {listed(list(names.values())) or 'none'}.")
    name = name or next(iter(names.values()))
    own = [page for page in pages if name_key(page.name) in ("", name_key(name))]
    if not own:
        raise InputError(f"There are no pages for {name!r}. They are for {listed(list(names.values()))}.")
    if repeated := [page for page, count in Counter(page.id for page in own).items() if count > 1]:
        raise InputError(f"Each page needs an id of its own, but these are repeated: {listed(repeated)}")
    return name, own


def given_values(given: str | PathLike[str] | GivenValues, name: str) -> Mapping[str, Sequence[Value]]:
    """One name's values by page id, from a file or a mapping."""
    if isinstance(given, Mapping):
        return {str(page): list(_plain_values(str(page), values)) for page, values in given.items()}
    if (values := values_of(read_values(given), name)) is None:
        raise InputError(f"{given}: it has no values for {name!r}")
    return values


def values_of(table: Mapping[str, dict[str, list[Value]]], name: str) -> dict[str, list[Value]] | None:
    """One name's part of an attribute file. A file without names serves any."""
    return next((values for key, values in table.items() if name_key(key) == name_key(name)), table.get(""))


def _plain_page(page: Page) -> Page:
    for field in _TEXT_FIELDS:
        if isinstance(getattr(page, field), bytes):
            raise InputError(f"Page {page.id}: `{field}` is bytes. Decode it, or read the file with read_pages.")
    texts: dict[str, Any] = {field: _text(getattr(page, field)) for field in _TEXT_FIELDS}
    return replace(page, id=str(page.id), **texts)


def _plain_values(page: str, values: Iterable[Value] | Mapping[str, Any]) -> Iterator[Value]:
    if isinstance(values, Mapping):
        values = [
            Value(attribute, text)
            for attribute, texts in values.items()
            for text in (texts if isinstance(texts, list | tuple) else [texts])
        ]
    for value in values:
        if not isinstance(value, Value) or not 0 <= value.confidence <= 1:
            raise InputError(f"Page {page}: {value!r} is not a Value with a confidence from 0 to 1.")
        if text := _text(value.text).strip():
            yield Value(attribute_name(value.attribute), text, float(value.confidence), _text(value.passage))


def _text(cell: object) -> str:
    """Data frames leave None and NaN in empty cells, and make floats of the whole numbers beside them.

    >>> _text(None), _text(float("nan")), _text(1974.0), _text("nan")
    ('', '', '1974', 'nan')
    """
    if isinstance(cell, str):
        return str(cell)
    text = str(cell).removesuffix(".0")
    return "" if text in ("None", "nan", "NaT", "<NA>") else text
