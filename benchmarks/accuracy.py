"""BCubed F of the default on WePS-1, with each name held out, and on WePS-2, beside baselines and both papers.

Every page goes in, one name at a time. The papers' presets count document frequencies over the whole corpus.
"""

import argparse
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import msgspec
import networkx as nx
import numpy as np

from benchmarks.common import Problem, load_weps1, load_weps2, markdown_table
from benchmarks.held_out import Fold, extracted, fit_folds
from benchmarks.papers.texts import Texts
from graphweps.building import build_graphs
from graphweps.clustering import cluster
from graphweps.errors import GraphwepsWarning
from graphweps.evaluation.clusters import all_in_one, bootstrap, one_in_one, score
from graphweps.findings import Graphs
from graphweps.grouping import group
from graphweps.page import Page
from graphweps.scoring.features import DIFFERENT_FACTS, FEATURES, OTHER_PAGES, SHARED_FACTS, WORDS
from graphweps.settings import change_settings, load_settings
from graphweps.training.model import fit_weights
from graphweps.training.tuning import THRESHOLDS, leave_one_out

PRESETS = ("kiesel", "monz-d")
VIEWS = {"shared words": (WORDS,), "other pages": (OTHER_PAGES,), "facts as features": (SHARED_FACTS, DIFFERENT_FACTS)}


def f_of(graphs: Graphs, problem: Problem) -> float:
    return score({person.id: person.pages for person in group(graphs).people}, problem.gold).f


def shipped(problems: Sequence[Problem], preset: str = "default", *, gold_values: bool = False) -> list[float]:
    """Each name's F under a preset as it ships."""
    settings = load_settings(preset)
    counts_all = settings.scoring == "cosine" and settings.document_frequencies == "global"
    table = Texts(problems).frequencies(settings) if counts_all else None
    return [
        f_of(build_graphs(p.pages, p.name, settings, p.gold_values if gold_values else None, table), p)
        for p in problems
    ]


def as_snippets(problem: Problem) -> Problem:
    return replace(problem, pages=[Page(page.id, title=page.title, snippet=page.snippet) for page in problem.pages])


def single_link(problems: Sequence[Problem]) -> np.ndarray:
    """Names by thresholds: F of tf-idf on stems, with document frequencies over all names, and single link.

    The name is left out, which makes a stronger baseline than the papers' on WePS-1 and on snippets.
    """
    cosines = Texts(problems, keep_name=False).cosines(load_settings(scoring="cosine"))
    rows = []
    for problem, similarities in zip(problems, cosines, strict=True):
        found = cluster(similarities, threshold=0.0, linkage="single")
        nodes = np.array(found.nodes)
        cuts = ({n: nodes[labels == n].tolist() for n in set(labels)} for labels in found.labels_over(THRESHOLDS))
        rows.append([score(answer, problem.gold).f for answer in cuts])
    return np.array(rows)


def variants(fold: Fold) -> Iterator[tuple[str, Problem, float]]:
    """Each held-out name's F in full and with one part taken out. Without a view, the weights are fitted again."""
    models = {}
    for view, headings in VIEWS.items():
        kept = [feature.heading not in headings for feature in FEATURES.values()]
        weights = fit_weights(fold.examples._replace(features=fold.examples.features * kept))
        models[view] = msgspec.structs.replace(fold.model, weights=weights)
    for problem in fold.held_out:
        values = extracted(problem, fold.extractor)
        runs = {"nothing": (fold.settings, fold.model)} | {view: (fold.settings, models[view]) for view in models}
        runs["special pages"] = change_settings(fold.settings, special_pages=False), fold.model
        for part, (settings, model) in runs.items():
            graphs = build_graphs(problem.pages, problem.name, settings, values, model=model)
            yield part, problem, f_of(graphs, problem)
            if part == "nothing":
                free = replace(graphs, constraints=nx.empty_graph(graphs.pages))
                yield "hard constraints", problem, f_of(free, problem)


def report_methods(weps1: Sequence[Problem], weps2: Sequence[Problem]) -> None:
    def both(measure: Callable[[Sequence[Problem]], Sequence[float]]) -> list[object]:
        return [bootstrap(measure(weps1)), bootstrap(measure(weps2))]

    rows = [
        ["all in one", *both(lambda problems: [score(all_in_one(p.gold), p.gold).f for p in problems])],
        ["one in one", *both(lambda problems: [score(one_in_one(p.gold), p.gold).f for p in problems])],
    ]
    tuning = single_link(weps1)
    held_out = leave_one_out(np.dstack([tuning] * 3))[:, 2]
    rows.append(["tf-idf, single link", bootstrap(held_out), bootstrap(single_link(weps2)[:, tuning.mean(0).argmax()])])
    rows += [[f"`{preset}`", *both(lambda problems, preset=preset: shipped(problems, preset))] for preset in PRESETS]
    rows.append(["`default`", "see below", bootstrap(shipped(weps2))])
    rows.append(["`default`, gold attributes", None, bootstrap(shipped(weps2, gold_values=True))])
    print(markdown_table(("Method", f"WePS-1, {len(weps1)} names", f"WePS-2, {len(weps2)} names"), rows), flush=True)


def report_snippets(weps1: Sequence[Problem], weps2: Sequence[Problem]) -> None:
    """The baseline's threshold is tuned on the WePS-1 names that have snippets."""
    tuning = [as_snippets(p) for p in weps1 if any(page.snippet for page in p.pages) and not p.mislabelled]
    snippets = list(map(as_snippets, weps2))
    baseline, default = single_link(snippets)[:, single_link(tuning).mean(0).argmax()], np.array(shipped(snippets))
    rows = [["tf-idf, single link", baseline], ["`default`", default], ["difference", default - baseline]]
    print(markdown_table(("WePS-2, titles and snippets", "F"), [[row, bootstrap(f)] for row, f in rows]), flush=True)


def report_held_out(weps1: Sequence[Problem]) -> None:
    scores: dict[str, list[float]] = {}
    sound = []
    for fold in fit_folds(weps1):
        for part, problem, f in variants(fold):
            scores.setdefault(part, []).append(f)
            if part == "nothing" and not problem.mislabelled:
                sound.append(f)
    full = np.array(scores.pop("nothing"))
    rows = [["nothing", bootstrap(full), None], ["the mislabelled name", bootstrap(sound), None]]
    rows += [[part, bootstrap(f), bootstrap(full - f)] for part, f in scores.items()]
    print(markdown_table(("`default` on WePS-1, held out, without", "F", "What it adds"), rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    reports = ("methods", "snippets", "held-out")
    parser.add_argument("--only", choices=reports, action="append", help="print this table alone; may be repeated")
    chosen = parser.parse_args().only or reports
    warnings.simplefilter("ignore", GraphwepsWarning)
    weps1, weps2 = load_weps1(), load_weps2()
    if "methods" in chosen:
        report_methods(weps1, weps2)
    if "snippets" in chosen:
        report_snippets(weps1, weps2)
    if "held-out" in chosen:
        report_held_out(weps1)


if __name__ == "__main__":
    main()
