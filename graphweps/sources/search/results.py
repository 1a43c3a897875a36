"""The results for a name: its queries, paged in turn until there are enough distinct addresses."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote_plus

from w3lib.url import canonicalize_url, url_query_cleaner

from graphweps.pages.page import Page
from graphweps.sources.search.choice import Choice
from graphweps.sources.search.service import Batch, SearchError
from graphweps.sources.web.client import Client, Policy, attempts, run_blocking
from graphweps.sources.web.failures import FetchError
from graphweps.text.escaping import shorten

_TRACKING = ("utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content", "gclid", "fbclid", "srsltid")
_MOST_REPEATS = 3
"""After this many pages in a row with nothing new, the service is taken to be repeating itself."""
_SHORTEST_KEY = 6
"""Anything shorter would be found in ordinary text."""
_LONGEST_MESSAGE = 500


@dataclass
class Found:
    """What a service gave."""

    pages: list[Page] = field(default_factory=list)
    """A page with title and snippet for each distinct address, ranked from 1."""
    warnings: list[str] = field(default_factory=list)
    error: SearchError | None = None
    """What ended the search early. The pages that came before it are kept."""


def queries_for(name: str, aliases: Iterable[str] = (), with_words: Iterable[str] = ()) -> list[str]:
    """The name and each alias as a phrase, and the name with each of the other words.

    >>> queries_for("Ada Quill", ["A. Quill"], ["glaciers"])
    ['"Ada Quill"', '"A. Quill"', '"Ada Quill" glaciers']
    """
    phrases = ['"{}"'.format(" ".join(form.replace('"', " ").split())) for form in (name, *aliases) if form.strip()]
    return list(dict.fromkeys([*phrases, *(" ".join([phrases[0], *words.split()]) for words in with_words)]))


def address_key(url: str) -> str:
    """What two spellings of one address have in common.

    >>> address_key("https://Example.org/a?utm_source=x#top") == address_key("https://example.org/a")
    True
    """
    try:
        return canonicalize_url(url_query_cleaner(url, _TRACKING, remove=True, unique=False))
    except ValueError:
        return url


def find_results(choice: Choice, queries: Sequence[str], count: int, policy: Policy) -> Found:
    """Up to `count` distinct results. The queries take turns, so that each has its share."""
    return run_blocking(lambda: _Search(choice, policy).gather(queries, count))


class _Search:
    """One conversation with a service: a request at a time, with a pause between."""

    def __init__(self, choice: Choice, policy: Policy) -> None:
        self._service, self._key, self._policy = choice.service, choice.key, policy
        self._client = Client(policy)
        self._ready = time.monotonic()
        self._results = Found()

    async def gather(self, queries: Sequence[str], count: int) -> Found:
        results, seen = self._results, set()
        turns = deque((query, self._hits(query)) for query in queries)
        while turns and len(results.pages) < count:
            query, hits = turns.popleft()
            async for hit in hits:
                if (key := address_key(hit.url)) not in seen:
                    seen.add(key)
                    results.pages.append(self._page(hit, query, len(results.pages) + 1))
                    turns.append((query, hits))
                    break
        if results.warnings and not (results.pages or results.error):
            results.error = SearchError(results.warnings.pop())
        return results

    async def _hits(self, query: str) -> AsyncIterator[Page]:
        """The hits of one query. A page is asked for only when its hits are needed, and none after a failure."""
        offset: int | None = 0
        seen: set[str] = set()
        repeats = 0
        while offset is not None and repeats < _MOST_REPEATS and not self._results.error:
            try:
                batch = await self._batch(query, offset)
            except SearchError as error:
                self._results.error = SearchError(self._message(str(error)))
                return
            if batch.warning and (warning := self._message(batch.warning)) not in self._results.warnings:
                self._results.warnings.append(warning)
            fresh = [hit for hit in batch.hits if hit.url and address_key(hit.url) not in seen]
            seen.update(address_key(hit.url) for hit in fresh)
            for hit in fresh:
                yield hit
            repeats = 0 if fresh else repeats + 1
            offset = batch.next_offset if batch.hits else None

    async def _batch(self, query: str, offset: int) -> Batch:
        request = self._service.request(query, offset)
        url = self._service.endpoint.copy_merge_params(request.parameters)
        async for attempt in attempts(self._policy, self._retry):
            with attempt:
                await asyncio.sleep(self._ready - time.monotonic())
                self._ready = time.monotonic() + self._policy.delay
                try:
                    response = await self._client.get(url, trusted=True, headers=request.headers)
                except FetchError as error:
                    advice = "Check the address and the connection."
                    raise SearchError(f"no answer: {error}. {advice}", retry=error.transient) from None
                batch = self._service.read(response, offset)
        return batch

    def _retry(self, error: BaseException) -> bool | float:
        return isinstance(error, SearchError) and error.retry <= self._policy.longest_wait and error.retry

    def _page(self, hit: Page, query: str, rank: int) -> Page:
        url, title, snippet = map(self._without_key, (hit.url, hit.title, hit.snippet))
        return Page(url, url=url, title=title, snippet=snippet, rank=rank, query=query, source=self._service.title)

    def _message(self, text: str) -> str:
        host = self._service.endpoint.netloc.decode()
        return shorten(self._without_key(f"{self._service.title} at {host}: {text}"), _LONGEST_MESSAGE)

    def _without_key(self, text: str) -> str:
        """A service may echo the request, key included."""
        if len(self._key) < _SHORTEST_KEY:
            return text
        return text.replace(self._key, "KEY").replace(quote_plus(self._key), "KEY")
