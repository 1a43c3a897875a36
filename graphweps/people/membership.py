"""Who belongs to each person, and how surely."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import networkx as nx
import numpy as np
from scipy import sparse

from graphweps.clustering import Similarities
from graphweps.constraints import EdgeStatus, Kind
from graphweps.findings import PageRecord
from graphweps.page import Status
from graphweps.people.confidence import Standing, as_probability, confidence

_UNSURE = 0.5
_DECIDED = 1.0
_OWNERSHIP = 0.7


def assign(
    clusters: Sequence[Sequence[str]],
    pages: Mapping[str, PageRecord],
    similarities: Similarities,
    constraints: nx.Graph,
    threshold: float,
) -> list[dict[str, float]]:
    """Each person's pages with their confidence: the given clusters in order, then special pages that fit none.

    A shared page joins every person that it tells of, and a page with too little text the closest one that reaches
    the threshold. Neither changes which ordinary pages belong together, or how surely.
    """
    people: list[dict[str, float]] = [{} for _ in clusters]
    places: dict[str, dict[int, float]] = {}
    for member, number, standing in standings(clusters, similarities, constraints, threshold):
        decided = any(pages[other].status is Status.ORDINARY for other in _hard(constraints, member, Kind.MUST_LINK))
        places[member] = {number: _DECIDED if decided else confidence(standing)}

    special = [page for page in pages.values() if page.status in (Status.SHARED, Status.TOO_LITTLE_TEXT)]
    owners = _term_owners(clusters, pages) if any(page.status is Status.SHARED for page in special) else {}
    for page, near in zip(special, affinities(similarities, clusters, (page.id for page in special)), strict=True):
        close = {n: as_probability(s, similarities.scale, threshold) for n, s in near.items() if s >= threshold}
        candidates = _told_of(page, owners, close) or close if page.status is Status.SHARED else close
        places[page.id] = _attach(page, candidates, constraints, places) or {len(people): _UNSURE}
        if len(people) in places[page.id]:
            people.append({})

    for member, place in places.items():
        for number, sureness in place.items():
            people[number][member] = sureness
    return people


def standings(
    clusters: Sequence[Sequence[str]], similarities: Similarities, constraints: nx.Graph, threshold: float
) -> Iterator[tuple[str, int, Standing]]:
    """Each clustered page with the position of its cluster and its standing there."""
    home = {page: number for number, cluster in enumerate(clusters) for page in cluster}
    for (page, number), near in zip(home.items(), affinities(similarities, clusters, home), strict=True):
        closed = {number, *(home.get(other) for other in _hard(constraints, page, Kind.CANNOT_LINK))}
        rival = next((score for group, score in near.items() if group not in closed), 0.0)
        own, rival = (as_probability(score, similarities.scale, threshold) for score in (near.get(number, 0.0), rival))
        yield (
            page,
            number,
            Standing(len(clusters[number]) - 1, max(own, _strongest_must_link(constraints, page)), rival),
        )


def affinities(
    similarities: Similarities, groups: Sequence[Iterable[str]], pages: Iterable[str]
) -> Iterator[dict[int, float]]:
    """For each of `pages`, its mean known similarity to the other pages of each group, closest group first.

    The keys are positions in `groups`. A group without a known similarity to the page is left out.

    >>> scores = Similarities.from_pairs("abcd", [0, 0, 0], [1, 2, 3], [0.5, 0.0, 1.0])
    >>> list(affinities(scores, ["abc", "d"], "ab"))
    [{1: 1.0, 0: 0.25}, {0: 0.5}]
    """
    index, size = similarities.index, len(similarities.nodes)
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


def _attach(
    page: PageRecord, candidates: dict[int, float], constraints: nx.Graph, places: Mapping[str, dict[int, float]]
) -> dict[int, float]:
    """The people that hard must-links demand, and the candidates, best first, that no hard cannot-link bars."""
    linked = [places[other] for other in _hard(constraints, page.id, Kind.MUST_LINK) if other in places]
    demanded = {max(place, key=lambda number: (number in candidates, place[number])): _DECIDED for place in linked}
    barred = {number for other in _hard(constraints, page.id, Kind.CANNOT_LINK) for number in places.get(other, ())}
    chosen = demanded | {n: sureness for n, sureness in candidates.items() if n not in barred and n not in demanded}
    return chosen if page.status is Status.SHARED else dict(islice(chosen.items(), 1))


def _told_of(page: PageRecord, owners: Mapping[str, int], close: Mapping[int, float]) -> dict[int, float]:
    """The people whose own words are on a shared page: two such words, or one if the page is close to them as well.

    Similarity alone misleads here. One line in a long list adds little to it, and a neighbour's line adds as much.
    """
    counts = Counter(owners[term] for term in page.terms if term in owners)
    return {number: close.get(number, _UNSURE) for number, count in counts.items() if count > 1 or number in close}


def _term_owners(clusters: Sequence[Sequence[str]], pages: Mapping[str, PageRecord]) -> dict[str, int]:
    """The terms that are typical of one cluster alone, each with that cluster's position."""
    weights: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for number, cluster in enumerate(clusters):
        for page in cluster:
            for term, weight in pages[page].terms.items():
                weights[term][number] += weight / len(cluster)
    return {
        term: number
        for term, shares in weights.items()
        for number, share in shares.items()
        if share > _OWNERSHIP * sum(shares.values())
    }


def _hard(constraints: nx.Graph, page: str, kind: Kind) -> list[str]:
    edges = constraints.adj.get(page, {})
    return [
        other
        for other, edge in edges.items()
        if edge.get("hard") and edge["kind"] == kind and edge.get("status") != EdgeStatus.DROPPED
    ]


def _strongest_must_link(constraints: nx.Graph, page: str) -> float:
    edges = constraints.adj.get(page, {}).values()
    active = (edge for edge in edges if edge.get("status") == EdgeStatus.ACTIVE)
    return max((edge["strength"] for edge in active if edge["kind"] == Kind.MUST_LINK), default=0.0)
