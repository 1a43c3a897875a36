"""A grouping in the XML that the official WePS scorer reads."""

from xml.etree import ElementTree

from graphweps.people.records import Grouped, Person
from graphweps.text.escaping import COMMENT, printable


def weps_xml(findings: Grouped, only: Person | None = None) -> bytes:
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
    ElementTree.indent(root)
    return xml_file(ElementTree.tostring(root, encoding="unicode"))


def xml_file(body: str) -> bytes:
    """An XML file that says who wrote it."""
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {COMMENT} -->\n{body}\n'.encode()
