"""Other languages, the publisher's words, copies, and the name's prior."""

from dataclasses import replace

import pytest

import graphweps as gw
from tests.similarity.made_up_languages import MIXED, pages_in
from tests.similarity.made_up_pages import LIVES, NAME, articles, stories


def groups(result):
    return sorted(sorted(person.pages) for person in result.people)


def truth(pages):
    people = {}
    for page in pages:
        people.setdefault(page.id.partition("/")[0], []).append(page.id)
    return sorted(map(sorted, people.values()))


@pytest.mark.parametrize("language", ["de", "ru", "ja"])
def test_namesakes_in_another_language(language):
    pages = pages_in(language)
    result = gw.disambiguate(pages, pages[0].name)
    assert groups(result) == truth(pages)
    assert {page.language for page in result.pages.values()} == {language}


def test_a_language_without_word_frequencies_is_grouped_with_one_warning_and_less_confidence():
    pages = pages_in("sw")
    with pytest.warns(gw.GraphwepsWarning, match=r"no word frequencies .*\(sw\)") as caught:
        result = gw.disambiguate(pages, pages[0].name)
    assert len(caught) == 1
    assert groups(result) == truth(pages)
    assert max(sureness for person in result.people for sureness in person.pages.values()) <= 0.8


def test_pages_in_several_scripts_meet_through_names_and_numbers():
    assert groups(gw.disambiguate(MIXED, NAME, aliases=["Ада Квилл"])) == truth(MIXED)


SIDEBAR = "\nMost read\nHurricane Zelda batters Port Wexley marina\nCouncillor Brimble resigns over Tollgate scandal"
BLURB = " Petra Voskuil covers Wexley County for the Tollgate Herald. She joined from the Brimble Gazette in 2019."


@pytest.mark.parametrize("url", ["", "https://herald.example/{}", "https://site{}.example/"])
@pytest.mark.parametrize("trimmings", [SIDEBAR, BLURB])
def test_the_publishers_words_join_nobody(trimmings, url):
    pages = [
        gw.Page(f"{person}/", text=stories(life)[1] + trimmings, url=url.format(person))
        for person, life in enumerate(LIVES[:3])
    ]
    assert groups(gw.disambiguate(pages, NAME)) == truth(pages)


@pytest.mark.parametrize("text", [f"{NAME}, chemist", NAME])
def test_copies_are_one_person_however_short(text):
    assert groups(gw.disambiguate([gw.Page("a", text=text), gw.Page("b", text=text)], NAME)) == [["a", "b"]]


def test_copies_change_no_other_page(pristine_demo):
    pages = gw.read_pages(pristine_demo / "pages")
    copies = [replace(page, id=f"{page.id}#{number}") for at, page in enumerate(pages) for number in range(at % 4)]
    before, after = (gw.disambiguate(given, "Nora Vellacott").people for given in (pages, pages + copies))
    expected = [
        {
            page.id: person.pages[original]
            for page in pages + copies
            if (original := page.id.split("#")[0]) in person.pages
        }
        for person in before
    ]
    assert sorted(sorted(person.pages.items()) for person in after) == sorted(sorted(one.items()) for one in expected)


def test_equal_rows_with_different_values_are_no_copies():
    births = [(gw.Value("date_of_birth", date),) for date in ("1950-01-02", "1981-03-04")]
    pages = [gw.Page(str(at), text=f"{NAME}, chemist", values=values) for at, values in enumerate(births)]
    assert groups(gw.disambiguate(pages, NAME)) == [["0"], ["1"]]


def test_the_same_evidence_says_less_under_a_commoner_name():
    def probability(name):
        pages = [replace(page, text=page.text.replace(NAME, name)) for page in articles(LIVES[:2], each=1)]
        return gw.disambiguate(pages, name).similarity["0/0"]["1/0"]["weight"]

    assert probability("Ilse Marrowby") > probability("Helen Foster") > probability("J. Smith")


def test_a_page_that_shares_a_few_words_with_the_demos_baker_stands_alone(pristine_demo):
    result = gw.disambiguate(gw.read_pages(pristine_demo / "pages"), "Nora Vellacott")
    assert list(result.people_of("fundraiser.html")[0].pages) == ["fundraiser.html"]


def score_of_strangers(written, typed=None, text="{} sells clocks."):
    pages = [gw.Page("a", text=text.format(written)), gw.Page("b", text=f"{written}: 1987, 2004.")]
    return gw.disambiguate(pages, typed or written, special_pages=False).similarity["a"]["b"]["weight"]


@pytest.mark.parametrize(("family", "full"), [("Smith", "John Smith"), ("Wang", "Quentin Quillfeather")])
def test_a_family_name_alone_is_no_rare_name(family, full):
    assert score_of_strangers(family) < score_of_strangers(full)


@pytest.mark.parametrize(
    ("written", "typed", "text"),
    [
        ("Иван Иванов", "Ivan Ivanov", "{} уже много лет чинит часы в своей мастерской."),
        ("José García", "Jose Garcia", "{} repara los relojes de la ciudad desde hace años."),
    ],
)
def test_a_name_is_as_common_as_the_pages_spell_it(written, typed, text):
    assert score_of_strangers(written, typed, text) == score_of_strangers(written, written, text)


def test_domains_of_two_letters_are_sites_of_their_own():
    texts = [
        f"{NAME} gave a lecture on the Tarnwick Ice Shelf Survey and on meltwater channel mapping last spring.",
        f"We welcome {NAME}, who will report from the Tarnwick Ice Shelf Survey about meltwater channel mapping.",
    ]

    def score(*hosts):
        pages = [gw.Page(host, text=text, url=f"https://{host}/talk") for host, text in zip(hosts, texts, strict=True)]
        return gw.disambiguate(pages, NAME).similarity[hosts[0]][hosts[1]]["weight"]

    apart = score("tarn.ac.uk", "mere.ac.uk")
    assert score("qa.ac.uk", "qb.ac.uk") == apart > score("en.tarn.ac.uk", "de.tarn.ac.uk")


BLURB = f"View the profile of {NAME} on Workfolk, the network where millions of people find their colleagues."


@pytest.mark.parametrize(
    ("snippet", "other", "are_copies"),
    [
        ("", "https://workfolk.example/2", False),
        ("", "https://mirror.example/1", False),
        (BLURB, "https://workfolk.example/2", False),
        (BLURB, "https://mirror.example/1", True),
        ("", "", True),
    ],
)
def test_search_results_that_read_the_same_may_be_different_pages(snippet, other, are_copies):
    first = gw.Page("a", title=f"{NAME} | Workfolk", snippet=snippet, url="https://workfolk.example/1")
    result = gw.disambiguate([first, replace(first, id="b", url=other)], NAME)
    assert (result.pages["b"].copy_of == "a") is are_copies


def test_profiles_with_a_networks_stock_blurb_stay_apart():
    blurb = f"See the profile of {NAME} on Facebook. Sign up to follow and message people that you know."
    pages = [gw.Page(at, title=f"{NAME} | Facebook", snippet=blurb, url=f"https://social.example/{at}") for at in "abc"]
    assert groups(gw.disambiguate(pages, NAME)) == [["a"], ["b"], ["c"]]


@pytest.mark.parametrize("decision", [("exclude", "ruling.html"), ("move", "ruling.html", "home.html")])
def test_copies_keep_their_confidence_when_their_original_leaves(pristine_demo, decision):
    pages = list(gw.read_pages(pristine_demo / "pages"))
    ruling = next(page for page in pages if page.id == "ruling.html")
    pages += [replace(ruling, id=f"copy{number}.html") for number in range(2)]
    before, after = (
        gw.disambiguate(pages, "Nora Vellacott", decisions=decisions).people_of("copy0.html")[0].pages
        for decisions in ([], [decision])
    )
    assert dict(after) == pytest.approx({page: sure for page, sure in before.items() if page != ruling.id}, abs=0.01)
