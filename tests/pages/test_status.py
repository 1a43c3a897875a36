"""Statuses of made-up pages."""

from importlib import resources

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.attributes.extraction import extract
from graphweps.pages.html import parse_page
from graphweps.pages.page import Page, Status, Value
from graphweps.pages.status import classify_pages
from graphweps.sources.pages import read_pages
from graphweps.text.names import Name

ADA = Name("Ada Quill")
BIOGRAPHY = (
    "Ada Quill keeps bees on the moor above Dunmarle, breeds gentle queens for other apiaries, sells heather honey at "
    "the weekly market, and lectures on swarming to gardening clubs across the county."
)


def classify(pages, name=ADA):
    documents = [parse_page(page) for page in pages]
    return classify_pages(documents, name, {document.id: extract(document, name) for document in documents})


def among_biographies(text="", **fields):
    """The status and reason of one page in ordinary company."""
    return classify([Page("page", text=text, **fields), *(Page(str(n), text=BIOGRAPHY) for n in range(3))])["page"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Ada Quill may refer to:\na beekeeper\na judge", "may refer to"),
        ("We found 12 people named Ada Quill in Ohio.", "people named Ada Quill"),
        (
            "Ada Quill (1801–1870) married a miller. Their daughter Ada Quill, b. 1830, had Ada Quill (born 1862).",
            "1830",
        ),
        ("Ada Quill (1902–1987), engraver\nAda Quill (born 1974), geologist", "years of birth: 1902, 1974"),
        ("Ada Quill, age 34, Dayton\nAda Quill, age 71, Tulsa\nAda Quill, age 52, Reno", "ages: 34, 52, 71"),
        ("; ".join(f"Ada Quill, age {age}" for age in range(30, 42, 2)), "ages: 30, 34, 38"),
        ("Results: Ada B. Quill of Leeds; Ada Marie Quill of Cork; Quill, Ada T. of Perth", "initials: B, M, T"),
        ("Ada Quill Sr. built the mill. Ada Quill Jr. sold it. Ada Quill Sr. sued Ada Quill Jr. in vain.", "Jr., Sr."),
        ("Ada Quill (I), actress\nAda Quill (II), editor", "numerals: I, II"),
    ],
)
def test_pages_about_several_namesakes_are_shared(text, reason):
    status, found = among_biographies(text)
    assert status is Status.SHARED
    assert reason in found


def test_a_directory_is_known_by_its_title_or_by_its_entries():
    text = "Ada Quill, dentist, Leeds\nAda Quill, cellist, Cork\nAda Quill, surveyor, Perth"
    assert among_biographies(text, title="People directory") == (
        Status.SHARED,
        "a directory with 3 entries under the name",
    )
    jobs = [Value("occupation", job) for job in ("dentist", "cellist", "surveyor")]
    assert classify_pages([parse_page(Page("a", text=text))], ADA, {"a": jobs})["a"] == (
        Status.SHARED,
        "entries under the name give 3 different occupations",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ada M. Quill keeps bees on the moor. Ada Marie Quill was born in Cork. Write to Ada Quill about honey.",
        "Ada Quill Jr. (born 1950) runs the mill that her mother, Ada Quill Sr. (1921–1999), built beside the weir.",
        "Ada B. Quill breeds queens. She was named after an aunt, Ada T. Quill, who farmed sheep on the moor.",
        f"For other people named Ada Quill, see Ada Quill (disambiguation).\n{BIOGRAPHY}",
        f"{BIOGRAPHY}\nOthers named Ada Quill\n14 other people named Ada Quill are members.",
        "Ada Quill (2001), Swarms in spring\nAda Quill (2009), Heather honey\nAda Quill (2015), Gentle queens",
        "Ada Quill, Swarms in Spring\nAda Quill, Heather Honey\nAda Quill, Gentle Queens",
        "Ada Quill, age 41, won in Leeds\nAda Quill, age 42, won in Cork\nAda Quill, age 44, second in Perth",
        "Ada Quill: Thanks for having me.\nHost: Why bees?\nAda Quill: They are quiet.\nAda Quill: Mostly quiet.",
        "The Ada Quill Prize honours Ada Quill, who bred gentle queens on the moor for fifty years.",
        "Ada Quill Park Ranger at Dunmarle Moor, leading walks and counting curlews",
        "Ada Quill School of Nursing, Eastmere, lecturer on wound care",
        "Ada Quill Award-winning beekeeper from Dunmarle Moor",
        "Ada Quill is a ship captain who sails timber between Baltic ports.",
        "Is this the Ada Quill who bred gentle queens at Dunmarle?",
        "keep bee moor breed gentle queen apiary sell heather honey market",
        "Ada Quill\nBeekeeper at Dunmarle Apiaries, breeding gentle queens\nSign in to view the full profile",
        "Ada Quill designed the museum's playful error 404 screen, which shows a lost bee among tulips.",
        "Ada Quill is a dentist in Leeds.",
        f"{' '.join(map(str, range(2000)))}\n{BIOGRAPHY}",
    ],
    ids=lambda text: text[:40],
)
def test_look_alikes_stay_ordinary(text):
    assert among_biographies(text) == (Status.ORDINARY, "")


def test_a_snippet_does_not_count_a_relative_twice():
    text = "Ada Quill Jr. runs the mill beside the weir. Her mother, Ada Quill Sr., built it."
    assert among_biographies(text, title="Ada Quill Jr.", snippet=text)[0] is Status.ORDINARY


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Two-bedroom flat to let at 14 Ada Quill Street, close to shops.", "a street: Ada Quill Street"),
        ("The SS Ada Quill sailed in 1942. The Ada Quill sank off Iceland.", "a ship: SS Ada Quill"),
        ("The Ada Quill is a wooden fishing boat moored at the north quay.", "a boat: the Ada Quill"),
        ("Lunch menu\nAda Quill Middle School serves pasta on Mondays.", "a school: Ada Quill Middle School"),
        ("Tom Reed won the Ada Quill Memorial Prize for Poetry.", "an award: Ada Quill Memorial Prize"),
        ("Ada Quill, Inc. makes valves and pumps.", "a firm: Ada Quill, Inc"),
        ("Brunch is served daily at ADA QUILL CAFÉ.", "a firm: ADA QUILL CAFÉ"),
        ("Not Found\nThe requested URL /staff/quill.html was not found on this server.", "an error page"),
        ("Sorry, we couldn’t find that page. Try searching for recipes, gardens or travel.", "an error page"),
        ("Found\nThe document has moved here.\nServer at quill.example Port 80", "a redirection"),
        ("The domain quill.example may be for sale. Related searches: loans, hotels, insurance", "a parked domain"),
        ("Sign in to continue\nEmail\nPassword\nForgot your password?", "a sign-in wall"),
        ("Ada Quill\nLog in to see Ada Quill's profile.\nCreate an account", "a sign-in wall"),
        ("Checking your browser before you go on.", "a check for robots"),
    ],
)
def test_noise_is_set_aside_with_its_reason(text, reason):
    status, found = among_biographies(text)
    assert status is Status.NOISE
    assert reason in found


def test_a_dead_link_keeps_what_its_snippet_says():
    status, reason = among_biographies("404 Not Found", snippet=BIOGRAPHY)
    assert status is Status.TOO_LITTLE_TEXT
    assert reason.startswith("an error page")


@pytest.mark.parametrize(
    "html",
    [
        "<title>Welcome to Ada Quill's home page</title><frameset></frameset>",
        "<title>Ada Quill</title><p>You need to enable JavaScript to run this app.</p>",
        "<h1>Ada Quill</h1><p>Portfolio coming soon</p>",
    ],
)
def test_a_nearly_empty_page_is_flagged(html):
    assert among_biographies(html=html)[0] is Status.TOO_LITTLE_TEXT


def test_a_short_page_with_a_value_has_enough():
    assert among_biographies("Ada Quill\nquill@example.org")[0] is Status.ORDINARY


@pytest.mark.parametrize("field", ["text", "snippet", "title"])
def test_short_records_are_not_flagged_wholesale(field):
    lines = ["Ada Quill, Leeds", "Ada Quill likes chess", "Ada Quill of Cork", "Ada Quill won again", "Ada Quill"]
    found = classify([Page(str(n), **{field: line}) for n, line in enumerate(lines)])
    assert [status for status, _ in found.values()] == [Status.ORDINARY] * 4 + [Status.TOO_LITTLE_TEXT]


def test_no_pages():
    assert classify([]) == {}


PIECES = [
    "Ada Quill",
    "Ada B. Quill",
    " Jr.",
    " (1801–",
    " Street",
    " İnn",
    " ſchool",
    "the ",
    "\n",
    ", age 40",
    " (I)",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), min_size=1, max_size=20))
def test_exactly_the_special_pages_have_a_reason(pieces):
    status, reason = classify_pages([parse_page(Page("a", text="".join(pieces)))], ADA, {})["a"]
    assert bool(reason) == (status is not Status.ORDINARY)


def test_the_bundled_example():
    found = classify(read_pages(resources.files("graphweps") / "demo" / "pages"), Name("Nora Vellacott"))
    assert {page: status for page, (status, _) in found.items() if status is not Status.ORDINARY} == {
        "boat.html": Status.NOISE,
        "namesakes.html": Status.SHARED,
        "photo.html": Status.TOO_LITTLE_TEXT,
    }


@pytest.mark.parametrize(
    ("title", "text", "reason"),
    [
        ("Just a moment...", "Verifying you are human. tarn.example is reviewing your connection.", "robots"),
        ("Attention Required!", "Sorry, you have been blocked from tarn.example by its security service.", "robots"),
        ("Before you continue", "Searchly uses cookies to measure audiences. Accept all or reject all.", "consent"),
        ("Courier", "Subscribe to continue reading. Get unlimited access to quality journalism.", "paywall"),
        ("Courier", "Ada Quill\nSubscribe to continue reading. Get unlimited digital access.", "paywall"),
        ("Herald", "Unfortunately this website is unavailable in most European countries.", "country"),
        ("Chirp", "JavaScript is disabled in this browser. Enable it to continue.", "browser"),
        ("Seite nicht gefunden", "Die gewünschte Seite wurde leider nicht gefunden.", "error"),
        ("Kurier", "Wir verwenden Cookies, um unsere Dienste zu verbessern. Alle akzeptieren", "consent"),
        ("Le Courrier", "Cet article est réservé aux abonnés. Abonnez-vous pour lire la suite.", "paywall"),
        ("Un momento…", "Verificando que usted es un ser humano. Esto puede tardar unos segundos.", "robots"),
        ("Correio", "Página não encontrada", "error"),
        ("Corriere", "Accedi per continuare a usare il servizio.", "sign-in"),
        ("Koerier", "Dit artikel is exclusief voor abonnees.", "paywall"),
        ("Kurier", "Strona, której szukasz, nie istnieje.", "error"),
        ("Ой!", "Подтвердите, что вы не робот.", "robots"),
        ("お知らせ", "お探しのページは見つかりませんでした。", "error"),
        ("提示", "抱歉，您访问的页面不存在。", "error"),
        ("안내", "요청하신 페이지를 찾을 수 없습니다.", "error"),
    ],
)
def test_walls_are_noise_in_the_major_languages(title, text, reason):
    status, found = among_biographies(text, title=title)
    assert status is Status.NOISE
    assert reason in found.partition(":")[0]


def test_a_story_keeps_its_status_beside_a_wall():
    assert among_biographies(f"{BIOGRAPHY}\nSubscribe to continue reading.")[0] is Status.ORDINARY


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("羽田愛", "羽田愛は京都で蜂を育てる養蜂家である。", Status.ORDINARY),
        ("羽田愛", "羽田愛のホームページへようこそ", Status.TOO_LITTLE_TEXT),
        ("林羽笔", "欢迎来到林羽笔的个人主页", Status.TOO_LITTLE_TEXT),
        ("Ada Quill", "Herzlich willkommen auf der Seite von Ada Quill", Status.TOO_LITTLE_TEXT),
        ("Ада Квилл", "Добро пожаловать на сайт, это Ада Квилл", Status.TOO_LITTLE_TEXT),
        ("Ada Quill", "Un appartement est à louer au 14, rue Ada Quill, près des commerces.", Status.NOISE),
    ],
)
def test_statuses_in_other_languages_and_scripts(name, text, status):
    pages = [Page("page", text=text), *(Page(str(n), text=BIOGRAPHY) for n in range(3))]
    assert classify(pages, Name(name))["page"][0] is status


def test_a_page_on_a_parent_and_a_child_of_one_name_is_shared():
    mother = "Ada Quill built the mill. Ada Quill ran it for years. Ada Quill left it in good repair. "
    assert among_biographies(f"{mother}Her daughter Ada Quill Jr. sold it.")[0] is Status.ORDINARY
    status, reason = among_biographies(f"{mother}Her daughter Ada Quill Jr. sold it. Ada Quill Jr. went to sea.")
    assert (status, reason) == (Status.SHARED, "the name comes with and without Jr., beside the word “daughter”")
    assert among_biographies(f"Ada Quill Jr. is a miller. {mother}", title="Ada Quill")[0] is Status.ORDINARY
