"""Many names into one output folder: in parallel, each on its own, and resuming where an earlier run stopped."""

import hashlib
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from graphweps.errors import GraphwepsWarning, InputError, warn
from graphweps.formats.page_store import PAGES_FILE, Given, PageStore, page_store_bytes
from graphweps.formats.reading import reading
from graphweps.people.changes import Changes
from graphweps.people.decisions import Decision
from graphweps.people.ids import Roster
from graphweps.people.records import Graphs, Record
from graphweps.pipeline.building import Spread
from graphweps.pipeline.grouping import resolve_only, warn_of_unapplied
from graphweps.pipeline.revising import revise
from graphweps.review.ledger import Ledger
from graphweps.review.tracing import trace
from graphweps.settings import Settings, change_settings, load_settings
from graphweps.text.escaping import counted, listed
from graphweps.text.names import same_name
from graphweps.workspace.batch import NameInput, check_settings, sendable, with_frequencies
from graphweps.workspace.folder import OutputFolder
from graphweps.workspace.log import Log
from graphweps.workspace.name_folder import NameFolder
from graphweps.workspace.outputs import PEOPLE_FILE, render, with_roster
from graphweps.workspace.workers import Workers, release_memory


@dataclass(frozen=True)
class Choices:
    """The settings that a run is given: a preset, a TOML file over it, and single settings over both."""

    preset: str | None = None
    config: str | PathLike[str] | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)

    def settings(self, held: Settings | None = None) -> Settings:
        """The settings of the run. Those that a case has `held` count until a preset or a file is given anew."""
        if held and not self.preset and not self.config:
            return change_settings(held, **self.overrides)
        return load_settings(self.preset, self.config, **self.overrides)


@dataclass(frozen=True)
class Outcome:
    """What became of one name."""

    name: str
    roster: Roster | None = None
    changes: Changes = field(default_factory=Changes)
    resumed: bool = False
    """Whether the folder already held the result of the same input."""
    error: BaseException | None = None
    unused: tuple[str, ...] = ()
    """The aliases, settings and attribute values of the last run that this one went without."""
    kept_state: int | None = None
    """The number under which the state before the run was kept, if the run replaced anything."""


@dataclass(frozen=True)
class _Job:
    given: NameInput
    outputs: tuple[str, ...]
    decisions: tuple[Decision, ...]
    earlier: Roster | None
    done: str
    """The fingerprint of the files that the folder holds."""
    merge: bool
    add: bool


@dataclass(frozen=True)
class _Done:
    outcome: Outcome
    files: dict[str, bytes]
    warnings: list[str]


def run_batch(
    inputs: Sequence[NameInput],
    out: Path,
    outputs: Collection[str],
    workers: Workers,
    *,
    merge: bool = True,
    add: Choices | None = None,
    spread: Spread = map,
) -> Iterator[Outcome]:
    """Work through the names and write each as it finishes. One that fails keeps its earlier files.

    With `add`, each name's pages join those of its case, under the case's settings as changed by these choices.
    `spread` shares out the pages of a name, and is for workers that run in this process.
    """
    output = OutputFolder(out)
    output.check()
    failed: list[Outcome] = []
    logs: dict[str, Log] = {}

    def fail(given: NameInput, error: BaseException) -> None:
        failed.append(Outcome(given.name, error=error))

    def chosen() -> Iterator[NameInput]:
        for given in inputs:
            try:
                yield _added_to(output.folder_of(given.name), given, add) if add else given
            except InputError as error:
                fail(given, error)

    def jobs() -> Iterator[_Job]:
        for given in sendable(with_frequencies(list(chosen()), workers), workers, fail):
            try:
                job, logs[given.name] = _job(given, output.folder_of(given.name), outputs, merge, bool(add))
                yield job
            except InputError as error:
                fail(given, error)

    with output.locked():
        written, skipped = False, []
        try:
            for job, done in workers.map(partial(_work, spread=spread), jobs()):
                outcome = _keep(job, done, output.folder_of(job.given.name), logs.pop(job.given.name))
                written |= not outcome.error
                skipped += [job.given.name] * outcome.resumed
                yield outcome
            # A batch that resumed keeps the reports of the names that it had finished. A mere repeat changed nothing.
            for name in skipped if len(skipped) == len(inputs) else ():
                output.folder_of(name).clear_changes()
            yield from failed
        finally:
            if written and merge and ("people" in outputs or (out / PEOPLE_FILE).exists()):
                output.write_people()


def kept_inputs(out: Path, name: str | None, aliases: Sequence[str], settings: Settings) -> list[NameInput]:
    """An input without pages for each case in a folder, or for the one of this name, to run again by adding nothing."""
    check_settings(settings)
    names = [folder.likely_name() for folder in OutputFolder(out).name_folders()] if out.is_dir() else []
    names = [one for one in names if not name or same_name(one, name)]
    if aliases and len(names) > 1:
        raise InputError(f"{out}: it holds several names. Pick the one that --alias is for with --name.")
    return [NameInput(one, tuple(aliases), settings, []) for one in names]


def _added_to(folder: NameFolder, given: NameInput, choices: Choices) -> NameInput:
    """The input with what its case holds: the pages, and the aliases and settings unless they are given anew."""
    if not (held := folder.given()):
        return given
    store = folder.path / PAGES_FILE
    return replace(
        given,
        name=held.name if same_name(held.name, given.name) else given.name,
        aliases=given.aliases or held.aliases,
        settings=choices.settings(held.settings),
        kept=store if store.exists() else None,
    )


def _job(given: NameInput, folder: NameFolder, outputs: Collection[str], merge: bool, add: bool) -> tuple[_Job, Log]:
    folder.check(given.name)
    stored = folder.stored()
    if stored and not merge:
        raise InputError(f"{folder.path}: it holds people, which the graphs alone would replace. Use another --out.")
    earlier = stored.roster if stored else None
    log = folder.log(earlier)
    wanted = {*outputs, *folder.outputs()} - {"people"}
    done = stored.fingerprint if stored and wanted == folder.outputs() and folder.is_intact(stored) else ""
    return _Job(given, tuple(sorted(wanted)), log.decisions, earlier, done, merge, add), log


def _work(job: _Job, spread: Spread) -> _Done:
    """The whole work on one name. It writes nothing, so that it can run anywhere, and run again if a worker dies."""
    release_memory()
    with warnings.catch_warnings(record=True, action="always", category=GraphwepsWarning) as caught:
        given = job.given.loaded()
        store = given.store()
        if not store.entries:
            raise InputError(_lacks_pages(given.name, "its pages"))
        if (fingerprint := _fingerprint(job, store)) == job.done and (earlier := job.earlier):
            traces = trace(earlier.pages, job.decisions, earlier.traces)
            warn_of_unapplied(given.name, Ledger(earlier.pages, job.decisions, traces))
            outcome, files = Outcome(given.name, earlier, resumed=True), {}
        else:
            record, changes = _result(job, given.graphs(spread, explained=bool(job.outputs)), store)
            files = {PAGES_FILE: page_store_bytes(store)} if "pages" in job.outputs else {}
            files = with_roster(files | render(record, job.outputs), record, changes, fingerprint=fingerprint)
            outcome = Outcome(given.name, Roster.of(record), changes)
    return _Done(outcome, files, [str(warning.message) for warning in caught or ()])


def _result(job: _Job, graphs: Graphs, store: PageStore) -> tuple[Record, Changes]:
    if not job.merge:
        return resolve_only(graphs, job.decisions), Changes()
    findings, changes = revise(graphs, job.decisions, job.earlier, versions=store.earlier_hashes())
    if job.add and (lost := changes.pages_of("vanished")):
        raise InputError(_lacks_pages(graphs.name, f"{counted(len(lost), 'page')} ({listed(lost)})"))
    values = store.given.values if job.add and job.earlier else None
    if values is not None and (bare := [page for page in changes.pages_of("new") if page not in values]):
        warn(f"{graphs.name}: the case runs on given attributes, and has none for the new pages {listed(bare)}.")
    return findings, changes


def _lacks_pages(name: str, which: str) -> str:
    return (
        f"The case of {name} does not hold the text of {which}, so nothing was changed. To store it, "
        "run once with all the inputs, the earlier ones too, and with pages in --write, as is the default."
    )


def _keep(job: _Job, done: _Done | BaseException, folder: NameFolder, log: Log) -> Outcome:
    if isinstance(done, BaseException):
        return Outcome(job.given.name, error=done)
    for message in done.warnings:
        warn(message)
    outcome = done.outcome
    try:
        if job.earlier and done.files and not job.add:
            held = folder.given()
            outcome = replace(outcome, unused=tuple(_unused(held, job.given)) if held else ())
            if outcome.changes.pages_of("vanished", "changed") or (held and _would_lose(held, job.given)):
                outcome = replace(outcome, kept_state=folder.keep_state())
        folder.write(log.files(job.decisions) | done.files)
    except InputError as error:
        return Outcome(job.given.name, error=error)
    return outcome


def _has_values(given: NameInput) -> bool:
    return given.values is not None or (isinstance(given.kept, PageStore) and given.kept.given.values is not None)


def _would_lose(held: Given, given: NameInput) -> bool:
    """Whether the page store holds more than its pages: earlier versions, or attribute values that this run lacks."""
    return held.earlier_versions > 0 or (held.values is not None and not _has_values(given))


def _unused(held: Given, given: NameInput) -> Iterator[str]:
    yield from (f"the alias {alias!r}" for alias in held.aliases if alias not in given.aliases)
    if held.values is not None and not _has_values(given):
        yield "the given attributes"
    before, now, usual = map(msgspec.structs.asdict, (held.settings, given.settings, load_settings()))
    for key, value in before.items():
        if value not in (now[key], usual[key]):
            yield f"the setting {key}" + (f" = {value}" if isinstance(value, str | int | float) else "")


def _fingerprint(job: _Job, store: PageStore) -> str:
    settings = job.given.settings
    digest = hashlib.sha256(_package_digest())
    # An entry's content hash stands for its markup.
    entries = (msgspec.structs.replace(entry, page=replace(entry.page, html="")) for entry in store.entries)
    for part in (store.given, job.given.whole_input, job.outputs, job.decisions, *entries):
        digest.update(msgspec.msgpack.encode(part, order="deterministic"))
    for file in map(Path, filter(None, (settings.model, settings.background))):
        with reading(file):
            digest.update(file.read_bytes())
    return digest.hexdigest()


@cache
def _package_digest() -> bytes:
    """The code and data of graphweps itself, so that no result of another version is taken for finished."""
    digest = hashlib.sha256()
    for file in sorted(Path(__file__).parents[1].rglob("*.*")):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    return digest.digest()
