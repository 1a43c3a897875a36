"""How a result is shown in the terminal."""

from collections import Counter
from collections.abc import Sequence

from graphweps.commands.console import say, say_table
from graphweps.explanation.sentences import attribute_label
from graphweps.findings import PageRecord, Person
from graphweps.page import Status
from graphweps.people.ids import Change, Roster
from graphweps.safe_text import counted, shorten

_MOST_PEOPLE = 100
_MOST_LISTED = 5
_MOST_CHANGES = 20
_TELLING_ATTRIBUTES = ("occupation", "affiliation", "birthplace", "school", "third_name", "email")
_HEADINGS = {
    Status.SHARED: "About several people",
    Status.TOO_LITTLE_TEXT: "Too little text, worth a look",
    Status.NOISE: "Set aside",
    Status.UNREADABLE: "Unreadable",
}


def say_people(roster: Roster) -> None:
    """The people of one name, with enough about each to pick one."""
    say(
        f"{roster.name}: {counted(len(roster.people), 'person', 'people')} on {counted(len(roster.pages), 'page')}",
        "bold",
    )
    if shown := roster.people[:_MOST_PEOPLE]:
        say()
        rows = [(p.id, len(p.pages), p.label, _more_about(p), _surest_page(p, roster)) for p in shown]
        say_table(("Person", "Pages", "Who", "Also", "Start with"), rows)
    if more := len(roster.people) - len(shown):
        say(f"and {counted(more, 'more person', 'more people')}")
    special = {status: [page for page in roster.pages.values() if page.status is status] for status in _HEADINGS}
    if any(special.values()):
        say()
    for status, pages in special.items():
        if pages:
            say(f"{_HEADINGS[status]}: {counted(len(pages), 'page')}")
            _say_reasons(pages)


def name_row(roster: Roster) -> tuple[str, int, int, int, int, str]:
    """One name in the table of a batch."""
    statuses = Counter(page.status for page in roster.pages.values())
    first = f"{shorten(roster.people[0].label, 50)} ({len(roster.people[0].pages)})" if roster.people else ""
    return (
        roster.name,
        len(roster.pages),
        len(roster.people),
        statuses[Status.NOISE],
        statuses[Status.UNREADABLE],
        first,
    )


def say_names(rows: Sequence[tuple[str, int, int, int, int, str]], reasons: Counter[tuple[Status, str]]) -> None:
    """The names of a batch, and the commonest reasons for leaving pages out."""
    say_table(("Name", "Pages", "People", "Set aside", "Unreadable", "Person with most pages"), sorted(rows))
    say(f"\n{counted(len(rows), 'name')}, {counted(sum(row[1] for row in rows), 'page')}")
    for status in (Status.NOISE, Status.UNREADABLE):
        if counts := sorted((-count, reason) for (of, reason), count in reasons.items() if of is status):
            say(f"{_HEADINGS[status]}: {counted(-sum(count for count, _ in counts), 'page')}")
            for count, reason in counts[:_MOST_LISTED]:
                say(f"  {-count} x {shorten(reason, 100)}")
            if rest := -sum(count for count, _ in counts[_MOST_LISTED:]):
                say(f"  {rest} for other reasons, which people.csv gives")


def say_changes(changes: Sequence[Change], heading: str) -> None:
    if changes:
        more = f"; and {len(changes) - _MOST_CHANGES} more" * (len(changes) > _MOST_CHANGES)
        say(f"{heading}: {'; '.join(map(str, changes[:_MOST_CHANGES]))}{more}.")


def _say_reasons(pages: Sequence[PageRecord]) -> None:
    for page in pages[:_MOST_LISTED]:
        say(f"  {shorten(page.id, 80)}: {shorten(page.reason, 120)}")
    if more := len(pages[_MOST_LISTED:]):
        say(f"  and {more} more, which people.csv lists")


def _more_about(person: Person) -> str:
    """Two telling facts that the label leaves out, or failing those, distinctive words."""
    label = person.label.casefold()
    firsts = {fact.attribute: fact for fact in reversed(person.facts)}
    facts = [firsts[attribute] for attribute in _TELLING_ATTRIBUTES if attribute in firsts]
    parts = [
        f"{attribute_label(fact.attribute)} {fact.value}"
        if fact.attribute in ("birthplace", "third_name")
        else fact.value
        for fact in facts
        if fact.value.casefold() not in label
    ][:2]
    words = [term for term in person.terms if term.casefold() not in " ".join([label, *parts]).casefold()]
    return shorten("; ".join(filter(None, [*parts, ", ".join(words[: 4 - len(parts)])])), 60)


def _surest_page(person: Person, roster: Roster) -> str:
    return shorten(max(person.own_pages(roster.pages), key=person.pages.__getitem__), 60)
