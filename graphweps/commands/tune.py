"""`tune`: both thresholds from labelled names."""

import tomllib
from pathlib import Path

from graphweps.commands import options
from graphweps.commands.console import progress, say, say_table, tell
from graphweps.settings import load_settings
from graphweps.text.escaping import counted


def tune(
    pages: options.Input,
    gold: options.Gold,
    out: options.OutFile = Path("tuned.toml"),
    name: options.PersonName = None,
    preset: options.Preset = None,
    config: options.Config = None,
    attributes: options.Attributes = None,
    model: options.Model = None,
    background: options.Background = None,
    linkage: options.LinkageChoice = None,
    resolution: options.ResolutionChoice = None,
    jobs: options.Jobs = None,
) -> None:
    """Choose both thresholds on labelled names, and write them to a settings file for `run --config`.

    Tries 41 similarity thresholds with 17 constraint thresholds. For the held-out score, each name gets the pair
    that is best for all the other names.

    Example: `graphweps tune pages.jsonl gold.csv --preset kiesel --out tuned.toml`
    """
    from graphweps.evaluation.clusters import bootstrap
    from graphweps.formats.groupings import read_groupings
    from graphweps.formats.settings_toml import render_config
    from graphweps.formats.writing import check_replaceable, write_file
    from graphweps.training import tuning
    from graphweps.workspace.batch import open_inputs
    from graphweps.workspace.workers import available_cores, start_workers

    settings = load_settings(preset, config, model=model, background=background, linkage=linkage, resolution=resolution)
    check_replaceable(out)
    labels = read_groupings(gold)
    inputs = open_inputs(pages, name, (), settings, attributes)
    grids = {}
    with start_workers(min(jobs or available_cores(), len(inputs))) as workers, progress("Tuning", len(inputs)) as step:
        for searched, grid in tuning.search_names(inputs, labels, workers):
            grids[searched] = grid
            step()
    found = tuning.tune([grids[searched] for searched in sorted(grids)], settings)

    rows: list[tuple[str | float | None, ...]] = [
        ("Before", settings.threshold, settings.constraint_threshold, *found.before.mean(axis=0)),
        ("Best on these names", found.settings.threshold, found.settings.constraint_threshold, *found.fitted.mean(0)),
    ]
    note = f"Tuned on {counted(len(grids), 'name')}."
    if found.held_out is None:
        tell("With one name, none can be held out. Expect a lower score on other names.")
    else:
        rows.append(("Held out", None, None, *found.held_out.mean(axis=0)))
        note += f" Held-out BCubed F with its 95% interval: {bootstrap(found.held_out[:, 2])}"
    write_file(out, render_config(found.settings, preset or _preset_in(config), note))
    say_table(("", "Threshold", "Constraint threshold", "Precision", "Recall", "F"), rows)
    say(f"\n{note}\nWrote {out}. Use it with: graphweps run INPUT --config {out} --out DIR")


def _preset_in(config: Path | None) -> str:
    table = tomllib.loads(config.read_text(encoding="utf-8-sig")) if config else {}
    return str(table.get("preset", "default"))
