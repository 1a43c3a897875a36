"""Many addresses into one archive, with all hosts at work side by side."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from graphweps.errors import InputError
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.links import read_links
from graphweps.sources.web.addresses import Origin, web_url
from graphweps.sources.web.archive import Archive, open_archive
from graphweps.sources.web.client import Policy, run_blocking
from graphweps.sources.web.crawler import Crawler, host_of
from graphweps.sources.web.failures import Cause, FetchError

Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]
"""Takes a description and a number of steps, and gives a function to call after each step."""


def no_progress(_description: str, _steps: int) -> AbstractContextManager[Callable[[], None]]:
    """A `Progress` that shows nothing."""
    return nullcontext(lambda: None)


@dataclass
class Fetched:
    """What a fetch did."""

    archive: Path
    new: int = 0
    """How many pages it added."""
    earlier: int = 0
    """How many of the pages the archive already held."""
    failures: dict[str, str] = field(default_factory=dict)
    """The reason for each address that could not be fetched."""
    causes: Counter[Cause] = field(default_factory=Counter)
    """How many addresses failed for each cause."""

    def summary_of_failures(self) -> str:
        """The counts in words, the commonest cause first."""
        return ", ".join(f"{count} {cause}" for cause, count in self.causes.most_common())


def fetch(
    urls: str | PathLike[str] | Iterable[str | Page],
    out: str | PathLike[str],
    *,
    refresh: bool = False,
    allow_private: bool = False,
    contact: str = "",
    delay: float = Policy.delay,
    timeout: float = Policy.timeout,
    progress: Progress = no_progress,
) -> Fetched:
    """Download pages into the archive `out`, a `.warc.gz` file that `read_pages` reads.

    `urls` are addresses or pages with a `url`, or the path of a list, a table or saved search results. Pages that the
    archive already holds are fetched again only with `refresh`. A page that fails is listed in it with the reason, and
    raises nothing. `delay` is the seconds between two requests to one host, and `timeout` those that one may take.
    """
    policy = Policy(allow_private=allow_private, contact=contact, delay=delay, timeout=timeout)
    pages = _listed(urls)
    with open_archive(Path(out)) as archive:
        return fetch_into(archive, pages, policy, refresh=refresh, progress=progress)


def fetch_into(
    archive: Archive,
    pages: Sequence[Page],
    policy: Policy,
    *,
    refresh: bool = False,
    trusted: Collection[Origin] = (),
    progress: Progress = no_progress,
) -> Fetched:
    """Fetch the pages that the archive lacks, or all with `refresh`. Each is written as it arrives, to free memory."""
    missing = [page for page in pages if refresh or page.id not in archive.fetched]
    outcome = Fetched(archive.path, earlier=len(pages) - len(missing))

    async def work_through(queue: list[Page], crawler: Crawler) -> None:
        for page in queue:
            try:
                archive.add_page(page, await crawler.page(web_url(page.url)))
                outcome.new += 1
            except FetchError as error:
                archive.add_unfetched(page, f"not fetched: {error}")
                outcome.failures[page.id] = str(error)
                outcome.causes[error.cause] += 1
            advance()

    async def work() -> None:
        crawler = Crawler(policy, trusted)
        await asyncio.gather(*(work_through(queue, crawler) for queue in _by_host(missing)))

    with progress("Fetching", len(missing)) as advance:
        run_blocking(work)
    return outcome


def _listed(urls: str | PathLike[str] | Iterable[str | Page]) -> list[Page]:
    """A page for each distinct address of each name, with an id of its own."""
    if isinstance(urls, str) and urls.lower().startswith(("http://", "https://")):
        urls = [urls]
    if hasattr(urls, "columns"):
        raise InputError("fetch takes the addresses of a data frame as one of its columns, as in frame['url']")
    given = read_links(Path(urls), Limits()) if isinstance(urls, str | PathLike) else urls
    pages: dict[str, Page] = {}
    for item in given:
        page = Page(item, url=item) if isinstance(item, str) else item
        if not isinstance(page, Page) or not page.url:
            raise InputError(f"fetch takes addresses, as text or as pages with a url, and got {item!r:.80}")
        of_another_name = page.url in pages and pages[page.url].name != page.name
        page_id = f"{page.url}#{page.name}" if of_another_name else page.url
        pages.setdefault(page_id, replace(page, id=page_id))
    if not pages:
        raise InputError("there are no addresses to fetch")
    return list(pages.values())


def _by_host(pages: Iterable[Page]) -> Iterable[list[Page]]:
    queues: defaultdict[object, list[Page]] = defaultdict(list)
    for page in pages:
        host = None
        with suppress(FetchError):  # The bad address is reported when its turn comes.
            host = host_of(web_url(page.url))
        queues[host].append(page)
    return queues.values()
