"""The library's call from pages, or a data frame, to people."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, overload

from graphweps.arguments import wrong_type
from graphweps.attributes.links import check_attributes
from graphweps.errors import InputError
from graphweps.formats.frames import Frame, as_frame
from graphweps.pages.page import Page
from graphweps.people.decisions import Decision
from graphweps.people.records import Findings
from graphweps.pipeline.building import OwnSimilarity, build_graphs
from graphweps.pipeline.given import GivenValues, checked_aliases, given_values, pages_of, values_by_name
from graphweps.pipeline.grouping import group
from graphweps.pipeline.results import Results
from graphweps.pipeline.revising import decision_log
from graphweps.result import Result
from graphweps.settings import load_settings
from graphweps.sources.frames import frame_pages
from graphweps.sources.page_rows import ColumnChoices, page_columns
from graphweps.text.names import Name

PathName = str | PathLike[str]


@overload
def disambiguate(pages: Iterable[Page], name: str | None = None, **options: Any) -> Result: ...
@overload
def disambiguate(pages: Frame, name: str | None = None, **options: Any) -> Result | Results: ...
def disambiguate(
    pages: Iterable[Page] | Frame,
    name: str | None = None,
    *,
    aliases: Iterable[str] = (),
    columns: ColumnChoices | None = None,
    preset: str | None = None,
    config: PathName | None = None,
    values: PathName | GivenValues | Frame | None = None,
    similarity: OwnSimilarity | None = None,
    decisions: PathName | Iterable[Decision | Sequence[str]] = (),
    **settings: Any,
) -> Result | Results:
    """Group the pages that mention a name into people. The same arguments always give the same result.

    Returns a `Result`. For a data frame with several names, it returns `Results`, which holds one for each. Either
    gives the frame back from `to_pandas()`, with each row's person, label and confidence.

    Args:
        pages: From `read_pages`, built with `Page`, or a data frame with a row for each page.
        name: Needed where the pages carry none; picks one where they carry several.
        aliases: Other forms of the name. Pages listed under one of them count too.
        columns: A frame's headings for fields and attributes, as in `{"text": "story", "coauthor": "authors"}`.
        preset, config, settings: The preset, a TOML file over it, and single settings over both.
        values: Attribute values to use in place of extraction: a file, a frame, or `{page: {attribute: value}}`.
        similarity: A method of your own, with scores from 0 to 1: a function of two parsed pages, a matrix in the
            order of `pages`, or a graph over page ids with a `weight` on its edges.
        decisions: A `decisions.csv`, an earlier result's `decisions`, or tuples such as `("same", "a", "b")`.

    >>> pages = [Page("a", text="Ada Quill (born 3 May 1950) is a poet."),
    ...          Page("b", text="Ada Quill (born 9 June 1988) is a poet.")]
    >>> [list(person.pages) for person in disambiguate(pages, "Ada Quill").people]
    [['a'], ['b']]
    """
    chosen = load_settings(preset, config, **settings)
    check_attributes(chosen)
    if not isinstance(name, str | None):
        raise wrong_type("disambiguate", "name", "a string", name)
    aliases = checked_aliases(aliases)
    rows = None
    if (frame := as_frame(pages)) is not None:
        by_name, rows = frame_pages(frame, name, aliases, page_columns(columns), chosen.limits)
    elif columns is not None:
        raise InputError("`columns` is for a data frame. For a table in a file, give it to read_pages.")
    else:
        by_name = dict([pages_of(pages, name, aliases)])
    if len(by_name) > 1 and (aliases or decisions or not (similarity is None or callable(similarity))):
        raise InputError("Aliases, decisions and a matrix or graph of scores are for one name. Pick it with name=.")
    own_values = {} if values is None else values_by_name(given_values(values), by_name)

    def findings(found: str) -> Findings:
        target = Name(found, aliases)
        graphs = build_graphs(by_name[found], target, chosen, own_values.get(found), similarity=similarity)
        return group(graphs, decision_log(graphs, decisions))

    if rows is None or len(by_name) == 1:
        return Result(findings(next(iter(by_name))), rows)
    return Results(tuple(Result(findings(found), own) for found, own in rows.by_name().items()), rows)
