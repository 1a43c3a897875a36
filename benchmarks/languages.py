"""Draw extracted values from the German, Spanish, Polish and Russian news sets, and count the verdicts on them.

Without `--verdicts`, it writes the sample as a CSV file. Fill its last column with `yes` where the passage gives the
value for the person with the name, and with `no` elsewhere. Then give the file as `--verdicts`.
"""

import argparse
import csv
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import corpus_folder, markdown_table
from graphweps.attributes.extraction import extract
from graphweps.pages.html import parse_page
from graphweps.sources.pages import open_pages
from graphweps.text.names import Name

SETS = {"de": "pseudo-de-silver", "es": "pseudo-es-silver", "pl": "pseudo-pl", "ru": "pseudo-ru"}
ATTRIBUTES = ("date_of_birth", "birthplace", "occupation", "affiliation", "school")
COLUMNS = ("language", "name", "page", "attribute", "value", "passage", "right")
DRAWN = 25
"""Values for each language."""


def values_of(code: str) -> Iterator[tuple[str, ...]]:
    for source in open_pages(corpus_folder(SETS[code]) / "pages.jsonl"):
        name = Name(source.name)
        for page in source.read():
            for value in extract(parse_page(page), name):
                if value.attribute in ATTRIBUTES:
                    yield code, source.name, page.id, value.attribute, value.text, value.passage, ""


def draw(path: Path, seed: int) -> None:
    found = {code: list(values_of(code)) for code in SETS}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for rows in found.values():
            writer.writerows(random.Random(seed).sample(rows, DRAWN))
    counts = {code: Counter(row[3] for row in rows) for code, rows in found.items()}
    print(
        markdown_table(("values", *ATTRIBUTES), ((code, *(own[a] for a in ATTRIBUTES)) for code, own in counts.items()))
    )


def count(path: Path) -> None:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    if any(row["right"] not in ("yes", "no") for row in rows):
        raise SystemExit(f"{path}: each row needs yes or no in the column `right`.")
    drawn, right = Counter[str](), Counter[str]()
    for row in rows:
        groups = (row["language"], row["attribute"], "all")
        drawn.update(groups)
        right.update(groups if row["right"] == "yes" else ())
    table = [
        (key, drawn[key], right[key], right[key] / drawn[key]) for key in (*SETS, *ATTRIBUTES, "all") if drawn[key]
    ]
    print(markdown_table(("", "drawn", "right", "precision"), table))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("sample.csv"), help="where to write the sample")
    parser.add_argument("--seed", type=int, default=1, help="the rules were written while reading seed 0")
    parser.add_argument("--verdicts", type=Path, help="a sample with its last column filled")
    options = parser.parse_args()
    if options.verdicts:
        count(options.verdicts)
    else:
        draw(options.out, options.seed)


if __name__ == "__main__":
    main()
