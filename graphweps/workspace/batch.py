"""The names of a batch, each with all that its graphs are built from."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from graphweps.attributes.links import check_attributes
from graphweps.errors import GraphwepsWarning, InputError, warn
from graphweps.formats.page_store import Given, PageStore, StoredPage, read_page_store
from graphweps.formats.reading import over_limit
from graphweps.formats.values import read_values
from graphweps.pages.html import parse_page
from graphweps.pages.page import Page
from graphweps.people.records import Graphs
from graphweps.pipeline.building import Spread, Values, build_graphs
from graphweps.pipeline.given import values_of
from graphweps.settings import Settings
from graphweps.similarity import count_frequencies
from graphweps.similarity.background import load_background
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.learned import load_model
from graphweps.sources.page_rows import ColumnChoices
from graphweps.sources.pages import open_pages
from graphweps.sources.source import Source
from graphweps.text.escaping import listed, well_formed
from graphweps.text.names import Name, name_key
from graphweps.text.names.spellings import Spellings, accents_agree
from graphweps.workspace.adding import add_pages
from graphweps.workspace.workers import Workers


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
    further: tuple[Source, ...] = ()
    """The name's pages in further inputs, which are added one after the other."""
    kept: Path | PageStore | None = None
    """The pages that the case has, to which those of the inputs are added."""

    @property
    def sources(self) -> list[Source]:
        """The inputs that are still to be read."""
        return [source for source in (self.source, *self.further) if isinstance(source, Source)]

    def pages(self) -> list[Page]:
        return self.store().pages if self.kept or self.further else _read(self.source)

    def store(self) -> PageStore:
        """The pages as the case will keep them, with the attribute values under the ids that the pages have there."""
        kept = read_page_store(self.kept) if isinstance(self.kept, Path) else self.kept
        entries: list[StoredPage] = kept.entries if kept else []
        ids: dict[str, str] = {}
        for pages in filter(None, map(_read, (self.source, *self.further))):
            entries, added = add_pages(entries, pages, self.settings.limits)
            ids = added | ids
        earlier_versions = sum(entry.superseded for entry in entries)
        if len(entries) - earlier_versions > self.settings.limits.pages_per_name:
            raise InputError(f"{self.name}: {over_limit(self.settings.limits, 'pages_per_name', 'pages for one name')}")
        values = kept.given.values if kept else None
        if self.values is not None:
            values = (values or {}) | {ids.get(page, page): tuple(own) for page, own in self.values.items()}
        given = Given(
            name=self.name,
            aliases=self.aliases,
            settings=self.settings,
            values=values,
            earlier_versions=earlier_versions,
        )
        return PageStore(given, entries)

    def graphs(self, spread: Spread = map, *, explained: bool = True) -> Graphs:
        store = self.store()
        name = Name(self.name, self.aliases)
        hashes = [entry.content_hash for entry in store.entries if not entry.superseded]
        values = store.given.values
        return build_graphs(
            store.pages,
            name,
            self.settings,
            values,
            self.whole_input,
            spread=spread,
            hashes=hashes,
            explained=explained,
        )

    def frequencies(self) -> Frequencies:
        """This name's share of the first pass, which leaves all warnings to the second."""
        with warnings.catch_warnings(action="ignore", category=GraphwepsWarning):
            documents = [parse_page(page, self.settings.limits) for page in self.pages()]
        readable = [document for document in documents if not document.problem]
        return count_frequencies(readable, Name(self.name, self.aliases), self.settings)

    def loaded(self) -> "NameInput":
        """The same with its pages in hand, for a worker that cannot see this machine's files."""
        return replace(self, source=[], further=(), values=None, kept=self.store())


def open_inputs(
    paths: Path | Sequence[Path],
    name: str | None,
    aliases: Sequence[str],
    settings: Settings,
    attributes: Path | None = None,
    *,
    unnamed: str = "",
    columns: ColumnChoices | None = None,
) -> list[NameInput]:
    """The names in the inputs, with their pages still unread. What would fail every name fails here, once.

    `unnamed` is the name for pages that give none.
    """
    check_settings(settings)
    by_name: dict[str, list[Source]] = {}
    for path in [paths] if isinstance(paths, Path) else paths:
        sources = open_pages(path, name, settings.limits, aliases=aliases, columns=columns)
        if unnamed and len(sources) == 1 and not sources[0].name:
            sources = [replace(sources[0], name=unnamed)]
        if not all(source.name for source in sources):
            some = "some pages give" if len(sources) > 1 else "the pages give"
            raise InputError(f"{path}: {some} no name. Say whose they are with --name.")
        earlier = Spellings(by_name)
        for source in sources:
            own = by_name.get(earlier.find(source.name) or "")
            if own and all(accents_agree(source.name, other.name) for other in own):
                own.append(source)
            else:
                by_name.setdefault(source.name, []).append(source)
        if aliases and len(by_name) > 1:
            raise InputError(f"{path}: it holds several names. Pick the one that --alias is for with --name.")
    inputs = [
        NameInput(first.name, tuple(aliases), settings, first, further=tuple(further))
        for first, *further in by_name.values()
    ]
    return with_values(inputs, attributes, picked=bool(name)) if attributes else inputs


def check_settings(settings: Settings) -> None:
    """Refuse settings whose attributes, model or background table cannot be used, and warn of an unused file."""
    check_attributes(settings)
    if settings.scoring == "model" and settings.model:
        load_model(settings.model)
    elif settings.model:
        warn(f"{settings.model} is not used, since these settings score by cosine.")
    if settings.scoring == "cosine" and settings.document_frequencies == "background":
        load_background(settings)
    elif settings.background:
        warn(f"{settings.background} is not used. It takes settings with a background, such as the preset monz-h.")


def with_frequencies(inputs: Sequence[NameInput], workers: Workers) -> list[NameInput]:
    """The inputs after the first pass, if their settings count document frequencies over all names."""
    if len(inputs) < 2:
        return list(inputs)
    settings = inputs[0].settings
    if settings.scoring != "cosine" or settings.document_frequencies == "local":
        return list(inputs)
    whole_input = count_frequencies_of(inputs, workers).capped(settings.max_terms)
    return [replace(given, whole_input=whole_input) for given in inputs]


def count_frequencies_of(inputs: Sequence[NameInput], workers: Workers) -> Frequencies:
    """The document frequencies over all names that can be read."""
    errors: list[BaseException] = []

    def counted() -> Iterator[Frequencies]:
        readable = sendable(inputs, workers, lambda _, error: errors.append(error))
        for _, outcome in workers.map(NameInput.frequencies, readable):
            if isinstance(outcome, BaseException):
                errors.append(outcome)
            else:
                yield outcome

    total = Frequencies.total(counted())
    if len(errors) == len(inputs):
        raise errors[0]
    return total


def with_values(inputs: Sequence[NameInput], path: Path, *, picked: bool) -> list[NameInput]:
    """The inputs with the attribute values of a file. `picked` says that it may well hold other names."""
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


def sendable(
    inputs: Sequence[NameInput], workers: Workers, fail: Callable[[NameInput, BaseException], None]
) -> Iterator[NameInput]:
    """The inputs in a form that the workers can read. `fail` is told of each that cannot be put so."""
    for given in inputs:
        try:
            yield given.loaded() if workers.cluster else given
        except InputError as error:
            fail(given, error)


def _read(source: Source | list[Page]) -> list[Page]:
    return source.read() if isinstance(source, Source) else list(map(_storable, source))


def _storable(page: Page) -> Page:
    """A caller's page without halves of surrogate pairs, which no file can hold."""
    texts: dict[str, Any] = {field.name: getattr(page, field.name) for field in fields(page)}
    texts |= {key: well_formed(text) for key, text in texts.items() if isinstance(text, str)}
    return Page(**texts)
