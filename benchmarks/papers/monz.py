"""Monz & Weerkamp's Table 1: eleven runs, each tuned on WePS-1 and then measured on WePS-2."""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import load_weps1, load_weps2, new_plot
from benchmarks.papers import printed
from benchmarks.papers.partitions import PartitionScorer, Table, best_candidate, cross_validate
from benchmarks.papers.report import Report, beside, verdict
from benchmarks.papers.texts import Texts
from graphweps.engine.clustering import cluster
from graphweps.errors import SettingsError
from graphweps.evaluation.clusters import bootstrap
from graphweps.settings import Settings, change_settings, load_settings
from graphweps.similarity.background import encode_background
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.tfidf.hypernyms import read_wordnet
from graphweps.text.tokens import stems
from graphweps.training.tuning import leave_one_out

_THRESHOLDS = np.arange(1, 101) / 200
"""Finer than the steps of `graphweps tune`, since the best cosines of all runs lie within six of those."""
_CORPORA = ("dev-test", "WePS-2")
_FINDINGS = (
    ("Single link beats complete link", "c", "a"),
    ("Single link beats centroids", "c", "b"),
    ("Stemming helps", "d", "c"),
    ("Hypernyms hurt", "d", "e"),
    ("Absolute term frequencies hurt", "d", "f"),
    ("Local document frequencies hurt", "d", "g"),
    ("A crawl as background hurts", "d", "h"),
    ("Wikipedia as background hurts", "d", "i"),
    ("A window around the name helps", "j", "d"),
    ("Named entities alone fall behind", "d", "k"),
)


class Run(NamedTuple):
    """Names x thresholds x (P, R, F) on each corpus. WePS-2 has none where its text does not serve the run."""

    dev_test: Table
    weps2: Table | None
    mislabelled: list[bool]
    """For each name of dev-test."""

    @property
    def step(self) -> int:
        """The position of the threshold that is best on dev-test."""
        return best_candidate(self.dev_test, self.mislabelled)

    def unseen(self) -> tuple[Table, Table | None]:
        """On each corpus, the scores of each name at a threshold that it had no say in."""
        return cross_validate(self.dev_test, self.mislabelled), self.at(self.step)[1]

    def refitted(self) -> Table | None:
        """WePS-2 with the threshold cross-validated on WePS-2, which shows what carrying it over costs."""
        return None if self.weps2 is None else leave_one_out(self.weps2)

    def at(self, step: int) -> tuple[Table, Table | None]:
        """On each corpus, the scores of each name at one threshold."""
        return self.dev_test[:, step], None if self.weps2 is None else self.weps2[:, step]


def run(report: Report, options: Namespace) -> None:
    corpora = Texts(load_weps1()), Texts(load_weps2())
    runs, notes = {}, []
    for letter in printed.MONZ:
        try:
            runs[letter] = _run(letter, *corpora, options)
        except SettingsError as error:
            notes.append(f"Run {letter} is left out: {error}")
    for letter, found in runs.items():
        if (in_preset := load_settings(f"monz-{letter}").threshold) != _THRESHOLDS[found.step]:
            notes.append(f"The preset of run {letter} has another threshold, {in_preset}.")
    if not options.crawl:
        notes.append("Stand-in for the crawl of run h: the pages of the other corpus.")
    if not options.wikipedia:
        notes.append("Stand-in for Wikipedia in run i: WordNet's definitions of nouns.")
    if corpora[1].tokenised:
        notes.append("The WePS-2 text is pre-tokenised, without the name or capitals, which runs j and k need.")
    sizes = " and ".join(
        f"{len(texts.problems)} names of {name}" for texts, name in zip(corpora, _CORPORA, strict=True)
    )
    _table_1(report, runs, " ".join([f"On {sizes}. Dev-test scores are held out by name.", *notes]))
    _carrying_over(report, runs)
    _findings(report, runs)
    _one_threshold(report, runs)
    _plot(report, runs)


def _run(letter: str, dev_test: Texts, weps2: Texts, options: Namespace) -> Run:
    settings = load_settings(f"monz-{letter}")

    def scores(texts: Texts, other: Texts) -> Table:
        background = None
        if letter == "h":
            background = options.crawl or _stand_in(other.frequencies(settings), settings, options.out / "crawl.json")
        elif letter == "i":
            background = options.wikipedia or _stand_in(_definitions(), settings, options.out / "wikipedia.json")
        return score_thresholds(texts, change_settings(settings, background=background))

    needs_raw_text = settings.window or settings.terms == "entities"
    on_weps2 = None if needs_raw_text and weps2.tokenised else scores(weps2, dev_test)
    return Run(scores(dev_test, weps2), on_weps2, [problem.mislabelled for problem in dev_test.problems])


def score_thresholds(texts: Texts, settings: Settings) -> Table:
    """Names x thresholds x (P, R, F), without constraints."""
    tables = []
    for problem, cosines in zip(texts.problems, texts.cosines(settings), strict=True):
        labels = cluster(cosines, threshold=0.0, linkage=settings.linkage).labels_over(_THRESHOLDS)
        tables.append(PartitionScorer(cosines.nodes, problem.gold)(labels))
    return np.array(tables)


def _definitions() -> Frequencies:
    lines = read_wordnet("data.noun").decode().splitlines()
    return Frequencies.count(stems(line.partition("|")[2]) for line in lines if "|" in line)


def _stand_in(frequencies: Frequencies, settings: Settings, path: Path) -> Path:
    path = path.with_stem(f"stand-in-{path.stem}-{frequencies.documents}")
    path.write_bytes(encode_background(frequencies, settings))
    return path


def _means(scores: Table | None) -> list[float | None]:
    return [None] * 3 if scores is None else list(scores.mean(axis=0))


def _table_1(report: Report, runs: dict[str, Run], note: str) -> None:
    rows = []
    for letter, (name, *papers) in printed.MONZ.items():
        found = runs.get(letter)
        ours = found.unseen() if found else (None, None)
        cells = [cell for scores, paper in zip(ours, papers, strict=True) for cell in beside(_means(scores), paper)]
        rows.append([f"{letter}. {name}", _THRESHOLDS[found.step] if found else None, *cells])
    columns = ["Run", "Threshold", *(f"{corpus} {measure}" for corpus in _CORPORA for measure in "PRF")]
    report.table("Monz & Weerkamp, Table 1", columns, rows, note)


def _carrying_over(report: Report, runs: dict[str, Run]) -> None:
    rows = []
    for letter, found in runs.items():
        if found.weps2 is not None:
            best = _THRESHOLDS[found.weps2[..., 2].mean(axis=0).argmax()]
            carried = bootstrap(found.weps2[:, found.step, 2])
            rows.append([letter, _THRESHOLDS[found.step], carried, best, _means(found.refitted())[2]])
    columns = ["Run", "Threshold from dev-test", "F", "Best threshold on WePS-2", "F, refitted"]
    note = "Refitted: each name gets the threshold that is best for the other names of WePS-2. No preset uses it."
    report.table("Monz & Weerkamp, carrying the threshold over to WePS-2", columns, rows, note)


def _findings(report: Report, runs: dict[str, Run]) -> None:
    rows = []
    for finding, ahead, behind in _FINDINGS:
        if ahead in runs and behind in runs:
            pairs = zip(*((*runs[letter].unseen(), runs[letter].refitted()) for letter in (ahead, behind)), strict=True)
            verdicts = [None if a is None or b is None else verdict(a[:, 2] - b[:, 2]) for a, b in pairs]
            rows.append([finding, f"{ahead} > {behind}", *verdicts])
    report.table("Monz & Weerkamp, findings", ["Finding", "Runs", *_CORPORA, "WePS-2, refitted"], rows)


def _one_threshold(report: Report, runs: dict[str, Run]) -> None:
    rows = []
    for letter, found in runs.items():
        ours = [_means(scores) for scores in found.at(runs["d"].step)]
        rows.append([letter, *beside([*ours[0], *ours[1]], [*printed.MONZ[letter][1], *printed.MONZ[letter][2]])])
    columns = ["Run", *(f"{corpus} {measure}" for corpus in _CORPORA for measure in "PRF")]
    report.table("Monz & Weerkamp, every run at the threshold of run d", columns, rows)


def _plot(report: Report, runs: dict[str, Run]) -> None:
    figure, axes = new_plot(1, 2, (8.5, 3.8), sharex=True, sharey=True)
    names = [f"{letter}. {name}" for letter, (name, *_) in printed.MONZ.items()]
    for corpus, axis in enumerate(axes):
        ours = [_means(runs[letter].unseen()[corpus] if letter in runs else None)[2] for letter in printed.MONZ]
        axis.plot(np.array(ours, dtype=float), names, "o", label="graphweps")
        axis.plot([(dev, test)[corpus][2] for _, dev, test in printed.MONZ.values()], names, "x", label="printed")
        axis.set(title=_CORPORA[corpus], xlabel="BCubed F")
    axes[0].invert_yaxis()
    axes[0].legend(loc="lower left")
    report.plot("Monz & Weerkamp's eleven runs", "papers-monz.png", figure)
