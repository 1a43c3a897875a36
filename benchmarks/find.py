"""How often `find` ranks the right person first, on held-out WePS-1 names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from benchmarks.common import Problem, load_weps1, markdown_table
from benchmarks.held_out import held_out_graphs
from graphweps.attributes.catalogue import ATTRIBUTES, built_in_matcher
from graphweps.pages.page import Value
from graphweps.people.records import Findings, Graphs
from graphweps.pipeline.grouping import group
from graphweps.review.find import Candidate, find

_FEW = 3


def queries(problem: Problem, result: Findings, pages: Collection[str]) -> Iterator[tuple[str, list[Candidate]]]:
    """What `find` answers to each kind of knowledge about the true person who has these pages to themselves."""
    if len(pages) > 1:
        yield "One page, of a person with several", find(result, page=min(pages))
    support = Counter(
        Value(value.attribute, value.text)
        for page in sorted(pages)
        for value in problem.gold_values.get(page, ())
        if value.attribute in ATTRIBUTES and built_in_matcher(value.attribute).normalise(value.text) is not None
    )
    if values := [value for value, _ in support.most_common()]:
        yield "All gold attributes, as facts", find(result, facts=_facts(values))
        yield f"The {_FEW} commonest, as facts", find(result, facts=_facts(values[:_FEW]))
        yield f"The {_FEW} commonest, as a description", find(result, " ".join(value.text for value in values[:_FEW]))


def _facts(values: Sequence[Value]) -> dict[str, list[str]]:
    facts = defaultdict(list)
    for value in values:
        facts[value.attribute].append(value.text)
    return facts


def outcomes(problem: Problem, result: Findings) -> Iterator[tuple[str, tuple[bool, bool, bool]]]:
    """Whether the right person comes first, among the first three, and would by size alone.

    The right person is one who holds as many of the true person's pages as anybody does.
    """
    owners = Counter(page for pages in problem.gold.values() for page in pages)
    for truth in problem.gold.values():
        pages = {page for page in truth if owners[page] == 1 and page in result.pages}
        held = {person.id: len(pages & person.pages.keys()) for person in result.people}
        right = {person for person, count in held.items() if count and count == max(held.values())}
        for given, ranking in queries(problem, result, pages):
            hits = [candidate.person in right for candidate in ranking[:3]]
            yield given, (hits[0], any(hits), result.people[0].id in right)


def report(problems: Sequence[Problem], graphs: Sequence[Graphs]) -> None:
    found = defaultdict(list)
    for problem, own in zip(problems, graphs, strict=True):
        for given, outcome in outcomes(problem, group(own)):
            found[given].append(outcome)
    rows = [(given, len(all_), *map(fmean, zip(*all_, strict=True))) for given, all_ in found.items()]
    print(markdown_table(("Given", "People", "First", "In the first three", "Largest person first"), rows))


def main() -> None:
    problems = load_weps1()
    report(problems, held_out_graphs(problems))


if __name__ == "__main__":
    main()
