"""Time and peak memory of `graphweps run`, from the start of the process, beside the usual script and a bare parse."""

import argparse
import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

import graphweps
from benchmarks.common import corpus_folder, markdown_table

MOST_MEGABYTES = 700
PAGES_OF_ONE_NAME = 100
_PARSE_ALONE = """
import sys, pathlib
from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str
for page in pathlib.Path(sys.argv[1]).glob("web_pages/*/raw/*/index.html"):
    extract_plain_text(bytes_to_str(page.read_bytes()))
"""


class Program(NamedTuple):
    label: str
    arguments: list[str]
    target: float = 0
    """How many times as fast as the script it should be."""


def measure(arguments: list[str]) -> tuple[float, float]:
    """The seconds that a Python program takes in a fresh folder, and the peak MB of all its processes together."""
    with tempfile.TemporaryDirectory() as out, ThreadPoolExecutor(1) as watcher:
        start = time.perf_counter()
        command = [sys.executable, *(argument.replace("OUT", out) for argument in arguments)]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        peak = watcher.submit(peak_bytes, process)
        if process.wait():
            raise SystemExit(f"Failed: {' '.join(command)}")
        return time.perf_counter() - start, peak.result() / 1e6


def peak_bytes(process: subprocess.Popen[bytes]) -> int:
    """Looks ten times a second, since looking takes time from the program on a small machine."""
    peak = 0
    while process.returncode is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            peak = max(peak, sum(part.memory_info().rss for part in (parent, *parent.children(recursive=True))))
        time.sleep(0.1)
    return peak


def script(folders: list[Path]) -> Program:
    return Program("The usual script", ["-m", "benchmarks.usual_script", *map(str, folders)])


def run(*arguments: object) -> list[str]:
    return ["-m", "graphweps", "run", *map(str, arguments), "--out", "OUT"]


def whole_corpus() -> list[Program]:
    corpus = corpus_folder("weps1-train")
    return [
        script(sorted((corpus / "web_pages").iterdir())),
        Program("Parsing the HTML alone", ["-c", _PARSE_ALONE, str(corpus)]),
        Program("`run --write people`", run(corpus, "--write", "people"), 7),
        Program("`run`, all outputs", run(corpus)),
        Program("`run --write people --jobs 1`", run(corpus, "--write", "people", "--jobs", 1), 3.5),
    ]


def one_name(name: str, pages: list[Path], folder: Path) -> list[Program]:
    """The pages as a user has them: saved in one folder."""
    folder.mkdir()
    for number, page in enumerate(pages[:PAGES_OF_ONE_NAME]):
        shutil.copy(page, folder / f"{number}.html")
    return [script([folder]), Program("`run`, all outputs", run(folder, "--name", name), 2)]


def jobs(scratch: Path) -> dict[str, list[Program]]:
    """Of the WePS-1 names with about 100 pages, the one of median size; and all of `modern` under its largest name."""
    names = {
        name: sorted(name.glob("raw/*/index.html")) for name in (corpus_folder("weps1-train") / "web_pages").iterdir()
    }
    full = [name for name, pages in names.items() if len(pages) >= 0.95 * PAGES_OF_ONE_NAME]
    median = sorted(full, key=lambda name: sum(page.stat().st_size for page in names[name]))[len(full) // 2]
    modern = sorted(corpus_folder("modern").glob("*/*.html"))
    largest = Counter(page.parent.name for page in modern).most_common(1)[0][0]
    return {
        "The 37 names of WePS-1": whole_corpus(),
        "One name of WePS-1": one_name(median.name.replace("_", " "), names[median], scratch / "weps"),
        "One name on the pages of `modern`": one_name(largest, modern, scratch / "modern"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the quickest of this many runs counts")
    parser.add_argument("--only", default="", metavar="WORDS", help="only the jobs with these words in their title")
    given = parser.parse_args()
    compileall.compile_dir(Path(graphweps.__file__).parent, quiet=1)  # As installing it would.
    rows, missed = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for job, programs in jobs(Path(scratch)).items():
            if given.only not in job:
                continue
            rounds = [[measure(program.arguments) for program in programs] for _ in range(given.repeats)]
            best = [min(runs) for runs in zip(*rounds, strict=True)]
            for program, (seconds, megabytes) in zip(programs, best, strict=True):
                ratio = best[0][0] / seconds
                rows.append(
                    (
                        job,
                        program.label,
                        f"{seconds:.1f}",
                        f"{megabytes:.0f}",
                        f"{ratio:.1f}",
                        str(program.target or ""),
                    )
                )
                if program.target and (ratio < program.target or megabytes >= MOST_MEGABYTES):
                    missed.append(f"{job}, {program.label}")
    print(markdown_table(("Job", "Program", "Seconds", "Peak MB", "Times as fast as the script", "Target"), rows))
    if missed:
        raise SystemExit(f"Missed its ratio, or took {MOST_MEGABYTES} MB or more: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
