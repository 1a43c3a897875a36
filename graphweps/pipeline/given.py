"""Pages and values as a program hands them in, checked and made plain."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from graphweps.arguments import wrong_type
from graphweps.errors import InputError, warn
from graphweps.formats.frames import Frame, as_frame, frame_values
from graphweps.formats.tables.cells import is_list
from graphweps.formats.values import attribute_name, read_values
from graphweps.pages.page import Page, Value
from graphweps.sources.naming import Label, choose_names
from graphweps.text.escaping import listed
from graphweps.text.names.spellings import Spellings

GivenValues = Mapping[str, Sequence[Value] | Mapping[str, str | Sequence[str]]]
PageValues = dict[str, list[Value]]

_TEXT_FIELDS = ("text", "html", "title", "snippet", "url", "name", "problem", "source", "captured", "query", "note")
_PAGES = "a data frame or a list of Pages. Make them with read_pages(path), or Page(id, text=...)"


def checked_aliases(aliases: object) -> tuple[str, ...]:
    """One alias or several, as a tuple."""
    given = (aliases,) if isinstance(aliases, str) or not isinstance(aliases, Iterable) else tuple(aliases)
    if not all(isinstance(alias, str) for alias in given):
        raise wrong_type("disambiguate", "aliases", "a string or a list of strings", aliases)
    return tuple(map(str, given))


def pages_of(pages: object, name: str | None, aliases: Sequence[str] = ()) -> tuple[str, list[Page]]:
    """The name, and those of the pages that are for it, under any of its spellings."""
    if isinstance(pages, Frame):
        raise InputError("A case takes Pages, not a data frame. Save it as a table, and give read_pages(path).")
    given = list(pages) if isinstance(pages, Iterable) and not isinstance(pages, str | bytes | Mapping) else None
    if not given or not all(isinstance(page, Page) for page in given):
        raise InputError(f"`pages` must hold at least one Page. It takes {_PAGES}.")
    given = list(map(_plain_page, given))
    names = choose_names([Label(page.name) for page in given], name, aliases, "The pages")
    found = [one for one in dict.fromkeys(names.values()) if one]
    if len(found) != 1:
        raise InputError(f"Say whose pages these are with name=. They give {listed(found) or 'none'}.")
    name, own = name or found[0], [page for page in given if page.name in names]
    if repeated := [page for page, count in Counter(page.id for page in own).items() if count > 1]:
        raise InputError(f"Each page needs an id of its own, but these are repeated: {listed(repeated)}")
    return name, own


def given_values(given: Any) -> dict[str, PageValues]:
    """The values by name and page id, from a file, a frame or a mapping. The name is empty where none is given."""
    if isinstance(given, Mapping):
        return {"": {str(page): list(_plain_values(str(page), values)) for page, values in given.items()}}
    if isinstance(given, str | PathLike):
        return read_values(given)
    if (frame := as_frame(given)) is None:
        raise wrong_type("disambiguate", "values", "a path, a data frame or {page: {attribute: value}}", given)
    return frame_values(frame)


def values_by_name(table: Mapping[str, PageValues], pages: Mapping[str, Sequence[Page]]) -> dict[str, PageValues]:
    """Each name's share of the values. Those without a name are shared out by page id, which must then be unique."""
    if "" in table and len(pages) > 1:
        owners = {page.id: name for name, own in pages.items() for page in own}
        if len(owners) < sum(map(len, pages.values())):
            raise InputError("The names have page ids in common, so `values` needs a `name` column.")
        shares: dict[str, PageValues] = {name: {} for name in pages}
        for page, values in table[""].items():  # Building names the unknown pages in a warning.
            shares[owners.get(page, next(iter(pages)))][page] = values
        return shares
    found = {name: values_of(table, name) for name in pages}
    if len(missing := [name for name in pages if found[name] is None]) == len(pages):
        raise InputError(
            f"`values` has no values for {listed(list(map(repr, missing)))}, only for {listed(list(table))}"
        )
    if missing:
        warn(f"`values` has no values for {listed(missing)}")
    return {name: values or {} for name, values in found.items()}


def values_of(table: Mapping[str, PageValues], name: str) -> PageValues | None:
    """One name's part of an attribute file. A file without names serves any."""
    if name in table:
        return table[name]
    return table.get(Spellings(table).find(name) or "")


def _plain_page(page: Page) -> Page:
    for field in _TEXT_FIELDS:
        if isinstance(getattr(page, field), bytes):
            raise InputError(f"Page {page.id}: `{field}` is bytes. Decode it, or read the file with read_pages.")
    texts: dict[str, Any] = {field: _text(getattr(page, field)) for field in _TEXT_FIELDS}
    return replace(page, id=str(page.id), values=tuple(_plain_values(page.id, page.values)), **texts)


def _plain_values(page: str, values: Iterable[Value] | Mapping[str, Any]) -> Iterator[Value]:
    if not isinstance(values, Iterable):
        raise InputError(f"Page {page}: its values are {values!r}. Give {{attribute: value}}, or a list of Values.")
    if isinstance(values, Mapping):
        values = [
            Value(attribute, _text(text))
            for attribute, texts in values.items()
            for text in (texts if is_list(texts) else [texts])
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
