"""Facts and labels of made-up people."""

from graphweps.findings import Fact, PageRecord
from graphweps.names import Name
from graphweps.page import Status, Value
from graphweps.people.profiles import describe
from graphweps.settings import load_settings

NAME = Name("Ada Quill")


def page(id, terms=(), status=Status.ORDINARY, confidence=1.0, **told):
    values = tuple(Value(attribute, text, confidence) for attribute, text in told.items())
    return PageRecord(id=id, status=status, values=values, terms=dict.fromkeys(terms, 1.0))


def facts(attribute, *texts):
    return describe([[page(str(number), **{attribute: text}) for number, text in enumerate(texts)]], NAME)[0].facts


def labels(*people):
    return [profile.label for profile in describe(people, NAME)]


def test_spellings_merge_and_facts_rank_by_support():
    assert facts("affiliation", "Marrow Press", "TARN UNIVERSITY", "Tarn University", "University of Tarn") == (
        Fact(
            "affiliation",
            "Tarn University",
            ("1", "2", "3"),
            ("TARN UNIVERSITY", "Tarn University", "University of Tarn"),
        ),
        Fact("affiliation", "Marrow Press", ("0",), ("Marrow Press",)),
    )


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


def test_a_title_labels_a_person_with_few_pages_and_no_facts():
    titled = [PageRecord(id=id, title="Ada Quill - Tarn Regatta Results | Home", terms={"oars": 1.0}) for id in "abc"]
    assert labels(titled[:2]) == ["“Tarn Regatta Results”"]
    assert labels(titled) == ["Mentions oars"]
    assert labels([PageRecord(id="a", passage="她在海边养蜂", terms={"海边": 1.0, "边养": 1.0})]) == ["“她在海边养蜂”"]


def test_labels_have_words_as_written_and_no_litter():
    terms = dict.fromkeys(["img", "0412", "5a", "mn", "pdf", "kelp", "tarn", "rnli"], 1.0)
    record = PageRecord(id="a", title="IMG_0412.pdf", passage="Ada Quill of Tarn joined the RNLI.", terms=terms)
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
    assert labels([page("a", occupation="詩" * 200)])[0] == "詩" * 43 + "…"
    assert len(facts("award", *(f"Prize {number}" for number in range(100)))) == 100
