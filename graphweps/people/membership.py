"""Who belongs to each person, and how surely."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import networkx as nx
import numpy as np
from scipy import sparse

from graphweps.clustering import Similarities
from graphweps.findings import PageRecord
from graphweps.page import Status


def affinities(
    similarities: Similarities, groups: Sequence[Iterable[str]], pages: Iterable[str]
) -> Iterator[dict[int, float]]:
    """For each of `pages`, its mean known similarity to the other pages of each group, closest group first.

    The keys are positions in `groups`. A group without a known similarity to the page is left out.
    """
    index = {node: position for position, node in enumerate(similarities.nodes)}
    size = len(index)
    members = [(index[page], number) for number, group in enumerate(groups) for page in group if page in index]
    member_rows, member_groups = np.array(members, dtype=np.intp).reshape(-1, 2).T
    in_group = sparse.csr_array((np.ones(len(members)), (member_rows, member_groups)), shape=(size, len(groups)))
    rows, columns, values = similarities.edges()
    # The real part sums the similarities and the imaginary part counts them, so that a known 0 stays known.
    known = sparse.csr_array((values + 1j, (rows, columns)), shape=(size, size))
    sums = known @ in_group + known.T @ in_group
    for page in pages:
        row = slice(*sums.indptr[index[page] : index[page] + 2]) if page in index else slice(0)
        numbers, means = sums.indices[row], sums.data[row].real / sums.data[row].imag
        order = np.lexsort((numbers, -means))
        yield dict(zip(numbers[order].tolist(), means[order].tolist(), strict=True))


def assign(
    clusters: Sequence[Sequence[str]],
    pages: Mapping[str, PageRecord],
    similarities: Similarities,
    constraints: nx.Graph,
    threshold: float,
) -> list[dict[str, float]]:
    """Each person's pages with their confidence: the given clusters first, then pages that fit none of them."""
    people: list[dict[str, float]] = [{} for _ in clusters]
    home = {page: number for number, cluster in enumerate(clusters) for page in cluster}
    wanted = [page for page in pages if page in home or pages[page].status in (Status.SHARED, Status.TOO_LITTLE_TEXT)]
    for page, near in zip(wanted, affinities(similarities, clusters, wanted), strict=True):
        if page in home:
            people[home[page]][page] = near.get(home[page], 1 - max(near.values(), default=0.0))
            continue
        chosen = [number for number, affinity in near.items() if affinity >= threshold]
        for number in chosen if pages[page].status is Status.SHARED else chosen[:1]:
            people[number][page] = near[number]
        if not chosen:
            people.append({page: 1 - max(near.values(), default=0.0)})
    return people
