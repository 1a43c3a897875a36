"""`extract`: the attribute values that each page gives."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from graphweps.commands import options
from graphweps.commands.console import progress, say, say_table
from graphweps.errors import InputError
from graphweps.pages.page import Value
from graphweps.settings import load_settings
from graphweps.text.escaping import counted

if TYPE_CHECKING:
    from graphweps.workspace.batch import NameInput

ValuesByName = dict[str, dict[str, list[Value]]]
GoldValues = Annotated[
    Path | None, Option("--gold", metavar="PATH", help="The true values (CSV or WePS files), to score against.")
]


def extract(
    pages: options.Input,
    out: options.OutFile,
    name: options.PersonName = None,
    alias: options.Aliases = None,
    gold: GoldValues = None,
    config: options.Config = None,
) -> None:
    """Write what each page says of the person as a CSV file, which `run --attributes` reads.

    Example: `graphweps extract pages/ --name "Ada Quill" --out values.csv`
    """
    from graphweps.evaluation.values import SCORE_COLUMNS, score_rows, score_values
    from graphweps.formats.signatures import VALUE_COLUMNS
    from graphweps.formats.tables.writing import write_table
    from graphweps.formats.values import read_unscored
    from graphweps.formats.writing import check_replaceable
    from graphweps.workspace.batch import open_inputs

    if gold and gold.resolve() == out.resolve():
        raise InputError(f"{out}: --out would replace the file given as --gold. Write elsewhere.")
    check_replaceable(out)
    inputs = open_inputs(pages, name, alias or (), load_settings(config=config))
    true_values = _read_gold(gold, [given.name for given in inputs]) if gold else {}
    found: ValuesByName = {}
    with progress("Extracting", len(inputs)) as advance:
        for given in inputs:
            found[given.name] = _extract_name(given)
            advance()
    rows = [
        (person, page, value.attribute, value.text, value.confidence, value.passage)
        for person, by_page in found.items()
        for page, values in by_page.items()
        for value in values
    ]
    write_table(out, VALUE_COLUMNS, rows)
    if gold:
        say_table(SCORE_COLUMNS, score_rows(score_values(found, true_values, read_unscored(gold))))
    elif rows:
        say_table(("attribute", "values"), sorted(Counter(row[2] for row in rows).items()))
    say(f"Wrote {counted(len(rows), 'value')} from {counted(sum(map(len, found.values())), 'page')} to {out}.")


def _extract_name(given: "NameInput") -> dict[str, list[Value]]:
    from graphweps.attributes import extraction
    from graphweps.errors import warn
    from graphweps.pages.html import parse_page
    from graphweps.text.escaping import listed
    from graphweps.text.names import Name

    name = Name(given.name, given.aliases)
    found, unread = {}, []
    for page in given.pages():
        document = parse_page(page, given.settings.limits)
        if document.problem:
            unread.append(f"{document.id} ({document.problem})")
        else:
            found[document.id] = extraction.extract(document, name)
    if unread:
        warn(f"{given.name}: {counted(len(unread), 'page')} could not be read: {listed(unread)}")
    return found


def _read_gold(path: Path, names: list[str]) -> ValuesByName:
    """The true values of those names that have any."""
    from graphweps.formats.values import read_values
    from graphweps.pipeline.given import values_of
    from graphweps.text.escaping import listed

    table = read_values(path)
    if "" in table and len(names) > 1:
        raise InputError(f"{path}: the input holds several names, so each row needs its name")
    gold = {name: {page: list(v) for page, v in values.items()} for name in names if (values := values_of(table, name))}
    if not gold:
        raise InputError(f"{path}: it has no values for {listed(names)}")
    return gold
