"""Arguments and flags that several commands share, each described once."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from graphweps.settings import Linkage, Resolution, preset_names


def _check_preset(name: str | None) -> str | None:
    if name is not None and name not in preset_names():
        raise BadParameter(f"{name!r} is not one of {', '.join(preset_names())}.")
    return name


Input = Annotated[
    Path, Argument(metavar="INPUT", help="Pages: a folder, an archive, a table, a JSON file or a WePS corpus.")
]
Graph = Annotated[Path, Argument(metavar="GRAPH", help="A graph.json or an output folder.")]
Gold = Annotated[Path, Argument(metavar="GOLD", help="The true grouping: WePS XML, a people.csv or an output folder.")]

OutFolder = Annotated[Path, Option("--out", metavar="DIR", help="The folder for the results.")]
OutFile = Annotated[Path, Option("--out", metavar="FILE", help="The file to write.")]
PersonName = Annotated[
    str | None,
    Option(
        "--name", metavar="NAME", help="The person's name. Needed where the input gives none; picks one of several."
    ),
]
Aliases = Annotated[
    list[str] | None, Option("--alias", metavar="NAME", help="Another form of the name. May be repeated.")
]
Attributes = Annotated[
    Path | None,
    Option("--attributes", metavar="PATH", help="Attribute values (CSV or WePS files) to use in place of extraction."),
]
Preset = Annotated[
    str | None, Option("--preset", metavar="NAME", callback=_check_preset, help="default, kiesel, or monz-a to monz-k.")
]
Config = Annotated[Path | None, Option("--config", metavar="FILE.toml", help="Settings that override the preset.")]
Model = Annotated[Path | None, Option("--model", metavar="FILE", help="A model from `graphweps train`.")]
Background = Annotated[
    Path | None, Option("--background", metavar="FILE", help="Document frequencies from `graphweps background`.")
]
Threshold = Annotated[
    float | None, Option("--threshold", metavar="X", min=0, max=1, help="The similarity from which clusters merge.")
]
ConstraintThreshold = Annotated[
    float | None,
    Option("--constraint-threshold", metavar="X", min=0, max=1, help="The strength from which a constraint binds."),
]
LinkageChoice = Annotated[Linkage | None, Option("--linkage", help="How the similarity of two clusters is measured.")]
ResolutionChoice = Annotated[Resolution | None, Option("--resolution", help="Which constraint loses a conflict.")]
Jobs = Annotated[
    int | None,
    Option("--jobs", metavar="N", min=1, show_default="all cores", help="How many cores to use."),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Write = Annotated[str, Option("--write", metavar="LIST", help="The outputs to write, separated by commas.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler.")
]
PersonId = Annotated[str | None, Option("--person", metavar="ID", help="Only this person, such as P2.")]
