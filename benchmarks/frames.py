"""Whether co-authors and venues, given as columns of a data frame, raise F above the text alone."""

import argparse
import warnings

import pandas as pd

import graphweps as gw
from benchmarks.common import corpus_folder, markdown_table

CORPORA = ("authors-aminer", "authors-giles")


def citations(corpus: str, every: int) -> pd.DataFrame:
    """A row for each citation of every so-manieth name, with its co-authors and venue as lists."""
    folder = corpus_folder(corpus)
    pages = pd.read_json(folder / "pages.jsonl", lines=True, dtype=str)
    values = pd.read_csv(folder / "attributes.csv", dtype=str, keep_default_na=False).rename(columns={"page": "id"})
    lists = values.groupby(["name", "id", "attribute"])["value"].agg(list).unstack()[["coauthor", "venue"]]
    return pages[pages["name"].isin(pages["name"].unique()[::every])].join(lists, on=["name", "id"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take only every so-manieth name")
    every = parser.parse_args().every
    warnings.simplefilter("ignore", gw.GraphwepsWarning)
    rows = []
    for corpus in CORPORA:
        frame, gold = citations(corpus, every), pd.read_csv(corpus_folder(corpus) / "gold.csv", dtype=str)
        gold = gold[gold["name"].isin(frame["name"])]
        plain, full = (gw.disambiguate(given) for given in (frame.drop(columns=["coauthor", "venue"]), frame))
        rows.append((corpus, frame["name"].nunique(), gw.evaluate(plain, gold).f, gw.evaluate(full, gold).f))
    print(markdown_table(("Set", "Names", "Text alone", "With co-authors and venue"), rows))


if __name__ == "__main__":
    main()
