"""Many names into one output folder: in parallel, each on its own, and resuming where an earlier run stopped."""

import hashlib
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec

from graphweps.building import Values, build_graphs
from graphweps.errors import GraphwepsWarning, InputError, warn
from graphweps.evidence import check_attributes
from graphweps.findings import Decision, Graphs
from graphweps.folder import OutputFolder
from graphweps.given import values_of
from graphweps.grouping import group
from graphweps.markup import parse_page
from graphweps.names import Name, name_key
from graphweps.outputs import PEOPLE_FILE, render
from graphweps.page import Page
from graphweps.people.ids import Change, Roster, keep_ids
from graphweps.readers.files import reading
from graphweps.readers.pages import open_pages
from graphweps.readers.source import Source
from graphweps.readers.values import read_values
from graphweps.safe_text import listed
from graphweps.scoring import load_model
from graphweps.settings import Settings
from graphweps.similarity import count_frequencies
from graphweps.similarity.background import load_background
from graphweps.similarity.frequencies import Frequencies
from graphweps.workers import Workers


@dataclass(frozen=True)
class NameInput:
    """All that one name's graphs are built from. It can be sent to another process."""

    name: str
    aliases: tuple[str, ...]
    settings: Settings
    source: Source | list[Page]
    values: Values | None = None
    whole_input: Frequencies | None = None
    """Document frequencies over all names, where the settings ask for those."""

    def pages(self) -> list[Page]:
        return self.source.read() if isinstance(self.source, Source) else self.source

    def graphs(self) -> Graphs:
        return build_graphs(self.pages(), Name(self.name, self.aliases), self.settings, self.values, self.whole_input)

    def frequencies(self) -> Frequencies:
        """This name's share of the first pass, which leaves all warnings to the second."""
        with warnings.catch_warnings(action="ignore", category=GraphwepsWarning):
            documents = [parse_page(page, self.settings.limits) for page in self.pages()]
        readable = [document for document in documents if not document.problem]
        return count_frequencies(readable, Name(self.name, self.aliases), self.settings)

    def loaded(self) -> "NameInput":
        """The same with its pages in hand, for a worker that cannot see this machine's files."""
        return replace(self, source=self.pages())


@dataclass(frozen=True)
class Outcome:
    """What became of one name."""

    name: str
    roster: Roster | None = None
    changes: Sequence[Change] = ()
    resumed: bool = False
    """Whether the folder already held the result of the same input."""
    error: BaseException | None = None


@dataclass(frozen=True)
class _Job:
    given: NameInput
    outputs: tuple[str, ...]
    decisions: tuple[Decision, ...]
    earlier: Roster | None
    done: str
    """The fingerprint of the files that the folder holds."""
    merge: bool


@dataclass(frozen=True)
class _Done:
    outcome: Outcome
    files: dict[str, bytes]
    warnings: list[str]


def open_inputs(
    path: Path, name: str | None, aliases: Sequence[str], settings: Settings, attributes: Path | None = None
) -> list[NameInput]:
    """The names in an input, with their pages still unread. What would fail every name fails here, once."""
    check_attributes(settings)
    if settings.scoring == "model" and settings.model:
        load_model(settings.model)
    elif settings.model:
        warn(f"{settings.model} is not used, since these settings score by cosine.")
    if settings.scoring == "cosine" and settings.document_frequencies == "background":
        load_background(settings)
    elif settings.background:
        warn(f"{settings.background} is not used. It takes settings with a background, such as the preset monz-h.")
    sources = open_pages(path, name, settings.limits)
    if not all(source.name for source in sources):
        some = "some pages give" if len(sources) > 1 else "the pages give"
        raise InputError(f"{path}: {some} no name. Say whose they are with --name.")
    if aliases and len(sources) > 1:
        raise InputError(f"{path}: it holds several names. Pick the one that --alias is for with --name.")
    inputs = [NameInput(source.name, tuple(aliases), settings, source) for source in sources]
    return _with_values(inputs, attributes, picked=bool(name)) if attributes else inputs


def with_frequencies(inputs: Sequence[NameInput], workers: Workers) -> list[NameInput]:
    """The inputs after the first pass, if their settings count document frequencies over all names."""
    settings = inputs[0].settings
    if len(inputs) == 1 or settings.scoring != "cosine" or settings.document_frequencies == "local":
        return list(inputs)
    whole_input = count_frequencies_of(inputs, workers).capped(settings.max_terms)
    return [replace(given, whole_input=whole_input) for given in inputs]


def count_frequencies_of(inputs: Sequence[NameInput], workers: Workers) -> Frequencies:
    """The document frequencies over all names that can be read."""
    errors: list[BaseException] = []

    def counted() -> Iterator[Frequencies]:
        sendable = _sendable(inputs, workers, lambda _, error: errors.append(error))
        for _, outcome in workers.map(NameInput.frequencies, sendable):
            if isinstance(outcome, BaseException):
                errors.append(outcome)
            else:
                yield outcome

    total = Frequencies.total(counted())
    if len(errors) == len(inputs):
        raise errors[0]
    return total


def run_batch(
    inputs: Sequence[NameInput], out: Path, outputs: Collection[str], workers: Workers, *, merge: bool = True
) -> Iterator[Outcome]:
    """Work through the names and write each as it finishes. One that fails keeps its earlier files."""
    output = OutputFolder(out)
    output.check()
    failed: list[Outcome] = []

    def fail(given: NameInput, error: BaseException) -> None:
        failed.append(Outcome(given.name, error=error))

    def jobs() -> Iterator[_Job]:
        for given in _sendable(with_frequencies(inputs, workers), workers, fail):
            try:
                yield _job(given, output, outputs, merge)
            except InputError as error:
                fail(given, error)

    with output.locked():
        written = False
        for job, done in workers.map(_work, jobs()):
            outcome = _keep(job.given.name, done, output)
            written |= not outcome.error
            yield outcome
        yield from failed
        if written and merge and ("people" in outputs or (out / PEOPLE_FILE).exists()):
            output.write_people()


def _with_values(inputs: Sequence[NameInput], path: Path, *, picked: bool) -> list[NameInput]:
    table = read_values(path)
    found = [values_of(table, given.name) for given in inputs]
    if "" in table and len(inputs) > 1:
        raise InputError(f"{path}: the input holds several names, so each row needs its name")
    if table and all(values is None for values in found):
        raise InputError(
            f"{path}: it has no values for {listed([g.name for g in inputs])}, only for {listed(list(table))}"
        )
    if missing := [given.name for given, values in zip(inputs, found, strict=True) if values is None]:
        warn(f"{path}: it has no values for {listed(missing)}")
    keys = {"", *(name_key(given.name) for given in inputs)}
    if not picked and (unknown := [name for name in table if name_key(name) not in keys]):
        warn(f"{path}: it has values for names that are not in the input: {listed(unknown)}")
    return [replace(given, values=values or {}) for given, values in zip(inputs, found, strict=True)]


def _sendable(
    inputs: Sequence[NameInput], workers: Workers, fail: Callable[[NameInput, BaseException], None]
) -> Iterator[NameInput]:
    for given in inputs:
        try:
            yield given.loaded() if workers.cluster else given
        except InputError as error:
            fail(given, error)


def _job(given: NameInput, output: OutputFolder, outputs: Collection[str], merge: bool) -> _Job:
    folder = output.folder_of(given.name)
    folder.check(given.name)
    earlier = folder.roster()
    if earlier and not merge:
        raise InputError(f"{folder.path}: it holds people, which the graphs alone would replace. Use another --out.")
    wanted = {*outputs, *folder.outputs()} - {"people"}
    done = folder.fingerprint() if wanted == folder.outputs() else ""
    return _Job(given, tuple(sorted(wanted)), tuple(folder.decisions()), earlier, done, merge)


def _work(job: _Job) -> _Done:
    """The whole work on one name. It writes nothing, so that it can run anywhere, and run again if a worker dies."""
    with warnings.catch_warnings(record=True, action="always", category=GraphwepsWarning) as caught:
        given = job.given.loaded()
        if (fingerprint := _fingerprint(replace(job, given=given))) == job.done and not job.decisions:
            outcome, files = Outcome(given.name, job.earlier, resumed=True), {}
        else:
            result = group(given.graphs(), job.decisions, merge=job.merge)
            result, changes = keep_ids(result, job.earlier) if job.earlier else (result, [])
            outcome, files = Outcome(given.name, Roster.of(result), changes), render(result, job.outputs, fingerprint)
    return _Done(outcome, files, [str(warning.message) for warning in caught or ()])


def _keep(name: str, done: _Done | BaseException, output: OutputFolder) -> Outcome:
    if isinstance(done, BaseException):
        return Outcome(name, error=done)
    for message in done.warnings:
        warn(message)
    try:
        output.folder_of(name).write(done.files)
    except InputError as error:
        return Outcome(name, error=error)
    return done.outcome


def _fingerprint(job: _Job) -> str:
    given = job.given
    digest = hashlib.sha256(_package_digest())
    parts = (given.name, given.aliases, given.settings, given.values, given.whole_input, job.outputs, job.decisions)
    for part in (*parts, *given.pages()):
        digest.update(msgspec.msgpack.encode(part, order="deterministic"))
    for file in map(Path, filter(None, (given.settings.model, given.settings.background))):
        with reading(file):
            digest.update(file.read_bytes())
    return digest.hexdigest()


@cache
def _package_digest() -> bytes:
    """The code and data of graphweps itself, so that no result of another version is taken for finished."""
    digest = hashlib.sha256()
    for file in sorted(Path(__file__).parent.rglob("*.*")):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    return digest.digest()
