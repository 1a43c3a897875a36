"""Time and peak memory of `graphweps run` on the raw WePS-1 pages, beside the usual script and a bare HTML parse."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from benchmarks.common import corpus_folder, markdown_table

TIMES_AS_FAST, MOST_MEGABYTES = 4, 1000
_PARSE_ALONE = """
import sys, pathlib
from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str
for page in pathlib.Path(sys.argv[1]).glob("web_pages/*/raw/*/index.html"):
    extract_plain_text(bytes_to_str(page.read_bytes()))
"""


def measure(arguments: list[str]) -> tuple[float, float]:
    """The seconds that a Python program takes in a fresh folder, and the peak MB of all its processes together."""
    with tempfile.TemporaryDirectory() as out:
        start, peak = time.perf_counter(), 0
        command = [sys.executable, *(argument.replace("OUT", out) for argument in arguments)]
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(part.memory_info().rss for part in (process, *process.children(recursive=True))))
            time.sleep(0.1)
        if process.returncode:
            raise SystemExit(f"Failed: {' '.join(command)}")
        return time.perf_counter() - start, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the quickest of this many runs counts")
    repeats = parser.parse_args().repeats
    corpus = str(corpus_folder("weps1-train"))
    run = ["-m", "graphweps", "run", corpus, "--out", "OUT"]
    programs = {
        "The usual script": ["-m", "benchmarks.usual_script", corpus],
        "Parsing the HTML alone": ["-c", _PARSE_ALONE, corpus],
        "`run --write people`": [*run, "--write", "people"],
        "`run`, all outputs": run,
        "`run --write people --jobs 1`": [*run, "--write", "people", "--jobs", "1"],
    }
    rounds = [[measure(arguments) for arguments in programs.values()] for _ in range(repeats)]
    best = [min(runs) for runs in zip(*rounds, strict=True)]
    (script, _), (parse, _), *_ = best
    rows = [
        (label, f"{seconds:.1f}", f"{megabytes:.0f}", f"{script / seconds:.1f}", f"{seconds / parse:.1f}")
        for label, (seconds, megabytes) in zip(programs, best, strict=True)
    ]
    print(markdown_table(("Program", "Seconds", "Peak MB", "Times as fast as the script", "Times the parse"), rows))
    seconds, megabytes = best[2]
    if script / seconds < TIMES_AS_FAST or megabytes >= MOST_MEGABYTES:
        raise SystemExit(f"Missed the target: {TIMES_AS_FAST} times as fast as the script, under {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
