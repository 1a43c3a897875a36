"""decisions.csv: the log of a user's decisions, as graphweps wrote it or as it was edited since.

A decision on several pages has a row for each. The rows share its id, and from the second on add `.2`, `.3` and so on.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from os import PathLike

from graphweps.errors import InputError
from graphweps.formats.signatures import DECISION_COLUMNS, FORMAT_1_DECISION_COLUMNS
from graphweps.formats.tables.rows import Row
from graphweps.formats.tables.table import read_table
from graphweps.formats.tables.writing import table_bytes
from graphweps.people.decisions import Decision, PageRef, Verdict
from graphweps.people.matching import MATCH_RULES
from graphweps.text.plain import composed

DECISIONS_FILE = "decisions.csv"
_REQUIRED = ("decision", "page")


def read_decisions(path: str | PathLike[str]) -> list[Decision]:
    """The decisions in the order of the file. A row needs no more than `decision`, `page` and `other_page`.

    Two logs may stand one after the other: a repeated header or row counts once.
    """
    optional = [column for column in DECISION_COLUMNS if column not in _REQUIRED]
    groups: dict[object, dict[int, Row]] = {}
    for number, row in enumerate(read_table(path, _REQUIRED, optional)):
        if row["decision"].lower() == "decision":
            continue
        name, _, part = row["id"].partition(".")
        row["id"] = name
        rows = groups.setdefault(name or number, {})
        place = int(part) if part.isdecimal() and len(part) < 10 else 1
        # A row that was copied and then changed is a decision of its own.
        if rows.setdefault(place, row) != row or any(
            _verdict(row) != _verdict(one) for one in islice(rows.values(), 1)
        ):
            if rows[place] is row:
                del rows[place]
            row["id"] = row["said"] = ""
            groups[number] = {1: row}
    return [_decision([rows[place] for place in sorted(rows)]) for rows in groups.values()]


def decisions_csv(decisions: Iterable[Decision], format_version: int = 2) -> bytes:
    """The file's content."""
    columns = FORMAT_1_DECISION_COLUMNS if format_version == 1 else DECISION_COLUMNS
    rows = (row[: len(columns)] for decision in decisions for row in _rows(decision))
    return b"".join(table_bytes(columns, rows))


def _rows(decision: Decision) -> Iterator[tuple[str, ...]]:
    for place, (first, second, value) in enumerate(zip_longest(*decision.sides, decision.values), 1):
        page, other = first or PageRef(""), second or PageRef("")
        yield (
            *(decision.time, decision.verdict.value, page.id, other.id, decision.note),
            "review" if decision.asked else "decide",
            *(page.url, other.url, page.content_hash, other.content_hash),
            decision.id + f".{place}" * (place > 1),
            *(decision.by, decision.said, decision.person, decision.attribute, value or "", page.match, other.match),
        )


def _decision(rows: list[Row]) -> Decision:
    head = rows[0]
    decision = Decision(
        _verdict(head),
        (),
        head["time"],
        next(filter(None, (row["note"] for row in rows)), ""),
        asked=head["origin"].lower() == "review",
        attribute=head["attribute"],
        values=tuple(row["value"] for row in rows if row["value"]),
        person=head["person"],
        id=head["id"],
        by=head["by"],
        said=head["said"],
    ).on(*(tuple(_ref(row, side) for row in rows if row[f"{side}page"]) for side in ("", "other_")))
    if problem := decision.problem:
        raise InputError(f"{head.place}: {problem}.")
    return decision


def _verdict(row: Row) -> Verdict:
    if (word := row["decision"].lower()) not in tuple(Verdict):
        raise InputError(f"{row.place}: decision is {row['decision']!r}. Choose from {', '.join(Verdict)}.")
    return Verdict(word)


def _ref(row: Row, side: str) -> PageRef:
    if (match := row[f"{side}match"].lower()) not in MATCH_RULES:
        raise InputError(
            f"{row.place}: {side}match is {match!r}. Empty it, or choose from {', '.join(MATCH_RULES[1:])}."
        )
    return PageRef(composed(row[f"{side}page"]), row[f"{side}url"], row[f"{side}content_hash"].lower(), match)
