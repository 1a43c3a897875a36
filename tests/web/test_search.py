"""From a name to people, and the promise that nothing else opens a connection."""

import gzip
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import typer

import graphweps as gw
from graphweps.commands.app import app
from graphweps.sources.web import client
from graphweps.workspace import searching
from tests.web import servers
from tests.web.servers import Answer

KEY = "made-up-key-123"
ICE = "<p>Ada Quill is a glaciologist who measures the ice of Svalbard each summer. Write to ada@ice.example.</p>"
BREAD = "<p>Ada Quill is a baker whose sourdough loaves won the county fair again. Order at quill@bread.example.</p>"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    for module in (client, searching):
        monkeypatch.setattr(module, "Policy", partial(client.Policy, delay=0.001))


@pytest.fixture
def site(serve):
    lecture = "<p>Tonight Ada Quill (ada@ice.example) gives a public lecture on crevasses, meltwater and old snow.</p>"
    return serve({"/ice": ICE, "/talk": lecture, "/bread": BREAD, "/moved": servers.redirect("/bread")})


@pytest.fixture
def search(serve, site, cli, tmp_path):
    """Run the command against a SearXNG that lists these paths of the site."""

    def call(paths, *options):
        service = serve({"/search": servers.searxng([f"{site.url}/{path}" for path in paths.split()])})
        arguments = ("--service", "searxng", "--service-url", service.url, "--out", tmp_path / "case")
        return cli("search", "Ada Quill", *arguments, *options).output

    return call


def pages_of(folder):
    return {page.id.rpartition("/")[2]: page for page in gw.load(folder).pages.values()}


def test_a_first_run_and_a_later_one(search, site, tmp_path):
    printed = search("ice talk gone", "--allow-private")
    assert "3 results, 3 of them new" in printed and "1 not found" in printed and "P1" in printed
    result, pages = gw.load(tmp_path / "case"), pages_of(tmp_path / "case")
    assert result.people_of(pages["ice"].id) == result.people_of(pages["talk"].id)
    assert (pages["ice"].query, pages["ice"].source, bool(pages["ice"].captured)) == ('"Ada Quill"', "SearXNG", True)
    assert "not found" in pages["gone"].note and "Snippet 3" in pages["gone"].passage

    printed = search("moved ice bread", "--allow-private")
    assert "3 results, 2 of them new" in printed and "Since the last run" in printed
    assert set(pages_of(tmp_path / "case")) == {"ice", "talk", "gone", "moved"}
    assert site.paths.count("/ice") == 1


def test_refresh_notices_a_changed_page_and_keeps_one_that_has_gone(search, site, tmp_path):
    search("ice talk moved", "--allow-private")
    site.routes |= {"/ice": ICE.replace("Svalbard", "Greenland"), "/talk": Answer(status=410)}
    printed = search("ice", "--allow-private", "--refresh")
    assert f"1 changed page: {site.url}/ice" in printed and "1 not found" in printed
    case = gw.Case(tmp_path / "case")
    assert "Greenland" in case.text(f"{site.url}/ice") and len(case.versions(f"{site.url}/ice")) == 1
    assert "crevasses" in case.text(f"{site.url}/talk") and case.versions(f"{site.url}/talk") == []
    assert site.paths.count("/moved") == 2


def test_snippets_become_pages_and_never_the_other_way(search, site, tmp_path):
    search("ice moved", "--no-fetch")
    assert site.seen == [] and all(page.note for page in pages_of(tmp_path / "case").values())
    search("ice moved", "--allow-private")
    search("ice moved", "--no-fetch")
    assert {name: page.note for name, page in pages_of(tmp_path / "case").items()} == {"ice": "", "moved": ""}


def test_the_service_may_be_private_and_its_results_may_not(search, site):
    assert "add --allow-private" in search("ice")
    assert site.seen == []


def test_no_results_make_no_case(search, tmp_path):
    assert "has no results for Ada Quill" in search("")
    assert not (tmp_path / "case").exists()


def test_without_a_service_a_wiki_is_searched_and_its_articles_are_fetched(serve, tmp_path):
    wiki = serve({"/w/api.php": servers.mediawiki(["Ada Quill"]), "/wiki/Ada_Quill": ICE})
    with pytest.warns(gw.GraphwepsWarning, match="only notable people"):
        result = searching.search("Ada Quill", tmp_path, service_url=wiki.url, aliases=["A. Quill"], with_words="ice")
    assert "ada@ice.example" in [fact.value for fact in result.people[0].facts]
    assert result.aliases == ("A. Quill",)
    asked = [request.query["srsearch"] for request in wiki.seen if request.query]
    assert asked == ['"Ada Quill"', '"A. Quill"', '"Ada Quill" ice']
    searching.search("Quill, Dr. Ada", tmp_path, service="wikipedia", service_url=wiki.url)
    assert [request.query["srsearch"] for request in wiki.seen[-2:]] == ['"Ada Quill"', '"A. Quill"']


def test_a_spent_quota_keeps_the_results_and_the_key_reaches_nothing(serve, site, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("SERPAPI_API_KEY", KEY)
    urls = [f"{site.url}/ice?n={number}&from={KEY}" for number in range(11)]
    spent = Answer({"error": f"The account of {KEY} has run out of searches."}, 429)
    service = serve({"/search": [servers.serpapi(urls), spent]})
    arguments = ["search", "Ada Quill", "--service", "serpapi", "--service-url", service.url, "--out", tmp_path]
    printed = cli(*arguments, "--allow-private").output + cli(*arguments, status=1).output
    assert "results so far are kept" in printed and len(gw.load(tmp_path).pages) == 10
    files = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    stored = b"".join(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data for data in files)
    assert KEY not in f"{printed}{stored}{[(request.query, dict(request.headers)) for request in site.seen]}"


WATCHED = """
import os, shlex, sys
from graphweps.commands.app import app

def refuse(event, _):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("NETWORK", event, flush=True)
        os._exit(9)

sys.addaudithook(refuse)
for command in sys.argv[1:]:
    assert not app(shlex.split(command), standalone_mode=False), command
"""
OFFLINE = (
    "demo --out demo",
    "build demo/pages --name 'Nora Vellacott' --out built --jobs 1",
    "cluster built --out clustered",
    "extract demo/pages --name 'Nora Vellacott' --out values.csv",
    "find demo --about glaciers",
    "explain demo home.html",
    "decide demo exclude boat.html",
    "review demo",
    "inspect demo",
    "export demo --person P1 --out subject.html",
    "evaluate demo demo/gold.csv",
    "tune demo/pages demo/gold.csv --name 'Nora Vellacott' --out tuned.toml",
    "train demo/pages demo/gold.csv --name 'Nora Vellacott' --out model.json",
    "background demo/pages --out background.json",
    "run demo/pages/home.html --name 'Nora Vellacott' --out demo",
    "restore demo",
)


def test_no_other_command_opens_a_connection(serve, tmp_path):
    """`fetch` comes last, to show that the watch sees a connection. Nothing gets past the watch."""
    watched = {command.split()[0] for command in OFFLINE}
    assert set(typer.main.get_command(app).commands) - watched == {"search", "fetch", "serve"}
    Path(tmp_path, "urls.txt").write_text(serve({}).url)
    commands = [*OFFLINE, "fetch urls.txt --out pages.warc.gz"]
    done = subprocess.run(
        [sys.executable, "-c", WATCHED, *commands], cwd=tmp_path, input="", capture_output=True, text=True, timeout=300
    )
    assert (tmp_path / "pages.warc.gz").exists(), done.stderr
    assert done.stdout.count("NETWORK") == 1 and done.stdout.endswith("NETWORK socket.getaddrinfo\n")
