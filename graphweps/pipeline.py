"""The library's calls for one name: from pages to people, and from one result to the next."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from graphweps.building import OwnSimilarity, Values, build_graphs
from graphweps.errors import InputError
from graphweps.evidence import check_attributes
from graphweps.findings import Decision, Graphs, Verdict
from graphweps.grouping import group
from graphweps.names import Name, name_key
from graphweps.page import Page, Value
from graphweps.people.ids import Roster, keep_ids
from graphweps.readers.decisions import read_decisions
from graphweps.readers.files import listed
from graphweps.readers.values import read_values
from graphweps.result import Result
from graphweps.review.decisions import new_decision
from graphweps.settings import change_settings, load_settings

PathName = str | PathLike[str]
GivenValues = Mapping[str, Sequence[Value] | Mapping[str, str | Sequence[str]]]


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
    name, own_pages = _pages_of(pages, name)
    target = Name(name, [aliases] if isinstance(aliases, str) else aliases)
    graphs = build_graphs(own_pages, target, chosen, _given_values(values, name), similarity=similarity)
    return group(graphs, _decision_log(graphs, decisions))


def decide(result: Result, verdict: str, *pages: str, note: str = "") -> Result:
    """A new result that obeys one more decision, `same`, `different`, `exclude` or `forget`, and keeps person ids.

    Raises `InputError`, with the chain, if the decision contradicts earlier ones.
    """
    decision = new_decision(result, result.decisions, _verdict(verdict), [str(page) for page in pages], note)
    return carry_ids(group(result, (*result.decisions, decision), merge=result.clustered), result)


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
    regrouped = group(replace(result, settings=settings), result.decisions)
    return carry_ids(regrouped, result) if result.name else regrouped


def carry_ids(result: Result, earlier: Result) -> Result:
    """The result with the person ids of an earlier one. New people get ids that were never in use."""
    return keep_ids(result, Roster.of(earlier))[0]


def values_of(table: Mapping[str, Values], name: str) -> Values | None:
    """One name's part of an attribute file. A file without names serves any."""
    return next((values for key, values in table.items() if name_key(key) == name_key(name)), table.get(""))


def _pages_of(pages: Iterable[Page], name: str | None) -> tuple[str, list[Page]]:
    pages = list(pages)
    if not pages or not all(isinstance(page, Page) for page in pages):
        raise InputError("`pages` must hold at least one Page. Use read_pages(path), or Page(id, text=...).")
    names = {name_key(page.name): page.name for page in pages if page.name}
    if not name and len(names) != 1:
        raise InputError(f"Say whose pages these are with name=. They give {listed(list(names.values())) or 'none'}.")
    name = name or next(iter(names.values()))
    own = [replace(page, id=str(page.id)) for page in pages if name_key(page.name) in ("", name_key(name))]
    if not own:
        raise InputError(f"There are no pages for {name!r}. They are for {listed(list(names.values()))}.")
    if repeated := [page for page, count in Counter(page.id for page in own).items() if count > 1]:
        raise InputError(f"Each page needs an id of its own, but these are repeated: {listed(repeated)}")
    return name, own


def _given_values(given: PathName | GivenValues | None, name: str) -> Values | None:
    if given is None:
        return None
    if isinstance(given, Mapping):
        return {str(page): _as_values(values) for page, values in given.items()}
    if (values := values_of(read_values(given), name)) is None:
        raise InputError(f"{given}: it has no values for {name!r}")
    return values


def _as_values(values: Sequence[Value] | Mapping[str, str | Sequence[str]]) -> Sequence[Value]:
    if not isinstance(values, Mapping):
        return values
    return [
        Value(attribute, str(text))
        for attribute, texts in values.items()
        for text in (texts if isinstance(texts, list | tuple) else [texts])
    ]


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
