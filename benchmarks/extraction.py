"""The extractor's accuracy on the WePS-1 names with gold attributes, its calibration, and how its time grows."""

import argparse
import gc
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from benchmarks.common import Problem, corpus_folder, load_weps1, markdown_table
from graphweps.attributes.extraction import extract
from graphweps.attributes.extraction.model import Extractor
from graphweps.evaluation.values import (
    ALL,
    SCORE_COLUMNS,
    SCORED_ATTRIBUTES,
    ValueScores,
    official_form,
    score_rows,
    score_values,
)
from graphweps.formats.values import read_unscored
from graphweps.pages.html import parse_page
from graphweps.pages.page import Document, Value
from graphweps.text.names import Name, name_key
from graphweps.training.extractor import fit_extractor, label_candidates

SET_ASIDE = (1, 2, 3, 5)
"""The positions, in sorted order, of the names whose pages and values were not read while the rules were written."""
SHIPPED = Path(__file__).parent.parent / "graphweps" / "attributes" / "extraction" / "extractor.json"
BANDS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)

Answers = dict[str, dict[str, list[Value]]]

# Made-up pages: each text is repeated until the page has its size.
HARD_PAGES = {
    "biographies": "Ada B. Quill (born 3 April 1975) is a chemist at Tarn University. She married Tom Marsh.\n",
    "one endless line": "Ada Quill is a chemist of Tarn University and her son Ivo works at 555 010 ",
    "nothing but the name": "Ada Quill ",
    "capitals": "Ada Quill " + "Tarn Of The And " * 20,
    "at signs and digits": "Ada Quill " + "a.b@c.d(1-" * 30,
    "no spaces": "Quill" + "x" * 200,
}
SIZES = (50_000, 200_000, 800_000)


class Experiment:
    """The names with gold values, and the extractors fitted on some of them."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        labelled = (problem for problem in problems if problem.gold_values)
        self.problems = {p.name.text: p for p in sorted(labelled, key=lambda p: name_key(p.name.text))}
        unscored = {name_key(name): pages for name, pages in read_unscored(corpus_folder("weps1-train")).items()}
        self.unscored = {name: unscored.get(name_key(name), set()) for name in self.problems}
        self.examples = {
            name: label_candidates(problem.documents, problem.name, problem.gold_values, self.unscored[name])
            for name, problem in self.problems.items()
        }

    def fit(self, names: Iterable[str]) -> Extractor:
        return fit_extractor(example for name in names for example in self.examples[name])

    def answers(self, names: Iterable[str], training: Sequence[str]) -> Answers:
        """Each name's values, from an extractor fitted on the training names other than itself."""
        answers = {}
        for name in names:
            problem, extractor = self.problems[name], self.fit(other for other in training if other != name)
            answers[name] = {document.id: extract(document, problem.name, extractor) for document in problem.documents}
        return answers

    def score(self, answers: Answers) -> dict[str, ValueScores]:
        return score_values(answers, {name: self.problems[name].gold_values for name in answers}, self.unscored)

    def calibration(self, answers: Answers) -> list[Sequence[object]]:
        """For each band of confidence: the values in it, their mean confidence, and the share that the gold has."""
        outcomes = [
            (value.confidence, (value.attribute, official_form(value.text)) in true)
            for name, pages in answers.items()
            for page, values in pages.items()
            if page not in self.unscored[name]
            for true in [{(v.attribute, official_form(v.text)) for v in self.problems[name].gold_values.get(page, ())}]
            for value in values
            if value.attribute in SCORED_ATTRIBUTES
        ]
        rows: list[Sequence[object]] = []
        for low, high in pairwise(BANDS):
            if band := [outcome for outcome in outcomes if low < outcome[0] <= high]:
                rows.append((f"{low} to {high}", len(band), *(fmean(column) for column in zip(*band, strict=True))))
        return rows


def without_link_targets(answers: Answers) -> Answers:
    """The answers without addresses that stand only in a mailto link, which the annotators could not see."""
    return {
        name: {
            page: [v for v in values if f"mailto:{v.text}" not in v.passage.lower()] for page, values in pages.items()
        }
        for name, pages in answers.items()
    }


def report_accuracy(experiment: Experiment) -> None:
    names = list(experiment.problems)
    aside = [names[position] for position in SET_ASIDE]
    read = [name for name in names if name not in aside]
    everything = experiment.answers(names, names)
    runs = {
        "all names, each held out": everything,
        "names read, each held out": experiment.answers(read, read),
        "names set aside": experiment.answers(aside, read),
    }
    rows = []
    for title, answers in runs.items():
        scores, visible = experiment.score(answers), experiment.score(without_link_targets(answers))
        total = scores[ALL]
        exact = (scores["date_of_birth"], scores["email"], visible["email"])
        shares = (f"{score.precision:.3f} ({score.correct}/{score.found})" for score in exact)
        rows.append((title, len(answers), total.precision, total.recall, total.f, *shares))
    precisions = ("P of date_of_birth", "P of email", "P of email without mailto")
    print(markdown_table(("run", "names", "precision", "recall", "F", *precisions), rows))
    print(markdown_table(SCORE_COLUMNS, score_rows(experiment.score(everything))))
    print(markdown_table(("confidence", "values", "mean", "in the gold"), experiment.calibration(everything)))


def seconds(work: Callable[[], object]) -> float:
    """CPU time, without the collector's passes over the corpus."""
    gc.freeze()
    start = time.process_time()
    work()
    return time.process_time() - start


def report_speed(problems: Sequence[Problem]) -> None:
    pages = [(document, problem.name) for problem in problems for document in problem.documents]
    times = {
        "parsing": seconds(lambda: [parse_page(page).id for problem in problems for page in problem.pages]),
        "finding the name": seconds(lambda: [name.mentions(document.text) for document, name in pages]),
        "extracting": seconds(lambda: [extract(document, name) for document, name in pages]),
    }
    rows = [(step, spent, spent / times["parsing"]) for step, spent in times.items()]
    print(markdown_table((f"{len(pages):,} pages", "CPU seconds", "against parsing"), rows))


def report_growth() -> None:
    """Time per character, which stays level if the time is linear."""
    rows = []
    for title, text in HARD_PAGES.items():
        documents = [
            Document(id=title, title="Ada Quill", text=(text * (size // len(text) + 1))[:size]) for size in SIZES
        ]
        costs = [1e6 * seconds(partial(extract, page, Name("Ada Quill"))) / len(page.text) for page in documents]
        rows.append((title, *costs, costs[-1] / costs[0]))
    print(markdown_table(("µs a character", *(f"{size:,}" for size in SIZES), "largest / smallest"), rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="only refit the package's coefficients on all the names")
    refit = parser.parse_args().fit
    problems = load_weps1()
    experiment = Experiment(problems)
    if refit:
        SHIPPED.write_bytes(experiment.fit(experiment.problems).to_json())
        print(f"Wrote {SHIPPED}.")
    else:
        report_accuracy(experiment)
        report_speed(problems)
        report_growth()


if __name__ == "__main__":
    main()
