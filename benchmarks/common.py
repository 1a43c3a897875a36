"""What the benchmarks share: the WePS corpora, Markdown tables and the style of plots."""

import argparse
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from graphweps.formats.groupings import read_groupings
from graphweps.formats.values import read_values
from graphweps.pages.html import parse_page
from graphweps.pages.page import Document, Page, Value
from graphweps.similarity.learned import name_digest
from graphweps.sources.pages import open_pages
from graphweps.text.names import Name, name_key

IMAGES = Path(__file__).parent.parent / "docs" / "images"
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
"""Distinct with any kind of colour blindness."""
_MISLABELLED = "adf9336cb3d0"


@dataclass
class Problem:
    """One name of a corpus: all its pages, whether labelled or not, and the annotators' answers."""

    name: Name
    pages: list[Page] = field(repr=False)
    gold: dict[str, set[str]] = field(repr=False)
    gold_values: dict[str, list[Value]] = field(repr=False)
    """By page id; empty for a name without gold attributes."""

    @property
    def mislabelled(self) -> bool:
        """One WePS-1 name's gold file is a near copy of another name's. It is scored, but nothing is fitted to it."""
        return name_digest(self.name.text) == _MISLABELLED

    @cached_property
    def documents(self) -> list[Document]:
        """The pages that can be read, parsed."""
        return [document for document in map(parse_page, self.pages) if not document.problem]


def corpus_folder(corpus: str) -> Path:
    """Where a corpus such as `weps1-train` is."""
    root = os.environ.get("WEPS_DATA")
    if not root or not (Path(root) / corpus).is_dir():
        raise SystemExit(f"Set WEPS_DATA to the folder that holds {corpus}.")
    return Path(root) / corpus


def load_weps1() -> list[Problem]:
    """The WePS-1 training names, for training and tuning."""
    folder = corpus_folder("weps1-train")
    return load_corpus(folder, folder / "truth_files", folder / "attributes")


def load_weps2() -> list[Problem]:
    """The WePS-2 test names: the raw pages if they are there, or else `pages.jsonl`."""
    folder = corpus_folder("weps2-test")
    pages = folder if (folder / "web_pages").is_dir() else folder / "pages.jsonl"
    return load_corpus(pages, folder / "gold_standard", folder / "AE")


def load_corpus(pages: Path, gold: Path, attributes: Path) -> list[Problem]:
    """The names that have both pages and gold. Attributes are optional."""
    people = {name_key(name): found for name, found in read_groupings(gold).items()}
    values = {name_key(name): found for name, found in read_values(attributes).items()} if attributes.exists() else {}
    return [
        Problem(Name(source.name), source.read(), people[key], values.get(key, {}))
        for source in open_pages(pages)
        if (key := name_key(source.name)) in people
    ]


def arguments(description: str | None, out: Path = IMAGES) -> argparse.ArgumentParser:
    """A parser with `--out`, to which a benchmark adds its own options."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, default=out, help="the folder for plots")
    return parser


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Floats get three decimals; `None` and NaN show as a dash."""
    lines = [columns, ["---"] * len(columns), *([cell(value) for value in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n"


def cell(value: object, decimals: int = 3) -> str:
    """A value as tables show it."""
    if value is None or value != value:
        return "–"
    return f"{value:.{decimals}f}" if isinstance(value, float) else str(value)


def new_plot(rows: int = 1, columns: int = 1, size: tuple[float, float] = (7, 4), **options: Any) -> tuple[Any, Any]:
    """A matplotlib figure and its axes, as `subplots` gives them, in the project's style."""
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update(
        {
            "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.axisbelow": True,
            "axes.titlesize": 10,
            "grid.color": "#e8e8e8",
            "font.size": 9,
            "legend.frameon": False,
        }
    )
    figure = Figure(figsize=size, layout="constrained")
    return figure, figure.subplots(rows, columns, **options)


def save_plot(figure: Any, path: Path) -> None:
    """Write a PNG whose bytes depend on the plot alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110, metadata={"Software": None})
