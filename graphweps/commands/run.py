"""`run`, `build` and `demo`: the main job, its first half, and an example of it."""

import shlex
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphweps.commands import options
from graphweps.commands.changes import say_changes
from graphweps.commands.console import progress, say, tell
from graphweps.errors import GraphwepsError
from graphweps.pages.page import Page, Status
from graphweps.settings import load_settings
from graphweps.text.escaping import counted

if TYPE_CHECKING:
    from graphweps.sources.source import Source
    from graphweps.workspace.batch import NameInput
    from graphweps.workspace.runs import Choices, Outcome

DEMO_NAME = "Nora Vellacott"
_DEMO_FILES = Path(__file__).parent.parent / "demo"
_ALL_OUTPUTS = ("people", "pages", "graph", "graphml", "report")
_EVERYTHING = ",".join(_ALL_OUTPUTS)

_Inputs = Annotated[
    list[Path] | None,
    typer.Argument(metavar="INPUT...", help="Pages: folders, archives, tables, JSON files or a WePS corpus."),
]
_Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="WHAT=HEADING",
        help="A table's column for a field or an attribute, as in text=story or coauthor=authors. May be repeated.",
    ),
]


def run(
    out: options.OutFolder,
    sources: _Inputs = None,
    add: Annotated[bool, typer.Option("--add", help="Keep the case's earlier pages, aliases and settings.")] = False,
    name: options.PersonName = None,
    alias: options.Aliases = None,
    preset: options.Preset = None,
    config: options.Config = None,
    attributes: options.Attributes = None,
    column: _Columns = None,
    model: options.Model = None,
    background: options.Background = None,
    threshold: options.Threshold = None,
    write: options.Write = _EVERYTHING,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Group the pages about a name into people.

    A later run into the same folder keeps your decisions and the person ids, and skips names whose input is unchanged.
    It replaces the pages, unless `--add` is given. With no input, the case runs again on the pages that it keeps.

    Example: `graphweps run pages --name "Nora Vellacott" --out out`
    """
    from graphweps.sources.page_rows import column_choices
    from graphweps.workspace.batch import open_inputs, with_values
    from graphweps.workspace.folder import OutputFolder
    from graphweps.workspace.rows import write_rows
    from graphweps.workspace.runs import Choices, kept_inputs

    outputs, columns = _chosen_outputs(write), column_choices(column or ())
    choices = Choices(preset, config, {"threshold": threshold, "model": model, "background": background})
    if sources:
        unnamed = OutputFolder(out).only_name() if add and not name and out.is_dir() else ""
        inputs = open_inputs(
            sources, name, alias or (), choices.settings(), attributes, unnamed=unnamed, columns=columns
        )
    else:
        if not (inputs := kept_inputs(out, name, alias or (), choices.settings())):
            raise typer.BadParameter(f"give the pages. {out} holds no case that could run again.", param_hint="INPUT")
        inputs = with_values(inputs, attributes, picked=bool(name)) if attributes else inputs
    _work_through(inputs, out, outputs, jobs, scheduler, add=choices if add or not sources else None)
    is_whole_table = sources and len(sources) == 1 and not add and "people" in outputs
    if sources and is_whole_table and (rows := write_rows(sources[0], columns, _sources(inputs), out)):
        say(f"Rows:   {rows}")


def add_to_case(pages: Sequence[Page], out: Path, name: str, aliases: Sequence[str] | None = None) -> None:
    """As `run --add`, for pages that are in hand: add them, and print the people, the changes and the files."""
    from graphweps.pipeline.given import pages_of
    from graphweps.workspace.batch import NameInput
    from graphweps.workspace.runs import Choices

    given = NameInput(name, tuple(aliases or ()), load_settings(), pages_of(pages, name)[1])
    _work_through([given], out, _ALL_OUTPUTS, 1, None, add=Choices())


def build(
    source: options.Input,
    out: options.OutFolder,
    name: options.PersonName = None,
    alias: options.Aliases = None,
    preset: options.Preset = None,
    config: options.Config = None,
    attributes: options.Attributes = None,
    column: _Columns = None,
    model: options.Model = None,
    background: options.Background = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Build both graphs and resolve conflicts, and leave the merging to `cluster`.

    Example: `graphweps build pages --name "Nora Vellacott" --out graphs`
    """
    from graphweps.sources.page_rows import column_choices
    from graphweps.workspace.batch import open_inputs

    settings = load_settings(preset, config, model=model, background=background)
    inputs = open_inputs(source, name, alias or (), settings, attributes, columns=column_choices(column or ()))
    _work_through(inputs, out, {"graph", "graphml"}, jobs, scheduler, merge=False)


def demo(out: options.OutFolder = Path("demo")) -> None:
    """Run the main job on bundled, made-up pages about several people of one name.

    The pages and their true grouping are copied into the folder, to try other commands on.

    Example: `graphweps demo --out demo`
    """
    from graphweps.formats.writing import write_files

    originals = [*sorted((_DEMO_FILES / "pages").iterdir()), _DEMO_FILES / "gold.csv"]
    copies = {out / file.relative_to(_DEMO_FILES): file.read_bytes() for file in originals}
    write_files({copy: content for copy, content in copies.items() if not _holds(copy, content)})
    run(out, [out / "pages"], name=DEMO_NAME)
    folder = shlex.quote(str(out))
    say(f'\nTry: graphweps find {folder} --about "studies glaciers"')
    say(f"     graphweps explain {folder} home.html keynote.html")


def _chosen_outputs(write: str) -> set[str]:
    outputs = set(write.lower().replace(",", " ").split())
    if not outputs or not outputs <= set(_ALL_OUTPUTS):
        raise typer.BadParameter(f"{write!r} is not a choice among {_EVERYTHING}.", param_hint="--write")
    return outputs


def _sources(inputs: Sequence["NameInput"]) -> list["Source"]:
    return [source for given in inputs for source in given.sources]


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _work_through(
    inputs: Sequence["NameInput"],
    out: Path,
    outputs: Collection[str],
    jobs: int | None,
    scheduler: str | None,
    *,
    merge: bool = True,
    add: "Choices | None" = None,
) -> None:
    from graphweps.workspace.folder import OutputFolder
    from graphweps.workspace.runs import run_batch
    from graphweps.workspace.sharing import sharing_pages
    from graphweps.workspace.workers import available_cores, start_workers

    OutputFolder(out).refuse_file()
    notes = {note.partition(": ")[2]: note for source in reversed(_sources(inputs)) for note in source.notes}
    for note in reversed(notes.values()):
        say(note)
    tally = _Tally(several=len(inputs) > 1, merged=merge)
    doing = "Names" if tally.several else f"Working on {inputs[0].name}"
    cores = jobs or available_cores()
    with (
        sharing_pages(1 if tally.several or scheduler else cores) as spread,
        start_workers(min(cores, len(inputs)), scheduler) as workers,
        progress(doing, len(inputs)) as advance,
    ):
        for outcome in run_batch(inputs, out, outputs, workers, merge=merge, add=add, spread=spread):
            tally.add(outcome)
            advance()
    tally.say(out)
    if len(tally.failed) < len(inputs):
        _say_files(out, None if tally.several else inputs[0].name, outputs)
    if tally.failed:
        tell(
            f"Error: {counted(len(tally.failed), 'name')} of {len(inputs)} failed: {', '.join(sorted(tally.failed))}",
            "red",
        )
        raise typer.Exit(1)


class _Tally:
    """What the closing summary needs. It lets go of each name's pages, so that a long batch stays small."""

    def __init__(self, *, several: bool, merged: bool) -> None:
        self.several, self.merged = several, merged
        self.failed: list[str] = []
        self._resumed = 0
        self._last: Outcome | None = None
        self._rows: list[tuple[str, int, int, int, int, str]] = []
        self._reasons: Counter[tuple[Status, str]] = Counter()
        self._changed: list[Outcome] = []

    def add(self, outcome: "Outcome") -> None:
        from dataclasses import replace

        from graphweps.commands.summary import name_row
        from graphweps.people.changes import FIRST_RUN

        if outcome.error and not self.several:
            raise outcome.error
        if outcome.error or not outcome.roster:
            cause = str(outcome.error) if isinstance(outcome.error, GraphwepsError) else repr(outcome.error)
            tell(f"Error: {outcome.name}: {cause}", "red")
            self.failed.append(outcome.name)
            return
        self._last = outcome
        self._resumed += outcome.resumed
        self._rows.append(name_row(outcome.roster))
        self._reasons.update((page.status, page.reason) for page in outcome.roster.pages.values())
        if outcome.changes.cause != FIRST_RUN and (outcome.changes or outcome.unused or outcome.kept_state):
            self._changed.append(replace(outcome, roster=None))

    def say(self, out: Path) -> None:
        from graphweps.commands.summary import say_names, say_people

        if not self._last or not self._last.roster:
            return
        if not self.merged:
            pages = counted(sum(row[1] for row in self._rows), "page")
            say(f"Built the graphs of {counted(len(self._rows), 'name')} from {pages}. Next: inspect, or cluster.")
        elif self.several:
            say_names(self._rows, self._reasons)
        else:
            say_people(self._last.roster)
        for outcome in sorted(self._changed, key=lambda outcome: outcome.name):
            say()
            say_changes(outcome.changes, f"Since the last run{f' of {outcome.name}' * self.several}")
            _say_replaced(outcome, out)
        if self._resumed:
            say(f"{counted(self._resumed, 'name was', 'names were')} already done for this input, and left as is.")


def _say_replaced(outcome: "Outcome", out: Path) -> None:
    """What a run without --add let go of, and how to get it back."""
    if left := len(outcome.changes.pages_of("vanished")):
        say(f"{counted(left, 'page')} left the case of {outcome.name}. With --add, none would.")
    if outcome.unused:
        say(f"This run of {outcome.name} no longer uses {', '.join(outcome.unused)}. With --add, they hold.")
    if outcome.kept_state:
        command = ["graphweps", "restore", str(out), "--name", outcome.name, "--state", str(outcome.kept_state)]
        say(f"The state before it is kept. To go back: {shlex.join(command)}")


def _say_files(out: Path, name: str | None, outputs: Collection[str]) -> None:
    from graphweps.workspace.folder import OutputFolder
    from graphweps.workspace.outputs import FILES, PEOPLE_FILE

    folder = OutputFolder(out).folder_of(name).path if name else out / "<name>"
    say()
    if "report" in outputs:
        say(f"Report: {folder / FILES['report']}")
    if "people" in outputs:
        say(f"Table:  {out / PEOPLE_FILE}")
    if graphs := [FILES[output] for output in ("graph", "graphml") if output in outputs]:
        say(f"Graph:  {folder / ', '.join(graphs)}")
