"""Pages that are not about exactly one person of the name (Kiesel 2012, section 2.1.3)."""

from collections.abc import Mapping, Sequence

from graphweps.names import Name
from graphweps.page import Document, Status, Value


def classify_pages(
    documents: Sequence[Document], name: Name, values: Mapping[str, Sequence[Value]]
) -> dict[str, tuple[Status, str]]:
    """Each page's status, with the reason where it is not ordinary."""
    return {document.id: _classify(document) for document in documents}


def _classify(document: Document) -> tuple[Status, str]:
    if len(f"{document.title} {document.snippet} {document.description} {document.text}".split(maxsplit=4)) < 4:
        return Status.TOO_LITTLE_TEXT, "hardly any words besides the name"
    return Status.ORDINARY, ""
