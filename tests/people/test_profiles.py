"""Facts and labels of made-up people."""

from dataclasses import replace

import pytest

from graphweps.pages.page import Status, Value
from graphweps.people.profiles import describe
from graphweps.people.records import PageRecord
from graphweps.settings import load_settings
from graphweps.text.names import Name

NAME = Name("Ada Quill")


def page(id, terms=(), status=Status.ORDINARY, confidence=1.0, **told):
    values = tuple(Value(attribute, text, confidence) for attribute, text in told.items())
    return PageRecord(id=id, status=status, values=values, terms=dict.fromkeys(terms, 1.0))


def facts(attribute, *texts):
    return describe([[page(str(number), **{attribute: text}) for number, text in enumerate(texts)]], NAME)[0].facts


def labels(*people):
    return [profile.label for profile in describe(people, NAME)]


def test_spellings_merge_and_facts_rank_by_support():
    first, second = facts("affiliation", "Marrow Press", "TARN UNIVERSITY", "Tarn University", "University of Tarn")
    assert (first.value, first.pages, len(first.spellings)) == ("Tarn University", ("1", "2", "3"), 3)
    assert second.value == "Marrow Press"
    assert 1 > first.support > second.support > 0


def test_support_follows_pages_extractions_and_independent_sources():
    def support(urls, confidence=1.0, placed=1.0, content=str):
        pages = [replace(page(url, confidence=confidence, award="Tarn Cup"), url=url) for url in urls]
        pages = [replace(one, content_hash=content(one.id)) for one in pages]
        return describe([pages], NAME, confidences=[dict.fromkeys(urls, placed)])[0].facts[0].support

    sites, one_site = ["http://a.example", "http://b.example"], ["http://a.example", "http://news.a.example"]
    assert support(sites) > support(one_site) > support(sites[:1]) == support(sites, content=lambda _: "copy")
    assert support(sites) > max(support(sites, confidence=0.5), support(sites, placed=0.8))


def test_facts_of_doubtful_pages_are_marked_and_stay_out_of_the_label():
    pages = [page("a", occupation="professor"), *(page(id, occupation="consul", date_of_birth="1901") for id in "bcde")]
    (profile,) = describe([pages], NAME, confidences=[{"a": 0.95, "b": 0.19, "c": 0.27, "d": 0.6, "e": 0.6}])
    assert profile.label == "Professor"
    assert {fact.value for fact in profile.facts if fact.doubtful} == {"consul", "1901"}


def test_a_shared_page_gives_each_person_the_passage_that_is_theirs():
    told = {"poet": "1901", "pilot": "1971", "judge": "1950"}
    values = [
        Value(attribute, text, 1.0, f"Ada Quill (born {year}), {job}")
        for job, year in told.items()
        for attribute, text in (("occupation", job), ("date_of_birth", year))
    ]
    shared = PageRecord(id="list", status=Status.SHARED, values=tuple(values))
    found = labels([page("a", occupation="poet"), shared], [page("b", occupation="pilot"), shared])
    assert found == ["Poet, born 1901", "Pilot, born 1971"]


def test_the_publishers_number_is_no_fact():
    number = Value("phone", "202-555-0147", 0.9, "For interviews, contact the press office. Phone: 202-555-0147")
    assert [one.facts for one in describe([[PageRecord(id=id, values=(number,))] for id in "ab"], NAME)] == [(), ()]


@pytest.mark.parametrize(
    ("code", "passage", "role", "label"),
    [
        ("en", "On Monday, the new Labour leader Ada Quill spoke.", "leader", "Labour leader"),
        ("en", "Ada Quill, the coach of Tarn Rovers, left.", "coach", "Coach of Tarn Rovers"),
        ("ru", "Об этом заявила министр культуры Ada Quill.", "министр", "Министр культуры"),
        ("sl", "Tako je dejala govorka Ada Quill. Dež je padal.", "", "“Tako je dejala govorka Ada Quill”"),
        ("de", "Am Abend, als es regnete, sang Ada Quill alte Lieder.", "", "“sang Ada Quill alte Lieder”"),
    ],
)
def test_labels_say_it_as_the_pages_do(code, passage, role, label):
    values = (Value("occupation", role, 0.9, passage),) if role else ()
    terms = dict.fromkeys(["sie", "wir", "je"], 1.0)
    assert labels([PageRecord(id="a", language=code, passage=passage, values=values, terms=terms)]) == [label]


def test_a_disputed_birth_needs_a_clear_lead_to_enter_the_label():
    pages = [
        page(id, occupation="poet", date_of_birth=year)
        for id, year in zip("abcd", ["1901", *["1971"] * 3], strict=True)
    ]
    assert labels(pages[:2]) == ["Poet"]
    assert labels(pages) == ["Poet, born 1971"]


def test_page_furniture_is_no_birthplace():
    assert labels([page("a", ["reef"], birthplace="Index")]) == ["Mentions reef"]


def test_the_most_specific_value_stands_for_the_vaguer_ones():
    assert [fact.value for fact in facts("date_of_birth", "1971", "1971", "4 May 1971")] == ["4 May 1971"]
    assert [fact.value for fact in facts("birthplace", "Ohio", "Ohio", "Tarn, OH")] == ["Tarn, OH"]
    assert [fact.value for fact in facts("third_name", "B.", "B.", "Brook")] == ["Brook"]


def test_disagreements_are_shown_where_a_person_has_one_value():
    found = facts("date_of_birth", "1971", "1971", "4 May 1971", "9 June 1971")
    assert [(fact.value, fact.disputed) for fact in found] == [("4 May 1971", True), ("9 June 1971", True)]
    assert not any(fact.disputed for fact in facts("occupation", "poet", "judge"))


def test_a_declared_attribute_merges_by_its_matcher_and_cardinality():
    settings = load_settings(attributes={"died": {"cardinality": "1:n", "matcher": "date"}})
    pages = [page(text, died=text) for text in ("3 May 1999", "1999-05-03", "1950")]
    found = describe([pages], NAME, settings)[0].facts
    assert [(len(fact.pages), fact.disputed) for fact in found] == [(2, True), (1, True)]


def test_a_shared_page_lends_no_facts():
    directory = page("list", ["directory"], Status.SHARED, occupation="judge")
    assert labels([page("a", ["reef"]), directory], [directory]) == [
        "Mentions reef",
        "Only on a page about several namesakes",
    ]


def test_a_page_with_too_little_text_does_not_pass_for_somebody():
    first, second = (page(id, ["img", "0412"], Status.TOO_LITTLE_TEXT) for id in "ab")
    assert labels([first], [page("c", ["reef"])]) == ["Too little text to tell who", "Mentions reef"]
    assert labels([first], [second]) == [f"Too little text to tell who (page {id})" for id in "ab"]
    assert labels([first, page("c", ["reef"])]) == ["Mentions reef"]


def test_a_title_labels_a_person_without_facts():
    title = "Ada Quill - Tarn Regatta Oars | Home | The Courier"
    assert labels([PageRecord(id="a", title=title, url="http://courier.example/1")]) == ["“Tarn Regatta Oars”"]
    (found,) = describe([[PageRecord(id="a", passage="据说，林羽笔在海边养蜂。", terms={"海边": 1.0})]], Name("林羽笔"))
    assert found.label == "“林羽笔在海边养蜂”"


def test_terms_in_a_label_are_words_as_written_and_no_furniture():
    terms = dict.fromkeys(["img", "0412", "5a", "mn", "pdf", "kelp", "tarn", "rnli"], 1.0)
    record = PageRecord(id="a", title="IMG_0412.pdf", passage="Tarn and the RNLI", terms=terms)
    assert labels([record]) == ["Mentions Tarn, RNLI, kelp"]


def test_labels_prefer_telling_and_confident_values():
    pages = [page("a", occupation="member"), page("b", occupation="member"), page("c", occupation="cellist")]
    assert labels([*pages, page("d", confidence=0.2, affiliation="Tarn Hall")]) == ["Cellist"]


def test_terms_are_those_that_namesakes_lack():
    first, _ = describe([[page("a", ["quill", "tide", "reef"])], [page("b", ["tide", "cello"])]], NAME)
    assert first.terms == ("reef", "tide")


def test_labels_are_unique():
    twins = [[page(id, occupation="poet", third_name=middle)] for id, middle in (("a", "B."), ("b", "C."), ("c", "C."))]
    assert labels(*twins) == ["Poet (middle name B.)", "Poet (page b)", "Poet (page c)"]
    assert labels([page("a")], [page("a")]) == ["No details (person 1)", "No details (person 2)"]
    assert labels() == []


def test_a_long_value_is_cut_and_no_value_is_lost():
    assert labels([page("a", occupation="詩" * 200)])[0] == "詩" * 55 + "…"
    assert len(facts("award", *(f"Prize {number}" for number in range(100)))) == 100


@pytest.mark.parametrize(
    ("code", "passage", "role", "label"),
    [
        ("en", "Then incumbent United States President Ada Quill won.", "President", "United States President"),
        ("en", "Labour leader Ada Quill spoke.", "leader", "Labour leader"),
        ("en", "Yesterday coach Ada Quill won.", "coach", "Coach, “Yesterday coach Ada Quill won”"),
        ("ru", "Живёт в России президент Ada Quill.", "президент", "Президент, “Живёт в России президент Ada Quill”"),
        ("en", "Mayor Tom Reed thanked Ada Quill.", "Mayor", "Mayor, “Mayor Tom Reed thanked Ada Quill”"),
    ],
)
def test_a_role_is_never_a_fragment(code, passage, role, label):
    values = (Value("occupation", role, 0.55, passage),)
    assert labels([PageRecord(id="a", language=code, passage=passage, values=values)]) == [label]


@pytest.mark.parametrize(
    ("title", "passage", "label"),
    [
        (
            "Tarn Marathon",
            "88 Ada Quill, 47, Marrow Creek 4:40",
            "Runner, “Ada Quill, 47, Marrow Creek 4:40”, in “Tarn Marathon”",
        ),
        ("Tarn Choir Members", "Ada Quill", "Found in “Tarn Choir Members”"),
        ("Kelp Conference", "For rooms please write to Ada Quill at ada@tarn.example", "Found in “Kelp Conference”"),
        ("Ada Quill Cheap Deals", "Ada Quill teaches creative nonfiction.", "“Ada Quill teaches creative nonfiction”"),
        ("", "so it was added) while old Ada Quill slept soundly (and", "“old Ada Quill slept soundly”"),
    ],
)
def test_a_person_without_facts_is_labelled_by_where_the_name_stands(title, passage, label):
    assert labels([PageRecord(id="a", language="en", title=title, passage=passage)]) == [label]


def test_a_person_in_a_family_tree_is_labelled_by_birth_and_kin():
    tree = page("a", date_of_birth="1758", birthplace="Tarn, Ohio", relatives="Tom Quill")
    assert labels([tree]) == ["Born 1758 in Tarn, Ohio, relative of Tom Quill"]


@pytest.mark.parametrize(("passage", "label"), [("one", "Baker, Tarn Mill"), ("another", "Baker")])
def test_a_weak_body_needs_the_roles_own_passage(passage, label):
    values = (Value("occupation", "baker", 0.9, "one"), Value("affiliation", "Tarn Mill", 0.2, passage))
    assert labels([PageRecord(id="a", values=values)]) == [label]


def test_a_label_has_no_stray_punctuation():
    assert labels([PageRecord(id="a", title="Tarn Family Tree (Marrow - )")]) == ["Found in “Tarn Family Tree”"]
    value = Value("occupation", "Author", 0.9, "Author(s) Ada Quill")
    assert labels([PageRecord(id="a", values=(value,))]) == ["Author"]


@pytest.mark.parametrize(
    ("title", "passage", "label"),
    [
        ("Tarn Books", "Kelp and Its Uses by Tom Marsh and Ada Quill", "Author, “Kelp and Its Uses”"),
        ("Tarn Regatta", "Photos by Ada Quill", "Photographer, in “Tarn Regatta”"),
        ("Tarn Choir", "Founded by Ada Quill", "Founder, in “Tarn Choir”"),
        ("Tarn Choir", "Flowers arranged by Ada Quill", "“Flowers arranged by Ada Quill”, in “Tarn Choir”"),
        ("Kelp Conference", "Please contact Ada Quill at ada@tarn.example", "Contact person, in “Kelp Conference”"),
        ("Tarn Tennis Champions", "Ada Quill and Ida Marsh", "Tennis player, in “Tarn Tennis Champions”"),
        ("Tarn Tennis", "The cake was baked by Ada Quill", "“The cake was baked by Ada Quill”, in “Tarn Tennis”"),
        ("Tarn Books", "Ada Quill by Tom Marsh", "Found in “Tarn Books”"),
    ],
)
def test_a_credit_or_a_list_shows_a_role_and_a_mere_mention_does_not(title, passage, label):
    assert labels([PageRecord(id="a", language="en", title=title, passage=passage)]) == [label]


def test_one_credit_among_many_pages_gives_no_role():
    pages = [PageRecord(id=id, title="Tarn Choir Members", passage="Ada Quill") for id in "abcd"]
    assert labels([*pages, PageRecord(id="e", passage="Photos by Ada Quill")]) == ["Found in “Tarn Choir Members”"]


@pytest.mark.parametrize(
    ("passage", "tie"),
    [
        ("She married Tom Quill.", "Spouse"),
        ("Father: Tom Quill", "Child"),
        ("She was the mother of Tom Quill.", "Parent"),
        ("Her brother, Tom Quill, came.", "Sibling"),
        ("Her grandfather Tom Quill came.", "Relative"),
    ],
)
def test_a_label_says_how_a_relative_is_related(passage, tie):
    assert labels([PageRecord(id="a", values=(Value("relatives", "Tom Quill", 0.9, passage),))]) == [
        f"{tie} of Tom Quill"
    ]


def test_a_role_takes_its_field_and_no_stray_wording():
    def giving(id, passage):
        return PageRecord(id=id, language="en", values=(Value("occupation", "Professor", 0.9, passage),))

    assert labels([giving("a", "She is Professor of Law at a small college.")]) == ["Professor of Law"]
    many = [giving(str(number), f"Professor Ada Quill, {number}") for number in range(12)]
    assert labels([*many, giving("stray", "Gallery Professor Ada Quill")]) == ["Professor"]


def test_a_body_on_one_page_of_many_stays_out_of_the_label():
    pages = [page(id, occupation="poet") for id in "abcd"]
    assert labels([*pages, page("e", occupation="poet", affiliation="Tarn College")]) == ["Poet"]


@pytest.mark.parametrize(
    ("passage", "label"), [("Ada Quill", "Found in “Tarn Choir”"), ("The consul's garden", "Consul")]
)
def test_a_role_on_one_page_of_many_must_be_borne_out_by_the_others(passage, label):
    pages = [PageRecord(id=id, title="Tarn Choir", passage=passage) for id in "abcdefg"]

    assert labels([*pages, page("stray", occupation="consul")]) == [label]


def test_a_birthplace_on_one_page_of_many_stays_out_of_the_label():
    pages = [PageRecord(id=id, title="Tarn Choir") for id in "abcdefg"]
    assert labels([*pages, page("stray", birthplace="Marrow")]) == ["Found in “Tarn Choir”"]
    assert labels([pages[0], page("b", birthplace="Marrow")]) == ["Born in Marrow"]


def test_a_birth_is_not_joined_to_the_place_or_the_kin_of_another_page():
    assert labels([page("a", date_of_birth="1758"), page("b", birthplace="Tarn", relatives="Tom Quill")]) == [
        "Born 1758"
    ]
