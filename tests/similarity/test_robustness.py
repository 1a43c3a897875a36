"""The shipped model on what users bring."""

from dataclasses import replace
from random import Random

import pytest

import graphweps as gw
from benchmarks.large import made_up_pages
from tests.similarity.made_up_pages import LIVES, NAME, articles, behind_banners, flood_news, profile


def assert_right(pages, **settings):
    truth = {}
    for page in pages:
        truth.setdefault(page.id.partition("/")[0], []).append(page.id)
    found = gw.disambiguate(pages, NAME, **settings).people
    assert sorted(sorted(person.pages) for person in found) == sorted(map(sorted, truth.values()))


def profiles(count, url=True):
    return [profile(person, life, url) for person, life in enumerate(LIVES[:count])]


@pytest.mark.parametrize("url", [True, False])
@pytest.mark.parametrize("count", [2, 3, 8])
def test_profiles_on_one_site_stay_apart(count, url):
    assert_right(profiles(count, url))


def test_profiles_join_the_articles_on_their_own_people():
    assert_right(profiles(4) + articles(LIVES[:4], each=2))


def test_copies_join_their_page_and_no_other_on_its_site():
    pages = profiles(3)
    assert_right([*pages, replace(pages[0], id="0/copy"), replace(pages[1], id="1/copy", url="https://mirror.example")])


def test_a_copy_with_other_trimmings_joins():
    pages = profiles(3)
    reprint = replace(pages[0], id="0/print", html=f"{pages[0].html}<p>Printed on Tuesday</p>", url="https://p.example")
    assert_right([*pages, reprint])


def test_nothing_but_copies_is_one_person():
    assert_right([replace(profiles(1)[0], id=f"0/{number}") for number in range(30)])


@pytest.mark.parametrize("count", [2, 8])
def test_banners_and_buttons_join_nobody(count):
    assert_right([behind_banners(person, life) for person, life in enumerate(LIVES[:count])])


@pytest.mark.parametrize("url", [True, False])
@pytest.mark.parametrize("count", [2, 3, 4])
def test_news_on_one_topic_in_one_house_style_stays_apart(count, url):
    assert_right(flood_news(url)[:count])


@pytest.mark.parametrize("people, each", [(1, 3), (2, 2), (3, 1)])
def test_three_pages(people, each):
    assert_right(articles(LIVES[:people], each)[:3])


def test_plain_articles():
    assert_right(articles(LIVES))


def test_snippets_alone():
    assert_right([gw.Page(page.id, snippet=page.text) for page in articles(LIVES[:5])])


def test_the_pages_of_a_personal_site_join():
    assert_right([replace(page, url=f"https://quill.example/{page.id}") for page in articles(LIVES[:1])])


SPLITS_BY_TOPIC = pytest.mark.xfail(strict=True, raises=AssertionError, reason="Candidate pairs leave a topic apart")


@pytest.mark.filterwarnings("ignore:There are no word frequencies")
@pytest.mark.parametrize("limit", [pytest.param(0, marks=SPLITS_BY_TOPIC), 2000])
def test_one_famous_person_stays_one(limit):
    assert_right(made_up_pages(300, people=1, topics_each=15), all_pairs_limit=limit)


@pytest.mark.parametrize("limit", [0, 2000])
def test_a_hundred_unknown_people_stay_apart(limit):
    random = Random(0)

    def word():
        return "".join(random.choices("bdgklmnrstaeiou", k=7)).title()

    pages = [
        gw.Page(
            f"{person}/", text=f"{NAME} is a {LIVES[person % 8].job} at {word()} in {word()}, near {word()} {word()}."
        )
        for person in range(100)
    ]
    assert_right(pages, all_pairs_limit=limit)
