"""Fetching: manners, limits, the address rule at work, and the archive."""

import asyncio
import gzip
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import threading
import time
import tracemalloc
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest
from warcio.archiveiterator import ArchiveIterator

from graphweps import GraphwepsWarning, InputError, Page, read_pages
from graphweps.sources.web import client
from graphweps.sources.web.archive import open_archive
from graphweps.sources.web.client import Policy
from graphweps.sources.web.fetching import fetch, fetch_into
from tests.web.servers import Answer, redirect

PAGE = "<p>Ada Quill studies glaciers in Tromsø.</p>"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "pages.warc.gz"


@pytest.fixture
def get(out):
    """Fetch with short pauses, and give the reasons of the failures."""

    def call(*urls, **policy):
        with open_archive(out) as archive:
            pages = [Page(url, url=url) for url in urls]
            fetched = fetch_into(archive, pages, Policy(**{"allow_private": True, "delay": 0.001, **policy}))
        return list(fetched.failures.values())

    return call


def responses(path):
    """The target of each response, after warcio has checked every digest."""
    with path.open("rb") as file:
        found = []
        for record in ArchiveIterator(file, check_digests="raise"):
            record.content_stream().read()
            assert record.digest_checker.passed
            if record.rec_type == "response":
                found.append(record.rec_headers["WARC-Target-URI"])
    assert gzip.decompress(path.read_bytes())
    return found


def test_a_page_comes_back_with_its_listing_and_capture_time(serve, out):
    packed = Answer(gzip.compress(PAGE.encode()), headers={"Content-Encoding": "gzip", "X-Place": "Tromsø"})
    site = serve({"/old": redirect("/new"), "/new": packed})
    listed = Page("1", url=f"{site.url}/old", title="A\r\ntitle", snippet="Ünï", rank=3, query='"Ada Quill" ice')
    assert fetch([listed], out, allow_private=True, delay=0, contact="me@a.example").new == 1
    assert responses(out) == [f"{site.url}/old", f"{site.url}/new"]
    (page,) = read_pages(out)
    assert (page.id, page.url, page.html) == (listed.url, f"{site.url}/new", PAGE)
    assert (page.snippet, page.rank, page.query) == ("Ünï", 3, listed.query)
    assert abs(datetime.now(UTC) - datetime.fromisoformat(page.captured)) < timedelta(minutes=5)
    agent = site.seen[0].headers["User-Agent"]
    assert agent.startswith("graphweps/") and "me@a.example" in agent


def test_a_failed_page_keeps_its_snippet_until_it_can_be_fetched(serve, out):
    site = serve({"/a": [Answer(status=404), PAGE]})
    listed = [Page("a", url=f"{site.url}/a", snippet="Ada Quill, baker")]
    fetch(listed, out, allow_private=True, delay=0)
    assert [(p.snippet, p.note) for p in read_pages(out)] == [
        ("Ada Quill, baker", "not fetched: not found (status 404)")
    ]
    fetch(listed, out, allow_private=True, delay=0)
    assert [(page.html, page.note) for page in read_pages(out)] == [(PAGE, "")]


@pytest.mark.parametrize(
    ("answer", "reason", "requests"),
    [
        (Answer(status=403), "login or bot check", 1),
        (Answer(status=503, headers={"cf-mitigated": "challenge"}), "login or bot check", 1),
        (redirect("/users/sign_in?next=a"), "login or bot check (redirected to /users/sign_in)", 1),
        (Answer(status=500), "server error", 3),
        (Answer(status=429), "rate limited", 3),
        (Answer(status=429, headers={"Retry-After": "3600"}), "rate limited (the site asks for a pause", 1),
        (redirect("/a"), "too many redirects", 11),
        (redirect("file:///a.html"), "not an http or https address", 1),
        (Answer("x", headers={"Content-Type": "video/mp4"}), "not a page", 1),
        (Answer("x", headers={"Content-Length": "100"}), "connection failed", 3),
        (Answer("x", headers={"Content-Encoding": "gzip"}), "server error (damaged gzip", 1),
        (Answer(lambda: iter(lambda: "x" * 999, None)), "too large", 1),
    ],
)
def test_each_failure_has_its_cause_and_a_bounded_number_of_requests(serve, get, answer, reason, requests):
    site = serve({"/a": answer})
    (failure,) = get(f"{site.url}/a", page_bytes=10_000)
    assert failure.startswith(reason)
    assert site.paths.count("/a") == requests


def test_a_packed_body_is_unpacked_no_further_than_the_limit(serve, get):
    twice = gzip.compress(gzip.compress(bytes(60_000_000), 1))
    site = serve({"/a": Answer(twice, headers={"Content-Encoding": "gzip, gzip"}), "/b": PAGE})
    get(f"{site.url}/b")
    tracemalloc.start()
    failures = get(f"{site.url}/a", page_bytes=1_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert failures == ["too large (more than 1,000,000 bytes)"] and peak < 15_000_000


def test_a_trickle_ends(serve, get):
    site = serve({"/a": Answer(lambda: iter(lambda: time.sleep(0.02) or "x", None))})
    assert get(f"{site.url}/a", timeout=0.7) == ["timed out (after 0.7 s)"]


def test_robots_txt_is_read_once_and_holds_after_a_redirect(serve, get):
    rules = "\ufeffUser-agent: graphweps\nDisallow: /private\n\nUser-agent: *\nDisallow: /"
    closed = serve({"/robots.txt": rules, "/open": PAGE, "/private": PAGE})
    other = serve({"/a": redirect(f"{closed.url}/private")})
    assert get(f"{closed.url}/open", f"{closed.url}/private?x", f"{other.url}/a") == ["not allowed by robots.txt"] * 2
    assert closed.paths == ["/robots.txt", "/open"]


def test_a_robots_txt_that_fails_allows_nothing(serve, get):
    site = serve({"/robots.txt": Answer(status=503), "/a": PAGE})
    assert "robots.txt" in get(f"{site.url}/a")[0]
    assert "/a" not in site.paths


@pytest.mark.parametrize(("robots", "delay"), [("", 0.3), ("User-agent: *\nCrawl-delay: 0.3", 0)])
def test_requests_to_one_host_are_spaced(serve, get, robots, delay):
    site = serve({"/robots.txt": robots, "/a": PAGE})
    started = time.monotonic()
    assert get(*(f"{site.url}/a?{n}" for n in range(3)), delay=delay) == []
    assert site.seen[-1].time - started >= 0.9


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(serve, get, as_date):
    def busy(_):
        later = format_datetime(datetime.now(UTC) + timedelta(seconds=2), usegmt=True)
        return Answer(status=503, headers={"Retry-After": later if as_date else "1"})

    site = serve({"/a": [busy, PAGE]})
    assert get(f"{site.url}/a") == []
    assert [b.time - a.time >= 1 for a, b in pairwise(site.seen[1:])] == [True]


def test_hosts_are_asked_side_by_side(serve, get):
    all_asked = threading.Barrier(5, timeout=20)
    sites = [serve({"/a": lambda _: f"{PAGE}{all_asked.wait()}"}) for _ in range(5)]
    assert get(*(f"{site.url}/a" for site in sites)) == []


def test_a_private_address_gets_no_request_however_it_is_spelt(serve, get):
    site = serve({"/": PAGE})
    urls = [f"http://{host}:{site.server_port}/" for host in ("127.0.0.1", "localhost", "2130706433", "127.1")]
    assert [failure.split(" (")[0] for failure in get(*urls, allow_private=False)] == ["private address"] * 4
    assert site.seen == []


@pytest.mark.parametrize("path", ["/a", "/robots.txt"])
def test_a_redirect_to_a_private_address_is_refused(serve, out, path):
    inside = serve({"/": PAGE})
    outside = serve({path: redirect(inside.url)})
    with open_archive(out) as archive:
        trusted = [("http", "127.0.0.1", outside.server_port)]
        fetched = fetch_into(archive, [Page("a", url=f"{outside.url}/a")], Policy(delay=0), trusted=trusted)
    assert fetched.causes == {"private address": 1}
    assert path in outside.paths and inside.seen == []


def test_each_request_looks_its_host_up_once_and_checks_that_answer(serve, get, monkeypatch):
    site, lookups, real = serve({"/a": PAGE}), [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *a: lookups.append(host) or real("127.0.0.1", *a))
    monkeypatch.setattr(client, "is_public", lambda _: len(lookups) == 1)
    assert get(f"http://a.example:{site.server_port}/a", allow_private=False) == ["private address (a.example)"]
    assert (lookups, site.paths) == ([b"a.example"] * 2, ["/robots.txt"])
    assert site.seen[0].headers["Host"] == f"a.example:{site.server_port}"


def test_no_login_and_no_cookie_is_sent(serve, get):
    site = serve({"/a": Answer(status=302, headers={"Location": "/b", "Set-Cookie": "a=b"}), "/b": PAGE})
    assert get(site.url.replace("//", "//ada:word@") + "/a") == []
    assert not any(request.headers["Cookie"] or request.headers["Authorization"] for request in site.seen)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_a_certificate_must_be_trusted_and_name_the_host(serve, get, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    site, real = serve({"/": PAGE}, tls=tls), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: real("127.0.0.1", *rest))
    named = site.url.replace("127.0.0.1", "localhost")
    assert get(named)[0].startswith("certificate not trusted")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert get(named) == []
    assert get(site.url)[0].startswith("certificate not trusted")


def test_a_half_written_record_is_set_aside_and_fetched_again(serve, get, out):
    site = serve({"/a": PAGE, "/b": PAGE})
    urls = [f"{site.url}/a", f"{site.url}/b"]
    get(*urls)
    out.write_bytes(out.read_bytes()[:-3])
    with pytest.warns(GraphwepsWarning, match="its end was damaged"):
        get(*urls)
    assert responses(out) == urls
    assert (site.paths.count("/a"), site.paths.count("/b")) == (1, 2)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_after_an_interruption_the_archive_is_valid_and_the_command_resumes(serve, cli, out, tmp_path, stop):
    reached, release = threading.Event(), threading.Event()
    site = serve({"/a": PAGE, "/b": [lambda _: reached.set() or str(release.wait(60)), PAGE]})
    (tmp_path / "urls.txt").write_text(f"{site.url}/a\n{site.url}/b\n")
    arguments = ["fetch", tmp_path / "urls.txt", "--out", out, "--allow-private", "--delay", "0"]
    with subprocess.Popen([sys.executable, "-m", "graphweps", *arguments], stderr=subprocess.PIPE) as process:
        assert reached.wait(60)
        assert "another graphweps is writing" in cli(*arguments, status=1).output
        process.send_signal(stop)
        told = process.communicate(timeout=20)[1]
    assert b"Traceback" not in told and (b"resumes" in told) == (stop == signal.SIGINT)
    release.set()
    assert responses(out) == [f"{site.url}/a"]
    assert "1 already there" in cli(*arguments).output
    assert len(responses(out)) == 2 and site.paths.count("/a") == 1


def test_the_command_counts_failures_by_cause(serve, cli, out, tmp_path):
    site = serve({"/a": PAGE, "/wall": Answer(status=401)})
    (tmp_path / "urls.csv").write_text(
        "URL\n" + "".join(f"{site.url}/{path}\n" for path in ("a", "b", "c", "wall", "a"))
    )
    arguments = ["fetch", tmp_path / "urls.csv", "--out", out, "--delay", "0"]
    assert "add --allow-private" in cli(*arguments, status=1).output
    printed = cli(*arguments, "--allow-private").output
    assert "Fetched 1 page" in printed and "2 not found" in printed and "1 login or bot check" in printed


def test_the_command_takes_one_address_and_refreshes_it(serve, cli, out):
    site = serve({"/": ["<p>Before</p>", PAGE]})
    arguments = ["fetch", site.url, "--out", out, "--allow-private", "--delay", "0"]
    cli(*arguments)
    assert "--refresh" in cli(*arguments).output
    cli(*arguments, "--refresh")
    assert len(responses(out)) == 2 and [page.html for page in read_pages(out)] == [PAGE]


@pytest.mark.parametrize("headers", [{"content-type": "text/html"}, {"Content-Type": "binary/octet-stream"}])
def test_a_type_that_is_sent_twice_or_vague_may_be_a_pages(serve, get, out, headers):
    html = f"<html>{PAGE}"
    assert get(serve({"/": Answer(html, headers=headers)}).url) == []
    assert [page.html for page in read_pages(out)] == [html]


def test_a_page_comes_even_where_the_crawl_delay_is_too_long_to_wait_for(serve, get):
    site = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 600", "/a": PAGE})
    (failure,) = get(f"{site.url}/a", f"{site.url}/a?2")
    assert "asks for a pause" in failure and site.paths == ["/robots.txt", "/a"]


def test_an_address_that_two_names_list_is_a_page_of_each(serve, out):
    url = serve({"/": PAGE}).url
    fetch(
        [Page("", url=url, name=name) for name in ("Ada Quill", "Bo Reed", "Ada Quill")],
        out,
        allow_private=True,
        delay=0,
    )
    assert [(page.name, page.html) for page in read_pages(out)] == [("Ada Quill", PAGE), ("Bo Reed", PAGE)]


@pytest.mark.parametrize("form", ["{}\n", "url\n{}\n", 'Found today\nURL\n"{}"\n'])
def test_a_comma_in_a_list_is_part_of_the_address(serve, out, tmp_path, form):
    site = serve({"/Quill,_Ada": "Ada Quill"})
    (tmp_path / "urls.csv").write_text(form.format(f"{site.url}/Quill,_Ada"))
    assert fetch(tmp_path / "urls.csv", out, allow_private=True, delay=0).new == 1


def test_somebody_elses_file_is_left_alone(serve, out):
    out.write_bytes(content := gzip.compress(b"WARC/1.0\r\n"))
    with pytest.raises(InputError, match="graphweps did not write it"):
        fetch([serve({}).url], out)
    assert out.read_bytes() == content


def test_fetch_works_inside_a_running_event_loop(serve, out):
    async def cell():
        return fetch(serve({"/": PAGE}).url, out, allow_private=True, delay=0)

    assert asyncio.run(cell()).new == 1
