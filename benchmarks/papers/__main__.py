"""Rerun the experiments of both papers, and write their tables and plots with the printed values in brackets."""

import gc
import shutil
import sys
import time
import warnings
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from benchmarks.common import IMAGES, arguments
from benchmarks.papers import attributes, clustering, extracted, monz
from benchmarks.papers.report import Report
from graphweps.errors import GraphwepsError, GraphwepsWarning

PARTS = {"monz": monz.run, "clustering": clustering.run, "attributes": attributes.run, "extracted": extracted.run}


def main() -> None:
    parser = arguments(__doc__, Path("out/papers"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--crawl", type=Path, help="a table from `graphweps background`, for Monz & Weerkamp's run h")
    parser.add_argument("--wikipedia", type=Path, help="the same for run i")
    parser.add_argument("--jobs", type=int, default=2, help="how many parts to run at once")
    parser.add_argument("--docs", action="store_true", help="also copy the plots that the manual shows to docs/images")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        markdown = "\n".join(pool.map(run_part, options.only, repeat(options)))
    print(markdown)
    for plot in options.out.glob("papers-*.png") if options.docs else ():
        shutil.copy(plot, IMAGES)


def run_part(part: str, options: Namespace) -> str:
    """One part's Markdown, which is also written beside its plots."""
    gc.set_threshold(200_000)  # The graphs hold millions of small objects, which the collector would keep rescanning.
    report, start = Report(options.out), time.process_time()
    try:
        with warnings.catch_warnings(action="ignore", category=GraphwepsWarning):
            PARTS[part](report, options)
    except GraphwepsError as error:
        raise SystemExit(f"{part}: {error}") from error
    print(f"{part}: {time.process_time() - start:.0f} s of CPU", file=sys.stderr)
    markdown = "\n".join(report.sections)
    (options.out / f"{part}.md").write_text(markdown, encoding="utf-8")
    return markdown


if __name__ == "__main__":
    main()
