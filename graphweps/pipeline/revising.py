"""From one result to the next: after a run, a decision or other settings, under the person ids of the earlier one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, TypeVar

from graphweps.clustering import Clustering
from graphweps.errors import InputError, warn
from graphweps.formats.decisions_csv import read_decisions
from graphweps.people.changes import RUN, Changes, compare, first_changes
from graphweps.people.decisions import Decision, Trace, Verdict
from graphweps.people.ids import Change, Owners, Roster, keep_ids
from graphweps.people.matching import NO_VERSIONS, Versions, match_pages, resembles
from graphweps.people.records import BuiltGraph, EdgeClustering, Findings, Graphs, Record
from graphweps.pipeline.edge_lists import recluster_edges
from graphweps.pipeline.grouping import group, resolve_only
from graphweps.result import Result, record_of
from graphweps.review.decisions import new_decision, to_verdict
from graphweps.review.ledger import Ledger, not_undone
from graphweps.review.ordering import in_order
from graphweps.review.tracing import follow, traces_of
from graphweps.settings import change_settings
from graphweps.text.escaping import listed

Reclustered = TypeVar("Reclustered", Result, Clustering)


def decide(result: Result, decision: str, *pages: str, note: str = "", by: str = "") -> Result:
    """A new result that obeys one more decision, and keeps person ids.

    The decision and its arguments are those of `graphweps decide`, such as `"move", "a.html", "P3"` or `"undo"`.
    Raises `InputError`, with the chain, if it contradicts earlier decisions.
    """
    record = record_of(result)
    if isinstance(record, EdgeClustering):
        record.findings()
    made = new_decision(record, record.decisions, to_verdict(decision), pages, note, by=by)
    return _successor(result, redecide(record, (*record.decisions, made), Roster.of(record), str(made))[0])


def redecide(
    record: Record, log: Sequence[Decision], earlier: Roster, cause: str, versions: Versions = NO_VERSIONS
) -> tuple[Record, Changes]:
    """A name's record under another log. A graph that was only built stays so."""
    if isinstance(record, BuiltGraph):
        return resolve_only(record, log), Changes(cause)
    return revise(record, log, earlier, cause, versions)


def revise(
    graphs: Graphs,
    log: Sequence[Decision],
    earlier: Roster | None,
    cause: str = RUN,
    versions: Versions = NO_VERSIONS,
) -> tuple[Findings, Changes]:
    """Group the graphs under a log, as the successor of an earlier result, and say what changed."""
    if earlier is None:
        findings = group(graphs, log)
        return findings, first_changes(Roster.of(findings))
    successors = match_pages(earlier.pages.values(), graphs.pages.values(), versions)
    before = log if earlier.decisions is None else earlier.decisions
    known = {one.key for one in before}
    added = [one for one in log if one.key not in known]
    traces = follow(earlier, [*before, *added], graphs.pages, successors)
    traces |= {key: own for key, own in traces_of(graphs).items() if key not in known}

    findings = group(graphs, log, traces)
    _warn_of_rewritten(findings, earlier, successors)
    findings, people = keep_ids(findings, earlier, successors, _claims(findings, before, added, traces))
    now = Roster.of(findings)
    changes = compare(earlier, now, successors, people, cause)
    if former := {change.page: change.before for change in changes.pages if change.kind == "moved"}:
        noted = {one.key: Trace(traces[one.key].pages, former) for one in added if one.verdict is not Verdict.UNDO}
        findings = replace(findings, traces=findings.traces | noted)
    return findings, changes


def recluster(
    result: Reclustered,
    *,
    threshold: float | None = None,
    linkage: str | None = None,
    constraint_threshold: float | None = None,
    resolution: str | None = None,
    missing_pairs: str | None = None,
) -> Reclustered:
    """Cluster the same graphs and decisions again with other settings, and keep person ids. Needs no pages."""
    changes = {
        "threshold": threshold,
        "linkage": linkage,
        "constraint_threshold": constraint_threshold,
        "resolution": resolution,
        "missing_pairs": missing_pairs,
    }
    if isinstance(result, Clustering):
        return result.again(**changes)
    if isinstance(record := record_of(result), EdgeClustering):
        return recluster_edges(record, **changes)
    record = with_settings(record, **changes)
    earlier = None if isinstance(record, BuiltGraph) else Roster.of(record)
    return _successor(result, revise(record, record.decisions, earlier)[0])


def with_settings(record: Record, **changes: Any) -> Record:
    """The record with other settings for grouping, which its people do not yet follow."""
    settings = change_settings(record.settings, **changes)
    if settings.constraint_threshold < min(settings.weakest_edge, record.settings.constraint_threshold):
        warn(f"{record.title}: constraints weaker than {settings.weakest_edge:g} were not kept, so they cannot bind.")
    return replace(record, settings=settings)


def restored(kept: Findings, log: Sequence[Decision], now: Roster) -> tuple[Findings, Changes]:
    """An earlier result under today's log, with the ids that it had, and how it differs from today's result."""
    successors = match_pages(now.pages.values(), kept.pages.values())
    since = {key: one for key, one in follow(now, log, kept.pages, successors).items() if key not in kept.traces}
    used = {*now.retired, *(person.id for person in now.people), *kept.retired} - {one.id for one in kept.people}
    earlier = replace(Roster.of(kept), retired=tuple(used), traces=kept.traces | since)
    findings = revise(kept, log, earlier)[0]
    then, back = ({person.id for person in one.people} for one in (now, findings))
    people = [Change("back", one.id) for one in findings.people if one.id not in then]
    people += [Change("gone", one.id) for one in now.people if one.id not in back]
    return findings, compare(now, Roster.of(findings), successors, people, "restoring an earlier state")


def carry_ids(result: Result, earlier: Result) -> Result:
    """The result with the person ids of an earlier one. New people get ids that were never in use."""
    return _successor(result, keep_ids(record_of(result).grouped(), Roster.of(record_of(earlier)))[0])


def decision_log(graphs: Graphs, decisions: str | PathLike[str] | Iterable[Decision | Sequence[str]]) -> list[Decision]:
    """The decisions that a caller gives: a file, an earlier result's, or tuples such as `("same", "a", "b")`."""
    if isinstance(decisions, str | PathLike):
        return in_order(read_decisions(decisions))
    log: list[Decision] = []
    for given in decisions if isinstance(decisions, Iterable) else [decisions]:
        if isinstance(given, list | tuple) and given:
            given = new_decision(graphs, log, to_verdict(given[0]), given[1:], timed=False)
        if not isinstance(given, Decision):
            raise InputError(
                f'`decisions` takes a file, or a list of tuples such as ("same", "a", "b"), not {given!r}.'
            )
        log.append(given)
    return log


def _warn_of_rewritten(findings: Findings, earlier: Roster, successors: Mapping[str, str]) -> None:
    """Name each decision on a page that has kept its id and its URL, but none of its telling words."""
    rewritten = {new for old, new in successors.items() if not resembles(earlier.pages[old], findings.pages[new])}
    for ruling in Ledger.of(findings).rulings if rewritten else ():
        if pages := [page for page in ruling.pages if page in rewritten]:
            warn(
                f"{findings.name}: the text of {listed(pages)} is wholly different now, and '{ruling.decision}' still "
                f"holds. If that is wrong: `decide ... undo {ruling.decision.handle}`."
            )


def _successor(result: Result | Record, record: Record) -> Result:
    """A result with this record, which keeps the rows of the frame that the earlier one was made from."""
    return replace(result, record=record) if isinstance(result, Result) else Result(record)


def _claims(
    findings: Findings, before: Sequence[Decision], added: Sequence[Decision], traces: Mapping[str, Trace]
) -> Owners:
    """The ids that pages count for: none if just moved, and their former ones if a decision was taken back."""
    standing = {one.key for one in not_undone(findings.decisions)}
    taken_back = {one.key for one in not_undone(before)} - standing
    if any(one.verdict is Verdict.FORGET for one in added):
        left = {ruling.decision.key: ruling.pages for ruling in Ledger.of(findings).rulings}
        rulings = Ledger(findings.pages, before, traces).rulings
        taken_back |= {ruling.decision.key for ruling in rulings if left.get(ruling.decision.key) != ruling.pages}
    claims: Owners = {}
    for one in reversed(before):
        if one.key in taken_back:
            claims |= traces[one.key].former
    for one in added:
        if one.verdict is Verdict.MOVE and one.key in standing:
            claims |= {page: () for page in traces[one.key].pages[: len(one.pages)] if isinstance(page, str)}
    return claims
