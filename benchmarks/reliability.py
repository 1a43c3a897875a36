"""Whether a stated confidence can be believed, and the fit of the models that state it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import markdown_table, new_plot, save_plot
from benchmarks.fitting import MEASURED_ONLY
from graphweps.pages.page import Status
from graphweps.people.confidence import Calibration, Standing, confidence, features
from graphweps.people.membership import standings
from graphweps.people.records import Findings

SURE = 0.9
_BANDS = (0.5, 0.7, SURE)


class Placement(NamedTuple):
    """One labelled page where the default put it."""

    kind: str
    group: str
    standing: Standing
    right: bool


def judge(findings: Findings, gold: Mapping[str, set[str]]) -> Iterator[tuple[Standing, bool]]:
    """A page is right if it is about whom most other pages of its group are about, or if it rightly has no group."""
    people = {page: {label for label in gold if page in gold[label]} for page in findings.pages}
    counted = {page.id for page in findings.pages.values() if page.status is Status.ORDINARY and not page.copy_of}
    clusters = [[page for page in person.pages if page in counted] for person in findings.people]
    labels = [Counter(label for page in cluster for label in people[page]) for cluster in clusters]
    for page, number, standing in standings(clusters, findings.similarities, findings.constraints, findings.threshold):
        if people[page] and not standing.others:
            yield standing, all(len(gold[label] & counted) == 1 for label in people[page])
        elif people[page] and (rest := labels[number] - Counter(people[page])):
            yield standing, any(rest[label] == max(rest.values()) for label in people[page])


def fit_calibration(placements: Sequence[Placement]) -> Calibration:
    """In groups, each kind of set counts the same. Alone, each page does, or a few dozen of one kind would decide."""
    from sklearn.linear_model import LogisticRegression

    sizes = Counter(placement.kind for placement in placements)

    def weights(in_group: bool) -> tuple[float, ...]:
        own = [placement for placement in placements if bool(placement.standing.others) == in_group]
        fitted = LogisticRegression(C=10, tol=1e-8, max_iter=1000).fit(
            [features(placement.standing)[1:] for placement in own],
            [placement.right for placement in own],
            [1000 / sizes[placement.kind] if in_group else 1 for placement in own],
        )
        return tuple(round(float(weight), 2) for weight in (*fitted.intercept_, *fitted.coef_[0]))

    return Calibration(together=weights(True), alone=weights(False))


def report_reliability(placements: Sequence[Placement], plot: Path) -> None:
    """Each page's confidence comes from a calibration that was fitted without its group of names."""
    groups = {placement.group for placement in placements}
    fitted = [placement for placement in placements if placement.group != MEASURED_ONLY]
    fits = {group: fit_calibration([other for other in fitted if other.group != group]) for group in groups}
    stated = np.array([confidence(placement.standing, calibration=fits[placement.group]) for placement in placements])
    kinds, right, grouped = map(
        np.array, zip(*((p.kind, p.right, p.standing.others > 0) for p in placements), strict=True)
    )
    band = np.digitize(stated, _BANDS)

    figure, axes = new_plot(size=(5.5, 4.6))
    axes.plot([0, 1], [0, 1], color="#999999", linestyle="--", linewidth=1)
    rows = []
    for kind in dict.fromkeys(kinds):
        cells = [(kinds == kind) & (band == number) for number in range(len(_BANDS) + 1)]
        shown = [f"{right[cell].mean():.2f} of {cell.sum():,}" if cell.any() else None for cell in cells]
        rows.append([kind, *shown, f"{(stated[(kinds == kind) & grouped] >= SURE).mean():.0%}"])
        points = [(stated[cell].mean(), right[cell].mean()) for cell in cells if cell.sum() >= 10]
        axes.plot(*zip(*points, strict=True), marker="o", markersize=4, label=kind)
    bands = [f"{low} to {high}" for low, high in zip((0, *_BANDS), (*_BANDS, 1), strict=True)]
    print(markdown_table(["Share right, at a confidence of", *bands, f"Grouped pages at {SURE} or more"], rows))
    axes.set(xlabel="Stated confidence", ylabel="Share of pages placed rightly", xlim=(0, 1.02), ylim=(0, 1.02))
    axes.legend(loc="lower right")
    save_plot(figure, plot)
