"""The library's calls for one name: from pages to people, and from one result to the next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from graphweps.building import OwnSimilarity, build_graphs
from graphweps.errors import InputError, warn
from graphweps.evidence import check_attributes
from graphweps.findings import Decision, Graphs, Verdict
from graphweps.given import GivenValues, given_values, pages_of
from graphweps.grouping import group
from graphweps.names import Name
from graphweps.page import Page
from graphweps.people.ids import Roster, keep_ids
from graphweps.readers.decisions import read_decisions
from graphweps.result import Result
from graphweps.review.decisions import new_decision
from graphweps.settings import change_settings, load_settings

PathName = str | PathLike[str]


def disambiguate(
    pages: Iterable[Page],
    name: str | None = None,
    *,
    aliases: Iterable[str] = (),
    preset: str | None = None,
    config: PathName | None = None,
    values: PathName | GivenValues | None = None,
    similarity: OwnSimilarity | None = None,
    decisions: PathName | Iterable[Decision | Sequence[str]] = (),
    **settings: Any,
) -> Result:
    """Group the pages that mention a name into people. The same arguments always give the same result.

    Args:
        pages: From `read_pages`, or built with `Page`.
        name: Needed where the pages carry none; picks one where they carry several.
        aliases: Other forms of the name.
        preset, config, settings: The preset, a TOML file over it, and single settings over both.
        values: Attribute values to use in place of extraction: a file, or `{page: {attribute: value}}`.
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
    name, own_pages = pages_of(pages, name)
    target = Name(name, [aliases] if isinstance(aliases, str) else aliases)
    own_values = None if values is None else given_values(values, name)
    graphs = build_graphs(own_pages, target, chosen, own_values, similarity=similarity)
    return group(graphs, _decision_log(graphs, decisions))


def decide(result: Result, decision: str, *pages: str, note: str = "") -> Result:
    """A new result that obeys one more decision, `same`, `different`, `exclude` or `forget`, and keeps person ids.

    Raises `InputError`, with the chain, if the decision contradicts earlier ones.
    """
    made = new_decision(result, result.decisions, _verdict(decision), [str(page) for page in pages], note)
    return carry_ids(group(result, (*result.decisions, made), merge=result.clustered), result)


def recluster(
    result: Result,
    *,
    threshold: float | None = None,
    linkage: str | None = None,
    constraint_threshold: float | None = None,
    resolution: str | None = None,
    missing_pairs: str | None = None,
) -> Result:
    """Cluster the same graphs and decisions again with other settings, and keep person ids. Needs no pages."""
    settings = change_settings(
        result.settings,
        threshold=threshold,
        linkage=linkage,
        constraint_threshold=constraint_threshold,
        resolution=resolution,
        missing_pairs=missing_pairs,
    )
    if settings.constraint_threshold < min(settings.weakest_edge, result.settings.constraint_threshold):
        warn(f"{result.name}: constraints weaker than {settings.weakest_edge:g} were not kept, so they cannot bind.")
    regrouped = group(replace(result, settings=settings), result.decisions)
    return carry_ids(regrouped, result) if result.name else regrouped


def carry_ids(result: Result, earlier: Result) -> Result:
    """The result with the person ids of an earlier one. New people get ids that were never in use."""
    return keep_ids(result, Roster.of(earlier))[0]


def _decision_log(graphs: Graphs, decisions: PathName | Iterable[Decision | Sequence[str]]) -> list[Decision]:
    if isinstance(decisions, str | PathLike):
        return read_decisions(decisions)
    log: list[Decision] = []
    for given in decisions:
        if not isinstance(given, Decision):
            given = replace(new_decision(graphs, log, _verdict(given[0]), list(map(str, given[1:]))), time="")
        log.append(given)
    return log


def _verdict(word: str) -> Verdict:
    if word not in tuple(Verdict):
        raise InputError(f"The decision is {word!r}. Choose from {', '.join(Verdict)}.")
    return Verdict(word)
