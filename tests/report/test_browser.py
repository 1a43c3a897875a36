"""The report in real headless Chromium. Every test also fails on a console message or a request."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks.screenshot import chromium, find_chromium
from graphweps.grouping import group
from graphweps.report import report_html
from tests.report.made_up import cast, made_up, with_blank_pages

pytestmark = pytest.mark.skipif(not find_chromium() and not os.environ.get("CI"), reason="Chromium is not on PATH")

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
    mark(page, "a1: Title").locator("path").click()
    expect(panel).to_contain_text("Passage a1 Céramiste")
    panel.get_by_role("button", name="Must-link of a1 and a2").click()
    expect(panel).to_contain_text('same email: "kiln@example.org"')
    mark(page, "1 cannot-link between").locator("circle").click()
    expect(panel).to_contain_text('different date of birth: "1950" and "zebra day"')
    mark(page, "Dropped constraint").locator("circle").click()
    expect(panel).to_contain_text("dropped in a conflict")
    mark(page, "Merge of b1 and b2").locator(".reach").click(force=True)
    expect(panel).to_contain_text("merged at probability 0.90")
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
    page = show(report_html(group(*cast(lambda text: text + "w" * 90))), viewport={"width": 360, "height": 700})
    page.locator("#picture .dot path").first.click()
    expect(page.locator("#panel .title")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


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
@pytest.mark.parametrize("one_person", [False, True])
def test_markup_stays_inert_text_even_without_the_policy(show, markup, one_person):
    result = group(*cast(lambda text: markup + text))
    page = show(report_html(result, result.people[0] if one_person else None), bypass_csp=True)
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
