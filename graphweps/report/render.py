"""Fill the templates."""

from typing import Any

from graphweps.people.records import Record
from graphweps.report import sections
from graphweps.report.bundles import bundle_constraints
from graphweps.report.environment import environment
from graphweps.report.fragments import Fragments
from graphweps.report.gaps import gaps
from graphweps.report.picture import draw
from graphweps.report.selection import Selection, select
from graphweps.review.doubts import doubtful_pages, doubts, is_blank
from graphweps.review.steps import score_name

PACKAGE = "graphweps.report"
_MOST_ROWS = 100
"""The most entries in a list of doubtful pages, pages set aside or decisions."""
_COLOURS = 10
_PEOPLE_IN_NOTEBOOK = 20


def report_html(record: Record) -> bytes:
    """One self-contained page on all the people."""
    selection = select(record)
    context = report_context(record, selection)
    if record.people:
        picture = draw(record, selection, bundle_constraints(record, selection))
        context.update(picture=picture, gaps=gaps(record.grouped(), selection))
    return environment(PACKAGE).get_template("report.html.jinja").render(context).encode()


def notebook_html(record: Record) -> str:
    """The largest people as a table, without script or style sheet."""
    template = environment(PACKAGE).get_template("notebook.html.jinja")
    return template.render(findings=record, people=record.people[:_PEOPLE_IN_NOTEBOOK])


def basic_context(record: Record) -> dict[str, Any]:
    """What any template needs to show a page or a person."""
    blank = {person.id for person in record.people if is_blank(record, person)}
    return {
        "findings": record,
        "number": {page: at for at, page in enumerate(record.pages)},
        "blank": blank,
        "colour": {one.id: "-blank" if one.id in blank else _colour(one.id) for one in record.people},
        "score_name": score_name(record),
        "reuse": Fragments().reuse,
    }


def report_context(record: Record, selection: Selection) -> dict[str, Any]:
    """What the report's sections show, but for the picture."""
    doubtful = doubtful_pages(record)
    placed = {page for person in record.people for page in person.pages}
    return basic_context(record) | {
        "selection": selection,
        "cards": [
            sections.card(person, pages) for person in record.people if (pages := selection.people.get(person.id))
        ],
        "picture": None,
        "doubts": list(doubts(record.grouped(), list(doubtful.items())[:_MOST_ROWS])) if doubtful else [],
        "doubtful": len(doubtful),
        "unplaced": [page for page in record.pages.values() if page.id not in placed],
        "decisions": sections.decision_rows(record),
        "stop_words": sections.stop_words(record),
        "most_rows": _MOST_ROWS,
    }


def _colour(person_id: str) -> int:
    """By the id, so that a person keeps their colour when others come and go."""
    return (int(person_id.removeprefix("P")) - 1) % _COLOURS
