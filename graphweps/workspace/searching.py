"""From a name to people: ask a service, fetch the results, and add them to the case."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from graphweps.errors import InputError, warn
from graphweps.formats.graph_json import GRAPH_FILE
from graphweps.pages.page import Page
from graphweps.sources.pages import read_pages
from graphweps.sources.search.choice import Choice, choose_service
from graphweps.sources.search.results import address_key, find_results, queries_for
from graphweps.sources.search.wikipedia import Wikipedia
from graphweps.sources.web.addresses import origin
from graphweps.sources.web.archive import Archive, open_archive
from graphweps.sources.web.client import Policy
from graphweps.sources.web.fetching import Fetched, Progress, fetch_into, no_progress
from graphweps.text.names import Name, clean_name
from graphweps.workspace.case import Case
from graphweps.workspace.folder import OutputFolder

if TYPE_CHECKING:
    from graphweps.result import Result

_ONLY_LISTED = "not fetched: only the search result was kept"


@dataclass(frozen=True)
class Collected:
    """What a search brought."""

    pages: list[Page]
    """The pages of this search and of the case's earlier ones."""
    results: int
    new_results: int
    fetched: Fetched | None


def search(
    name: str,
    out: str | PathLike[str],
    *,
    aliases: Sequence[str] = (),
    with_words: Sequence[str] = (),
    service: str | None = None,
    service_url: str | None = None,
    count: int = 100,
    language: str | None = None,
    fetch: bool = True,
    refresh: bool = False,
    allow_private: bool = False,
    contact: str = "",
    progress: Progress = no_progress,
) -> "Result | None":
    """Search for a name, fetch up to `count` results, add them to the case in the folder `out`, and give its people.

    The name is sent to `service`: searxng, brave, serpapi or wikipedia, by default the one that the environment sets
    up. Returns None if the service finds nothing. Raises `GraphwepsError` if the service fails before its first result;
    a later failure is a warning. `refresh` fetches the pages of earlier searches again, to see which have changed.
    """
    aliases, with_words = ([given] if isinstance(given, str) else list(given) for given in (aliases, with_words))
    choice = choose_service(service, service_url, language, os.environ)
    if choice.notice:
        warn(choice.notice)
    policy = Policy(allow_private=allow_private, contact=contact)
    found = collect(
        name,
        Path(out),
        aliases,
        with_words,
        choice,
        policy,
        count=count,
        fetch=fetch,
        refresh=refresh,
        progress=progress,
    )
    if found.fetched and found.fetched.failures:
        warn(f"Some pages could not be fetched, and keep what was known: {found.fetched.summary_of_failures()}")
    if not found.pages:
        return None
    case = Case(out, name)
    case.add(found.pages, aliases=aliases or None)
    return case.result


def collect(
    name: str,
    out: Path,
    aliases: Sequence[str],
    with_words: Sequence[str],
    choice: Choice,
    policy: Policy,
    *,
    count: int,
    fetch: bool,
    refresh: bool,
    progress: Progress,
) -> Collected:
    """Search and fetch into the name's archive in `out`. The results are stored before the first page is fetched."""
    if count < 1:
        raise InputError(f"count is {count!r}, which is not a whole number from 1 up")
    if refresh and not fetch:
        raise InputError("--refresh fetches pages again, so it does not go with --no-fetch")
    Name(name, tuple(aliases))  # A name or a folder that cannot be used is refused before a query is spent.
    case = _open_case(out, name)
    if not aliases and (case.folder / GRAPH_FILE).exists():
        aliases = case.result.aliases
    path = out / f"{case.folder.name}.warc.gz"
    with progress(f"Asking {choice.service.title}", 1):
        results = find_results(choice, queries_for(clean_name(name), aliases, with_words), count, policy)
    for warning in results.warnings:
        warn(warning)
    if results.error and not results.pages:
        raise results.error
    if results.error:
        warn(f"{results.error} The results so far are kept.")
    if not results.pages:
        warn(f"{choice.service.title} has no results for {name}. Try an --alias, or another --service.")
        return Collected([], 0, 0, None)
    with open_archive(path) as archive:
        new = _list_new(archive, [replace(page, name=name) for page in results.pages])
        # A wiki's articles lie at the address that the user chose. Any other service passes on strangers' addresses.
        trusted = [origin(choice.service.endpoint)] if isinstance(choice.service, Wikipedia) else []
        # A page's id is the address that was listed, before any redirect.
        listed = [replace(page, url=page.id) for page in (archive.fetched | archive.unfetched).values()]
        fetched = None
        if fetch:
            fetched = fetch_into(archive, listed, policy, refresh=refresh, trusted=trusted, progress=progress)
        return Collected(read_pages(path, name), len(results.pages), new, fetched)


def _open_case(out: Path, name: str) -> Case:
    output = OutputFolder(out)
    output.refuse_file()
    output.check()
    return Case(out, name)


def _list_new(archive: Archive, pages: Sequence[Page]) -> int:
    """List the results that the archive does not know yet, and count them."""
    known = set(map(address_key, (*archive.fetched, *archive.unfetched)))
    new = [page for page in pages if address_key(page.url) not in known]
    for page in new:
        archive.add_unfetched(page, _ONLY_LISTED)
    return len(new)
