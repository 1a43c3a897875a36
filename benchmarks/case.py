"""What a decision and the page store cost, as shares of a whole run on 200 pages of WePS-1, by processor time."""

import random
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.common import corpus_folder, markdown_table
from graphweps.formats.decisions_csv import DECISIONS_FILE, decisions_csv
from graphweps.formats.page_store import PAGES_FILE, page_store_bytes
from graphweps.formats.writing import write_file
from graphweps.pages.page import Page, Status
from graphweps.people.decisions import Decision, Verdict
from graphweps.people.records import Findings
from graphweps.pipeline.revising import decide
from graphweps.review.decisions import new_decision
from graphweps.settings import load_settings
from graphweps.sources.pages import read_pages
from graphweps.workspace.batch import NameInput
from graphweps.workspace.case import Case
from graphweps.workspace.outputs import OUTPUTS
from graphweps.workspace.runs import run_batch
from graphweps.workspace.workers import Workers

CASES = {
    "One famous person": ("Todd Platts",),
    "Several famous people": ("John Kennedy", "George Clinton", "Paul Collins"),
}
"""Several names become one case, with the others as aliases of the first."""
PAGES, EARLIER_DECISIONS, REPEATS = 200, 1000, 3


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def pages_of(names: Sequence[str]) -> list[Page]:
    pages = [page for name in names for page in read_pages(corpus_folder("weps1-train"), name)]
    return [replace(page, id=str(number), name=names[0]) for number, page in enumerate(pages[:PAGES], 1)]


def run(given: NameInput, out: Path) -> float:
    """The time of a whole run, from pages in memory to files."""
    return seconds(lambda: list(run_batch([given], out, OUTPUTS, Workers(1))))


def agreeing_decisions(findings: Findings, count: int) -> list[Decision]:
    """`same` or `different` on random pairs of pages, as the result has them."""
    pages, chance = [page.id for page in findings.pages.values() if page.status is Status.ORDINARY], random.Random(0)
    pages.remove(spare_page(findings))
    log: list[Decision] = []
    for number in range(1, count + 1):
        pair = chance.sample(pages, 2)
        verdict = Verdict.SAME if findings.people_of(pair[0]) == findings.people_of(pair[1]) else Verdict.DIFFERENT
        log.append(replace(new_decision(findings, (), verdict, pair), id=f"d{number}-000000"))
    return log


def decision_costs(case: Case) -> list[float]:
    """The median time to exclude a page: in memory, saved, and saved with a new report and GraphML."""
    case.decide("label", "P1", "Loaded", views=False)
    page, times = spare_page(case.result.record.findings()), []
    for _ in range(REPEATS):
        times.append([seconds(partial(decide, case.result, "exclude", page))])
        for views in (False, True):
            times[-1].append(seconds(partial(case.decide, "exclude", page, views=views)))
            case.undo(views=False)
    return list(map(median, zip(*times, strict=True)))


def spare_page(findings: Findings) -> str:
    """A page of the largest person, which the earlier decisions leave alone."""
    return findings.people[0].own_pages(findings.pages)[-1]


def measure(names: Sequence[str], folder: Path) -> list[object]:
    pages = pages_of(names)
    given = NameInput(names[0], tuple(names[1:]), load_settings(), pages)
    run(replace(given, source=pages[:20]), folder / "warm")
    whole = run(given, folder / "out")
    storing = seconds(lambda: write_file(folder / PAGES_FILE, page_store_bytes(given.store())))

    case = Case(folder / "out")
    log = decisions_csv(agreeing_decisions(case.result.record.findings(), EARLIER_DECISIONS))
    first = decision_costs(case)
    (case.folder / DECISIONS_FILE).write_bytes(log)
    later = decision_costs(case)
    return [
        f"{whole:.2f} s",
        f"{storing / (whole - storing):+.0%}",
        *(f"{cost / whole:.0%}, then ×{after / cost:.1f}" for cost, after in zip(first, later, strict=True)),
    ]


def main() -> None:
    warnings.simplefilter("ignore")
    rows = []
    for title, names in CASES.items():
        with TemporaryDirectory() as folder:
            rows.append([title, *measure(names, Path(folder))])
    ways = ("A decision in memory", "Saved", "With report and GraphML")
    print(markdown_table(("Case", "Whole run", "Storing pages", *ways), rows))


if __name__ == "__main__":
    main()
