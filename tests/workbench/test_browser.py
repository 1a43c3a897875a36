"""The workbench in real browsers. Every Chromium test also fails on a script error or a request to anywhere else."""

import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

import graphweps as gw
from benchmarks.browser import chromium, serving
from graphweps.workbench.app import create_app
from graphweps.workbench.desk import Desk
from graphweps.workspace.case import Case
from tests.browsers import PHONE, accessibility_faults, firefox, needs_chromium, needs_firefox, scrolls_sideways

VIEWS = ("/?", "/page?id=home.html", "/person?id=P4", "/compare?item=P4&item=bakery.html", "/review?")
VIEWS += ("/search?words=ice", "/export?")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, demo):
    server = make_server("127.0.0.1", 0, create_app(desk := Desk(demo), "t0ken"), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.05]).start()
    origin, faults, pages = f"http://127.0.0.1:{server.port}", [], []

    def visit(address="/?", **options):
        pages.append(page := browser.new_page(**options))
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page.goto(f"{origin}{address}&token=t0ken")
        return page

    expect.set_options(timeout=20_000)
    yield visit
    for page in pages:
        page.close()
    server.shutdown()
    desk.write_now()
    assert faults == []


def owners(folder, page):
    return [person.id for person in Case(folder).result.people_of(page)]


def tick(page, page_id):
    page.locator(f'.row[data-id="{page_id}"] > input').first.check()


@needs_chromium
def test_a_move_shows_what_changed_keeps_the_place_and_can_be_undone(visit, demo):
    page = visit(viewport={"width": 1200, "height": 600})
    [home] = owners(demo, "law-firm.html")
    other = page.locator('.row[data-id="ruling.html"]')
    other.locator("summary").click()
    tick(page, "law-firm.html")
    expect(page.get_by_role("button", name="Same person")).to_be_disabled()
    page.get_by_label("Person", exact=True).select_option("P1")
    page.get_by_role("button", name="Move there").click()
    expect(page.locator(".notice")).to_contain_text(f"1 page moved from {home} to P1: law-firm.html")
    expect(page.locator("#act")).to_be_hidden()
    expect(other.locator("blockquote")).to_be_visible()
    expect(page.locator(f"#person-{home}")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 0
    assert owners(demo, "law-firm.html") == ["P1"]
    page.get_by_role("button", name="Undo this").click()
    expect(page.locator(f'#person-{home} [data-id="law-firm.html"]')).to_be_attached()


@needs_chromium
def test_a_patched_view_equals_a_fresh_one_and_has_no_ticks_left(visit):
    page = visit(viewport={"width": 1200, "height": 400})
    for pair, verdict in ((("P3", "P2"), "same"), (("P1", "P4"), "different")):
        for person in pair:
            page.get_by_label(f"Person {person}", exact=True).check()
        page.locator(f"#act [value={verdict}]").click()
        expect(page.locator(".notice")).to_contain_text(f"Saved: {verdict}")
        expect(page.locator("[form=act]:checked")).to_have_count(0)
    outline = r"all => all.map(one => one.textContent.replace(/\s/g, ''))"  # Whatever folds were kept open.
    patched = page.locator("header, main > :not(#graph)").evaluate_all(outline)
    assert patched == visit().locator("header, main > :not(#graph)").evaluate_all(outline)


@needs_chromium
def test_the_review_goes_by_keyboard(visit, demo):
    page = visit("/review?")
    first = page.locator(".side h3").all_text_contents()
    page.keyboard.press("t")
    page.keyboard.type("yes, no sun")
    for key in ("Enter", "n"):
        page.keyboard.press(key)
    expect(page.locator("main")).to_contain_text("1 answer so far")
    [decision] = Case(demo).result.decisions
    assert (decision.verdict, decision.note) == ("different", "yes, no sun")
    page.keyboard.press("u")
    expect(page.locator("main")).to_contain_text("0 answers so far")
    expect(page.locator(".side h3")).to_have_text(first)
    left = page.locator("#answers [name=item]").first.input_value()
    page.keyboard.press("1")
    expect(page.locator("main")).to_contain_text("1 answer so far")
    assert owners(demo, left) == []


@needs_chromium
def test_a_decision_from_the_command_line_appears_and_ticks_survive_it(visit, demo, cli):
    page = visit()
    tick(page, "ruling.html")
    cli("decide", demo, "label", "P1", "The ice woman")
    expect(page.locator("#person-P1 h3")).to_contain_text("The ice woman")
    expect(page.locator(".notice")).to_contain_text("Changed elsewhere")
    expect(page.locator("#ticks")).to_have_text("1 page")


@needs_chromium
def test_from_the_overview_to_a_comparison_and_back(visit):
    page = visit()
    page.locator("#more-P1 > summary").click()
    for person in ("P1", "P2"):
        page.get_by_label(f"Person {person}").check()
    page.locator("#act").get_by_role("button", name="Compare").click()
    expect(page.locator("h1")).to_have_text("Why apart?")
    expect(page.locator(".sides h3 .tag")).to_have_text(["P1", "P2"])
    page.go_back()
    expect(page.locator("#more-P1")).to_have_attribute("open", "")


@needs_chromium
def test_the_graph_is_drawn_when_needed_and_follows_a_decision(visit):
    page = visit(viewport={"width": 1200, "height": 500})
    expect(page.locator("#picture")).to_have_count(0)
    row = page.locator('.row[data-id="ruling.html"]')
    row.locator("summary").click()
    row.get_by_role("button", name="Show in the graph").click()
    expect(page.locator("#chosen")).to_contain_text("ruling.html")
    dots = page.locator("#picture .dot").count()
    tick(page, "law-firm.html")
    page.locator("#picture").scroll_into_view_if_needed()
    page.locator("#act").get_by_role("button", name="Set aside").click()
    expect(page.locator("#picture .dot")).to_have_count(dots - 1)
    expect(page.locator("#picture")).to_be_in_viewport()


@needs_chromium
def test_forms_work_without_javascript(visit, demo):
    page = visit("/person?id=P1", java_script_enabled=False)
    page.get_by_label("Label").fill("Ice")
    page.get_by_role("button", name="Rename").click()
    expect(page.locator("h1")).to_have_text("P1 Ice")


@needs_chromium
@pytest.mark.parametrize(
    ("scheme", "viewport", "views"),
    [("light", {"width": 1200, "height": 800}, VIEWS), ("dark", PHONE, VIEWS[1:3] + VIEWS[4:5])],
    ids=["light", "dark-phone"],
)
def test_the_views_are_accessible_and_fit_the_screen(visit, scheme, viewport, views):
    page = visit(color_scheme=scheme, viewport=viewport)
    origin = "{0.scheme}://{0.netloc}".format(urlsplit(page.url))
    for address in views:
        page.goto(f"{origin}{address}&token=t0ken")
        if "person" in address:  # With a notice and the bar of actions.
            page.get_by_role("button", name="Reject").first.click()
            expect(page.locator(".notice")).to_be_visible()
            page.locator(".row > input").last.press("Space")
        assert (accessibility_faults(page), scrolls_sideways(page)) == ([], False), address


@needs_chromium
def test_stored_pages_stay_text_and_keep_their_direction(visit, demo):
    markup = "</p></script><img src=x onerror=window.ran=1><script>window.ran=1</script>"
    text = f"Nora Vellacott wrote {markup} in her notebook.\nافتتحت ورشة للفخار في مايو."
    Case(demo).add([gw.Page(f"a&b #{markup}", text=text, title=markup, url="javascript:window.ran=1")])
    page = visit("/search?words=notebook+onerror", bypass_csp=True)
    page.locator("#hits a").first.click()
    expect(page.locator(".text")).to_contain_text(markup)
    directions = page.locator(".text p").evaluate_all("all => all.map(one => getComputedStyle(one).direction)")
    assert directions[-2:] == ["ltr", "rtl"]
    page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Set aside").click()
    expect(page.locator(".notice:not(.refused)")).to_contain_text(markup)
    expect(page.locator("img, [onerror], [href^=javascript]")).to_have_count(0)
    assert page.evaluate("window.ran") is None


@needs_firefox
def test_a_short_run_in_firefox_against_the_real_server(demo, tmp_path):
    with serving(demo) as address, firefox(tmp_path) as browser:

        def find(selector):
            return browser.find_element("css selector", selector)

        browser.navigate((demo / "Nora Vellacott" / "report.html").as_uri())
        find("#search").send_keys("P3 from")
        assert find("#found").text.startswith("1 of")
        assert urlsplit(address).hostname == "127.0.0.1"
        browser.navigate(address)
        find('.row[data-id="ruling.html"] > input').click()
        find("#act [value=exclude]").click()
        assert "ruling.html" in find(".notice").text
        find(".menu [href^='/review']").click()
        find("#answer-skip").send_keys("n")
        assert "Saved" in find(".notice").text
    assert [decision.verdict for decision in Case(demo).result.decisions] == ["exclude", "different"]
    assert "exclude ruling.html" in (demo / "Nora Vellacott" / "report.html").read_text(encoding="utf-8")
