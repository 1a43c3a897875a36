"""How much of the error the questions of `review` remove, with answers simulated from the gold."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.common import COLOURS, Problem, arguments, load_weps1, load_weps2, markdown_table, new_plot, save_plot
from benchmarks.held_out import held_out_graphs
from graphweps.evaluation.clusters import bootstrap, score
from graphweps.pages.page import Status
from graphweps.people.decisions import Verdict
from graphweps.people.records import Findings, Graphs
from graphweps.pipeline.building import build_graphs
from graphweps.pipeline.grouping import group
from graphweps.review.decisions import new_decision
from graphweps.review.questions import next_question
from graphweps.settings import load_settings

Pair = tuple[str, str]
Gold = Mapping[str, Collection[str]]
Asker = Callable[[Findings, Sequence[Pair]], Pair | None]

QUESTIONS = 20


def most_useful(result: Findings, skipped: Sequence[Pair]) -> Pair | None:
    return question.pages if (question := next_question(result, skipped)) else None


def at_random(result: Findings, skipped: Sequence[Pair]) -> Pair | None:
    pages = [page.id for page in result.pages.values() if page.status is Status.ORDINARY]
    if len(pages) < 2:
        return None
    a, b = random.Random(len(result.decisions) + len(skipped)).sample(pages, 2)
    return a, b


def curve(graphs: Graphs, gold: Gold, ask: Asker, questions: int = QUESTIONS) -> list[float]:
    """F before the first question and after each. A question counts even where the gold can only say `skip`."""
    owners = defaultdict(set)
    for person, pages in gold.items():
        for page in pages:
            owners[page].add(person)
    result, skipped = group(graphs), list[Pair]()
    scores = [_f(result, gold)]
    for _ in range(questions):
        pair = ask(result, skipped)
        if pair and all(len(owners[page]) == 1 for page in pair):
            verdict = Verdict.SAME if owners[pair[0]] == owners[pair[1]] else Verdict.DIFFERENT
            answer = replace(new_decision(result, result.decisions, verdict, pair), asked=True)
            result = group(graphs, (*result.decisions, answer))
        elif pair:
            skipped.append(pair)
        scores.append(_f(result, gold))
    return scores


def _f(result: Findings, gold: Gold) -> float:
    return score({person.id: person.pages for person in result.people}, gold).f


def plot(curves: Mapping[str, Sequence[np.ndarray]], path: Path) -> None:
    figure, axes = new_plot(1, len(curves), (7.5, 3), sharey=True)
    for panel, (corpus, both) in zip(axes, curves.items(), strict=True):
        for scores, label, colour in zip(both, ("review", "random pairs"), COLOURS, strict=False):
            panel.plot(scores.mean(axis=0), marker=".", color=colour, label=label)
        panel.set(title=corpus, xlabel="Questions for each name", xticks=range(0, QUESTIONS + 1, 5))
    axes[0].set_ylabel("BCubed F")
    axes[0].legend(loc="lower right")
    save_plot(figure, path)


def both_curves(problems: Sequence[Problem], graphs: Sequence[Graphs]) -> list[np.ndarray]:
    """Names by questions: F under the most useful questions, and under random ones."""
    return [
        np.array([curve(one, problem.gold, ask) for problem, one in zip(problems, graphs, strict=True)])
        for ask in (most_useful, at_random)
    ]


def report(first: Sequence[Problem], graphs: Sequence[Graphs], second: Sequence[Problem], out: Path) -> None:
    """The table and the plot, from WePS-1 with its held-out graphs, and WePS-2."""
    weps1 = both_curves(first, graphs)
    weps2 = both_curves(second, [build_graphs(problem.pages, problem.name, load_settings()) for problem in second])
    sound = [scores[[not problem.mislabelled for problem in first]] for scores in weps1]
    curves = {"WePS-1, held out": sound, "The same with the mislabelled name": weps1, "WePS-2": weps2}
    rows = []
    for corpus, (useful, randomly) in curves.items():
        before, after = useful[:, 0].mean(), useful[:, 10].mean()
        removed, lead = f"{(after - before) / (1 - before):.0%}", bootstrap(useful[:, 10] - randomly[:, 10])
        rows.append((corpus, before, after, removed, useful[:, QUESTIONS].mean(), randomly[:, 10].mean(), lead))
    columns = ("Corpus", "F before", "After 10", "Error removed", "After 20", "10 at random", "Lead over random")
    print(markdown_table(columns, rows))
    plot({"WePS-1, held out": sound, "WePS-2": weps2}, out / "review.png")


def main() -> None:
    out, first = arguments(__doc__).parse_args().out, load_weps1()
    report(first, held_out_graphs(first), load_weps2(), out)


if __name__ == "__main__":
    main()
