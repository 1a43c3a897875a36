"""A user's decisions from decisions.csv, as graphweps wrote it or as it was edited since."""

from os import PathLike

from graphweps.errors import InputError
from graphweps.findings import Decision, PageRef, Verdict
from graphweps.markup.text import composed
from graphweps.readers.rows import Row
from graphweps.readers.table import read_table
from graphweps.review.decisions import check_page_count
from graphweps.signatures import DECISION_COLUMNS

_REQUIRED = ("decision", "page")


def read_decisions(path: str | PathLike[str]) -> list[Decision]:
    """The decisions in the order of the file. A row needs no more than `decision`, `page` and `other_page`."""
    optional = [column for column in DECISION_COLUMNS if column not in _REQUIRED]
    return [_decision(row) for row in read_table(path, _REQUIRED, optional)]


def _decision(row: Row) -> Decision:
    if (word := row["decision"].lower()) not in tuple(Verdict):
        raise InputError(f"{row.place}: decision is {row['decision']!r}. Choose from {', '.join(Verdict)}.")
    pages = [PageRef(composed(row.filled("page")), row["url"], row["content_hash"].lower())]
    if row["other_page"]:
        pages.append(PageRef(composed(row["other_page"]), row["other_url"], row["other_content_hash"].lower()))
    try:
        check_page_count(Verdict(word), len(pages))
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from None
    return Decision(Verdict(word), tuple(pages), row["time"], row["note"], asked=row["origin"].lower() == "review")
