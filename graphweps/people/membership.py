"""Who belongs to each person, and how surely."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import networkx as nx
import numpy as np
from scipy import sparse

from graphweps.engine.arrays import Floats, Ints
from graphweps.engine.clustering import Similarities
from graphweps.engine.constraints import EdgeStatus, Kind
from graphweps.pages.page import Status
from graphweps.people.confidence import Standing, as_probability, confidence
from graphweps.people.records import PageRecord

_DENSE = 0.1
"""From this share of its cells, a square matrix of the scores is quicker than a sparse one."""
_UNSURE = 0.5
_DECIDED = 1.0
_OWNERSHIP = 0.7
_SPECIAL = (Status.SHARED, Status.TOO_LITTLE_TEXT)


def assign(
    clusters: Sequence[Sequence[str]],
    pages: Mapping[str, PageRecord],
    similarities: Similarities,
    constraints: nx.Graph,
    threshold: float,
) -> list[dict[str, float]]:
    """Each person's pages with their confidence: the given clusters in order, then special pages that fit none.

    A shared page joins every person that it tells of, and a page with too little text the closest one that reaches
    the threshold. A copy goes where its original goes. None of these changes which ordinary pages belong together, or
    how surely.
    """
    followers = _followers(clusters, pages, constraints)
    clusters = [[page for page in cluster if page not in followers] for cluster in clusters]
    people: list[dict[str, float]] = [{} for _ in clusters]
    places: dict[str, dict[int, float]] = {}
    scored_as = _stand_ins(clusters, pages, followers)
    for member, number, standing in standings(clusters, similarities, constraints, threshold, scored_as):
        decided = any(pages[other].status is Status.ORDINARY for other in _hard(constraints, member, Kind.MUST_LINK))
        places[member] = {number: _DECIDED if decided else confidence(standing, pages[member].language)}

    special = [page for page in pages.values() if page.status in _SPECIAL and page.id not in followers]
    owners = _term_owners(
        clusters, pages, {term for page in special if page.status is Status.SHARED for term in page.terms}
    )
    *groups, scored = _as_scored([*clusters, [page.id for page in special]], scored_as)
    for page, near in zip(special, affinities(similarities, groups, scored), strict=True):
        close = {n: as_probability(s, similarities.scale, threshold) for n, s in near.items() if s >= threshold}
        candidates = _told_of(page, owners, close) or close if page.status is Status.SHARED else close
        places[page.id] = _attach(page, candidates, constraints, places) or {len(people): _UNSURE}
        if len(people) in places[page.id]:
            people.append({})

    places |= {copy: places[original] for copy, original in followers.items()}
    for member, place in places.items():
        for number, sureness in place.items():
            people[number][member] = sureness
    return people


def standings(
    clusters: Sequence[Sequence[str]],
    similarities: Similarities,
    constraints: nx.Graph,
    threshold: float,
    scored_as: Mapping[str, str] | None = None,
) -> Iterator[tuple[str, int, Standing]]:
    """Each clustered page with the position of its cluster and its standing there.

    A page in `scored_as` takes the scores of the page that it maps to.
    """
    home = _homes(clusters)
    found = {}
    *members, scored = _as_scored([*clusters, home], scored_as or {})
    for (page, number), (groups, means) in zip(home.items(), _means(similarities, members, scored), strict=True):
        near = np.zeros(len(clusters))
        near[groups] = means
        own = float(near[number])
        near[[number, *(home[other] for other in _hard(constraints, page, Kind.CANNOT_LINK) if other in home)]] = 0
        own, rival = (as_probability(score, similarities.scale, threshold) for score in (own, float(near.max())))
        found[page] = max(own, _strongest_must_link(constraints, page)), rival
    for number, cluster in enumerate(clusters):
        cohesion = sum(found[page][0] for page in cluster) / max(len(cluster), 1)
        yield from ((page, number, Standing(len(cluster) - 1, *found[page], cohesion)) for page in cluster)


def affinities(
    similarities: Similarities, groups: Sequence[Iterable[str]], pages: Iterable[str]
) -> Iterator[dict[int, float]]:
    """For each of `pages`, its mean known similarity to the other pages of each group, closest group first.

    The keys are positions in `groups`. A group without a known similarity to the page is left out.

    >>> scores = Similarities.from_pairs("abcd", [0, 0, 0], [1, 2, 3], [0.5, 0.0, 1.0])
    >>> list(affinities(scores, ["abc", "d"], "ab"))
    [{1: 1.0, 0: 0.25}, {0: 0.5}]
    """
    for numbers, means in _means(similarities, groups, list(pages)):
        order = np.lexsort((numbers, -means))
        yield dict(zip(numbers[order].tolist(), means[order].tolist(), strict=True))


def _means(
    similarities: Similarities, groups: Sequence[Iterable[str]], pages: Sequence[str]
) -> Iterator[tuple[Ints, Floats]]:
    """As `affinities`, in arrays and in no order."""
    if not pages:
        return
    index, size = similarities.index, len(similarities.nodes)
    members = [(index[page], number) for number, group in enumerate(groups) for page in group if page in index]
    member_rows, member_groups = np.array(members, dtype=np.intp).reshape(-1, 2).T
    in_group = sparse.csr_array((np.ones(len(members)), (member_rows, member_groups)), shape=(size, len(groups)))
    wanted = [index[page] for page in pages if page in index]
    # The real part sums the similarities and the imaginary part counts them, so that a known 0 stays known.
    if len(similarities.values) > _DENSE * size**2:
        scores = similarities.matrix()[wanted]
        scores[np.arange(len(wanted)), wanted] = np.nan
        is_known = ~np.isnan(scores)
        totals = np.where(is_known, scores, 0) @ in_group + 1j * (is_known @ in_group)
        found = ((numbers := np.flatnonzero(row), row[numbers]) for row in np.ascontiguousarray(totals))
    else:
        rows, columns, values = similarities.edges()
        known = sparse.csr_array((values + 1j, (rows, columns)), shape=(size, size))
        totals = known @ in_group + known.T @ in_group
        spans = (slice(*totals.indptr[row : row + 2]) for row in wanted)
        found = ((totals.indices[span], totals.data[span]) for span in spans)
    for page in pages:
        numbers, sums = next(found) if page in index else (np.zeros(0, dtype=np.intp), np.zeros(0))
        yield numbers, sums.real / sums.imag


def _homes(clusters: Sequence[Sequence[str]]) -> dict[str, int]:
    """Each clustered page with the position of its cluster."""
    return {page: number for number, cluster in enumerate(clusters) for page in cluster}


def _followers(
    clusters: Sequence[Sequence[str]], pages: Mapping[str, PageRecord], constraints: nx.Graph
) -> dict[str, str]:
    """The copies that no decision is about, each with its original, or else with the first copy in the same place."""
    home = _homes(clusters)
    leaders = {(page.id, page.status, home.get(page.id)): page.id for page in pages.values()}
    followers = {}
    for page in pages.values():
        if page.copy_of in pages and page.status in (Status.ORDINARY, *_SPECIAL):
            leader = leaders.setdefault((page.copy_of, page.status, home.get(page.id)), page.id)
            if leader != page.id and not any(
                _hard(constraints, page.id, kind) for kind in (Kind.MUST_LINK, Kind.CANNOT_LINK)
            ):
                followers[page.id] = leader
    return followers


def _stand_ins(
    clusters: Sequence[Sequence[str]], pages: Mapping[str, PageRecord], followers: Mapping[str, str]
) -> dict[str, str]:
    """The copies that a decision parted from their originals, each with its original, which alone has scores."""
    home = _homes(clusters)
    return {
        page.id: page.copy_of
        for page in pages.values()
        if page.copy_of in pages and page.id not in followers and home.get(page.copy_of, -1) != home.get(page.id)
    }


def _as_scored(groups: Iterable[Iterable[str]], scored_as: Mapping[str, str]) -> list[list[str]]:
    return [[scored_as.get(page, page) for page in group] for group in groups]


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


def _term_owners(clusters: Sequence[Sequence[str]], pages: Mapping[str, PageRecord], terms: set[str]) -> dict[str, int]:
    """Those of the terms that are typical of one cluster alone, each with that cluster's position."""
    weights: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for number, cluster in enumerate(clusters):
        for page in cluster:
            for term in terms.intersection(pages[page].terms):
                weights[term][number] += pages[page].terms[term] / len(cluster)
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
