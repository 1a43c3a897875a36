"""How much of the error questions remove, with answers simulated from the gold, and how often `find` is right."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from graphweps.evaluation.clusters import score
from graphweps.findings import Graphs, Verdict
from graphweps.grouping import group
from graphweps.page import Status
from graphweps.result import Result
from graphweps.review.decisions import new_decision
from graphweps.review.questions import next_question

Pair = tuple[str, str]
Gold = Mapping[str, Collection[str]]
Asker = Callable[[Result, Sequence[Pair]], Pair | None]

QUESTIONS = 20


def most_useful(result: Result, skipped: Sequence[Pair]) -> Pair | None:
    return question.pages if (question := next_question(result, skipped)) else None


def at_random(result: Result, skipped: Sequence[Pair]) -> Pair | None:
    pages = [page.id for page in result.pages.values() if page.status is Status.ORDINARY]
    if len(pages) < 2:
        return None
    a, b = random.Random(len(result.decisions) + len(skipped)).sample(pages, 2)
    return a, b


def curve(graphs: Graphs, gold: Gold, ask: Asker, questions: int = QUESTIONS) -> list[float]:
    """F before the first question and after each. A question counts even where the gold can only say `skip`."""
    owners = _owners(gold)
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


def _owners(gold: Gold) -> dict[str, set[str]]:
    owners = defaultdict(set)
    for person, pages in gold.items():
        for page in pages:
            owners[page].add(person)
    return owners


def _f(result: Result, gold: Gold) -> float:
    return score({person.id: person.pages for person in result.people}, gold).f
