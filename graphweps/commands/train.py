"""`train`: a model from labelled pages."""

from pathlib import Path
from typing import Annotated

from typer import Option

from graphweps.commands import options
from graphweps.commands.console import progress, say, say_table
from graphweps.settings import load_settings
from graphweps.text.escaping import counted


def train(
    pages: options.Input,
    gold: options.Gold,
    out: options.OutFile = Path("model.json"),
    name: options.PersonName = None,
    alias: options.Aliases = None,
    without: Annotated[
        list[str] | None, Option("--without", metavar="NAME", help="A name to leave out. May be repeated.")
    ] = None,
    attributes: Annotated[
        Path | None, Option("--attributes", help="Attribute values to learn from, beside the extracted ones.")
    ] = None,
    model: Annotated[
        Path | None, Option("--model", metavar="FILE", help="A model to adjust, in place of the shipped one.")
    ] = None,
    config: options.Config = None,
) -> None:
    """Fit the model and its table of document frequencies to labelled pages, for `run --model`.

    Twenty names or more give a new model. Fewer adjust the shipped one, as any number adjust the one in `--model`.

    Example: `graphweps train pages.jsonl gold.csv --out model.json`
    """
    from graphweps.formats.groupings import read_groupings
    from graphweps.formats.writing import check_replaceable, write_file
    from graphweps.similarity.learned import load_model
    from graphweps.training import model as training
    from graphweps.workspace.batch import open_inputs

    settings = load_settings(None, config, model=model, scoring="model")
    check_replaceable(out)
    inputs = open_inputs(pages, name, alias or (), settings, attributes)
    chosen = training.with_labels(inputs, read_groupings(gold), without or ())
    names = []
    with progress("Reading", len(chosen)) as step:
        for given, people in chosen:
            names.append(training.read_labelled(given, people))
            step()
    stands_alone = not settings.model and len(names) >= training.NAMES_TO_STAND_ALONE
    base = None if stands_alone else load_model(settings.model)
    with progress("Fitting"):
        fitted = training.fit_model(names, base)
    write_file(out, fitted.encode())

    weights = [base.weights, fitted.weights] if base else [fitted.weights]
    rows: list[tuple[str | float, ...]] = [
        (feature, *(column.get(feature, 0.0) for column in weights)) for feature in fitted.weights
    ]
    say_table(("Feature", "Before", "Weight") if base else ("Feature", "Weight"), rows)
    labelled = counted(sum(each.labelled_count for each in names), "labelled page")
    done = f"Adjusted {settings.model or 'the shipped model'} to" if base else "Fitted a new model to"
    say(f"\n{done} {labelled} of {counted(len(names), 'name')}.")
    say(f"Wrote {out}. Use it with: graphweps run INPUT --model {out} --out DIR")
