"""The dossier: what it cites, what it keeps apart, what it leaves out, and that page text stays text."""

import datetime
import hashlib
import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import graphweps as gw
from graphweps.pages.page import Status, Value
from graphweps.people.records import Fact, PageRecord, Person
from graphweps.pipeline.grouping import group
from graphweps.report.dossier.compiling import compile_dossier
from graphweps.report.dossier.documents import dossier_html, dossier_json, dossier_markdown
from graphweps.report.dossier.followthemoney import dossier_entities
from tests.report.made_up import cast, graphs_of

DAY = datetime.date(2026, 3, 31)
WRITERS = (dossier_html, dossier_markdown, dossier_json, dossier_entities)


def dossier_of(findings, person="P1"):
    return compile_dossier(findings, findings.person(person), DAY)


def shown(dossier):
    """The HTML and the Markdown, as a reader gets them."""
    markdown = MarkdownIt().enable(["table", "strikethrough"]).render(dossier_markdown(dossier).decode())
    return [BeautifulSoup(html, "html.parser") for html in (dossier_html(dossier), markdown)]


def with_facts(*facts, label=""):
    """A dossier on a sure and a doubtful page. Each fact is an attribute and its spelling on each, or None."""
    pages = [
        PageRecord(
            id=page,
            title=f"Title {page}",
            url=f"https://a.example/{page}",
            captured="2026-01-02T03:04:05Z",
            content_hash=f"sha256:{side}",
            query='"Ada Quill" ice',
            values=tuple(Value(fact[0], fact[side], passage=f"It says {fact[side]}.") for fact in facts if fact[side]),
        )
        for side, page in ((2, "doubtful"), (1, "sure"))
    ]
    merged = tuple(
        Fact(
            attribute,
            doubtful or sure,
            tuple(page for page, text in (("doubtful", doubtful), ("sure", sure)) if text),
            tuple(filter(None, (sure, doubtful))),
        )
        for attribute, sure, doubtful in facts
    )
    person = Person("P1", {"doubtful": 0.4, "sure": 0.9}, label, merged)
    return dossier_of(replace(group(graphs_of(pages, {("doubtful", "sure"): 0.6})), people=(person,)))


def test_each_fact_shows_its_sources_and_a_quote_and_each_source_can_be_found_again():
    for soup in shown(with_facts(("occupation", "potter", "potter"))):
        text = " ".join(soup.get_text().split())
        assert "potter [1] [2]" in text and "It says potter." in text and "[1] Title sure" in text
        for part in ("https://a.example/sure", "2026-01-02T03:04:05Z", "sha256:1", "2026-03-31", '"Ada Quill" ice'):
            assert part in text
        assert text.index("Title sure") < text.index("Doubtful sources") < text.index("Title doubtful")


def test_what_only_a_doubtful_page_says_is_not_given_as_the_subjects():
    facts = [("date_of_birth", "1950", "3 May 1950"), ("occupation", None, "pilot")]
    dossier = with_facts(*facts, label="pilot, born 1950")
    assert [fact.value for fact in dossier.facts] == ["1950"]
    assert ([fact.value for fact in dossier.doubtful_facts], dossier.label) == (["pilot"], "")
    assert with_facts(*facts, label="born 1950").label == "born 1950"
    assert b"pilot" not in dossier_entities(dossier) and b"doubtful" not in dossier_entities(dossier)


def test_a_sure_fact_quotes_no_doubtful_page():
    dossier = with_facts(("date_of_birth", "1950", "3 May 1950"), ("occupation", None, "pilot"))
    for soup in shown(dossier):
        assert "3 May" not in soup.get_text() and "It says pilot." in soup.get_text()


@pytest.mark.parametrize("write", WRITERS)
def test_nothing_of_the_namesakes_is_kept(write):
    findings = group(*cast())
    assert b"zebra" in write(dossier_of(findings, "P2"))
    assert b"zebra" not in write(dossier_of(findings)).lower()
    other = write(dossier_of(findings, "P2")).decode().lower()
    assert [word for word in ("céramiste", "kiln", "1950", "555 01", "clay") if word in other] == []


@pytest.mark.parametrize("write", WRITERS)
def test_a_person_known_only_from_a_shared_page_takes_no_words_from_it(write):
    page = PageRecord(id="list", title="zebra", passage="zebra", terms={"zebra": 1.0}, status=Status.SHARED)
    assert b"zebra" not in write(dossier_of(group(graphs_of([page], {}))))


def test_a_shared_page_is_listed_and_never_cited(pristine_demo):
    demo = gw.load(pristine_demo).record
    dossier = dossier_of(demo, demo.people_of("encyclopedia.html")[0])
    (shared,) = [source for source in dossier.sources if source.standing == "shared"]
    cited = {citation.source for fact in dossier.facts + dossier.doubtful_facts for citation in fact.citations}
    assert shared.page == "namesakes.html" and cited and shared.number not in cited


def test_sources_say_what_ties_them_and_near_misses_why_they_are_out():
    dossier = dossier_of(group(*cast()))
    sources = {source.page: source for source in dossier.sources}
    assert sources["a1"].tie == f"It agrees with [{sources['a2'].number}] in email."
    assert sources["a5"].tie == f"A decision joins it to [{sources['a4'].number}]."
    assert [(miss.page, miss.reason) for miss in dossier.near_misses] == [
        ("b1", "it contradicts a source (date of birth), although it shares a detail with a source"),
        ("b2", "it contradicts a source (date of birth)"),
    ]
    assert [decided.note for decided in dossier.decisions if decided.note] == ["her own kiln"]


def test_page_text_stays_text():
    markup = "<script>x</script> ![a](b) *c* `d` | &amp; \n# e"
    for soup in shown(dossier_of(group(*cast(lambda text: f"javascript:{text} {markup}")))):
        assert not soup.select("script, img, em, code, table") and len(soup.select("h1")) == 1
        assert all(link["href"].startswith("#") for link in soup.select("a"))
        assert " ".join(markup.split()) in " ".join(soup.get_text().split())


@pytest.mark.parametrize("suffix", ["html", "md", "json", "ftm.json"])
def test_the_same_case_and_date_give_the_same_bytes(pristine_demo, cli, tmp_path, suffix):
    out = tmp_path / f"subject.{suffix}"
    cli("export", pristine_demo, "--person", "P1", "--out", out, "--date", "2026-03-31")
    first = out.read_bytes()
    gw.export(gw.load(pristine_demo), out, person="P1", date=DAY)
    assert out.read_bytes() == first and b"2026-03-31" in first


def test_the_head_says_who_decided_what(demo, cli, tmp_path):
    person = gw.load(demo).people_of("home.html")[0].id
    cli("decide", demo, "confirm", person, "award=Polar Medal", "--by", "Imke", "--note", "by phone")
    cli("decide", demo, "label", person, "The subject", "--by", "Jon")
    cli("decide", demo, "different", "home.html", "bakery.html", "--note", "she bakes")
    cli("export", demo, "--person", person, "--out", tmp_path / "subject.json")
    dossier = json.loads((tmp_path / "subject.json").read_bytes())
    home = next(source for source in dossier["sources"] if source["page"] == "home.html")
    assert [(one["what"], one["note"]) for one in dossier["decisions"]] == [
        ("Confirmed award: Polar Medal", "by phone"),
        ("Labelled The subject", ""),
        (f"Different people: [{home['number']}], and 1 other page", ""),
    ]
    assert [one["by"] for one in dossier["decisions"][:2]] == ["Imke", "Jon"] and dossier["label"] == "The subject"
    assert [fact["value"] for fact in dossier["facts"] if fact["confirmed"]] == ["Polar Medal"]
    content = (demo / "pages" / "home.html").read_text(encoding="utf-8").strip()
    assert home["hash"] == f"sha256:{hashlib.sha256(content.encode()).hexdigest()[:20]}"


@pytest.mark.parametrize(
    ("options", "message"), [((), "With --person"), (("--person", "P1", "--date", "1/2/26"), "not a day such as")]
)
def test_a_dossier_needs_a_person_and_a_real_date(pristine_demo, cli, tmp_path, options, message):
    assert message in cli("export", pristine_demo, "--out", tmp_path / "a.md", *options, status=1).output


EVERY_KIND = {
    "affiliation": "Curlew Press",
    "award": "Clay Prize",
    "birthplace": "Tromsø",
    "coauthor": "Bo Reed",
    "date_of_birth": "May 1950",
    "email": "ada at a dot org",
    "fax": "555 0199",
    "generation": "Jr.",
    "nationality": "Norwegian",
    "occupation": "potter",
    "other_name": "Addie Quill",
    "phone": "+44 20 7946 0958",
    "relatives": "Cy Quill",
    "school": "Fjord College",
    "third_name": "Jane",
    "website": "www.a.example/ada",
}


@pytest.fixture
def every_kind():
    return with_facts(*((*fact, None) for fact in EVERY_KIND.items()), ("phone", "555 0100", None))


def test_values_take_the_forms_of_followthemoney(every_kind):
    person = json.loads(dossier_entities(every_kind).splitlines()[0])["properties"]
    assert (person["birthDate"], person["nationality"], person["phone"]) == (["1950-05"], ["no"], ["+442079460958"])
    assert "phone: 555 0100" in person["notes"]


def test_followthemoney_accepts_every_entity_and_value(every_kind, pristine_demo):
    model = pytest.importorskip("followthemoney").model
    demo = gw.load(pristine_demo).record
    for dossier in (every_kind, *(dossier_of(demo, person) for person in demo.people)):
        entities = [json.loads(line) for line in dossier_entities(dossier).splitlines()]
        schemata = {entity["id"]: model.get(entity["schema"]) for entity in entities}
        for entity in entities:
            schema = schemata[entity["id"]]
            schema.validate(entity)
            for name, values in entity["properties"].items():
                kind = schema.get(name)
                assert all(map(kind.type.clean, values)), (name, values)
                assert not kind.range or all(schemata[value].is_a(kind.range) for value in values)
