"""The report in real headless Chromium. Every test also fails on a console message or a request."""

import shlex
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium
from graphweps.pages.page import Value
from graphweps.people.records import PageRecord
from graphweps.pipeline.grouping import group
from graphweps.report import report_html
from tests.browsers import PHONE, accessibility_faults, needs_chromium, scrolls_sideways
from tests.report.made_up import cast, graphs_of, made_up, with_blank_pages

pytestmark = needs_chromium

MARKUP = (
    "javascript:window.ran=1//",
    "\"'><img src=x onerror=window.ran=1>",
    "</title></script></style></svg>--><script>window.ran=1</script>",
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def html():
    return report_html(group(*cast()))


@pytest.fixture
def show(browser, tmp_path):
    path, events, pages = tmp_path / "report.html", [], []

    def show(html, **options):
        path.write_bytes(html)
        page = browser.new_page(offline=True, **options)
        page.set_default_timeout(15_000)
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.on("request", lambda request: events.append(request.url))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield show
    for page in pages:
        page.close()
    assert events == [path.as_uri()] * len(pages)


def mark(page, title):
    return page.locator("#picture > g", has=page.locator("title", has_text=title))


def test_clicking_shows_the_evidence(show, html):
    page = show(html)
    panel = page.locator("#panel")
    page.locator("#dot-P1-0 path").click()
    expect(panel).to_contain_text("Passage a1 Céramiste")
    panel.get_by_role("button", name="Must-link of “Title a1").click()
    expect(panel).to_contain_text('same email: "kiln@example.org"')
    mark(page, "1 cannot-link between").locator("circle").click()
    expect(panel).to_contain_text('different date of birth: "1950" and "zebra day"')
    mark(page, "Dropped constraint").locator("circle").click()
    expect(panel).to_contain_text("dropped in a conflict")
    mark(page, "Merge of “Title b1").locator(".reach").click(force=True)
    expect(panel.get_by_text("merged at probability 0.90")).to_be_hidden()
    panel.get_by_text("Numbers").click()
    expect(panel.get_by_text("merged at probability 0.90")).to_be_visible()
    page.locator("#island-P2 .name").click()
    expect(panel.locator("dl")).to_contain_text("zebra pilot")


def test_lines_differ_by_more_than_colour(show, html):
    looks = (
        show(html)
        .locator("#picture .stroke")
        .evaluate_all("lines => lines.map(getComputedStyle).map(style => style.strokeWidth + style.strokeDasharray)")
    )
    assert len(set(looks)) == 4


def test_searching_narrows_people_pages_and_the_picture(show, html):
    page = show(html)
    search, people = page.get_by_role("searchbox"), page.locator(".card:visible h3 .tag")
    search.fill("CERAMISTE")
    expect(people).to_have_text(["P1"])
    expect(page.locator("#found")).to_have_text("1 of 2 people")
    expect(page.locator(".island.unmatched .name")).to_have_text(["P2"])
    search.fill("pilot b3")
    expect(page.locator(".card blockquote:visible")).to_have_text(["Passage b3 zebra pilot"])
    expect(page.locator("#picture .dot:not(.unmatched)")).to_have_count(1)
    search.fill("boat")
    expect(page.locator("#nobody")).to_be_visible()
    expect(page.locator("#aside .title:visible")).to_have_text(["Title boat zebra boat"])
    search.fill("")
    expect(people).to_have_text(["P1", "P2"])
    expect(page.locator(".unmatched, .card blockquote:visible")).to_have_count(0)


def test_searching_unfolds_the_blank_pages_and_hides_empty_groups(show):
    page = show(report_html(with_blank_pages()))
    expect(page.locator(".card:visible")).to_have_count(4)
    page.get_by_role("searchbox").fill("blank9")
    expect(page.locator(".card .title:visible")).to_have_text(["page 9"])
    expect(page.get_by_text("On one page only")).to_be_hidden()


def test_the_keyboard_reaches_the_evidence(show, html):
    page = show(html)
    page.locator(".card .page summary").first.focus()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#panel")).to_be_focused()
    expect(page.locator("#panel blockquote")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("#picture").focus()
    for key in ("ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#panel h3 .tag")).to_have_text("P2")


def test_cards_read_without_javascript(show, html):
    page = show(html, java_script_enabled=False)
    expect(page.locator(".card:visible")).to_have_count(2)
    page.locator(".card .page summary").first.click()
    expect(page.locator(".card blockquote").first).to_be_visible()
    expect(page.locator("#search")).to_be_hidden()


def test_a_phone_needs_no_sideways_scrolling(show):
    page = show(report_html(group(*cast(lambda text: text + "w" * 90))), viewport=PHONE)
    page.locator("#picture .dot path").first.click()
    expect(page.locator("#panel .title")).to_be_in_viewport()
    assert not scrolls_sideways(page)


@pytest.mark.parametrize("sizes", [[1], [5], [20, 9, 4] + [1] * 30])
def test_a_phone_shows_the_whole_graph(show, sizes):
    page = show(report_html(made_up(sizes)), viewport=PHONE)
    boxes = page.locator(".island circle").evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    assert [box for box in boxes if box["left"] < 0 or box["right"] > PHONE["width"]] == []
    page.get_by_role("button", name="Enlarge").click()
    expect(page.get_by_text("Scroll sideways")).to_be_visible()
    expect(page.locator("#island-P1 circle")).to_be_in_viewport()


def test_back_returns_from_the_graph_and_the_arrow_keys_outlive_a_button(show, html):
    page = show(html, viewport={"width": 1200, "height": 500})
    page.locator("#row-P1-0 summary").click()
    button = page.locator("#row-P1-0").get_by_role("button", name="Show in the graph")
    button.click()
    expect(button).not_to_be_in_viewport()
    page.locator("#chosen > button").first.press("Enter")
    before = page.locator(".chosen").get_attribute("id")
    for key in ("ArrowRight", "Tab", "ArrowRight"):
        page.keyboard.press(key)
        assert (before != (before := page.locator(".chosen").get_attribute("id"))) == (key != "Tab")
    page.go_back()
    expect(button).to_be_in_viewport()
    expect(button).to_be_focused()


@pytest.mark.parametrize(
    ("record", "reasons"),
    [
        (
            made_up([3, 2, 2, 1, 1]),
            {("P2", "P1"): 'different date of birth: "1950" and "1988"', ("P1", "P5"): "but too little ties them"},
        ),
        (made_up([1] * 30, distinct=True), {("P30", "P22"): "their pages contradict each other. The workbench"}),
    ],
    ids=["few", "more-than-are-listed"],
)
def test_any_two_people_can_be_asked_why_apart(show, record, reasons):
    page = show(report_html(record))
    for pair, reason in reasons.items():
        for select, person in zip(page.locator("#why select").all(), pair, strict=True):
            select.select_option(person)
        expect(page.locator("#answer")).to_contain_text(reason)
        expect(page.locator("#answer .side h3 .tag")).to_have_text(pair)
        expect(page.locator("#answer .side blockquote")).to_have_count(2)


def test_search_takes_ordinary_words_phrases_ids_and_folded_values(show):
    trades = [Value("occupation", f"{word}smith") for word in ("gold", "lock", "tin", "gun", "word", "zinc")]
    pages = [
        PageRecord(id="1", title="Florida faculty", values=(Value("occupation", "professor"), *trades)),
        PageRecord(id="5", title="A letter from the dean", values=(Value("affiliation", "Florida Bay College"),)),
        PageRecord(id="15", title="Bay of Florida, page 5 of P3", passage="東京大学の教授"),
        PageRecord(id="50", title="Drums"),
    ]
    page = show(report_html(group(graphs_of(pages, {("1", "5"): 0.9}))))
    for query, ids in {
        "professor from Florida": ["1", "5"],
        '"florida bay"': ["1", "5"],
        "“bay of florida”": ["15"],
        "P3": ["50"],
        "page 5": ["5"],
        "大学": ["15"],
        "dean": ["5"],
    }.items():
        page.get_by_role("searchbox").fill(query)
        assert sorted(page.locator(".card .row:visible").evaluate_all("all => all.map(row => row.dataset.id)")) == ids
    page.get_by_role("button", name="Show all 2").click()
    expect(page.locator(".card .row:visible")).to_have_count(2)
    hidden = page.locator(".rest .said").last
    page.get_by_role("searchbox").fill(hidden.text_content())
    expect(hidden).to_be_visible()


def test_commands_name_the_folder_of_a_report_that_lies_in_its_case(browser, html, tmp_path):
    folder = tmp_path / "it's here" / "Ada Quill"
    folder.mkdir(parents=True)
    (folder / "report.html").write_bytes(html)
    with browser.new_page(offline=True) as page:
        page.goto((folder / "report.html").as_uri())
        command = page.locator(".command code").first.text_content()
    assert shlex.split(command) == ["graphweps", "review", str(folder), "--name=Ada Quill"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_report_is_accessible(show, html, scheme):
    assert accessibility_faults(show(html, color_scheme=scheme)) == []


def test_right_to_left_text_keeps_its_direction_to_itself(show):
    graphs, _ = cast()
    arabic = replace(graphs.pages["a1"], title="ورشة الفخار 2", passage="افتتحت ليلى حداد ورشة للفخار.")
    page = show(report_html(group(replace(graphs, pages=graphs.pages | {"a1": arabic}))), viewport=PHONE)
    parts = page.locator("#row-P1-0 :is(.title, .id, blockquote)")
    assert parts.evaluate_all("all => all.map(one => getComputedStyle(one).direction)") == ["rtl", "ltr", "rtl"]
    expect(page.locator("#conflicts .id bdi").first).to_have_text(arabic.title)


def test_400_pages_stay_usable(show):
    page = show(report_html(made_up([200, 80, 40] + [2] * 20 + [1] * 40)))
    expect(page.locator("#picture .dot")).to_have_count(400)
    page.get_by_role("searchbox").fill("entry0-177x")
    expect(page.locator(".card .title:visible")).to_have_text(["Notes 0-177 of a potter"])
    page.locator("#picture .dot:not(.unmatched) path").click()
    expect(page.locator("#panel")).to_contain_text("entry0-177x")
    page.get_by_role("searchbox").fill("")
    page.keyboard.press("Escape")
    expect(page.locator(".latent:visible")).to_have_count(0)
    page.locator("#island-P30 .name").click()
    expect(page.locator(".latent:visible").first).to_be_attached()


@pytest.mark.parametrize("markup", MARKUP)
def test_markup_stays_inert_text_even_without_the_policy(show, markup):
    result = group(*cast(lambda text: markup + text))
    page = show(report_html(result), bypass_csp=True)
    page.locator("#picture > g").evaluate_all(
        "marks => marks.forEach(mark => mark.dispatchEvent(new Event('click', {bubbles: true})))"
    )
    page.get_by_role("searchbox").fill(markup)
    expect(page.locator("h1")).to_have_text(markup + "Ada Quill")
    expect(page.locator("#panel")).to_contain_text(markup)
    expect(page.locator("img, [onerror], a:not([href^='#'])")).to_have_count(0)
    expect(page.locator("script")).to_have_count(1)
    assert page.evaluate("window.ran") is None


def test_the_policy_stops_a_script_that_is_not_the_reports_own(browser, html):
    with browser.new_page(offline=True) as page:
        page.set_content(html.decode().replace("</main>", "</main><script>window.ran = 1</script>"))
        expect(page.locator("html")).to_have_class("scripted")
        assert page.evaluate("window.ran") is None
