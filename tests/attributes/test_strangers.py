"""What two namesakes at one employer have in common binds nobody. Every page and person here is made up."""

import pytest

from graphweps.attributes.extraction import extract
from graphweps.attributes.links import build_constraints
from graphweps.engine.constraints import Kind
from graphweps.pages.html import parse_page
from graphweps.pages.page import Page
from graphweps.settings import load_settings
from graphweps.text.names import Name

NAME, SETTINGS = Name("Ada Quill"), load_settings()
CARD = """<script type="application/ld+json">{"@type": "Person", "name": "Ada Quill", "worksFor": "Marrow University",
"telephone": "+44 1632 960123", "url": "https://tarn.example/team", "email": "hello@tarn.example",
"sameAs": ["https://twitter.com/tarn"]}</script>"""


def are_bound(common, jobs=("nurse", "software engineer")):
    values = {}
    for number, job in enumerate(jobs):
        told = f"Ada Quill is a {job} at Marrow University." if job else ""
        page = Page(str(number), html=f"<title>Ada Quill</title><h1>Ada Quill</h1><p>{told}</p>{common}")
        values[page.id] = extract(parse_page(page), NAME)
    edge = build_constraints(values, NAME, SETTINGS).get_edge_data("0", "1")
    return bool(edge) and edge["kind"] is Kind.MUST_LINK and edge["strength"] >= SETTINGS.constraint_threshold


@pytest.mark.parametrize(
    "common", ["", "<p>Tel: +44 1632 960123</p>", "<p>Website: https://www.tarn.example/about</p>", CARD]
)
def test_colleagues_with_different_jobs(common):
    assert not are_bound(common)


@pytest.mark.parametrize(
    "common",
    [
        "<p>Switchboard: +44 1632 960123</p>",
        "<p>Main office: +44 1632 960123</p>",
        "<p>Tel: +44 1632 960000</p>",
        "<p>Phone: 1-800-555-0142</p>",
        "<footer><p>Tel: +44 1632 960123</p></footer>",
        "<p>Email: info@tarn.example</p>",
        "<p>Email: chemistry@tarn.example</p>",
        "<p>Website: www.tarn.example</p>",
        '<a href="https://scholar.google.com/citations?view_op=top">Scholar</a>',
    ],
)
def test_an_organisations_details_where_nothing_else_is_known(common):
    assert not are_bound(common, jobs=("", ""))


@pytest.mark.parametrize(
    "common",
    [
        "<p>Email: aq12@tarn.example</p>",
        "<p>Tel: +44 1632 960123</p>",
        '<a href="https://scholar.google.com/citations?hl=en&user=x7">Google Scholar</a>',
        '<a href="https://adaquill.example/poems">Poems</a>',
    ],
)
def test_personal_details_do_bind(common):
    assert are_bound(common, jobs=("", ""))
