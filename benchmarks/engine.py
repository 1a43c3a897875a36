"""Speed and memory of the engine on random graphs, with mwatershed and scipy measured in the same run.

Exits with status 1 if constrained single link differs from mwatershed, or is less than twice as fast.
"""

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, get_args

import mwatershed
import networkx as nx
import numpy as np
import psutil
from scipy.cluster import hierarchy
from scipy.sparse import coo_array

import graphweps as gw
from benchmarks.common import cell, markdown_table
from graphweps.constraints.arrays import Floats, Ints
from graphweps.settings import Linkage

TARGET = 2.0
SPARSE_LINKAGES: tuple[Linkage, ...] = ("average", "complete")
SHAPES = {"many small components": 20, "one giant component": None}
"""The size of the blocks that edges stay within."""


class Problem(NamedTuple):
    """Five scored pairs and one cannot-link for each node, in random order."""

    size: int
    rows: Ints
    cols: Ints
    scores: Floats
    cannot_links: Ints


def random_problem(size: int, block: int | None) -> Problem:
    """The same problem for the same arguments."""
    rng, width = np.random.default_rng(0), block or size

    def pairs(wanted: int) -> Ints:
        first = rng.integers(size, size=2 * wanted)
        second = first // width * width + rng.integers(width, size=len(first))
        keys = np.unique((np.minimum(first, second) * size + np.maximum(first, second))[first != second])
        return np.stack(np.divmod(rng.permutation(keys)[:wanted], size))

    rows, cols = pairs(5 * size)
    return Problem(size, rows, cols, 1 - rng.random(len(rows)), pairs(size).T)


def from_arrays(problem: Problem) -> Callable[[], Any]:
    """graphweps, from the raw arrays: building the matrix and checking the input are part of its time."""
    size, rows, cols, scores, apart = problem
    return lambda: gw.cluster(coo_array((scores, (rows, cols)), (size, size)), cannot_link=apart, threshold=0).labels


def from_networkx(problem: Problem) -> Callable[[], Any]:
    """graphweps, from two graphs that are already built."""
    similarity, constraints = nx.empty_graph(problem.size), nx.Graph()
    similarity.add_weighted_edges_from(zip(*(column.tolist() for column in problem[1:4]), strict=True))
    constraints.add_edges_from(problem.cannot_links.tolist(), kind="cannot_link")
    return lambda: gw.cluster(similarity, constraints, threshold=0).labels


def with_mwatershed(problem: Problem) -> Callable[[], Any]:
    """The peer, from arrays that already have the types it wants."""
    rows, cols, first, second = (ends.astype(np.uint64) for ends in (*problem[1:3], *problem.cannot_links.T))
    nodes, prefix = np.arange(problem.size, dtype=np.uint64), (first, second, np.zeros(len(first), dtype=bool))
    return lambda: mwatershed.cluster_arrays(rows, cols, problem.scores, nodes=nodes, prefix=prefix)[1]


def timed(call: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """The least processor time of several calls, and their result."""
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        result = call()
        seconds.append(time.process_time() - start)
    return min(seconds), result


def peak_megabytes(prepare: Callable[[Problem], Callable[[], Any]], problem: Problem) -> int:
    """How far a call raises the resident memory of a fresh process, sampled from outside every millisecond."""
    context = multiprocessing.get_context("spawn")
    barrier = context.Barrier(2)
    child = context.Process(target=_call_on_signal, args=(prepare, problem, barrier))
    child.start()
    barrier.wait()
    process = psutil.Process(child.pid)
    before = peak = process.memory_info().rss
    barrier.wait()
    while not barrier.n_waiting:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.001)
    barrier.wait()
    child.join()
    return int((peak - before) / 1e6)


def _call_on_signal(prepare: Callable[[Problem], Callable[[], Any]], problem: Problem, barrier: Any) -> None:
    call = prepare(problem)
    barrier.wait()
    barrier.wait()
    call()
    barrier.wait()


def same_partition(labels: Ints, others: Ints) -> bool:
    """Whether two labellings differ only in the names of their clusters."""
    return len(set(zip(labels.tolist(), others.tolist(), strict=True))) == len(set(labels)) == len(set(others))


def single_link_rows(sizes: list[int], repeats: int, networkx_limit: int) -> Iterator[list[Any]]:
    """One row for each size and shape."""
    for size in sizes:
        for shape, block in SHAPES.items():
            problem = random_problem(size, block)
            peer, expected = timed(with_mwatershed(problem), repeats)
            ours, labels = timed(from_arrays(problem), repeats)
            graphs = timed(from_networkx(problem), 1)[0] if size <= networkx_limit else None
            memory = [peak_megabytes(run, problem) for run in (from_arrays, with_mwatershed)]
            yield [f"{size:,}", shape, same_partition(labels, expected), ours, peer, peer / ours, graphs, *memory]


def linkage_rows(repeats: int) -> Iterator[list[Any]]:
    """Every linkage on complete cosines, with one cannot-link for each node, and the linkages that take sparse ones."""
    rng = np.random.default_rng(0)
    for size in (100, 2_000):
        vectors = rng.random((size, 30)) ** 8
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        cosines, apart = vectors @ vectors.T, random_problem(size, None).cannot_links
        distances = 1 - cosines[np.triu_indices(size, 1)]
        for linkage in get_args(Linkage):
            run = partial(gw.cluster, cosines, cannot_link=apart, scale="cosine", linkage=linkage, threshold=0.1)
            in_scipy = linkage in ("single", "average", "complete")
            peer = timed(partial(hierarchy.linkage, distances, linkage), repeats)[0] * 1000 if in_scipy else None
            yield [f"{size:,}, all pairs", linkage, cell(timed(run, repeats)[0] * 1000, 1), cell(peer, 1)]
    size, rows, cols, scores, apart = random_problem(100_000, None)
    matrix = coo_array((scores, (rows, cols)), (size, size))
    for linkage in SPARSE_LINKAGES:
        run = partial(gw.cluster, matrix, cannot_link=apart, linkage=linkage)
        yield [f"{size:,}, {len(scores):,} pairs", linkage, cell(timed(run, 1)[0] * 1000, 1), None]


def main() -> None:
    """Print both tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000], help="numbers of nodes")
    parser.add_argument("--repeats", type=int, default=3, help="the best of this many runs counts")
    parser.add_argument("--networkx-limit", type=int, default=100_000, help="the most nodes to build graphs of")
    options = parser.parse_args()

    rows = list(single_link_rows(options.sizes, options.repeats, options.networkx_limit))
    columns = ["Nodes", "Shape", "Same partition", "Arrays (s)", "mwatershed (s)", "Times as fast", "networkx (s)"]
    print(markdown_table([*columns, "Arrays (MB)", "mwatershed (MB)"], rows))
    columns = ["Nodes", "Linkage", "graphweps (ms)", "scipy, unconstrained (ms)"]
    print(markdown_table(columns, linkage_rows(options.repeats)))
    if not all(row[2] and row[5] >= TARGET for row in rows):
        raise SystemExit(f"Missed the target: the same partition as mwatershed, at least {TARGET:g} times as fast.")


if __name__ == "__main__":
    main()
