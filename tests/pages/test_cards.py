import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.pages.html import parse_page
from graphweps.pages.page import Page


def cards(html):
    return list(parse_page(Page("1", html=html)).cards)


def script(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def test_json_ld_values_are_flattened_to_names():
    person = {
        "@type": "Person",
        "name": "Ada Quill",
        "email": "mailto:ada@example.org",
        "birthDate": 1975,
        "worksFor": [{"@type": "Organization", "name": "Quill &amp; Co."}, "Marlow Dyes"],
        "birthPlace": {"address": {"addressLocality": "Marlow", "addressCountry": {"name": "England"}}},
        "alumniOf": {"@type": "OrganizationRole", "alumniOf": {"name": "Marlow College"}},
    }
    assert cards(script(person)) == [
        {
            "name": ("Ada Quill",),
            "email": ("ada@example.org",),
            "birthDate": ("1975",),
            "worksFor": ("Quill & Co.", "Marlow Dyes"),
            "birthPlace": ("Marlow, England",),
            "alumniOf": ("Marlow College",),
        }
    ]


def test_a_graph_is_followed_by_id_and_gives_each_person_a_role():
    graph = [
        {"@type": "Article", "author": {"@id": "#tom"}, "about": {"@type": ["Person"], "name": "Ada Quill"}},
        {
            "@type": "schema:Person",
            "@id": "#tom",
            "givenName": "Tom",
            "familyName": "Reed",
            "worksFor": {"@id": "#post"},
        },
    ]
    ada, tom = cards(script({"@graph": graph}) + script({"@id": "#post", "name": "Marlow Post"}))
    assert ada == {"name": ("Ada Quill",), "role": ("about",)}
    assert (tom["name"], tom["worksFor"], tom["role"]) == (("Tom Reed",), ("Marlow Post",), ("author",))


def test_wrapped_json_is_read_and_broken_json_is_passed_over():
    start = '<script type="application/ld+json">'
    scripts = ['{"a":', "[" * 9000, '//<![CDATA[\n{"@type":"Person","name":"Ada"};//]]>']
    html = "".join(f"{start}{text}</script>" for text in scripts)
    assert cards(html) == [{"name": ("Ada",)}]


def test_microdata_keeps_nested_items_apart():
    ada, tom = cards("""
        <div itemscope itemtype="https://schema.org/Person">
          <p itemprop="worksFor" itemscope itemtype="https://schema.org/Organization">
            <span itemprop="name">Marlow Dyes</span> <span itemprop="telephone">555 0100</span></p>
          <h1 itemprop="name">Ada Quill</h1> <time itemprop="birthDate" datetime="1975-03-04">in March</time>
          <a itemprop="url" href="https://example.org/ada">Home</a>
          <a itemprop="spouse" itemscope itemtype="http://schema.org/Person"><b itemprop="name">Tom Reed</b></a>
        </div>""")
    assert ada == {
        "worksFor": ("Marlow Dyes",),
        "name": ("Ada Quill",),
        "birthDate": ("1975-03-04",),
        "url": ("https://example.org/ada",),
        "spouse": ("Tom Reed",),
    }
    assert tom == {"name": ("Tom Reed",), "role": ("spouse",)}


def test_microformats_of_both_generations():
    assert cards("""
        <div class="h-card"><b class="p-name">Ada Quill</b> <a class="p-org h-card" href="/">Marlow Dyes</a>
          <a class="u-email" href="mailto:ada@example.org?subject=Hello">Write</a></div>
        <span class="author vcard"><a class="url fn" href="https://example.org/tom">Tom Reed</a></span>
        <div class="vcard"><span class="fn org">Marlow Post</span></div>
        <a class="h-card" href="https://example.org/eve">Eve Lark</a>""") == [
        {"name": ("Ada Quill",), "worksFor": ("Marlow Dyes",), "email": ("ada@example.org",)},
        {"url": ("https://example.org/tom",), "name": ("Tom Reed",), "role": ("author",)},
        {"name": ("Eve Lark",), "url": ("https://example.org/eve",)},
    ]


KEYS = st.sampled_from(["@type", "@id", "@graph", "name", "worksFor", "address"])
JSON = st.recursive(
    st.sampled_from(["Person", "#a", "\ud800", 1, None, True]),
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@given(st.dictionaries(KEYS, JSON))
def test_any_json_ld_gives_cards_of_text(fields):
    found = cards(script(fields | {"@type": "Person"}))
    assert found
    assert all(value.encode() for card in found for values in card.values() for value in values)


ADA = {"@type": "Person", "name": "Ada Quill"}
ORCID = "https://orcid.org/0000-0002-1825-0097"
ITEM = '<div itemscope itemtype="https://schema.org/Person" itemref="more"><b itemprop="name">Ada Quill</b>{}</div>'


@pytest.mark.parametrize(
    ("html", "told"),
    [
        (script(ADA | {"jobTitle": "Potter"}).replace('"}', '",}'), {"jobTitle": ("Potter",)}),
        (script(ADA | {"@id": ORCID}), {"identifier": (ORCID,)}),
        (script(ADA | {"identifier": {"name": "ORCID", "value": ORCID}}), {"identifier": (ORCID,)}),
        (script(ADA | {"sameAs": [{"@id": "https://a.example/aq"}]}), {"sameAs": ("https://a.example/aq",)}),
        (script(ADA | {"contactPoint": {"email": "ada@a.example"}}), {"email": ("ada@a.example",)}),
        (script([ADA | {"@id": "#a", "award": "A"}, {"@id": "#a", "award": "B"}]), {"award": ("A", "B")}),
        (script([ADA | {"@id": ""}, {"@id": "", "email": "tom@a.example"}]), {}),
        (script([ADA | {"@id": "#a"}, {"@id": "#a", "name": "Tom Reed", "email": "tom@a.example"}]), {}),
        (ITEM.format("") + '<p id="more"><meta itemprop="birthDate" content="1971"></p>', {"birthDate": ("1971",)}),
        (ITEM.format('<a itemprop="telephone" href="tel:+12025550147">Ring</a>'), {"telephone": ("+12025550147",)}),
        (
            ITEM.format(
                '<div itemprop="worksFor" itemscope><i itemprop="founder" itemscope><b itemprop="name">Tom</b></i>'
                '<b itemprop="name">Tarn Pottery</b></div>'
            ),
            {"worksFor": ("Tarn Pottery",)},
        ),
        ('<div class="h-card"><b class="p-name">Ada Quill</b><h2 class="title">Latest posts</h2></div>', {}),
        (
            '<div class="vcard"><b class="fn">Ada Quill</b><i class="bday"><i class="value-title" title="1971"></i></i>'
            '<i class="tel"><i class="type">work</i> <i class="value">555 0147</i></i></div>',
            {"birthDate": ("1971",), "telephone": ("555 0147",)},
        ),
        (
            '<div class="vcard"><b class="fn">Ada Quill</b><div class="role"><style>li{}</style>Potter<br>Teacher</div>'
            '<i class="birthplace">Leeds<br>England<sup class="reference">[1]</sup></i></div>',
            {"jobTitle": ("Potter", "Teacher"), "birthPlace": ("Leeds, England",)},
        ),
    ],
)
def test_cards_as_they_are_really_written(html, told):
    assert cards(html) == [{"name": ("Ada Quill",), **told}]


def test_json_ld_gives_a_roles_name_and_a_countrys_name():
    job = {"@type": "EmployeeRole", "roleName": "Potter", "worksFor": {"name": "Tarn Pottery"}}
    place = {"address": {"addressLocality": "Berlin", "addressCountry": "DE"}}
    (card,) = cards(script({"@type": "Person", "name": "Ada Quill", "worksFor": job, "birthPlace": place}))
    assert (card["jobTitle"], card["worksFor"]) == (("Potter",), ("Tarn Pottery",))
    assert card["birthPlace"] == ("Berlin, Germany",)


def test_an_hcard_tells_a_fax_from_a_phone_and_an_employer_from_its_unit():
    (card,) = cards(
        '<div class="vcard"><b class="fn">Ada Quill</b>'
        '<p class="org"><b class="organization-name">Tarn Pottery</b> <i class="organization-unit">Glazes</i></p>'
        '<p class="tel"><b class="type">Fax</b> <b class="value">202-555-0147</b></p></div>'
    )
    assert card == {"name": ("Ada Quill",), "worksFor": ("Tarn Pottery",), "faxNumber": ("202-555-0147",)}
