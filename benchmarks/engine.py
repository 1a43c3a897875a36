"""Speed and memory of the engine on random graphs, as ratios to peers that are measured in the same run.

Exits with status 1 if a result differs from its peer's, or a target is missed.
"""

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import mwatershed
import networkx as nx
import numpy as np
import psutil
from bioimage_cpp.graph import UndirectedGraph, agglomeration, multicut
from scipy.sparse import coo_array

import graphweps as gw
from benchmarks.common import markdown_table
from benchmarks.resolutions import dropped_strength, planted_constraints, resolved
from graphweps.engine.arrays import Floats, Ints, pair_keys
from graphweps.settings import Linkage

THRESHOLD = 0.5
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
        keys = np.sort(pair_keys(size, first, second)[first != second])
        keys = keys[np.diff(keys, prepend=-1) > 0]  # Several times faster than `np.unique`.
        return np.stack(np.divmod(rng.permutation(keys)[:wanted], size))

    rows, cols = pairs(5 * size)
    return Problem(size, rows, cols, 1 - rng.random(len(rows)), pairs(size).T)


def from_arrays(problem: Problem) -> Callable[[], Any]:
    """graphweps, from the raw arrays: building the matrix and checking the input are part of its time."""
    size, rows, cols, scores, apart = problem
    return lambda: gw.cluster(coo_array((scores, (rows, cols)), (size, size)), cannot_link=apart, threshold=0).labels


def as_graphs(problem: Problem) -> tuple[nx.Graph, nx.Graph]:
    """The scores and the cannot-links as networkx graphs."""
    similarity, constraints = nx.empty_graph(problem.size), nx.Graph()
    similarity.add_weighted_edges_from(zip(*(column.tolist() for column in problem[1:4]), strict=True))
    constraints.add_edges_from(problem.cannot_links.tolist(), kind="cannot_link")
    return similarity, constraints


def converted_by_hand(similarity: nx.Graph, constraints: nx.Graph) -> Ints:
    """mwatershed, with the conversion that its user would write."""
    index = {node: position for position, node in enumerate(similarity)}
    edges = np.array([(index[a], index[b], score) for a, b, score in similarity.edges(data="weight")])
    apart = np.array([(index[a], index[b]) for a, b in constraints.edges])
    return with_mwatershed(Problem(len(index), edges[:, 0], edges[:, 1], edges[:, 2].copy(), apart))()


def with_mwatershed(problem: Problem) -> Callable[[], Any]:
    """The peer for single link, from arrays that already have the types it wants."""
    rows, cols, first, second = (ends.astype(np.uint64) for ends in (*problem[1:3], *problem.cannot_links.T))
    nodes, prefix = np.arange(problem.size, dtype=np.uint64), (first, second, np.zeros(len(first), dtype=bool))
    return lambda: mwatershed.cluster_arrays(rows, cols, problem.scores, nodes=nodes, prefix=prefix)[1]


def sparse_linkage(problem: Problem, linkage: Linkage = "average", constrained: bool = False) -> Callable[[], Any]:
    """Average or complete link in graphweps, from the raw arrays."""
    size, rows, cols, scores, apart = problem
    options = {"linkage": linkage, "threshold": THRESHOLD, "cannot_link": apart if constrained else None}
    return lambda: gw.cluster(coo_array((scores, (rows, cols)), (size, size)), **options).labels


def peer_graph(size: int, rows: Ints, cols: Ints) -> UndirectedGraph:
    """The graph that bioimage-cpp works on."""
    return UndirectedGraph.from_edges(size, np.column_stack([rows, cols]).astype(np.uint64))


def with_gasp(problem: Problem) -> Ints:
    """The peer for average link. It merges while the mean is positive."""
    return agglomeration.GaspClusterPolicy(linkage="mean").optimize(
        peer_graph(*problem[:3]), problem.scores - THRESHOLD
    )


def with_peer_multicut(size: int, rows: Ints, cols: Ints, signed: Floats, passes: int) -> Ints:
    """The peer for the multicut: greedy additive contraction, and then so many passes of Kernighan-Lin."""
    objective = multicut.MulticutObjective(peer_graph(size, rows, cols), signed)
    labels = multicut.GreedyAdditiveMulticut().optimize(objective)
    return multicut.KernighanLinMulticut(number_of_outer_iterations=passes).optimize(objective) if passes else labels


def timed(call: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """The least processor time of several calls, and their result."""
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        result = call()
        seconds.append(time.process_time() - start)
    return min(seconds), result


def in_fresh_process(prepare: Callable[[Problem], Callable[[], Any]], problem: Problem) -> tuple[float, int]:
    """The processor time of one call, and its process's peak megabytes, sampled from outside every 10 ms."""
    context = multiprocessing.get_context("spawn")
    barrier = context.Barrier(2)
    child = context.Process(target=_call_on_signal, args=(prepare, problem, barrier))
    child.start()
    barrier.wait()
    process = psutil.Process(child.pid)
    peak, start = process.memory_info().rss, sum(process.cpu_times()[:2])
    barrier.wait()
    while not barrier.n_waiting:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    seconds = sum(process.cpu_times()[:2]) - start
    barrier.wait()
    child.join()
    return seconds, int(peak / 1e6)


def _call_on_signal(prepare: Callable[[Problem], Callable[[], Any]], problem: Problem, barrier: Any) -> None:
    prepare(random_problem(1_000, None))()  # This loads the code.
    call = prepare(problem)
    barrier.wait()
    barrier.wait()
    call()
    barrier.wait()


def same_partition(labels: Ints, others: Ints) -> bool:
    """Whether two labellings differ only in the names of their clusters."""
    return len(set(zip(labels.tolist(), others.tolist(), strict=True))) == len(set(labels)) == len(set(others))


class Row(NamedTuple):
    """One comparison, and the bound that it is held to."""

    work: str
    against: str
    ours: float
    theirs: float
    most: float | None = None
    """Ours meets the target if it is at most this times theirs."""
    agrees: bool = True

    @property
    def met(self) -> bool:
        return self.agrees and (self.most is None or self.ours <= self.most * self.theirs)


def single_link_rows(size: int, repeats: int) -> Iterator[Row]:
    """Constrained single link, from arrays and from graphs."""
    for shape, block in SHAPES.items():
        problem = random_problem(size, block)
        peer, expected = timed(with_mwatershed(problem), repeats)
        ours, labels = timed(from_arrays(problem), repeats)
        yield Row(f"Single link, {shape} (s)", "mwatershed", ours, peer, None, same_partition(labels, expected))
        graphs = as_graphs(problem)
        peer, expected = timed(partial(converted_by_hand, *graphs), repeats)
        ours, found = timed(partial(gw.cluster, *graphs, threshold=0), repeats)
        agrees = same_partition(found.labels, expected)
        yield Row("The same from networkx (s)", "mwatershed, converting by hand", ours, peer, 1, agrees)


def average_link_rows(size: int, repeats: int) -> Iterator[Row]:
    """Average and complete link on sparse scores."""
    for shape, block in SHAPES.items():
        problem = random_problem(size, block)
        peer, expected = timed(partial(with_gasp, problem), repeats)
        ours, labels = timed(sparse_linkage(problem), repeats)
        yield Row(f"Average link, {shape} (s)", "bioimage-cpp", ours, peer, 1 / 1.5, same_partition(labels, expected))
        constrained = timed(sparse_linkage(problem, constrained=True), repeats)[0]
        yield Row("With cannot-links (s)", "average link", constrained, ours, 2)
        yield Row("Complete link (s)", "average link", timed(sparse_linkage(problem, "complete"), repeats)[0], ours, 2)


def scaling_rows(size: int, repeats: int) -> Iterator[Row]:
    """Average link on ten times as many nodes.

    Each call has a fresh process. Repeated in one, only the smaller size would find its memory already mapped.
    """
    for shape, block in SHAPES.items():
        small, large = random_problem(size, block), random_problem(10 * size, block)
        runs = [[in_fresh_process(sparse_linkage, problem) for _ in range(repeats)] for problem in (large, small)]
        times, megabytes = [min(run)[0] for run in runs], max(peak for _, peak in runs[0])
        yield Row(f"Average link on {10 * size:,} nodes, {shape} (s)", f"{size:,} nodes", *times, 13)
        yield Row("Its whole process (MB)", "the limit", megabytes, 2000, 1)


def multicut_rows(size: int, repeats: int, passes: int = 1) -> Iterator[Row]:
    """The heuristic on one giant component, in which a tenth of the constraints is wrong."""
    graph = planted_constraints(size, 0.1)
    ours, found = timed(partial(resolved, size, *graph, "multicut"), 1)
    cost = dropped_strength(found.labels, *graph)
    for solver, count in (("greedy", 0), (f"greedy and {passes} pass of Kernighan-Lin", passes)):
        peer, labels = timed(partial(with_peer_multicut, size, *graph, count), 1)
        yield Row("Multicut (s)", f"bioimage-cpp, {solver}", ours, peer, 1 if count else None)
        theirs, repulsion = dropped_strength(labels, *graph), -graph[2][graph[2] < 0].sum()
        yield Row(
            "Its objective, the sum over the cut", "the same", round(cost - repulsion), round(theirs - repulsion), 0.99
        )
        yield Row("Its dropped strength", "the same", round(cost), round(theirs))


def main() -> None:
    """Print the chosen comparisons."""
    parts = {
        "single": single_link_rows,
        "average": average_link_rows,
        "scaling": scaling_rows,
        "multicut": multicut_rows,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--size", type=int, default=100_000, help="the number of nodes")
    parser.add_argument("--repeats", type=int, default=3, help="the best of this many runs counts")
    options = parser.parse_args()

    rows = [row for part in options.parts for row in parts[part](options.size, options.repeats)]
    cells = ([*row[:4], row.ours / row.theirs, row.most, "yes" if row.met else "no"] for row in rows)
    print(markdown_table(["Work", "Against", "Ours", "Theirs", "Ratio", "Target", "Met"], cells))
    if not all(row.met for row in rows):
        raise SystemExit("A result differs from its peer's, or a target was missed.")


if __name__ == "__main__":
    main()
