"""What must never join made-up namesakes, and the parts of a name that keep them apart."""

import pytest

from graphweps.attributes.links import build_constraints
from graphweps.attributes.links.communal import communal_forms
from graphweps.attributes.name_values import name_values
from graphweps.engine.constraints import Kind
from graphweps.pages.page import Value
from graphweps.settings import load_settings
from graphweps.text.names import Name

ADA = Name("Ada Quill")
SETTINGS = load_settings()


def link(name, *pages):
    edge = build_constraints(dict(enumerate(pages)), name, SETTINGS).get_edge_data(0, 1)
    return edge["kind"] if edge and edge["strength"] >= SETTINGS.constraint_threshold else None


@pytest.mark.parametrize(
    ("attribute", "text"),
    [
        ("phone", "202-555-0147"),
        ("email", "stories@courier.example"),
        ("profile", "https://social.example/thecourier"),
        ("profile", "https://social.example/"),
    ],
)
@pytest.mark.parametrize("jobs", [(), ("potter", "pilot")])
def test_the_publishers_contacts_are_nobodys(attribute, text, jobs):
    pages = [[Value(attribute, text, 0.9, f"Do you have a story for us? {text}")] for _ in range(2)]
    for values, job in zip(pages, jobs, strict=False):
        values.append(Value("occupation", job))
    assert link(ADA, *pages) is None
    assert [attribute for attribute, _ in communal_forms(pages, ADA)] == [attribute]


def test_a_number_beside_the_name_still_joins():
    page = [Value("phone", "202-555-0147", 0.9, "Please call Ada Quill on 202-555-0147")]
    assert link(ADA, page, page) is Kind.MUST_LINK
    assert not communal_forms([page, page], ADA)


def parts(name, text):
    return list(name_values(text, name.mentions(text), name, lambda start, end: text[start:end]))


@pytest.mark.parametrize(
    ("typed", "a", "b", "kind"),
    [
        ("William Tarrock", "William Tarrock Jr. is", "William Tarrock Sr. is", Kind.CANNOT_LINK),
        ("William Tarrock", "William Tarrock Jr. is", "Tarrock, William, II", None),
        ("William Tarrock", "William Tarrock Jr. is", "William Tarrock, Sr. Engineer", None),
        ("Lucía Ferrán", "Lucía Ferrán Olmedo es", "Lucía Ferrán Ruiz es", Kind.CANNOT_LINK),
        ("Lucía Ferrán Olmedo", "Lucía Ferrán Olmedo es", "Lucía Ferrán Ruiz es", Kind.CANNOT_LINK),
        ("Ivan Tarnov", "Ivan Petrovich Tarnov is", "Тарнов Иван Павлович", Kind.CANNOT_LINK),
        ("Ivan Tarnov", "Ivan Vladimirovich Tarnov is", "Ivan Volodymyrovych Tarnov is", None),
    ],
)
def test_parts_that_differ_separate(typed, a, b, kind):
    name = Name(typed)
    assert link(name, parts(name, a), parts(name, b)) is kind


def test_a_searched_part_contradicts_but_never_agrees():
    name = Name("Олег Петрович Тарнов")
    own = parts(name, "Олег Петрович Тарнов родился")
    assert link(name, own, [Value("third_name", "Ильич", 0.95)]) is Kind.CANNOT_LINK
    assert not build_constraints({"a": own, "b": own}, name, SETTINGS).edges
