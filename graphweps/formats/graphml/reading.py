"""The nodes and edges of a GraphML file, as rows of a table."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from graphweps.engine.constraints import EdgeStatus
from graphweps.errors import InputError
from graphweps.formats.reading import read_xml
from graphweps.formats.tables.rows import Columns, Row, header_key

_TYPES: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("int", "long"), int),
    **dict.fromkeys(("float", "double"), float),
    "boolean": lambda text: bool(json.loads(text.lower())),
}


class _Key(NamedTuple):
    name: str
    type: str
    default: str | None

    def value(self, text: str) -> Any:
        """The text as the declared type, or as it is if it does not fit."""
        with suppress(KeyError, ValueError):
            return _TYPES[self.type](text)
        return text


class GraphML:
    """A parsed file. Direction, nesting and drawing instructions are not read, and entities are never resolved."""

    NODE_ID = "node id"

    def __init__(self, path: Path) -> None:
        self._path, self._root = path, read_xml(path)
        if self._root.tag.rpartition("}")[2] != "graphml":
            raise InputError(f"{path}: it is XML, but not GraphML")
        if self._root.find(".//{*}hyperedge") is not None:
            raise InputError(f"{path}: it has hyperedges, and graphweps reads only edges between two nodes")

    def attributes(self) -> dict[str, Any]:
        """The attributes of the graph itself."""
        for _, row in self._rows("graph", Columns()):
            return {name: cell for name, cell in zip(row.headings, row.cells, strict=True) if cell is not None}
        return {}

    def nodes(self, attributes: Sequence[str]) -> Iterator[Row]:
        """Each node with its id under `NODE_ID`, and with these attributes, which the file must declare."""
        declared = {header_key(key.name) for key in self._keys("node").values()}
        if missing := [name for name in attributes if header_key(name) not in declared]:
            raise InputError(f"{self._path}: its nodes have no attribute {missing[0]!r}")
        for node, row in self._rows("node", Columns(attributes)):
            row[self.NODE_ID] = node.get("id", "")
            yield row

    def edges(self, columns: Columns) -> Iterator[Row]:
        """Each edge with its `source` and `target`. Those that a graphweps run had set aside are left out."""
        for edge, row in self._rows(
            "edge", Columns(columns.required, [*columns.optional, "status"], columns.spellings)
        ):
            row.update(source=edge.get("source", ""), target=edge.get("target", ""))
            if row["status"] != EdgeStatus.SET_ASIDE:
                yield row

    def _keys(self, tag: str) -> dict[str, _Key]:
        """The attributes of nodes, of edges or of the graph, by the ids of their keys."""
        return {
            key.get("id", ""): _Key(
                key.get("attr.name") or key.get("id", ""), key.get("attr.type", ""), key.findtext("{*}default")
            )
            for key in self._root.iterfind("{*}key")
            if key.get("for", "all") in (tag, "all")
        }

    def _rows(self, tag: str, columns: Columns) -> Iterator[tuple[Element, Row]]:
        keys = self._keys(tag)
        header = columns.header([key.name for key in keys.values()])
        for number, element in enumerate(self._root.iterfind(f".//{{*}}{tag}"), start=1):
            given = {data.get("key"): data.text for data in element.iterfind("{*}data")}
            texts = [(given.get(key_id, key.default) or "").strip() for key_id, key in keys.items()]
            row = header.row(texts, f"{self._path}, {tag} {number}", number)
            for column in [column for column, cell in row.items() if not cell]:
                del row[column]
            row.cells = [key.value(text) if text else None for key, text in zip(keys.values(), texts, strict=True)]
            yield element, row
