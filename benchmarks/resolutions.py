"""The three resolutions on made-up graphs with wrong constraints and on WePS, and `one_per` on three sets of records.

The records and WePS need `WEPS_DATA`.
"""

import argparse
import csv
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

import numpy as np
from scipy.sparse import coo_array
from sklearn.feature_extraction.text import TfidfVectorizer

import graphweps as gw
from benchmarks.common import corpus_folder, load_weps1, load_weps2, markdown_table
from graphweps.engine.arrays import Floats, Ints, pair_keys
from graphweps.formats.edges import read_edges
from graphweps.formats.groupings import read_groupings
from graphweps.settings import Resolution

RESOLUTIONS: tuple[Resolution, ...] = get_args(Resolution)
WRONG_SHARES = (0.01, 0.02, 0.05, 0.1, 0.2)
GROUP_SIZE = 10


def planted_constraints(size: int, wrong: float, seed: int = 0) -> tuple[Ints, Ints, Floats]:
    """Five constraints for each node, about 60% of them within groups of ten. A share has the wrong sign.

    Strengths are uniform from 0.5 to 1, so they do not tell the wrong ones.
    """
    rng = np.random.default_rng(seed)
    first = rng.integers(size, size=9 * size)
    near = first // GROUP_SIZE * GROUP_SIZE + rng.integers(GROUP_SIZE, size=len(first))
    second = np.where(rng.random(len(first)) < 0.75, near, rng.integers(size, size=len(first)))
    rows, cols = np.divmod(
        rng.permutation(np.unique(pair_keys(size, first, second)[first != second]))[: 5 * size], size
    )
    together = (rows // GROUP_SIZE == cols // GROUP_SIZE) ^ (rng.random(len(rows)) < wrong)
    return rows, cols, np.where(together, 1, -1) * rng.uniform(0.5, 1, len(rows))


def resolved(size: int, rows: Ints, cols: Ints, signed: Floats, resolution: Resolution) -> gw.Clustering:
    """The must-link components that a resolution leaves."""
    table = np.column_stack([rows, cols, np.abs(signed)])
    pairs = {"must_link": table[signed > 0], "cannot_link": table[signed < 0]}
    return gw.cluster(coo_array((size, size)), **pairs, resolution=resolution)


def dropped_strength(labels: Ints, rows: Ints, cols: Ints, signed: Floats) -> float:
    """The total strength of the constraints that a partition breaks."""
    return float(np.abs(signed[(labels[rows] == labels[cols]) != (signed > 0)]).sum())


def made_up_rows(size: int = 1000, seeds: int = 3) -> Iterator[list[Any]]:
    """For each share of wrong constraints, F and then the dropped strength under each resolution."""
    gold = {str(start): range(start, start + GROUP_SIZE) for start in range(0, size, GROUP_SIZE)}
    for wrong in WRONG_SHARES:
        graphs = [planted_constraints(size, wrong, seed) for seed in range(seeds)]
        runs = [[(resolved(size, *graph, resolution), graph) for graph in graphs] for resolution in RESOLUTIONS]
        scores = [fmean(gw.evaluate(found, gold).f for found, _ in run) for run in runs]
        costs = [round(fmean(dropped_strength(found.labels, *graph) for found, graph in run)) for run in runs]
        yield [f"{wrong:.0%}", *scores, *costs]


def weps_rows() -> Iterator[list[Any]]:
    """Mean F of the default pipeline under each resolution, on the same graphs."""
    for corpus, problems in (("WePS-1", load_weps1()), ("WePS-2, first 15 names", load_weps2()[:15])):
        scores, conflicts = [], 0
        for problem in problems:
            result = gw.disambiguate(problem.pages, problem.name.text)
            conflicts += len(result.conflicts)
            results = (gw.recluster(result, resolution=resolution) for resolution in RESOLUTIONS)
            scores.append([gw.evaluate(one, {problem.name.text: problem.gold}).f for one in results])
        yield [corpus, conflicts, *(f"{fmean(column):.4f}" for column in zip(*scores, strict=True))]


def record_rows() -> Iterator[list[Any]]:
    """F on the settlements with and without `one_per`, and on two sets without sources at their best threshold."""
    folder = corpus_folder("engine-settlements")
    for one_per in ([], ["origin"]):
        graphs = read_edges(folder / "edges.csv", nodes=folder / "nodes.csv", one_per=one_per)
        for linkage in ("single", "average"):
            found = gw.cluster(*graphs, linkage=linkage)
            yield ["Settlements", f"{linkage} link at 0.5" + ", one per origin" * len(one_per), _f(found, folder)]
    for name in ("Cora", "Affiliations"):
        folder = corpus_folder(f"engine-{name.lower()}")
        with (folder / "nodes.csv").open(encoding="utf-8", newline="") as file:
            labels = {row["node"]: row["label"] for row in csv.DictReader(file)}
        vectors = TfidfVectorizer().fit_transform(labels.values())
        found = gw.cluster((vectors @ vectors.T).toarray(), nodes=list(labels), scale="cosine")
        f, threshold = max((_f(gw.recluster(found, threshold=step / 20), folder), step / 20) for step in range(4, 15))
        yield [name, f"average link on tf-idf at {threshold:g}, the best for the gold", f]


def _f(found: gw.Clustering, folder: Path) -> float:
    return gw.evaluate(dict(enumerate(found.clusters)), read_groupings(folder / "gold.csv")).f


def main() -> None:
    """Print the chosen tables."""
    tables = {
        "made-up": (["Wrong", *(f"{kind}, {r}" for kind in ("F", "Dropped") for r in RESOLUTIONS)], made_up_rows),
        "records": (["Records", "Method", "F"], record_rows),
        "weps": (["Pages", "Conflicts", *RESOLUTIONS], weps_rows),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    for columns, rows in map(tables.get, parser.parse_args().tables):
        print(markdown_table(columns, rows()), flush=True)


if __name__ == "__main__":
    main()
