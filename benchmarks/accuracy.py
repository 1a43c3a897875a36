"""Extended BCubed F of the default on every corpus, beside three baselines, and the reliability of its confidence.

Every page goes in, one name at a time, and no name is scored by anything that was fitted to it.
"""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean

import msgspec
import numpy as np

from benchmarks.common import Problem, arguments, markdown_table
from benchmarks.corpora import CORPORA, OTHER_LANGUAGES
from benchmarks.fitting import MEASURED_ONLY, Fitting, ReadName, read_corpora
from benchmarks.held_out import held_out
from benchmarks.papers.texts import Texts
from benchmarks.reliability import Placement, fit_calibration, judge, report_reliability
from graphweps.engine.clustering import cluster
from graphweps.errors import GraphwepsWarning
from graphweps.evaluation.clusters import all_in_one, bootstrap, one_in_one, score
from graphweps.people import confidence
from graphweps.pipeline.grouping import group
from graphweps.settings import load_settings
from graphweps.similarity.learned import model

_THRESHOLDS = np.geomspace(0.005, 0.5, 25)

Outcome = tuple[ReadName, list[float]]
"""A name with its F under all-in-one, one-in-one, tuned tf-idf and the default."""


def tuned_tfidf(problems: Sequence[Problem]) -> list[float]:
    """Each name's F by average link, with the whole set's idf and the best threshold for the set, which flatters it."""
    cosines = Texts(problems, keep_name=False).cosines(load_settings(scoring="cosine"))
    rows = []
    for problem, similarities in zip(problems, cosines, strict=True):
        tree = cluster(similarities, threshold=0.0, linkage="average")
        nodes = np.array(tree.nodes)
        cuts = ({n: nodes[labels == n].tolist() for n in set(labels)} for labels in tree.labels_over(_THRESHOLDS))
        rows.append([score(answer, problem.gold).f for answer in cuts])
    return np.array(rows)[:, np.mean(rows, axis=0).argmax()].tolist()


def measure(names: Sequence[ReadName], fitting: Fitting) -> tuple[dict[str, list[Outcome]], list[Placement]]:
    """The outcomes by corpus, and where each labelled page was put."""
    by_corpus, placements = defaultdict(list), []
    for name, graphs in held_out(names, fitting):
        findings, gold = group(graphs), name.problem.gold
        by_corpus[name.corpus].append((name, score({person.id: person.pages for person in findings.people}, gold).f))
        if not name.problem.mislabelled:
            placements += [Placement(CORPORA[name.corpus].kind, name.group, *found) for found in judge(findings, gold)]
    outcomes = {}
    for corpus in CORPORA:
        baseline = tuned_tfidf([name.problem for name, _ in by_corpus[corpus]])
        outcomes[corpus] = [
            (
                name,
                [
                    *(score(trivial(gold := name.problem.gold), gold).f for trivial in (all_in_one, one_in_one)),
                    tfidf,
                    f,
                ],
            )
            for (name, f), tfidf in zip(by_corpus[corpus], baseline, strict=True)
        ]
    return outcomes, placements


def table_rows(outcomes: Mapping[str, Sequence[Outcome]]) -> Iterator[list[object]]:
    def row(title: str, corpus: str, keep: Callable[[ReadName], bool] = lambda name: True) -> list[object]:
        scores = np.array([found for name, found in outcomes[corpus] if keep(name)])
        return [title, len(scores), *scores.mean(axis=0)[:2].tolist(), *map(bootstrap, scores.T[2:].tolist())]

    yield row("WePS-1", "weps1")
    yield row("WePS-2", "weps2")
    yield row("WePS-2, the measuring half", "weps2", lambda name: name.group == MEASURED_ONLY)
    yield row("WePS-2, titles and snippets", "snippets")
    others = [corpus for corpus in CORPORA if CORPORA[corpus].kind == OTHER_LANGUAGES]
    means = [np.mean([found for _, found in outcomes[corpus]], axis=0) for corpus in others]
    trivial, tuned = np.transpose(means)[:2].tolist(), np.transpose(means)[2:].tolist()
    yield ["Mean of the sets in other languages", None, *map(fmean, trivial), *map(bootstrap, tuned)]
    yield from (row(f"`{corpus}`", corpus) for corpus in list(CORPORA)[3:])


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--refit", action="store_true", help="also write the package's model and calibration")
    options = parser.parse_args()
    warnings.simplefilter("ignore", GraphwepsWarning)
    names = read_corpora()
    fitting = Fitting(names)
    if options.refit:
        model.SHIPPED.write_bytes(fitting.model().encode())
    outcomes, placements = measure(names, fitting)
    if options.refit:
        calibration = fit_calibration([placement for placement in placements if placement.group != MEASURED_ONLY])
        confidence.SHIPPED.write_bytes(msgspec.json.format(msgspec.json.encode(calibration), indent=0) + b"\n")
    print(
        markdown_table(["Set", "Names", "All in one", "One in one", "Tuned tf-idf", "`default`"], table_rows(outcomes))
    )
    report_reliability(placements, options.out / "confidence.png")


if __name__ == "__main__":
    main()
