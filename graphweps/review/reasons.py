"""What two pages have in common and where they differ, in plain sentences and with a quote from each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from graphweps.engine.constraints import Clue, Kind
from graphweps.people.records import DECISION, PageRecord, Resolved
from graphweps.review.sentences import are_equal, describe_clue, in_words, page_label, quoted, shared_terms

_MOST_FACTS = 3
_MOST_NEIGHBOURS = 2
_FEW_TERMS = 2
_FAINT = 0.05
_close_pairs: WeakKeyDictionary[Resolved, sparse.csr_array] = WeakKeyDictionary()


class Reasons(NamedTuple):
    sentences: tuple[str, ...]
    quotes: tuple[str, str]
    """For each page, the passage that shows most of what the sentences name."""
    via: tuple[str, ...] = ()
    """Other pages that are close to both."""


def constraint_reasons(graphs: Resolved, a: str, b: str, clues: Sequence[Clue], kind: Kind) -> Reasons:
    """The clues of a constraint, those of its own `kind` first. Each has the value of `a` before that of `b`."""
    own = [clue for clue in clues if clue.kind is kind]
    own, others = own[:1] + _telling(own[1:]), _telling([clue for clue in clues if clue.kind is not kind])
    sentences = [*_state(own[:_MOST_FACTS]), *_state(others[:_MOST_FACTS], but=bool(own))]
    return Reasons(tuple(sentences), _quotes(graphs, a, b, own or others, []))


def similarity_reasons(graphs: Resolved, a: str, b: str, clues: Sequence[Clue]) -> Reasons:
    """The facts and words that two pages share, the pages between them, and what they disagree on."""
    clues = _telling(clues)
    same = [clue for clue in clues if clue.kind is Kind.MUST_LINK]
    stated = {clue.origin for clue in same}
    same += [clue for clue in _equal_values(graphs.pages[a], graphs.pages[b]) if clue.origin not in stated]
    terms, via = shared_terms(graphs, a, b), _common_neighbours(graphs, a, b)
    sentences = list(_state(same[:_MOST_FACTS]))
    if terms:
        sentences.append(f"Both use the word{'s' * (len(terms) > 1)} {in_words([quoted(term) for term in terms])}.")
    if via:
        opening = "Both are also" if same or len(terms) > _FEW_TERMS else "They share little themselves, but both are"
        sentences.append(f"{opening} close to {in_words([page_label(graphs, page) for page in via])}.")
    if not sentences:
        sentences.append("They share no fact, and none of their most telling words.")
    different = [clue for clue in clues if clue.kind is Kind.CANNOT_LINK]
    sentences += _state(different[:_MOST_FACTS], but=bool(same or terms or via))
    return Reasons(tuple(sentences), _quotes(graphs, a, b, same[:_MOST_FACTS], terms), via)


def _telling(clues: Sequence[Clue]) -> list[Clue]:
    """Without the faint clues on values that merely resemble each other, such as two universities."""
    return [clue for clue in clues if clue.strength >= _FAINT or are_equal(clue.values)]


def _state(clues: Sequence[Clue], *, but: bool = False) -> Iterator[str]:
    for clue in clues:
        if clue.values and clue.origin != DECISION:
            article = "the" if clue.kind is Kind.MUST_LINK and are_equal(clue.values) else "a"
            yield f"{'But they' if but else 'They'} give {article} {describe_clue(clue)}."
            but = False


def _equal_values(first: PageRecord, second: PageRecord) -> Iterator[Clue]:
    """One value of each attribute that both pages give. Most such values are too common to have left a clue."""
    theirs = {(value.attribute, value.text.casefold()) for value in second.values}
    found: dict[str, str] = {}
    for value in sorted(first.values, key=lambda value: -value.confidence):
        if (value.attribute, value.text.casefold()) in theirs:
            found.setdefault(value.attribute, value.text)
    return (Clue(Kind.MUST_LINK, 0.0, attribute, values=(text, text)) for attribute, text in found.items())


def _quotes(graphs: Resolved, a: str, b: str, clues: Sequence[Clue], terms: Sequence[str]) -> tuple[str, str]:
    first, second = ([clue.values[side] for clue in clues if len(clue.values) == 2] for side in (0, 1))
    return best_quote(graphs.pages[a], first, terms), best_quote(graphs.pages[b], second, terms)


def best_quote(page: PageRecord, values: Sequence[str], terms: Sequence[str] = ()) -> str:
    """The kept passage that shows most of the values and terms. Without terms, the first value's own."""
    own = next((value.passage for value in page.values if value.passage and value.text in values[:1]), "")
    if own and not terms:
        return own
    sought = [text.casefold() for text in (*values, *terms)]
    passages = filter(None, dict.fromkeys([own, page.passage, *(value.passage for value in page.values)]))
    return max(passages, key=lambda passage: sum(map(passage.casefold().__contains__, sought)), default="")


def _common_neighbours(graphs: Resolved, a: str, b: str) -> tuple[str, ...]:
    """The pages whose similarity to each of the two reaches the threshold, by the lower of the two."""
    index, nodes = graphs.similarities.index, graphs.similarities.nodes
    if a not in index or b not in index:
        return ()
    if graphs not in _close_pairs:
        rows, cols, values = graphs.similarities.edges()
        close = values >= graphs.threshold
        upper = sparse.csr_array((values[close], (rows[close], cols[close])), shape=(len(nodes), len(nodes)))
        _close_pairs[graphs] = (upper + upper.T).tocsr()
    pairs = _close_pairs[graphs]
    ours, theirs = (slice(*pairs.indptr[index[page] : index[page] + 2]) for page in (a, b))
    common, first, second = np.intersect1d(pairs.indices[ours], pairs.indices[theirs], True, return_indices=True)
    lower = np.minimum(pairs.data[ours][first], pairs.data[theirs][second])
    return tuple(nodes[at] for at in common[np.argsort(-lower, kind="stable")[:_MOST_NEIGHBOURS]])
