"""The weight of each term on each page: by its idf, its kind and its distance from the name."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from graphweps.engine.arrays import Floats, Mask
from graphweps.pages.page import Value
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.learned import constants as c
from graphweps.similarity.learned.passages import Passages
from graphweps.similarity.learned.spellings import sound_of, term_of
from graphweps.similarity.learned.vectors import unit_rows
from graphweps.text.tokens import words


class Weighting:
    """Weighs the columns of `Passages`.

    A term is as common as its language's word list says, or as the model's table of web pages says if that is more.
    """

    def __init__(self, passages: Passages, values: Sequence[Sequence[Value]], table: Frequencies) -> None:
        self._passages, spellings = passages, passages.spellings
        terms, (first, second) = spellings.terms, passages.word_pairs
        frequency = np.zeros(len(terms))
        np.maximum.at(frequency, spellings.term, spellings.frequency)
        in_table = np.array([table.counts.get(term, 0) for term in terms]) / max(table.documents, 1)
        share = np.maximum(in_table, -np.expm1(-c.WORDS_A_PAGE * frequency))
        idf = (np.log(np.minimum(share + c.UNSEEN_SHARE, 0.999)) / np.log(c.UNSEEN_SHARE)) ** c.IDF_POWER

        named, plain, number = map(self._of_terms, (spellings.named, spellings.plain, spellings.number))
        weight = idf * np.where(named, c.NAMED, 1.0) * np.where(number, c.NUMBER, 1.0)
        jobs = " ".join(value.text for found in values for value in found if value.attribute == "occupation")
        job_terms = set(map(term_of, words(jobs)))
        is_job = plain & np.array([term in job_terms for term in terms])
        is_job[first[plain[first] & is_job[second]]] = True  # As in "tax lawyer"

        plain &= ~is_job
        self.plain: Mask = np.concatenate([plain, plain[first] & plain[second]])
        """For each column, whether it is of ordinary words, which may be shared by chance. An occupation is not."""
        self._portable = named | number
        self._weight = np.concatenate([weight, c.WORD_PAIR * np.maximum(weight[first], weight[second])])
        self._job_words = np.concatenate([is_job, is_job[first] * 1 + is_job[second]])
        self.has_employer: Mask = np.array([any(v.attribute == "affiliation" for v in found) for found in values])
        self._holders = np.bincount(passages.cell_column, minlength=len(self._weight)).clip(1)

    def counts(self, view: c.View) -> Floats:
        """For each cell, its occurrences, each counted by its nearness. A summary is all about the page."""
        passages = self._passages
        nearness = 1 / (1 + (passages.distance / view.half_distance) ** view.falloff)
        if view.whole_summary:
            nearness[passages.in_summary] = 1
        # The publisher's phrases all recur, so they would fill a view that has only those that do.
        shares = passages.share**2 if view.phrases_only else passages.share
        return np.bincount(passages.cell, shares * nearness).astype(float)

    def weights(self, view: c.View) -> sparse.csr_array:
        """Pages by columns, with an entry for each cell in order: its count, damped, times the column's weight."""
        passages, pages = self._passages, self._passages.page_count + c.LOCAL_IDF_PAGES
        spread = 1 + (self._holders - 1) * min(1, c.SPREAD_PAGES / passages.page_count)
        weight = self._weight**view.idf_power * spread**view.spread_power
        weight *= (np.log(pages / self._holders) / np.log(pages)) ** view.local_idf_power
        if view.phrases_only:
            weight[: len(passages.spellings.terms)] = 0
        counts = self.counts(view)
        cells = (np.minimum(counts, 1) + np.log(np.maximum(counts, 1))) * weight[passages.cell_column]
        occupation = view.occupation * np.where(self.has_employer, c.OCCUPATION_WITH_EMPLOYER, 1.0)
        cells *= occupation[passages.cell_page] ** self._job_words[passages.cell_column]
        starts = np.searchsorted(passages.cell_page, np.arange(passages.page_count + 1))
        return sparse.csr_array((cells, passages.cell_column, starts), shape=(passages.page_count, len(weight)))

    def by_sound(self, weights: sparse.csr_array, unsaid: float, languages: int) -> sparse.csr_array:
        """The names and numbers among `weights` as unit vectors, in columns that all languages share.

        A sound then loses weight if several names of one language have it, since a match may be any of them.
        """
        terms, sounds = self._passages.spellings.terms, dict[str, int]()
        used = np.bincount(weights.indices, minlength=weights.shape[1])[: len(terms)] > 0
        kept = np.flatnonzero(self._portable & used).tolist()
        columns = [sounds.setdefault(sound_of(terms[term]), len(sounds)) for term in kept]
        to_sounds = sparse.csr_array((np.ones(len(kept)), (kept, columns)), shape=(weights.shape[1], len(sounds)))
        vectors = unit_rows(weights @ to_sounds, unsaid)
        stems = {(column, terms[term][: c.STEM_LETTERS]) for column, term in zip(columns, kept, strict=True)}
        names = np.bincount([column for column, _ in stems], minlength=len(sounds))
        vectors.data *= np.minimum(1, languages / names)[vectors.indices]
        return vectors

    def _of_terms(self, of_words: Mask) -> Mask:
        return np.bincount(self._passages.spellings.term, of_words) > 0
