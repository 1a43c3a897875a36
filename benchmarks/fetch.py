"""The speed and memory of `fetch`, against servers on loopback that each answer in 300 ms.

    python -m benchmarks.fetch

The peer is a loop that asks for one page after another, with no robots.txt and no pauses.
"""

import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from pathlib import Path

import httpx

from benchmarks.common import markdown_table
from graphweps.sources.web.client import Policy
from graphweps.sources.web.fetching import fetch
from tests.web.servers import Answer, Site

HOSTS, PAGES, LATENCY = 20, 100, 0.3
FASTER, SLACK = 8, 1.5
PAGE = "".join(f"<p>Ada Quill wrote made-up paragraph {number}.</p>" for number in range(4_000))


def serve(pipe: Connection, latency: float) -> None:
    def slowly(answer: str) -> object:
        return lambda _: time.sleep(latency) or Answer(answer)

    routes = {"/robots.txt": slowly("User-agent: *\nAllow: /"), "/page": slowly(PAGE)}
    pipe.send([Site(routes, host=f"127.0.0.{number}").url for number in range(1, HOSTS + 1)])
    pipe.recv()


@contextmanager
def hosts(latency: float) -> Iterator[list[str]]:
    """The hosts run in a process of their own, so that their work and memory are not counted."""
    ours, theirs = Pipe()
    process = Process(target=serve, args=(theirs, latency), daemon=True)
    process.start()
    yield ours.recv()
    ours.send("stop")
    process.join()


def addresses(sites: list[str], count: int) -> list[str]:
    return [f"{site}/page?{number}" for site in sites for number in range(count // HOSTS)]


def fetch_all(urls: list[str], delay: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        fetched = fetch(urls, Path(folder, "pages.warc.gz"), allow_private=True, delay=delay)
    assert fetched.new == len(urls), fetched.failures


def main() -> None:
    with hosts(LATENCY) as sites, httpx.Client(trust_env=False) as client:
        urls, start = addresses(sites, PAGES), time.perf_counter()
        for url in urls:
            client.get(url).raise_for_status()
        one_by_one, start = time.perf_counter() - start, time.perf_counter()
        cpu = time.process_time()
        fetch_all(urls, Policy.delay)
        ours, cpu = time.perf_counter() - start, time.process_time() - cpu
    least = PAGES // HOSTS * Policy.delay + LATENCY  # A host's robots.txt, and then each of its pages after a pause.
    rows = [
        ("`fetch`", f"{ours:.1f}", f"busy for {cpu:.1f} s", None),
        ("One page after another", f"{one_by_one:.1f}", f"{one_by_one / ours:.1f} times as fast", f"at least {FASTER}"),
        ("The least that politeness allows", f"{least:.1f}", f"{ours / least:.2f} times as long", f"at most {SLACK}"),
    ]
    print(markdown_table(("Way", "Seconds", "`fetch` is", "Target"), rows), flush=True)
    with hosts(0) as sites:
        for count in (PAGES, 10 * PAGES):
            tracemalloc.start()
            fetch_all(addresses(sites, count), 0)
            print(f"Peak memory for {count:,} pages: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
            tracemalloc.stop()
    if ours > min(one_by_one / FASTER, SLACK * least):
        raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
