"""Every page and person here is made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.attributes.extraction import extract
from graphweps.pages.html import parse_page
from graphweps.pages.page import Page
from graphweps.text.names import Name


def values(name="Ada Quill", aliases=(), **page):
    return extract(parse_page(Page("1", **page)), Name(name, aliases))


def found(name="Ada Quill", aliases=(), **page):
    by_attribute = {}
    for value in values(name, aliases, **page):
        by_attribute.setdefault(value.attribute, set()).add(value.text)
    return by_attribute


def test_encyclopedia_article():
    text = """Ada Beatrice Quill (born 3 April 1975) is a Canadian marine biologist and author.
    Quill was born in Tarn Falls, Ontario, the daughter of Ivo Quill and Wren Marsh. Her father was a miner.
    She attended Marrow High School and received a PhD in zoology from the University of Eastmere in 2003,
    where she studied under Tobiah Fenn. In 2010 she joined the Northgate Ocean Institute.
    She won the Halden Medal in 2015. She married Piet Lorrimer in 2004."""
    assert found(title="Ada Quill - Encyclopedia", text=text) == {
        "affiliation": {"Northgate Ocean Institute"},
        "award": {"Halden Medal"},
        "birthplace": {"Tarn Falls, Ontario"},
        "date_of_birth": {"3 April 1975"},
        "degree": {"PhD"},
        "major": {"zoology"},
        "mentor": {"Tobiah Fenn"},
        "nationality": {"Canadian"},
        "occupation": {"marine biologist", "author"},
        "other_name": {"Ada Beatrice Quill"},
        "relatives": {"Ivo Quill", "Wren Marsh", "Piet Lorrimer"},
        "school": {"Marrow High School", "University of Eastmere"},
        "third_name": {"Beatrice"},
    }


@pytest.mark.parametrize(
    "row", ["<tr><th>{}</th><td>{}</td></tr>", "<dt>{}</dt><dd>{}</dd>", "<p><b>{}:</b> {}</p>"], ids=["tr", "dl", "p"]
)
def test_infobox(row):
    rows = {
        "Born": "April 3, 1975 (age 51)<br>Tarn Falls, Ohio, U.S.",
        "Nationality": "American",
        "Alma mater": "Marrow College",
        "Occupation": "Novelist, translator",
        "Employer": "Halden Books",
        "Spouse": "Piet Lorrimer (m. 2004)",
        "Awards": "Eastmere Prize (2015)",
        "Doctoral advisor": "Tobiah Fenn",
        "Website": "adaquill.example",
    }
    body = "".join(row.format(*pair) for pair in rows.items())
    assert found(html=f"<h1>Ada Quill</h1><table>{body}</table>") == {
        "affiliation": {"Halden Books"},
        "award": {"Eastmere Prize"},
        "birthplace": {"Tarn Falls, Ohio, U.S."},
        "date_of_birth": {"April 3, 1975"},
        "mentor": {"Tobiah Fenn"},
        "nationality": {"American"},
        "occupation": {"Novelist", "translator"},
        "relatives": {"Piet Lorrimer"},
        "school": {"Marrow College"},
        "website": {"adaquill.example"},
    }


def test_staff_profile():
    html = """<title>Dr Ada Quill | University of Eastmere</title>
    <nav><a href="/">Home</a><p>Switchboard: +44 1632 960000</p></nav>
    <h1>Dr Ada Quill</h1><p>Senior Lecturer in Chemistry</p><p>Department of Chemistry</p>
    <p>Tel: +44 1632 960214</p><p>Fax: +44 1632 960215</p><p><a href="mailto:aq12@eastmere.example">Email me</a></p>
    <a href="https://orcid.org/0000-0002-1825-0097">ORCID</a> <a href="https://github.com/adaquill">Code</a>
    <footer><a href="https://twitter.com/eastmere">Follow us</a> webmaster@eastmere.example</footer>"""
    assert found(html=html) == {
        "affiliation": {"University of Eastmere", "Department of Chemistry"},
        "email": {"aq12@eastmere.example"},
        "fax": {"+44 1632 960215"},
        "occupation": {"Senior Lecturer"},
        "orcid": {"0000-0002-1825-0097"},
        "phone": {"+44 1632 960214"},
        "profile": {"https://github.com/adaquill"},
    }


def test_cv():
    text = """Ada Quill
    Curriculum Vitae
    ada@tarn.example | (555) 010-0142
    Date of birth: 1975-04-03
    Education
    2003 Ph.D. in Computer Science, Marrow University
    B.Sc. Mathematics, Eastmere College, 1997
    Experience
    2010–present Principal Engineer, Halden Systems
    Software Developer at Northgate Labs, 2003–2010
    Awards
    Lorrimer Prize, 2012
    References
    Prof. Tobiah Fenn
    Tarn University
    Phone: (555) 010-0199"""
    assert found(text=text) == {
        "affiliation": {"Halden Systems", "Northgate Labs"},
        "award": {"Lorrimer Prize"},
        "date_of_birth": {"1975-04-03"},
        "degree": {"Ph.D.", "B.Sc."},
        "email": {"ada@tarn.example"},
        "major": {"Computer Science", "Mathematics"},
        "occupation": {"Principal Engineer", "Software Developer"},
        "phone": {"(555) 010-0142"},
        "school": {"Marrow University", "Eastmere College"},
    }


def test_obituary():
    text = """Ada M. Quill, 84, of Tarn Falls, died on Monday, March 2, 2020. She was born on June 9, 1935, in Marrow,
    Kentucky, to Ivo and Wren Marsh. She was a nurse at Halden County Hospital for thirty years.
    Survivors include her husband, Piet Quill; two sons, Tom Quill of Eastmere and Lars Quill; a sister, Maud Fenn."""
    assert found(text=text) == {
        "affiliation": {"Halden County Hospital"},
        "birthplace": {"Marrow, Kentucky"},
        "date_of_birth": {"June 9, 1935"},
        "occupation": {"nurse"},
        "other_name": {"Ada M. Quill"},
        "relatives": {"Ivo", "Wren Marsh", "Piet Quill", "Tom Quill", "Lars Quill", "Maud Fenn"},
        "third_name": {"M."},
    }


def test_own_page_in_the_first_person():
    text = "Hello!\nI am a software engineer at Halden Systems. I studied physics at Marrow University."
    assert found(title="Ada Quill's home page", text=text) == {
        "affiliation": {"Halden Systems"},
        "major": {"physics"},
        "occupation": {"software engineer"},
        "school": {"Marrow University"},
    }
    assert found(title="My week", text=f"I met Ada Quill.\n{text}") == {}


def test_title_and_snippet_alone():
    assert found(title="Ada Quill - Product Manager - Halden Systems | Network") == {
        "affiliation": {"Halden Systems"},
        "occupation": {"Product Manager"},
    }
    assert found(snippet="... says Ada Quill, a partner at Fenn & Lorrimer LLP. ... Read more") == {
        "affiliation": {"Fenn & Lorrimer LLP"},
        "occupation": {"partner"},
    }


@pytest.mark.parametrize(
    ("text", "attribute", "expected"),
    [
        ("The vote was close, said Mayor Ada Quill.", "occupation", {"Mayor"}),
        ("Tom Marsh thanked the chief executive, Ada Quill.", "occupation", {"chief executive"}),
        (
            "Ada Quill is a singer, songwriter and record producer.",
            "occupation",
            {"singer", "songwriter", "record producer"},
        ),
        ("Ada Quill works for Haldenco.", "affiliation", {"Haldenco"}),
        ("Ada Quill is a professor of glaciology at the University of Tarn.", "affiliation", {"University of Tarn"}),
        ("Ada Quill (3 April 1875 – 9 May 1950) was a painter.", "date_of_birth", {"3 April 1875"}),
        ("Ada Quill (1875–1950) was a painter.", "date_of_birth", {"1875"}),
        ("Ada Quill (1875–1950)\nQuill was born on 3 April 1875.", "date_of_birth", {"3 April 1875"}),
        ("Ada Quill (née Marsh; born May 9, 1950) is a judge.", "date_of_birth", {"May 9, 1950"}),
        ("Ada Quill (née Marsh; born May 9, 1950) is a judge.", "other_name", {"Marsh"}),
        ("Quill, Ada, b. 1950, Tarn Falls", "date_of_birth", {"1950"}),
        ("Born in Tarn Falls in 1950, Ada Quill took up the cello.", "birthplace", {"Tarn Falls"}),
        ("Ada Quill, daughter of Tom Quill, was born in 1950.", "date_of_birth", {"1950"}),
        ("Ada Quill, also known as Inky, plays bass.", "other_name", {"Inky"}),
        ("Tom Marsh is the son of Ada Quill.", "relatives", {"Tom Marsh"}),
        ("Ada Quill holds a master's degree in public health.", "major", {"public health"}),
        ("Ada Quill is a French sommelier.", "occupation", {"sommelier"}),
        ("Ada Quill\nHead of Data Science", "occupation", {"Head of Data Science"}),
        ("Ada Quill has worked at Haldenco and Brightloom.", "affiliation", {"Haldenco", "Brightloom"}),
        ("Ada Quill holds a Ph.D. from Marrow and a B.S. from Eastmere.", "school", {"Marrow", "Eastmere"}),
        ("Ada Quill died. Wife of Ivo Quill. Loving mother of Wren.", "relatives", {"Ivo Quill", "Wren"}),
        ("Ada Quill\nAda B. Quill is a chemist.", "occupation", {"chemist"}),
        ("Call Ada Quill on 555-010-0142.", "phone", {"555-010-0142"}),
        ("Ada Quill\nHomepage: https://tarn.example/~aq/", "website", {"https://tarn.example/~aq/"}),
        ("Ada Quill\nORCID: 0000-0002-1825-0097", "orcid", {"0000-0002-1825-0097"}),
        ("Ada B. Quill and Ada Maud Quill are not Ada C. Quill.", "third_name", {"B.", "Maud", "C."}),
    ],
)
def test_wordings(text, attribute, expected):
    assert found(text=text).get(attribute) == expected


@pytest.mark.parametrize(
    "written",
    [
        "a.quill@tarn.example",
        "a.quill [at] tarn [dot] example",
        "a.quill(at)tarn.example",
        "a dot quill at tarn dot example",
        "a.quill AT tarn DOT example",
        "a.quill @ tarn.example",
        "a.quill at tarn.example",
        '<a href="mailto:a.quill@tarn.example?subject=Hi">write</a>',
        '<a href="mailto:a.quill%40tarn.example">Ada Quill</a>',
    ],
)
def test_addresses_and_their_disguises(written):
    assert found(html=f"<p>Questions go to Ada Quill: {written}</p>")["email"] == {"a.quill@tarn.example"}


@pytest.mark.parametrize(
    ("text", "attribute", "expected"),
    [
        ("Ada Quill\naquill@tarn.example\nwebmaster@tarn.example", "email", {"aquill@tarn.example"}),
        ("Ada Quill\nPage maintained by Tobiah Wren, tw@tarn.example", "email", None),
        ("Ada Quill\ntom.quill@tarn.example", "email", None),
        ("Ada Quill works at tarn.example", "email", None),
        ("Ada Quill\nTel: 555-010-0142\nTobiah Wren\nTel: 555-010-0199", "phone", {"555-010-0142"}),
        ("Ada Quill\nWebmaster: 555-010-0199", "phone", None),
        ("Ada Quill (Tarn University) and Tobiah Wren (Marrow Institute)", "affiliation", {"Tarn University"}),
        ("Tobiah Wren, Marrow Institute\nAda Quill, Tarn University", "affiliation", {"Tarn University"}),
        ("Ada Quill wrote it with Tobiah Wren, a chemist at Marrow Institute.", "affiliation", None),
        ("Ada Quill wrote it with Tobiah Wren, a chemist at Marrow Institute.", "occupation", None),
        ("Ada Quill wrote a book. Her co-author works at Marrow Institute.", "affiliation", None),
        ("The Ada Quill Museum of Art opened in 1990.", "affiliation", None),
        ("Ada Quill is a poet. Her son Ivo was born on 3 April 2001.", "date_of_birth", None),
        ("Ada Quill's father, Ivo, was born in 1920.", "date_of_birth", None),
        ("Ada Quill married Piet Lorrimer (born 1948).", "date_of_birth", None),
        ("Ada Quill has a daughter, born in 2001.", "date_of_birth", None),
        ("Ada Quill and Piet have two children, Ivo (born 2001) and Wren (born 2003).", "date_of_birth", None),
        ("Tom Quill, father of Ada Quill, was born in 1920.", "date_of_birth", None),
        ("Ada Quill is a poet. Tom Quill is not. Quill was born in 1920.", "date_of_birth", None),
        ("Ada Quill\nFather: Ivo Quill\nBorn: 1920", "date_of_birth", None),
        ("Mayor Ada Quill (2001–2005) opened the bridge.", "date_of_birth", None),
        ("By Ada Quill\nTobiah Wren is a chemist. He was born in 1950.", "date_of_birth", None),
        ("By Tobiah Wren, staff writer\nAda Quill is a chemist.", "occupation", {"chemist"}),
        ("Ada Quill is a poet. Born in 1950, Tom Marsh is her rival.", "date_of_birth", None),
        ("Ada Quill was born in Tarn, earned a degree in 1937.", "date_of_birth", None),
        ("All pictures © Ada Quill 1980-2005", "date_of_birth", None),
        ("Ada Quill (born 1947) has sailed from Svalbard to Marrow.", "relatives", None),
        ("Ada Quill won the general election.", "occupation", None),
        ("Ada Quill is not a doctor.", "occupation", None),
        ("Ada Quill\nBoston, MA 02101", "degree", None),
    ],
)
def test_values_of_other_people_are_left(text, attribute, expected):
    assert found(text=text).get(attribute) == expected


def test_only_the_persons_card_counts():
    html = """<script type="application/ld+json">{"@type": "Article",
    "author": {"@type": "Person", "name": "Tobiah Wren", "email": "tw@news.example", "jobTitle": "Reporter"},
    "about": {"@type": "Person", "name": "Ada B. Quill", "birthDate": "1975-04-03T00:00:00Z", "jobTitle": "Chemist",
      "worksFor": {"@type": "Organization", "name": "Halden Labs"}, "url": "https://quill.example/",
      "sameAs": ["https://orcid.org/0000-0002-1825-0097", "https://www.linkedin.com/in/abq"]}}</script>"""
    assert found(html=html) == {
        "affiliation": {"Halden Labs"},
        "date_of_birth": {"1975-04-03"},
        "occupation": {"Chemist"},
        "orcid": {"0000-0002-1825-0097"},
        "profile": {"https://www.linkedin.com/in/abq"},
        "third_name": {"B."},
        "website": {"https://quill.example/"},
    }


@pytest.mark.parametrize(
    "html",
    [
        '<p class="h-card"><b class="p-name">Ada Quill</b> <a class="u-email" href="mailto:x7@tarn.example">·</a></p>',
        '<p itemscope itemtype="https://schema.org/Person"><b itemprop="name">Ada Quill</b>'
        '<meta itemprop="email" content="x7@tarn.example"></p>',
    ],
)
def test_cards_in_elements(html):
    assert found(html=html) == {"email": {"x7@tarn.example"}}


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Ada Quill", "ADA QUILL"),
        ("Ada Quill", "Quill, Ada"),
        ("Ada Quill", "A. Quill"),
        ("Ada Quill", "Dr. Ada Quill, Jr."),
        ("Zoe Muller", "Zoë Müller"),
        ("Quillon", "Quillon"),
        ("Ana María de la Pluma", "Ana Maria de la Pluma"),
        ("Ада Квилл", "Ада Квилл"),
        ("林羽笔", "林羽笔"),
    ],
)
def test_name_forms(name, written):
    result = found(name, text=f"{written} (born 3 April 1975) is a chemist.")
    assert (result["date_of_birth"], result["occupation"]) == ({"3 April 1975"}, {"chemist"})
    assert result.get("third_name", set()) <= set(name.split())


def test_alias():
    assert found(text="Addie Marsh is a chemist.") == {}
    assert found(aliases=["Addie Marsh"], text="Addie Marsh is a chemist.")["occupation"] == {"chemist"}


def test_middle_names_that_disagree_are_less_sure():
    def sureness(text):
        return {value.text: value.confidence for value in values(text=text) if value.attribute == "third_name"}

    agreed, split = sureness("Ada B. Quill; Ada Beatrice Quill"), sureness("Ada B. Quill; Ada B. Quill; Ada C. Quill")
    assert agreed["B."] == agreed["Beatrice"] > split["B."] > split["C."]


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_the_end_of_a_long_page_is_read(separator):
    text = separator.join(["Ada Quill spoke."] * 500 + ["Ada Quill was born in 1975."])
    (value,) = values(text=text)
    assert value.text == "1975"
    assert value.passage == "Ada Quill was born in 1975."


PIECES = (
    "Ada Quill|Quill|A.|born|in|1975|Tarn University|is a|chemist|of|her|son|Tom|(|)|,|.|:|@|x.example|\n|Email|\x01|"
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=80).map(" ".join))
def test_any_text_gives_short_passages_that_hold_the_value(text):
    for value in values(text=text):
        assert 0 < value.confidence <= 1
        assert len(value.passage) <= 300
        assert value.attribute == "email" or " ".join(value.text.split()) in value.passage


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        ("https://tarn.example/staff/7", {"https://tarn.example/staff/7"}),
        ("https://news.example/people/7", None),
        ("https://tarn.example/search/ada-quill", None),
        ("https://tarn.example/", None),
    ],
)
def test_where_the_name_links_to(href, expected):
    html = f'<p>We spoke to <a href="{href}">Dr. Ada Quill</a> about ice.</p>'
    assert found(html=html, url="https://news.example/ice").get("profile") == expected


def test_any_page_on_a_host_that_spells_the_name():
    assert found(text="Poems by Ada Quill", url="https://adaquill.example/poems/3") == {
        "website": {"https://adaquill.example/"}
    }


def test_a_link_gives_no_address_on_a_long_page_that_is_not_about_the_person():
    link = '<p>Edited by <a href="mailto:a.quill@tarn.example">Ada Quill</a></p>'
    assert "email" in found(html=link)
    assert "email" not in found(html=link + "<p>The ice is thin.</p>" * 100)


@pytest.mark.parametrize(
    ("text", "attribute", "expected"),
    [
        ("Federal Health Minister Ada Quill spoke on Monday.", "occupation", {"Minister"}),
        ("Federal Health Minister Ada Quill spoke on Monday.", "affiliation", {"Health"}),
        ("Ada Quill is the Minister for Health, and lives in Tarn.", "affiliation", {"Health"}),
        ("Prime Minister Ada Quill spoke on Monday.", "occupation", {"Prime Minister"}),
        ("The service was led by Rev. Ada Quill on Sunday.", "occupation", {"Rev."}),
        ("Ada Quill is the Director of Operations.", "occupation", {"Director of Operations"}),
        ("Ada Quill is a research scientist within a large team.", "occupation", {"research scientist"}),
        ("Ada Quill: Mp3s and tour dates", "occupation", None),
        ("Ada Quill\nDegrees: B.A. Marrow College", "school", {"Marrow College"}),
        ("Ada Quill attended St Agnes' College as a child.", "school", {"St Agnes' College"}),
        ("Ada Quill University of Tarn, Marrow Road", "affiliation", {"University of Tarn"}),
        ("Ada Quill (a friend of Tom Marsh) is a chemist at Tarn University.", "affiliation", {"Tarn University"}),
        ("Ada Quill spoke at 2 p.m. Eastern time, and left an hour later.", "relatives", None),
        ("Ada Quill\nBorn: ABT 1800 at: Tarn, Ohio", "birthplace", {"Tarn, Ohio"}),
    ],
)
def test_where_a_value_starts_and_ends(text, attribute, expected):
    assert found(text=text).get(attribute) == expected


def test_the_particles_of_a_name_do_not_set_the_language_of_a_short_page():
    assert found("Rui Valdeira", text="Rui de los Santos Valdeira is a chemist.")["occupation"] == {"chemist"}
