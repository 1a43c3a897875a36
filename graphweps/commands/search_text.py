"""`find --text`: pages by their full text."""

from pathlib import Path

from graphweps.commands.console import say, say_json
from graphweps.text.escaping import counted, shorten


def say_text_hits(graph: Path, name: str | None, words: str, as_json: bool) -> None:
    """Print the pages that have these words, each with its people and a passage."""
    from graphweps.review.sentences import person_label
    from graphweps.workspace.case import Case

    case = Case(graph, name)
    hits = case.search(words)
    people = list(dict.fromkeys(person for hit in hits for person in hit.people))
    if as_json:
        say_json({"matches": people, "pages": hits})
        return
    if not hits:
        say("No page has these words.")
        return
    say(f"{counted(len(hits), 'page has', 'pages have')} these words.", "bold")
    for hit in hits:
        whose = " and ".join(map(person_label, case.result.people_of(hit.page))) or "nobody"
        say(f"\n{hit.page}: {whose}")
        for line in filter(None, (shorten(hit.title, 110), hit.passage)):
            say(f"  {line}")
