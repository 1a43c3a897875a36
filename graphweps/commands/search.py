"""`search`: from a name to people."""

import os
from typing import Annotated, Literal

from typer import Argument, Option

from graphweps.commands import options
from graphweps.commands.console import progress, say, tell
from graphweps.commands.fetch import AllowPrivate, Contact, Refresh, resumable, say_fetched
from graphweps.commands.run import add_to_case
from graphweps.text.escaping import counted


def search(
    name: Annotated[str, Argument(metavar="NAME", help="The person's name. It is sent to the service.")],
    out: options.OutFolder,
    alias: options.Aliases = None,
    with_words: Annotated[
        list[str] | None,
        Option("--with", metavar="WORDS", help="Also search for the name with these words. May be repeated."),
    ] = None,
    service: Annotated[
        Literal["wikipedia", "searxng", "brave", "serpapi"] | None,
        Option("--service", help="By default the one that SEARXNG_URL, BRAVE_API_KEY or SERPAPI_API_KEY sets up."),
    ] = None,
    service_url: Annotated[
        str | None, Option("--service-url", metavar="URL", help="The service's address, in place of its usual one.")
    ] = None,
    count: Annotated[int, Option("--count", metavar="N", min=1, help="How many distinct results to take.")] = 100,
    language: Annotated[
        str | None, Option("--language", metavar="CODE", help="The language to search in, such as de.")
    ] = None,
    no_fetch: Annotated[bool, Option("--no-fetch", help="Work from titles and snippets alone.")] = False,
    refresh: Refresh = False,
    allow_private: AllowPrivate = False,
    contact: Contact = "",
) -> None:
    """Search the web for a name, fetch the results, and group them into people.

    A later search into the same folder adds what is new and says what changed.

    Example: `graphweps search "Ada Quill" --with glaciers --out case`
    """
    from graphweps.sources.search.choice import choose_service
    from graphweps.sources.web.client import Policy
    from graphweps.workspace.searching import collect

    choice = choose_service(service, service_url, language, os.environ)
    if choice.notice:
        tell(choice.notice)
    policy = Policy(allow_private=allow_private, contact=contact)
    with resumable():
        found = collect(
            name,
            out,
            alias or (),
            with_words or (),
            choice,
            policy,
            count=count,
            fetch=not no_fetch,
            refresh=refresh,
            progress=progress,
        )
    if not found.pages:
        return
    say(f"{choice.service.title} gave {counted(found.results, 'result')}, {found.new_results} of them new.")
    if found.fetched:
        say_fetched(found.fetched)
    say()
    add_to_case(found.pages, out, name, aliases=alias)
