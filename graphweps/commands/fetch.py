"""`fetch`: a list of addresses into a web archive."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from graphweps.commands.console import progress, say, tell
from graphweps.errors import InputError
from graphweps.text.escaping import counted, shorten

if TYPE_CHECKING:
    from graphweps.sources.web.fetching import Fetched

AllowPrivate = Annotated[
    bool, Option("--allow-private", help="Also fetch pages at private, loopback and link-local addresses.")
]
Refresh = Annotated[bool, Option("--refresh", help="Fetch the pages that are already there again, to see changes.")]
Contact = Annotated[
    str,
    Option("--contact", metavar="TEXT", help="An email address or URL for the User-Agent. Or set GRAPHWEPS_CONTACT."),
]


def fetch(
    urls: Annotated[str, Argument(metavar="URLS", help="A list or table of URLs, saved search results, or one URL.")],
    out: Annotated[Path, Option("--out", metavar="FILE.warc.gz", help="The archive to write or to resume.")],
    refresh: Refresh = False,
    allow_private: AllowPrivate = False,
    contact: Contact = "",
    delay: Annotated[
        float, Option("--delay", metavar="SECONDS", min=0, help="The time between two requests to one host.")
    ] = 0.5,
    timeout: Annotated[
        float, Option("--timeout", metavar="SECONDS", min=0, help="The time that one request may take in all.")
    ] = 30.0,
) -> None:
    """Download pages into a web archive that `run` reads.

    It obeys robots.txt and pauses between requests to one host. The same command resumes, and tries failures again.

    Example: `graphweps fetch urls.txt --out pages.warc.gz`
    """
    from graphweps.sources.web import fetching

    with resumable():
        fetched = fetching.fetch(
            urls,
            out,
            refresh=refresh,
            allow_private=allow_private,
            contact=contact,
            delay=delay,
            timeout=timeout,
            progress=progress,
        )
    say_fetched(fetched)
    if not fetched.new + fetched.earlier:
        raise InputError("no page could be fetched. Check the causes above, and run the same command to try again.")
    say(f"Next: graphweps run {shlex.quote(str(out))} --name NAME --out case")


@contextmanager
def resumable() -> Iterator[None]:
    """On Ctrl-C, say how to go on."""
    try:
        yield
    except KeyboardInterrupt:
        tell("Stopped. The pages that were fetched are kept, and the same command resumes.")
        raise


def say_fetched(fetched: "Fetched") -> None:
    """How many pages were fetched, and the failures by cause, each with an example."""
    from graphweps.sources.web.failures import Cause

    earlier = f"; {fetched.earlier} already there, which --refresh would fetch again" if fetched.earlier else ""
    say(f"Fetched {counted(fetched.new, 'page')} into {fetched.archive}{earlier}.")
    if fetched.failures:
        say(f"Not fetched: {counted(len(fetched.failures), 'page')}")
    for cause, count in fetched.causes.most_common():
        example = next(url for url, reason in fetched.failures.items() if reason.startswith(cause))
        say(f"  {count} {cause}{', such as' if count > 1 else ':'} {shorten(example, 100)}")
    if Cause.PRIVATE in fetched.causes:
        say("If you trust the private addresses, add --allow-private.")
