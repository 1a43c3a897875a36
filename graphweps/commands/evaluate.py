"""`evaluate`: a result against gold labels."""

from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from graphweps.commands import options
from graphweps.commands.console import say, say_json, say_table

if TYPE_CHECKING:
    from graphweps.evaluation.clusters import Comparison, Evaluation
    from graphweps.evaluation.results import ConstraintEvaluation


def evaluate(
    result: Annotated[Path, Argument(metavar="RESULT", help="An output folder, a people.csv or WePS XML.")],
    gold: options.Gold,
    against: Annotated[
        Path | None, Option(metavar="RESULT", help="Another result, to compare with name by name.")
    ] = None,
    constraints: Annotated[
        bool, Option("--constraints", help="Measure the constraints of the saved graphs too.")
    ] = False,
    alpha: Annotated[float, Option(min=0, max=1, help="The weight of precision in F.")] = 0.5,
    as_json: options.AsJson = False,
) -> None:
    """Score a result by extended BCubed and purity, under the official WePS rules.

    Example: `graphweps evaluate out gold.csv --against other`
    """
    from graphweps.evaluation import results as measures
    from graphweps.evaluation.clusters import compare

    scores = measures.evaluate(result, gold, alpha=alpha)
    comparison = compare(scores, measures.evaluate(against, gold, alpha=alpha)) if against else None
    of_constraints = measures.evaluate_constraints(result, gold, alpha=alpha) if constraints else None
    if as_json:
        extras: dict[str, Any] = {"against": comparison, "constraints": of_constraints}
        say_json(vars(scores) | {key: value for key, value in extras.items() if value})
        return
    _say_scores(scores, comparison)
    if of_constraints:
        say()
        say_constraint_measures(of_constraints)


def say_constraint_measures(measures: "ConstraintEvaluation") -> None:
    rows = [
        (kind.replace("_", "-"), way.replace("_", " "), *scores)
        for kind, ways in measures.scores.items()
        for way, scores in ways.items()
    ]
    say_table(("Constraints", "Count", "Precision", "Recall", "F"), rows)
    share = measures.informativeness
    say(f"\nInformativeness: {'none, since no constraint is active' if isnan(share) else f'{share:.3f}'}\n")
    columns = ("Attribute", "Values per referent", "Referents per value", "Must-link factor", "Cannot-link factor")
    say_table(columns, [(name, *pair, *measures.factors[name].values()) for name, pair in measures.ratios.items()])


def _say_scores(scores: "Evaluation", comparison: "Comparison | None") -> None:
    columns = ["Name", "Precision", "Recall", "F", "Purity", "Inverse purity"]
    rows: list[list[str | float | None]] = [[name, *own] for name, own in scores.names.items()]
    rows.append(["Mean", scores.precision, scores.recall, scores.f, scores.purity, scores.inverse_purity])
    if comparison:
        columns.append("F ahead by")
        for row, difference in zip(
            rows, [*map(comparison.differences.get, scores.names), comparison.interval.mean], strict=True
        ):
            row.append(difference)
    if len(scores.names) == 1:
        rows.pop()
    for baseline, means in scores.baselines.items():
        rows.append([f"Baseline: {baseline.replace('_', ' ')}", *means, *([None] if comparison else [])])
    say_table(columns, rows)
    if comparison:
        mean, low, high = comparison.interval
        differences = comparison.differences.values()
        say(f"\nF differs by {mean:+.3f}, with a 95% paired bootstrap interval from {low:+.3f} to {high:+.3f}.")
        say(f"Names ahead: {sum(d > 0 for d in differences)}. Behind: {sum(d < 0 for d in differences)}.")
