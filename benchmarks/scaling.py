"""CPU time and memory on made-up input of a usual size and of ten times that size. Needs Linux or macOS."""

import argparse
import csv
import json
import random
import resource
import sys
import tempfile
import time
import timeit
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, product
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import openpyxl

import graphweps as gw
from benchmarks.common import markdown_table
from graphweps.pages.html import parse_page

_NAME = "Ada Quill"
_WORDS = ["".join(syllables) for syllables in product(map("".join, product("bdgklmnprt", "aio")), repeat=3)]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))
_PEOPLE, _OWN_WORDS = 15, 60


def page(number: int, kilobytes: int = 20) -> str:
    """Paragraphs with links, in common words and in those of one of a few people."""
    chance, person = random.Random(number), number % _PEOPLE
    own = _WORDS[-(person + 1) * _OWN_WORDS :][:_OWN_WORDS]
    blocks = [f"<title>{_NAME}</title><p>{_NAME} (born {1940 + 3 * person}) works on {' '.join(own[:9])}.</p>"]
    for _ in range(2 * kilobytes):
        words = " ".join(chance.choices(_WORDS, cum_weights=_ZIPF, k=55) + chance.choices(own, k=5))
        blocks.append(f'<div class="text"><p>{words}. <a href="https://example.org/{words[:6]}">More</a></p></div>')
    return "\n".join(blocks)


def rows(count: int) -> Iterator[tuple[str, str]]:
    yield "id", "html"
    yield from ((str(number), page(number)) for number in range(count))


def long_page(path: Path, kilobytes: int) -> None:
    path.write_text(page(0, kilobytes))


def deep_page(path: Path, depth: int) -> None:
    path.write_text("<div><p>Ada Quill</p>" * depth)


def folder(path: Path, count: int) -> None:
    path.mkdir()
    for number in range(count):
        (path / f"{number}.html").write_text(page(number))


def zip_archive(path: Path, count: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(count):
            archive.writestr(f"{number}.html", page(number))


def web_archive(path: Path, count: int) -> None:
    with path.open("w", newline="\r\n") as file:
        for number in range(count):
            html = page(number).replace("\n", " ")
            file.write(f"WARC/1.0\nWARC-Type: resource\nWARC-Target-URI: https://example.org/{number}\n")
            file.write(f"Content-Type: text/html\nContent-Length: {len(html)}\n\n{html}\n\n")


def csv_table(path: Path, count: int) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows(count))


def json_lines(path: Path, count: int) -> None:
    path.write_text("\n".join(json.dumps({"html": page(number)}) for number in range(count)))


def workbook(path: Path, count: int) -> None:
    book = openpyxl.Workbook()
    for row in rows(count):
        book.active.append(row)
    book.save(path)


def read(path: Path) -> None:
    documents = [parse_page(page) for page in gw.read_pages(path)]
    if refused := [document.problem for document in documents if not document.text]:
        raise SystemExit(f"{path}: {refused[0]}")


def run(path: Path) -> None:
    with tempfile.TemporaryDirectory() as out:
        gw.save(gw.disambiguate(gw.read_pages(path), _NAME), out)


CASES = {
    "Read one page: KB": (long_page, ".html", read, 1000),
    "Read one page: depth": (deep_page, ".html", read, 900),
    "Read a folder: pages": (folder, "", read, 150),
    "Read a zip: pages": (zip_archive, ".zip", read, 150),
    "Read a WARC: pages": (web_archive, ".warc", read, 150),
    "Read CSV: pages": (csv_table, ".csv", read, 150),
    "Read JSON lines: pages": (json_lines, ".jsonl", read, 150),
    "Read xlsx: pages": (workbook, ".xlsx", read, 150),
    "Whole run on one name: pages": (folder, "", run, 150),
}


def measure(job: Callable[[Path], None], warm_up: Path, path: Path) -> tuple[float, float]:
    """The CPU seconds of a job once its libraries are loaded, and the MB that it adds to the peak of its process."""
    job(warm_up)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    repeats = 3 if job is read else 1  # A second whole run would find its stems in a cache.
    seconds = min(timeit.repeat(lambda: job(path), "gc.enable()", time.process_time, repeats, number=1))
    added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak
    return seconds, added / (1e6 if sys.platform == "darwin" else 1e3)


def apart(function: Callable[..., Any], *arguments: object) -> Any:
    """Call a function in a fresh process, so that no peak of memory carries over."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def write_inputs(write: Callable[[Path, int], None], sizes: dict[Path, int]) -> None:
    for path, size in sizes.items():
        write(path, size)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    table = []
    for label, (write, suffix, job, usual) in CASES.items():
        with tempfile.TemporaryDirectory() as scratch:
            sizes = {Path(scratch, f"{size}{suffix}"): size for size in (10, usual, 10 * usual)}
            apart(write_inputs, write, sizes)
            warm_up, *paths = sizes
            (seconds, megabytes), (more_seconds, more_megabytes) = (apart(measure, job, warm_up, p) for p in paths)
        times = f"{seconds:.3f} → {more_seconds:.2f}", f"{more_seconds / seconds:.0f}"
        table.append((label, f"{usual:,} → {10 * usual:,}", *times, f"{megabytes:.0f} → {more_megabytes:.0f}"))
    print(markdown_table(("Job", "Size", "CPU seconds", "Times as long", "Added MB"), table))


if __name__ == "__main__":
    main()
