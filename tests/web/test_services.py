"""Paging and failures of each service, against stand-ins, and against a real searx where it is installed."""

import json
import logging
import os
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from graphweps.sources.search.choice import choose_service
from graphweps.sources.search.results import find_results, queries_for
from graphweps.sources.web.client import Policy
from tests.web import servers
from tests.web.servers import Answer

KEY = "made-up+key/123"
URLS = [f"https://a.example/{number}" for number in range(250)]
"""Results that these tests only list, and never fetch."""
PATHS = {"searxng": "/search", "brave": "/res/v1/web/search", "serpapi": "/search", "wikipedia": "/w/api.php"}
STAND_INS = {
    "searxng": servers.searxng,
    "brave": servers.brave,
    "serpapi": servers.serpapi,
    "wikipedia": servers.mediawiki,
}


def results_at(service, url, queries=('"Ada Quill"',), count=100):
    choice = choose_service(service, url, "de", {"BRAVE_API_KEY": KEY, "SERPAPI_API_KEY": KEY})
    return find_results(choice, queries, count, Policy(delay=0.001))


@pytest.fixture
def ask(serve):
    def call(service, route, **options):
        site = serve({PATHS[service]: route})
        return results_at(service, site.url, **options), site.seen

    return call


@pytest.mark.parametrize(("service", "requests"), [("searxng", 4), ("brave", 2), ("serpapi", 3)])
def test_results_are_paged_to_the_end_and_numbered(ask, service, requests):
    results, seen = ask(service, STAND_INS[service](URLS[:25]))
    assert [(page.rank, page.url) for page in results.pages] == list(enumerate(URLS[:25], 1))
    assert (results.pages[24].title, results.pages[24].snippet) == ("Ada Quill 25", "Snippet 25 on Ada Quill")
    assert len(seen) == requests and "de" in seen[0].query.values() and not results.error


@pytest.mark.parametrize("service", PATHS)
def test_an_empty_reply_is_no_error(ask, service):
    results, seen = ask(service, STAND_INS[service]([]))
    assert (results.pages, results.error, len(seen)) == ([], None, 1)


def test_no_more_is_asked_than_the_count_needs(ask):
    results, seen = ask("serpapi", servers.serpapi(URLS), count=20)
    assert (len(results.pages), len(seen), seen[0].query["api_key"]) == (20, 2, KEY)


def test_brave_stops_at_its_last_page_and_corrects_no_name(ask):
    results, seen = ask("brave", servers.brave(URLS), count=250)
    assert len(results.pages) == 200
    assert (seen[0].query["spellcheck"], seen[0].headers["X-Subscription-Token"]) == ("false", KEY)


def test_wikipedia_hits_get_an_address_and_a_plain_snippet(ask):
    results, _ = ask("wikipedia", servers.mediawiki(["Ada Quill (baker)", "Who? Åda"], size=1))
    assert [page.url.split("/", 3)[3] for page in results.pages] == ["wiki/Ada_Quill_(baker)", "wiki/Who%3F_%C3%85da"]
    assert results.pages[0].snippet == "Ada Quill & others"


def test_short_and_overlapping_pages_do_not_end_the_search(ask):
    urls = [URLS[0], URLS[0], f"{URLS[0]}?utm_source=x#top", None, URLS[1]]
    results, _ = ask("searxng", servers.searxng(urls[:3] + urls[4:], size=1))
    assert [page.url for page in results.pages] == URLS[:2]
    results, _ = ask("searxng", servers.searxng(urls, size=2))
    assert [page.url for page in results.pages] == URLS[:2]


def test_a_service_that_repeats_itself_is_left(ask):
    results, seen = ask("searxng", servers.searxng([f"{URLS[0]}?srsltid={number}" for number in range(99)], size=1))
    assert (len(results.pages), len(seen)) == (1, 4)


def test_each_query_has_its_share_of_the_count(ask):
    queries = queries_for("Ada Quill", ["A. Quill"], ["ice"])
    own = dict(zip(queries, (URLS[:50], URLS[:2], URLS[100:]), strict=True))
    results, _ = ask("searxng", lambda seen: servers.searxng(own[seen.query["q"]])(seen), queries=queries, count=9)
    assert [[page.query for page in results.pages].count(query) for query in queries] == [4, 1, 4]


def brave_error(status, code, **limits):
    headers = {f"X-RateLimit-{name}": value for name, value in limits.items()}
    return Answer({"type": "ErrorResponse", "error": {"code": code, "detail": "No."}}, status, headers)


@pytest.mark.parametrize(
    ("service", "answer", "message", "requests"),
    [
        ("searxng", Answer("Forbidden", 403), "Add json to search.formats", 1),
        ("searxng", Answer("Too Many Requests", 429), "pass list", 3),
        ("searxng", Answer({"error": "search error"}, 500), "status 500: search error", 3),
        ("searxng", Answer("<html>"), "Check --service and --service-url", 1),
        ("searxng", Answer({"status": "fine"}), "Check --service and --service-url", 1),
        ("searxng", servers.redirect("/"), "limiter", 1),
        ("searxng", servers.redirect("/elsewhere"), "redirect, which is not followed", 1),
        ("brave", brave_error(422, "SUBSCRIPTION_TOKEN_INVALID"), "Check BRAVE_API_KEY", 1),
        ("brave", brave_error(429, "RATE_LIMITED", Remaining="1, 0", Reset="1, 9999"), "quota is spent", 1),
        ("brave", brave_error(429, "RATE_LIMITED", Remaining="0, 7", Reset="0, 9999"), "rate limit", 3),
        ("serpapi", Answer({"error": f"Invalid API key {KEY}"}, 401), "Check SERPAPI_API_KEY", 1),
        ("serpapi", Answer({"error": "Your account has run out of searches."}, 429), "quota", 1),
        ("serpapi", Answer({"error": "Hourly limit"}, 429, {"Retry-After": "3000"}), "rate limit", 1),
        ("serpapi", Answer({"error": f"Bad request with {KEY}"}), "Bad request with KEY", 1),
        ("serpapi", Answer({"search_metadata": {"status": "Success"}, "error": "Parser broke"}), "Parser broke", 1),
        ("wikipedia", Answer({"error": {"code": "nosrsearch", "info": "No query"}}), "No query", 1),
        ("wikipedia", Answer("Slow down", 429), "GRAPHWEPS_CONTACT", 3),
    ],
)
def test_a_failure_names_the_next_step_and_keeps_the_results(ask, caplog, service, answer, message, requests):
    caplog.set_level(logging.DEBUG)
    results, seen = ask(service, [STAND_INS[service](URLS), answer])
    assert message in str(results.error)
    assert len(results.pages) in (10, 20) and len(seen) == 1 + requests
    assert "made-up" not in f"{results}{caplog.text}"


def test_a_rate_limit_is_waited_out(ask):
    results, seen = ask("wikipedia", [Answer("", 429, {"Retry-After": "1"}), servers.mediawiki(["Ada Quill"])])
    assert len(results.pages) == 1 and seen[1].time - seen[0].time >= 1


def test_failed_engines_are_not_taken_for_an_empty_search(ask):
    results, _ = ask("searxng", {"query": "q", "results": [], "unresponsive_engines": [["one", "CAPTCHA"]]})
    assert "engines failed: one (CAPTCHA)" in str(results.error)


def test_a_failed_engine_and_an_alias_without_results_do_not_end_the_search(ask):
    def answer(seen):
        urls = URLS[:25] if seen.query["q"] == '"Ada Quill"' else []
        return servers.searxng(urls)(seen) | {"unresponsive_engines": [["one", "timeout"]]}

    results, _ = ask("searxng", answer, queries=queries_for("Ada Quill", ["A. Quill"]))
    assert (len(results.pages), results.error, len(results.warnings)) == (25, None, 1)


def test_a_service_that_is_down_is_named():
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        results = results_at("searxng", f"http://ada:password@127.0.0.1:{unserved.getsockname()[1]}")
    assert "SearXNG at 127.0.0.1" in str(results.error) and "(refused)" in str(results.error)
    assert "password" not in str(results.error)


@pytest.fixture
def searx(tmp_path):
    """The address of a real searx whose one engine reads a table of 25 results."""
    example = Path("/usr/share/doc/searx/examples/settings.yml")
    if not (shutil.which("searx-run") and example.exists()):
        pytest.skip("needs Debian's searx")
    with closing(sqlite3.connect(tmp_path / "results.db")) as database, database:
        database.execute("create table results (url, title, content)")
        rows = [(url, f"Ada Quill {url[-2:]}", "Ada Quill & her glaciers") for url in URLS[:25]]
        database.executemany("insert into results values (?, ?, ?)", rows)
    engine = {"name": "table", "engine": "sqlite", "shortcut": "t", "database": str(tmp_path / "results.db")}
    engine["query_str"] = "select url, title, content from results where :query like '%Ada Quill%'"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    before, _, rest = example.read_text().partition("\nengines:\n")
    settings = f"{before}\nengines: {json.dumps([engine])}\n{rest[rest.index('locales:') :]}"
    (tmp_path / "settings.yml").write_text(settings.replace("ultrasecretkey", "made-up").replace("8888", str(port)))
    environment = os.environ | {"SEARX_SETTINGS_PATH": str(tmp_path / "settings.yml")}
    with subprocess.Popen(["searx-run"], env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("Running on" in line for line in process.stderr), "searx did not start"
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def test_a_real_searx(searx):
    results = results_at("searxng", searx)
    assert not results.error and sorted(page.url for page in results.pages) == sorted(URLS[:25])
    assert results.pages[0].snippet == "Ada Quill & her glaciers"
    assert results_at("searxng", searx, queries=['"Bo Nobody"']).pages == []
