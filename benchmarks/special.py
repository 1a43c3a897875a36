"""The page statuses against WePS-1's gold, and the calibration of the membership confidence on held-out names."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.common import Problem, arguments, load_weps1, markdown_table, new_plot, save_plot
from benchmarks.held_out import held_out_graphs
from graphweps.errors import GraphwepsWarning
from graphweps.findings import Graphs
from graphweps.grouping import group
from graphweps.page import Status
from graphweps.people.confidence import Calibration, Standing, confidence, features
from graphweps.people.membership import standings
from graphweps.result import Result

BANDS = (0.5, 0.7, 0.8, 0.9, 0.97)


class Example(NamedTuple):
    standing: Standing
    right: bool


class Run:
    """One name's result beside its gold."""

    def __init__(self, problem: Problem, result: Result) -> None:
        self.gold, self.result = problem.gold, result
        self.people = {page: {label for label in self.gold if page in self.gold[label]} for page in result.pages}
        """Whom the annotators saw on each page: nobody on a discarded one."""
        ordinary = {page.id for page in result.pages.values() if page.status is Status.ORDINARY}
        self.clusters = {person.id: [page for page in person.pages if page in ordinary] for person in result.people}

    def subjects(self, pages: Iterable[str]) -> set[str]:
        """The people of the gold whom most of the pages are about. Several, if they tie."""
        counts = Counter(label for page in pages for label in self.people[page])
        return {label for label, count in counts.items() if count == max(counts.values())}

    def examples(self) -> Iterator[Example]:
        """A labelled page is right if it is about the subject of the rest of its group, or rightly has no group."""
        result, clusters = self.result, [cluster for cluster in self.clusters.values() if cluster]
        for page, number, standing in standings(clusters, result.similarities, result.constraints, result.threshold):
            if not (people := self.people[page]):
                continue
            if not standing.company:
                yield Example(standing, all(len(self.gold[label]) == 1 for label in people))
            elif subjects := self.subjects(other for other in clusters[number] if other != page):
                yield Example(standing, not people.isdisjoint(subjects))

    def attachments(self, status: Status) -> Iterator[bool]:
        """For each person that a labelled page of this status was added to, whether the gold agrees."""
        for person in self.result.people:
            if subjects := self.subjects(self.clusters[person.id]):
                for page in person.pages:
                    if self.result.pages[page].status is status and self.people[page]:
                        yield not subjects.isdisjoint(self.people[page])


def fit_calibration(examples: Sequence[Example]) -> Calibration:
    def weights(with_company: bool) -> tuple[float, ...]:
        own = [example for example in examples if bool(example.standing.company) == with_company]
        inputs = [features(example.standing)[1:] for example in own]
        fitted = LogisticRegression(C=10, tol=1e-8, max_iter=1000).fit(inputs, [example.right for example in own])
        return tuple(round(float(weight), 2) for weight in (*fitted.intercept_, *fitted.coef_[0]))

    return Calibration(together=weights(True), alone=weights(False))


def report_statuses(runs: Sequence[Run]) -> None:
    counts = Counter(
        (page.status, min(len(run.people[page.id]), 2)) for run in runs for page in run.result.pages.values()
    )
    rows = []
    for status in Status:
        added = [right for run in runs for right in run.attachments(status)] if status is not Status.ORDINARY else []
        share = f"{sum(added)} of {len(added)}" if added else None
        rows.append([status, *(counts[status, people] for people in range(3)), share])
    print(markdown_table(["Status", "Discarded", "One person", "Several people", "Rightly added to a person"], rows))


def report_confidence(runs: Sequence[Run], out: Path) -> None:
    """Each name's confidences come from weights that were fitted on the other names."""
    by_name = [list(run.examples()) for run in runs]
    outcomes = []
    for held_out in by_name:
        calibration = fit_calibration([example for own in by_name if own is not held_out for example in own])
        outcomes += [(confidence(standing, calibration), right) for standing, right in held_out]
    stated, right = np.array(outcomes).T
    band = np.digitize(stated, BANDS)
    edges = (0, *BANDS, 1)
    rows = [
        (f"{edges[b]} to {edges[b + 1]}", int((band == b).sum()), stated[band == b].mean(), right[band == b].mean())
        for b in np.unique(band)
    ]
    print(markdown_table(["Confidence", "Pages", "Mean", "Right"], rows))
    error = sum(pages * abs(mean - share) for _, pages, mean, share in rows) / len(stated)
    summary = [len(stated), error, np.mean((stated - right) ** 2), right.var(), float(roc_auc_score(right, stated))]
    print(markdown_table(["Pages", "Calibration error", "Brier score", "Brier of a constant", "ROC AUC"], [summary]))
    print(f"SHIPPED = {fit_calibration([example for own in by_name for example in own])}")
    plot_reliability(*np.array([row[1:] for row in rows]).T, out / "confidence.png")


def plot_reliability(pages: np.ndarray, stated: np.ndarray, right: np.ndarray, path: Path) -> None:
    figure, axes = new_plot(size=(5, 4.4))
    axes.plot([0, 1], [0, 1], color="#999999", linestyle="--", linewidth=1, label="perfect calibration")
    spread = np.sqrt(stated * (1 - stated) / pages)
    axes.errorbar(stated, right, spread, marker="o", capsize=2, label="held-out names, ± one standard error")
    for count, x, y in zip(pages, stated, right, strict=True):
        axes.annotate(f"{count:.0f}", (x, y), xytext=(-7, 3), textcoords="offset points", ha="right")
    axes.set(xlabel="Stated confidence", ylabel="Share of pages placed rightly", xlim=(0, 1.02), ylim=(0, 1.05))
    axes.set_title("Confidence on WePS-1, with the pages in each band")
    axes.legend(loc="lower right")
    save_plot(figure, path)


def report(problems: Sequence[Problem], graphs: Sequence[Graphs], out: Path) -> None:
    runs = [Run(problem, group(own)) for problem, own in zip(problems, graphs, strict=True) if not problem.mislabelled]
    report_statuses(runs)
    report_confidence(runs, out)


def main() -> None:
    out = arguments(__doc__).parse_args().out
    warnings.simplefilter("ignore", GraphwepsWarning)
    problems = load_weps1()
    report(problems, held_out_graphs(problems), out)


if __name__ == "__main__":
    main()
