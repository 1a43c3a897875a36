"""`find`: which person fits what the user knows."""

from collections import defaultdict
from typing import Annotated

from typer import BadParameter, Option

from graphweps.commands import options
from graphweps.commands.console import say, say_json, say_table
from graphweps.commands.search_text import say_text_hits
from graphweps.text.escaping import counted

_MOST_OF_A_KIND = 10


def find(
    graph: options.Graph,
    about: Annotated[str, Option(metavar="TEXT", help="A line that describes the person.")] = "",
    fact: Annotated[
        list[str] | None, Option(metavar="ATTRIBUTE=VALUE", help="Such as date_of_birth=1971. May be repeated.")
    ] = None,
    page: Annotated[str | None, Option(metavar="ID", help="A page that is known to be theirs.")] = None,
    text: Annotated[
        str, Option(metavar="WORDS", help='Instead, list the pages with these words or "phrases" in their full text.')
    ] = "",
    name: options.PersonName = None,
    as_json: options.AsJson = False,
) -> None:
    """Rank the people as match, possible or ruled out, by what you know of the one you want.

    Example: `graphweps find out --about "studies glaciers" --fact date_of_birth=1971`
    """
    from graphweps.workspace.loading import load

    known = bool(about.strip() or fact or page)
    if text.strip() and known:
        raise BadParameter("--text lists pages, so it does not go with --about, --fact or --page.")
    if text.strip():
        say_text_hits(graph, name, text, as_json)
        return
    if not known:
        raise BadParameter("say what you know with --about, --fact or --page, or search the pages with --text.")
    candidates = load(graph, name).find(about, facts=_facts(fact or []), page=page)
    matches = [candidate.person for candidate in candidates if candidate.verdict == "match"]
    if as_json:
        say_json({"matches": matches, "people": candidates})
        return
    say(
        f"{' and '.join(matches)} {'match' if len(matches) > 1 else 'matches'}." if matches else "Nobody matches.",
        "bold",
    )
    shown = [
        candidate
        for verdict in ("match", "possible", "ruled_out")
        for candidate in [one for one in candidates if one.verdict == verdict and one.reasons][:_MOST_OF_A_KIND]
    ]
    if shown:
        say()
        rows = [(c.person, c.verdict.replace("_", " "), f"{c.score:.0%}", c.label, "\n".join(c.reasons)) for c in shown]
        say_table(("Person", "Verdict", "Fit", "Who", "Why"), rows)
    if blank := sum(not candidate.reasons for candidate in candidates):
        say(f"\nNothing speaks for or against {counted(blank, 'other person', 'other people') if shown else 'anyone'}.")
    if hidden := len(candidates) - len(shown) - blank:
        say(f"--json lists {hidden} more.")


def _facts(given: list[str]) -> dict[str, list[str]]:
    facts = defaultdict(list)
    for text in given:
        attribute, _, value = text.partition("=")
        if not attribute.strip() or not value.strip():
            raise BadParameter(f"{text!r} is not ATTRIBUTE=VALUE, such as date_of_birth=1971.", param_hint="--fact")
        facts[attribute.strip()].append(value.strip())
    return facts
