"""From the pages of one name to its similarity graph and its constraint graph."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import networkx as nx
import numpy as np

from graphweps.attributes.extraction import extract
from graphweps.attributes.links import build_constraints
from graphweps.engine.clustering import Scale, Similarities, cluster_by
from graphweps.engine.constraints import among
from graphweps.engine.odds import logistic
from graphweps.errors import warn
from graphweps.pages.html import parse_page
from graphweps.pages.page import Document, Page, Status, Value
from graphweps.pages.status import classify_pages
from graphweps.people.records import Graphs, PageRecord
from graphweps.settings import Limits, Settings
from graphweps.similarity import NamePages, OwnSimilarity, Scorer, Scores, choose_scorer
from graphweps.similarity.explained import explained_pairs
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.learned import Model
from graphweps.similarity.scorer import Pair
from graphweps.text.escaping import listed, shorten
from graphweps.text.excerpts import passage
from graphweps.text.names import Name

__all__ = ["OwnSimilarity", "Spread", "Values", "build_graphs", "connect", "content_hash", "read_name"]

Values = Mapping[str, Sequence[Value]]
"""Attribute values by page id."""


class _Read(NamedTuple):
    """All that can be told of a page without the others."""

    document: Document
    values: Sequence[Value]
    passage: str


Spread = Callable[[Callable[[Page], _Read], Sequence[Page]], Iterable[_Read]]
"""Like `map`, and free to use other processes."""
_WHOLE_TREE = Settings(threshold=0.0, linkage="average", constraint_threshold=0.15)
"""Fixed, so that what building keeps depends on nothing that clustering again may change."""
_MOST_PAIRS_A_PAGE = 125
_LEVELS = logistic(np.linspace(-9, 9, 254))
"""None is further than 0.009 from a probability. Unlike decimals, they keep the order of the very sure pairs."""


def build_graphs(
    pages: Sequence[Page],
    name: Name,
    settings: Settings,
    values: Values | None = None,
    frequencies: Frequencies | None = None,
    *,
    similarity: OwnSimilarity | None = None,
    model: Model | None = None,
    spread: Spread = map,
    hashes: Sequence[str] = (),
    explained: bool = True,
) -> Graphs:
    """Both graphs of one name. `values` stand in for extraction, and `similarity` for the preset's scoring.

    `hashes` has each page's `content_hash`, where those are known already. Graphs that nobody will see need not
    be `explained`.
    """
    parsed, records = read_name(pages, name, settings, values, spread, hashes)
    return connect(
        parsed, records, choose_scorer(settings, frequencies, similarity, model), settings, explained=explained
    )


def read_name(
    pages: Sequence[Page],
    name: Name,
    settings: Settings,
    values: Values | None = None,
    spread: Spread = map,
    hashes: Sequence[str] = (),
) -> tuple[NamePages, list[PageRecord]]:
    """Parse the pages, and find their attribute values and their status. Also gives what is kept of each."""
    read = list(spread(partial(_read_page, name, settings.limits, values is None), pages))
    documents = [one.document for one in read]
    readable = [document for document in documents if not document.problem]
    _check_name_occurs(readable, name)
    given = values or {}
    values = {
        page.id: (*page.values, *one.values, *given.get(page.id, ())) for page, one in zip(pages, read, strict=True)
    }
    if unknown := [page for page in given if page not in values]:
        warn(f"{name.text}: attributes are given for pages that are not in the input: {listed(unknown)}")
    statuses = {document.id: (Status.ORDINARY, "") for document in readable}
    if settings.special_pages:
        statuses |= classify_pages(readable, name, values)

    records = []
    for page, (document, _, excerpt), hashed in zip(pages, read, hashes or map(content_hash, pages), strict=True):
        status, reason = statuses.get(page.id, (Status.UNREADABLE, document.problem))
        record = PageRecord(
            id=page.id,
            url=document.url or page.url,
            title=shorten(document.title or page.title, 300),
            content_hash=hashed,
            language=document.language,
            source=page.source,
            captured=page.captured,
            query=page.query,
            note=page.note,
            status=status,
            reason=reason,
            passage=excerpt,
            values=tuple(values[page.id]),
        )
        records.append(record)
    return NamePages(name, documents, values, {record.id: record.status for record in records}), records


def connect(
    pages: NamePages, records: Sequence[PageRecord], scorer: Scorer, settings: Settings, *, explained: bool = True
) -> Graphs:
    """Score the pairs of pages, and link those whose attribute values agree or conflict."""
    scores = scorer.score(pages) if pages.readable else Scores(Similarities((), Scale.COSINE, np.zeros(0)))
    # A value on a copy is no second witness.
    values = {page: () if page in scores.copies else found for page, found in pages.values.items()}
    constraints = build_constraints(values, pages.name, settings)
    scores = replace(scores, similarities=_as_stored(scores.similarities))
    return Graphs(
        name=pages.name.text,
        aliases=pages.name.aliases,
        settings=settings,
        pages={record.id: _with_scores(record, scores) for record in records},
        similarities=scores.similarities,
        constraints=constraints,
        contributions=_contributions(scores, pages, constraints) if explained else {},
        trained_on_name=scores.trained_on_name,
    )


def content_hash(page: Page) -> str:
    """What identifies a page's content. Title and snippet vary by search, so they count only where they are all."""
    content = (page.html or page.text).strip() or f"{page.title}\n{page.snippet}".strip()
    if not content:
        return ""
    # The prefix keeps a spreadsheet from taking a hash of digits for a number.
    return "sha256:" + hashlib.sha256(content.replace("\r\n", "\n").encode(errors="replace")).hexdigest()[:20]


def _check_name_occurs(documents: Sequence[Document], name: Name) -> None:
    """Under a misspelt name, the real one counts as a rare word that all pages share."""
    texts = (text for d in documents for text in (d.title, d.snippet, d.description, d.text))
    if documents and not any(mention.full for text in texts for mention in name.mentions(text)):
        message = f"No page mentions {name.text!r}, so the result is unreliable. Check the spelling, or give an alias."
        warn(message)


def _read_page(name: Name, limits: Limits, extracting: bool, page: Page) -> _Read:
    document = parse_page(page, limits)
    values = extract(document, name) if extracting and not document.problem else ()
    excerpt = passage(document.content, name, (document.snippet, document.description))
    return _Read(document, values, excerpt)


def _with_scores(record: PageRecord, scores: Scores) -> PageRecord:
    return replace(record, terms=_rounded(scores.terms.get(record.id, {}), 4), copy_of=scores.copies.get(record.id, ""))


def _contributions(scores: Scores, pages: NamePages, constraints: nx.Graph) -> dict[Pair, dict[str, float]]:
    """The parts of the scores that explanations may show, whatever the threshold."""
    if scores.contributions is None:
        return {}
    ordinary = among(constraints, [page for page, status in pages.statuses.items() if status is Status.ORDINARY])
    tree = cluster_by(_WHOLE_TREE, scores.similarities, ordinary)
    pairs = explained_pairs(scores.similarities, ((merge.a, merge.b) for merge in tree.merges))
    return {pair: _rounded(parts, 3) for pair, parts in zip(pairs, scores.contributions(pairs), strict=True) if parts}


def _rounded(weights: Mapping[str, float], decimals: int) -> dict[str, float]:
    return {key: round(float(weight), decimals) for key, weight in weights.items()}


def _as_stored(similarities: Similarities) -> Similarities:
    """Computed scores to six decimals, so that the saved graph is short and still clusters as this one does.

    Where the model's scores would outweigh the pages, each becomes the nearest of `_LEVELS`, to be saved as a byte.
    """
    values = similarities.values.astype(float)
    if similarities.scale is Scale.PROBABILITY and len(values) > _MOST_PAIRS_A_PAGE * len(similarities.nodes):
        values = np.where(values == 1, 1, _LEVELS[np.searchsorted((_LEVELS[:-1] + _LEVELS[1:]) / 2, values)])
    return replace(similarities, values=values if similarities.scale is Scale.GIVEN else values.round(6))
