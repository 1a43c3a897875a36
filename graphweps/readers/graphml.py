"""The nodes and edges of a GraphML file, as rows of a table."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from graphweps.constraints import EdgeStatus
from graphweps.errors import InputError
from graphweps.readers.files import read_xml
from graphweps.readers.rows import Columns, Row, header_key, pick_cells


class GraphML:
    """A parsed file. Direction, nesting and drawing instructions are not read, and entities are never resolved."""

    NODE_ID = "node id"

    def __init__(self, path: Path) -> None:
        self._path, self._root = path, read_xml(path)
        if self._root.tag.rpartition("}")[2] != "graphml":
            raise InputError(f"{path}: it is XML, but not GraphML")
        if self._root.find(".//{*}hyperedge") is not None:
            raise InputError(f"{path}: it has hyperedges, and graphweps reads only edges between two nodes")

    def nodes(self, attributes: Sequence[str]) -> Iterator[Row]:
        """Each node with its id under `NODE_ID`, and with these attributes, which the file must declare."""
        declared = {header_key(name) for name, _ in self._keys("node").values()}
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

    def _keys(self, tag: str) -> dict[str, tuple[str, str | None]]:
        """By key id, the name and the default of each attribute of nodes or of edges."""
        return {
            key.get("id", ""): (key.get("attr.name") or key.get("id", ""), key.findtext("{*}default"))
            for key in self._root.iterfind("{*}key")
            if key.get("for", "all") in (tag, "all")
        }

    def _rows(self, tag: str, columns: Columns) -> Iterator[tuple[Element, Row]]:
        keys = {key: declared for key, declared in self._keys(tag).items() if columns.locate(declared[:1])}
        located = columns.locate(name for name, _ in keys.values())
        for number, element in enumerate(self._root.iterfind(f".//{{*}}{tag}"), start=1):
            given = {data.get("key"): data.text for data in element.iterfind("{*}data")}
            cells = [(given.get(key, default) or "").strip() for key, (_, default) in keys.items()]
            filled = {column: cell for column, cell in pick_cells(located, cells).items() if cell}
            yield element, Row(filled, f"{self._path}, {tag} {number}", number)
