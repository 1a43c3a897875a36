"""Draw a sample of labels to judge, or count the verdicts on one.

`draw` reads what `graphweps run` wrote, by any release. A judge then fills in the column `verdict` of the sample.
"""

import argparse
import csv
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from scipy.stats import binomtest

import graphweps
from benchmarks.common import markdown_table
from graphweps.formats.tables.writing import write_table

VERDICTS = {
    "tells": "Right, and tells who the person is",
    "vague": "Not wrong, but does not tell",
    "wrong": "Describes somebody else, or is false",
}
COLUMNS = ("name", "person", "pages", "label", "verdict", "evidence")
_PAGES_SHOWN = 4


def people_with_several_pages(results: Sequence[Path]) -> Iterator[tuple[object, ...]]:
    """A row for each such person below the folders, with the titles and passages of their surest pages."""
    for graph in sorted(graph for folder in results for graph in folder.rglob("graph.json")):
        result = graphweps.load(graph)
        for person in result.people:
            if len(person.pages) > 1:
                surest = sorted(person.pages, key=person.pages.__getitem__, reverse=True)[:_PAGES_SHOWN]
                evidence = "\n".join(f"{result.pages[page].title} | {result.pages[page].passage}" for page in surest)
                yield result.name, person.id, len(person.pages), person.label, "", evidence


def draw(results: Sequence[Path], sample: Path, count: int, seed: int) -> None:
    rows = list(people_with_several_pages(results))
    drawn = random.Random(seed).sample(rows, min(count, len(rows)))
    write_table(sample, COLUMNS, drawn)
    print(f"Drew {len(drawn)} of {len(rows)} people into {sample}. Give each a verdict: {', '.join(VERDICTS)}.")


def count_verdicts(sample: Path) -> None:
    with sample.open(encoding="utf-8-sig", newline="") as file:
        verdicts = Counter(row["verdict"].strip() for row in csv.DictReader(file))
    if unknown := verdicts.keys() - VERDICTS.keys():
        raise SystemExit(f"{sample}: each verdict must be one of {', '.join(VERDICTS)}, and not {unknown.pop()!r}.")
    rows = [
        (meaning, verdicts[verdict], *binomtest(verdicts[verdict], verdicts.total()).proportion_ci(method="wilson"))
        for verdict, meaning in VERDICTS.items()
    ]
    print(markdown_table(("Verdict", f"Of {verdicts.total()}", "95% interval from", "to"), rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("draw", "count"))
    parser.add_argument("sample", type=Path, help="the CSV file of the sample")
    parser.add_argument("results", type=Path, nargs="*", help="the folders to draw from")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.action == "draw":
        draw(given.results, given.sample, given.count, given.seed)
    else:
        count_verdicts(given.sample)


if __name__ == "__main__":
    main()
