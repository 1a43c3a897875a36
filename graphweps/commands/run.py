"""`run`, `build` and `demo`: the main job, its first half, and an example of it."""

import shlex
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from graphweps.commands import options
from graphweps.commands.console import progress, say, tell
from graphweps.errors import GraphwepsError, InputError
from graphweps.page import Status
from graphweps.safe_text import counted
from graphweps.settings import load_settings

if TYPE_CHECKING:
    from graphweps.batch import NameInput, Outcome

DEMO_NAME = "Nora Vellacott"
_DEMO_FILES = Path(__file__).parent.parent / "demo"


def run(
    source: options.Input,
    out: options.OutFolder,
    name: options.PersonName = None,
    alias: options.Aliases = None,
    preset: options.Preset = None,
    config: options.Config = None,
    attributes: options.Attributes = None,
    model: options.Model = None,
    background: options.Background = None,
    threshold: options.Threshold = None,
    write: options.Write = options.ALL_OUTPUTS,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Group the pages about a name into people.

    A later run into the same folder keeps your decisions and the person ids, and skips names whose input is unchanged.

    Example: `graphweps run pages --name "Nora Vellacott" --out out`
    """
    from graphweps.batch import open_inputs

    outputs = options.chosen_outputs(write)
    settings = load_settings(preset, config, threshold=threshold, model=model, background=background)
    _work_through(open_inputs(source, name, alias or (), settings, attributes), out, outputs, jobs, scheduler)


def build(
    source: options.Input,
    out: options.OutFolder,
    name: options.PersonName = None,
    alias: options.Aliases = None,
    preset: options.Preset = None,
    config: options.Config = None,
    attributes: options.Attributes = None,
    model: options.Model = None,
    background: options.Background = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Build both graphs and resolve conflicts, and leave the merging to `cluster`.

    Example: `graphweps build pages --name "Nora Vellacott" --out graphs`
    """
    from graphweps.batch import open_inputs

    settings = load_settings(preset, config, model=model, background=background)
    inputs = open_inputs(source, name, alias or (), settings, attributes)
    _work_through(inputs, out, {"graph", "graphml"}, jobs, scheduler, merge=False)


def demo(out: options.OutFolder = Path("demo")) -> None:
    """Run the main job on bundled, made-up pages about several people of one name.

    The pages and their true grouping are copied into the folder, to try other commands on.

    Example: `graphweps demo --out demo`
    """
    from graphweps.writers.files import write_files

    originals = [*sorted((_DEMO_FILES / "pages").iterdir()), _DEMO_FILES / "gold.csv"]
    copies = {out / file.relative_to(_DEMO_FILES): file.read_bytes() for file in originals}
    write_files({copy: content for copy, content in copies.items() if not _holds(copy, content)})
    run(out / "pages", out, name=DEMO_NAME)
    folder = shlex.quote(str(out))
    say(f'\nTry: graphweps find {folder} --about "studies glaciers"')
    say(f"     graphweps explain {folder} home.html keynote.html")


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
) -> None:
    from graphweps.batch import run_batch
    from graphweps.workers import available_cores, start_workers

    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: --out must be a folder, and this is a file")
    tally = _Tally(several=len(inputs) > 1, merged=merge)
    doing = "Names" if tally.several else f"Working on {inputs[0].name}"
    with (
        start_workers(min(jobs or available_cores(), len(inputs)), scheduler) as workers,
        progress(doing, len(inputs)) as advance,
    ):
        for outcome in run_batch(inputs, out, outputs, workers, merge=merge):
            tally.add(outcome)
            advance()
    tally.say()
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
        if outcome.changes:
            self._changed.append(replace(outcome, roster=None))

    def say(self) -> None:
        from graphweps.commands.summary import say_changes, say_names, say_people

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
            say_changes(outcome.changes, f"Since the last run{f' of {outcome.name}' * self.several}")
        if self._resumed:
            say(f"{counted(self._resumed, 'name was', 'names were')} already done for this input, and left as is.")


def _say_files(out: Path, name: str | None, outputs: Collection[str]) -> None:
    from graphweps.folder import OutputFolder
    from graphweps.outputs import FILES, PEOPLE_FILE

    folder = OutputFolder(out).folder_of(name).path if name else out / "<name>"
    say()
    if "report" in outputs:
        say(f"Report: {folder / FILES['report']}")
    if "people" in outputs:
        say(f"Table:  {out / PEOPLE_FILE}")
    if graphs := [FILES[output] for output in ("graph", "graphml") if output in outputs]:
        say(f"Graph:  {folder / ', '.join(graphs)}")
