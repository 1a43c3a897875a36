"""From the pages of one name to its similarity graph and its constraint graph."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import networkx as nx
import numpy as np
from scipy import sparse

from graphweps.clustering import Scale, Similarities
from graphweps.errors import InputError, warn
from graphweps.evidence import build_constraints, outvote_strays
from graphweps.extraction import extract
from graphweps.findings import Graphs, PageRecord
from graphweps.markup import parse_page
from graphweps.names import Name
from graphweps.page import Document, Page, Status, Value
from graphweps.safe_text import listed, shorten
from graphweps.scoring import Model, load_model, name_digest, score_pages
from graphweps.settings import Settings, change_settings
from graphweps.similarity import cosine_scores
from graphweps.similarity.frequencies import Frequencies
from graphweps.special import classify_pages

Values = Mapping[str, Sequence[Value]]
"""Attribute values by page id."""
OwnSimilarity: TypeAlias = Callable[[Document, Document], float] | nx.Graph | np.ndarray | Sequence[Sequence[float]]

_PASSAGE_LENGTH = 260
_PASSAGE_SEARCH = 30_000
_EXPLAINED_NEIGHBOURS = 3


class _Scores(NamedTuple):
    similarities: Similarities
    terms: Mapping[str, Mapping[str, float]]
    contributions: dict[tuple[str, str], dict[str, float]]
    trained_on_name: bool = False


def build_graphs(
    pages: Sequence[Page],
    name: Name,
    settings: Settings,
    values: Values | None = None,
    frequencies: Frequencies | None = None,
    *,
    similarity: OwnSimilarity | None = None,
    model: Model | None = None,
) -> Graphs:
    """Both graphs of one name. `values` stand in for extraction, and `similarity` for the preset's scoring."""
    documents = [parse_page(page, settings.limits) for page in pages]
    readable = [document for document in documents if not document.problem]
    _check_name_occurs(readable, name)
    values = _page_values(documents, name, values)
    statuses = {document.id: (Status.ORDINARY, "") for document in readable}
    if settings.special_pages:
        statuses |= classify_pages(readable, name, values)

    if not readable:
        scores = _Scores(Similarities((), Scale.COSINE, np.zeros(0)), {}, {})
    elif similarity is not None:
        terms = cosine_scores(readable, name, change_settings(settings, document_frequencies="local"), None)[1]
        scores = _Scores(_own_similarities(similarity, documents).subset(statuses), terms, {})
    elif settings.scoring == "cosine":
        scores = _Scores(*cosine_scores(readable, name, settings, frequencies), {})
    else:
        scores = _model_scores(readable, name, values, statuses, settings, model or load_model(settings.model))

    similarities, constraints = _as_stored(scores.similarities), build_constraints(values, name, settings)
    outvote_strays(constraints, similarities, {page: status for page, (status, _) in statuses.items()}, settings)

    records = {}
    for page, document in zip(pages, documents, strict=True):
        status, reason = statuses.get(page.id, (Status.UNREADABLE, document.problem))
        records[page.id] = PageRecord(
            id=page.id,
            url=document.url or page.url,
            title=shorten(document.title or page.title, 300),
            content_hash=content_hash(page),
            status=status,
            reason=reason,
            passage=_passage(document, name),
            values=tuple(values[page.id]),
            terms={term: round(float(weight), 4) for term, weight in scores.terms.get(page.id, {}).items()},
        )
    return Graphs(
        name=name.text,
        aliases=name.aliases,
        settings=settings,
        pages=records,
        similarities=similarities,
        constraints=constraints,
        contributions=scores.contributions,
        trained_on_name=scores.trained_on_name,
    )


def graphs_of_edges(similarities: Similarities, constraints: nx.Graph, settings: Settings) -> Graphs:
    """The graphs of nodes that are no pages, so that they can be saved, inspected and explained like those."""
    records = {node: PageRecord(id=node) for node in similarities.nodes}
    return Graphs(name="", settings=settings, pages=records, similarities=similarities, constraints=constraints)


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


def _page_values(documents: Sequence[Document], name: Name, given: Values | None) -> Values:
    if given is None:
        return {document.id: [] if document.problem else extract(document, name) for document in documents}
    values = {document.id: given.get(document.id, ()) for document in documents}
    if unknown := [page for page in given if page not in values]:
        message = f"{name.text}: attributes are given for pages that are not in the input: {listed(unknown)}"
        warn(message)
    return values


def _model_scores(
    documents: Sequence[Document],
    name: Name,
    values: Values,
    statuses: Mapping[str, tuple[Status, str]],
    settings: Settings,
    model: Model,
) -> _Scores:
    scored = score_pages(documents, name, values, model, settings, {page: s for page, (s, _) in statuses.items()})
    pairs = _closest_pairs(scored.similarities)
    contributions = {
        pair: {part: round(float(log_odds), 3) for part, log_odds in parts.items()}
        for pair, parts in zip(pairs, scored.contributions(pairs), strict=True)
    }
    return _Scores(scored.similarities, scored.terms, contributions, name_digest(name.text) in model.trained_on)


def _closest_pairs(similarities: Similarities) -> list[tuple[str, str]]:
    """The pairs that explanations mostly rest on: each page with its nearest pages, and a maximum spanning tree."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    nodes = similarities.nodes
    rows, cols, values = similarities.edges()
    distances = sparse.csr_matrix((2 - values.astype(float), (rows, cols)), shape=(len(nodes), len(nodes)))
    pairs = set(zip(*(ends.tolist() for ends in minimum_spanning_tree(distances).nonzero()), strict=True))
    both_ways = distances + distances.T
    for node in range(len(nodes)):
        row = slice(*both_ways.indptr[node : node + 2])
        nearest = both_ways.indices[row][np.argsort(both_ways.data[row], kind="stable")[:_EXPLAINED_NEIGHBOURS]]
        pairs.update((node, other) for other in nearest.tolist())
    return [(nodes[a], nodes[b]) for a, b in sorted({(min(pair), max(pair)) for pair in pairs})]


def _own_similarities(similarity: Any, documents: Sequence[Document]) -> Similarities:
    ids = [document.id for document in documents]
    if isinstance(similarity, nx.Graph):
        if unknown := [repr(node) for node in sorted(set(similarity) - set(ids), key=repr)]:
            raise InputError(f"The similarity graph has nodes that are no page ids: {listed(unknown)}")
        return Similarities.from_graph(similarity)
    if callable(similarity):
        readable = [position for position, document in enumerate(documents) if not document.problem]
        rows, cols = np.array(list(combinations(readable, 2)), dtype=np.intp).reshape(-1, 2).T
        scores = [similarity(documents[row], documents[col]) for row, col in zip(rows, cols, strict=True)]
        return Similarities.from_pairs(ids, rows, cols, scores)
    if sparse.issparse(similarity):
        stored = sparse.coo_array(similarity)
        similarity = np.full(stored.shape, np.nan)
        similarity[stored.coords] = stored.data
    return Similarities.from_matrix(ids, similarity)


def _as_stored(similarities: Similarities) -> Similarities:
    """Computed scores to six decimals, so that the saved graph is short and still clusters as this one does."""
    values = similarities.values.astype(float)
    return replace(similarities, values=values if similarities.scale is Scale.GIVEN else values.round(6))


def _passage(document: Document, name: Name) -> str:
    """The first mention of the name with a sentence's worth of text on its line, or the nearest thing to that."""
    text = document.content[:_PASSAGE_SEARCH]
    mentions = [mention for mention in name.mentions(text) if mention.full]
    for mention in mentions[:20]:
        start = text.rfind("\n", 0, mention.start) + 1
        if mention.start - start > _PASSAGE_LENGTH // 2:
            start = text.find(" ", mention.start - _PASSAGE_LENGTH // 3, mention.start) + 1 or mention.start
        line = text[start : start + 2 * _PASSAGE_LENGTH].partition("\n")[0]
        if len(line) > _PASSAGE_LENGTH // 3:
            return shorten(line, _PASSAGE_LENGTH)
    from_name = text[mentions[0].start :] if mentions else ""
    fallback = document.snippet or from_name or document.description or text
    return shorten(" · ".join(fallback[: 2 * _PASSAGE_LENGTH].splitlines()), _PASSAGE_LENGTH)
