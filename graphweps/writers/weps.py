"""A grouping in the XML that the official WePS scorer reads."""

from xml.etree import ElementTree

from graphweps.findings import Findings, Person
from graphweps.safe_text import printable
from graphweps.signatures import COMMENT


def weps_xml(findings: Findings, only: Person | None = None) -> bytes:
    """An `entity` for each person, and the pages without one under `discarded`.

    The scorer reads `rank`, as a number. `page` repeats the id as text, so that `007` comes back as it went.
    """
    root = ElementTree.Element("clustering", searchString=printable(findings.name))
    for person in [only] if only else findings.people:
        entity = ElementTree.SubElement(root, "entity", id=person.id, name=printable(person.label))
        for page in person.pages:
            ElementTree.SubElement(entity, "doc", rank=printable(page), page=printable(page))
    if not only and (unassigned := [page for page in findings.pages if not findings.people_of(page)]):
        discarded = ElementTree.SubElement(root, "discarded")
        for page in unassigned:
            ElementTree.SubElement(discarded, "doc", rank=printable(page), page=printable(page))
    return xml_bytes(root)


def xml_bytes(root: ElementTree.Element) -> bytes:
    """An indented XML file that says who wrote it."""
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {COMMENT} -->\n{body}\n'.encode()
