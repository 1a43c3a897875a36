"""How a result is shown in the terminal."""

from collections import Counter
from collections.abc import Sequence

from graphweps.attributes.catalogue import title_of
from graphweps.commands.console import say, say_table
from graphweps.pages.page import Status
from graphweps.people.ids import Roster
from graphweps.people.records import PageRecord, Person
from graphweps.text.escaping import counted, shorten

_MOST_PEOPLE = 30
_FEW_PEOPLE = 10
"""Up to this many people, those with a single page are listed too."""
_MOST_LISTED = 5
_TELLING_ATTRIBUTES = ("occupation", "affiliation", "birthplace", "school", "third_name", "email")
_HEADINGS = {
    Status.SHARED: "About several people",
    Status.TOO_LITTLE_TEXT: "Too little text, worth a look",
    Status.NOISE: "Set aside",
    Status.UNREADABLE: "Unreadable",
}


def say_people(roster: Roster) -> None:
    """The people of one name, with enough about each to pick one. Of many, those with one page are summed up."""
    say(
        f"{roster.name}: {counted(len(roster.people), 'person', 'people')} on {counted(len(roster.pages), 'page')}",
        "bold",
    )
    several = [person for person in roster.people if len(person.pages) > 1][:_MOST_PEOPLE]
    shown = roster.people if len(roster.people) <= _FEW_PEOPLE else several or roster.people[:_MOST_LISTED]
    if shown:
        say()
        rows = [(p.id, _size(p, roster), p.label, _more_about(p), _surest_page(p, roster)) for p in shown]
        say_table(("Person", "Pages", "Who", "Also", "Start with"), rows)
    if rest := [person for person in roster.people if person not in shown]:
        most = max(len(person.pages) for person in rest)
        size = "one page" if most == 1 else f"up to {most} pages"
        more = counted(len(rest), "more person", "more people")
        say(f"and {more} with {size}{' each' * (len(rest) > 1)}. The report has them, and `graphweps find` picks one.")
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


def _say_reasons(pages: Sequence[PageRecord]) -> None:
    for page in pages[:_MOST_LISTED]:
        say(f"  {shorten(page.id, 80)}: {shorten(page.reason, 120)}")
    if more := len(pages[_MOST_LISTED:]):
        say(f"  and {more} more, which people.csv lists")


def _size(person: Person, roster: Roster) -> str:
    """Pages about several people count for each of them, and would make a stranger look well covered."""
    shared = sum(roster.pages[page].status is Status.SHARED for page in person.pages)
    return f"{len(person.pages)}" + f" ({shared} shared)" * bool(shared)


def _more_about(person: Person) -> str:
    """Two telling facts that the label leaves out, or failing those, distinctive words."""
    label = person.label.casefold()
    firsts = {fact.attribute: fact for fact in reversed(person.facts)}
    facts = [firsts[attribute] for attribute in _TELLING_ATTRIBUTES if attribute in firsts]
    parts = [
        f"{title_of(fact.attribute)} {fact.value}" if fact.attribute in ("birthplace", "third_name") else fact.value
        for fact in facts
        if fact.value.casefold() not in label
    ][:2]
    words = [term for term in person.terms if term.casefold() not in " ".join([label, *parts]).casefold()]
    return shorten("; ".join(filter(None, [*parts, ", ".join(words[: 4 - len(parts)])])), 60)


def _surest_page(person: Person, roster: Roster) -> str:
    return shorten(max(person.own_pages(roster.pages), key=person.pages.__getitem__), 60)
