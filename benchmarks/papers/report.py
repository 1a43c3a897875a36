"""The Markdown and the plots that a part of the benchmark produces."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from benchmarks.common import cell, markdown_table, save_plot
from benchmarks.papers.partitions import Table
from graphweps.evaluation.clusters import bootstrap


class Report:
    """Collects sections of Markdown, and writes plots into `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sections: list[str] = []

    def table(self, title: str, columns: Sequence[str], rows: Iterable[Sequence[object]], note: str = "") -> None:
        self.text(title, markdown_table(columns, rows) + (f"\n{note}\n" if note else ""))

    def plot(self, title: str, file: str, figure: Any) -> None:
        figure.suptitle(title)
        save_plot(figure, self.folder / file)
        self.text(title, f"![{title}]({file})\n")

    def findings(self, title: str, claims: Iterable[tuple[str, Table, Table]], note: str) -> None:
        """Each claim comes with the F of every name under what it puts ahead, and under what it puts behind."""
        rows = [[claim, ahead.mean(), behind.mean(), verdict(ahead - behind)] for claim, ahead, behind in claims]
        self.table(title, ["Finding", "F", "Against", "Difference"], rows, note)

    def text(self, title: str, body: str) -> None:
        self.sections.append(f"## {title}\n\n{body}")


def beside(ours: Iterable[float | None], printed: Iterable[float | None], decimals: int = 3) -> list[str]:
    """Our values, each with the paper's in brackets."""
    return [f"{cell(a, decimals)} ({cell(b, decimals)})" for a, b in zip(ours, printed, strict=True)]


def verdict(gains: Iterable[float]) -> str:
    """A claimed gain in F for each name: the mean with its interval, and whether that bears the claim out."""
    gain = bootstrap(gains)
    word = "holds" if gain.low > 0 else "reversed" if gain.high < 0 else "unclear"
    return f"{word}: {gain.mean:+.3f} [{gain.low:+.3f}, {gain.high:+.3f}]"


def label(identifier: str) -> str:
    """An attribute or a setting as a table shows it."""
    return identifier.replace("_", " ").capitalize()
