"""What each page says, as occurrences of terms that know their distance from the name and how much they count."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphweps.engine.arrays import Floats, Ints, Mask, sort_with_order
from graphweps.pages.page import Document, Value
from graphweps.similarity.learned import constants as c
from graphweps.similarity.learned.spellings import Spellings, describe_spellings
from graphweps.similarity.learned.templates import own_shares
from graphweps.similarity.learned.tokens import BREAK, MENTION, Tokens, read_tokens
from graphweps.text.names import Name

_FAR = 1e6


@dataclass(frozen=True)
class Passages:
    """A column is a term or, after all terms, two terms that stand in a row on several pages.

    A cell is a column that a page has. Cells are in order of page, and then of column.
    """

    tokens: Tokens
    spellings: Spellings
    word_pairs: tuple[Ints, Ints]
    """The two terms of each later column."""
    cell_page: Ints
    cell_column: Ints
    cell_word: Ints
    """How the page first spells the term."""
    cell: Ints
    """For each occurrence, its cell. The next three are also by occurrence."""
    share: Floats
    """How far it is the page's own word, and not the publisher's."""
    distance: Floats
    in_summary: Mask

    @property
    def page_count(self) -> int:
        return len(self.tokens.sites)

    @property
    def name_in_summary(self) -> Mask:
        """For each page, whether its title, snippet or description has the name."""
        parts = self.tokens.part[self.tokens.row == MENTION]
        return np.bincount(parts, minlength=2 * self.page_count)[::2] > 0


def read_passages(documents: Sequence[Document], name: Name, values: Sequence[Sequence[Value]]) -> Passages:
    """The terms of at least one page."""
    tokens = read_tokens(documents, name, values)
    spellings = describe_spellings(tokens)
    shares = own_shares(tokens, spellings)
    distances = _distances(tokens, spellings, shares)

    term_count = len(spellings.terms)
    at = np.flatnonzero(~spellings.silent[tokens.row])
    terms = spellings.term[tokens.row[at]]
    firsts = np.flatnonzero(np.diff(at) == 1)
    keys, pair, _ = _numbered(terms[firsts] * term_count + terms[firsts + 1])
    pages = tokens.page[at[firsts]]
    some_page = np.zeros(len(keys), dtype=pages.dtype)
    some_page[pair] = pages
    is_shared = np.bincount(pair, pages != some_page[pair], len(keys)) > 0
    kept = is_shared[pair]
    columns = np.concatenate([terms, term_count + np.cumsum(is_shared)[pair[kept]] - 1])
    at = np.concatenate([at, at[firsts[kept]]])

    width = term_count + int(is_shared.sum())
    cells, cell, first = _numbered(tokens.page[at] * width + columns)
    row = tokens.row[at]
    share = shares[at] * np.where(spellings.web[row], c.WEB_WORD, 1.0)
    word_pairs = np.divmod(keys[is_shared], term_count)
    in_summary = tokens.part[at] % 2 == 0
    return Passages(
        tokens, spellings, word_pairs, cells // width, cells % width, row[first], cell, share, distances[at], in_summary
    )


def _numbered(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct keys in order, each key's place among them, and where each first stands."""
    ordered, order = sort_with_order(keys)
    is_new = np.diff(ordered, prepend=-1) > 0
    places = np.empty(len(keys), dtype=np.intp)
    places[order] = np.cumsum(is_new) - 1
    return ordered[is_new], places, order[is_new]


def _distances(tokens: Tokens, spellings: Spellings, shares: Floats) -> Floats:
    """From each token to the nearest mention in its summary or body, or else to the start of that.

    The publisher's words take up no room, so the facts below a template count as close to the name.
    """
    row, starts = tokens.row, tokens.part_starts
    widths = (spellings.frequency < c.FUNCTION_WORD) * np.where(spellings.unspaced, c.CHARACTER_WIDTH, 1.0)
    room = shares * widths[row]
    room[row == BREAK] = c.BREAK_WIDTH * (np.bincount(tokens.line, shares) > 0.5)
    room[starts[:-1]] = 0
    position = np.cumsum(room) - room / 2 + _FAR * tokens.part

    is_anchor = row == MENTION
    for part in np.flatnonzero(~np.logical_or.reduceat(is_anchor, starts[:-1])).tolist():
        quoted = (
            _quoted(row[starts[part] : starts[part + 1]], tokens.snippets[part // 2], spellings) if part % 2 else ()
        )
        is_anchor[starts[part] + (quoted if len(quoted) else 0)] = True
    anchors = position[is_anchor]
    after = np.searchsorted(anchors, position)
    distances: Floats = np.minimum(*(np.abs(anchors.take(side, mode="clip") - position) for side in (after - 1, after)))
    return distances.round(4)


def _quoted(body: Ints, snippet: Ints, spellings: Spellings) -> Ints:
    """Where two successive terms of the snippet stand. That is where the name was, if the text has lost it."""
    at = np.flatnonzero(body > MENTION)
    terms = (spellings.term[words] for words in (body[at], snippet[snippet > MENTION]))
    in_body, in_snippet = ((term[:-1] << 32) + term[1:] for term in terms)
    return at[:-1][np.isin(in_body, in_snippet)]
