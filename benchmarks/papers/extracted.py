"""Kiesel's Table 4.3 and Figure 4.12, with graphweps's extractor, on the WePS-1 names that have gold attributes."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.common import Problem, corpus_folder, load_weps1
from benchmarks.papers import printed
from benchmarks.papers.attributes import measure
from benchmarks.papers.cases import (
    EXACT,
    KIESEL,
    KINDS,
    UNCONSTRAINED,
    Method,
    Source,
    Values,
    clustering_cases,
    held_out,
    labelled_case,
)
from benchmarks.papers.joint_sets import weighted_scores, weighting_plot, weighting_table
from benchmarks.papers.report import Report, beside, label
from benchmarks.papers.texts import Texts
from graphweps.attributes.extraction import extract
from graphweps.engine.clustering import Similarities
from graphweps.formats.values import read_unscored
from graphweps.text.names import name_key
from graphweps.training.extractor import fit_extractor, label_candidates


def run(report: Report, _options: Namespace) -> None:
    texts = Texts(load_weps1())
    problems = [problem for problem in texts.problems if problem.gold_values]
    if len(problems) < 2:
        report.text("Kiesel, Table 4.3 and Figure 4.12", "Left out: they need the gold attributes of WePS-1.\n")
        return
    cosines = Texts(problems).cosines(KIESEL, texts.frequencies(KIESEL))
    gold, extracted = [problem.gold_values for problem in problems], _extract_held_out(problems)
    _table_4_3(report, problems, gold, list(map(_as_certain, extracted)))
    _figure_4_12(report, problems, cosines, gold, extracted)


def _extract_held_out(problems: Sequence[Problem]) -> list[Values]:
    """The values of each name, from an extractor that is fitted to the other names."""
    folder = corpus_folder("weps1-train") / "attributes"
    unscored = {name_key(name): pages for name, pages in read_unscored(folder).items()}
    examples = [
        label_candidates(p.documents, p.name, p.gold_values, unscored.get(name_key(p.name.text), set()))
        for p in problems
    ]
    values: list[Values] = []
    for problem, own in zip(problems, examples, strict=True):
        extractor = fit_extractor(example for others in examples if others is not own for example in others)
        values.append({document.id: extract(document, problem.name, extractor) for document in problem.documents})
    return values


def _as_certain(values: Values) -> Values:
    """The thesis knows no confidences: a value is extracted, or it is not."""
    return {page: [replace(value, confidence=1.0) for value in found] for page, found in values.items()}


def _table_4_3(
    report: Report, problems: Sequence[Problem], gold: Sequence[Values], extracted: Sequence[Values]
) -> None:
    gold_cases, our_cases = (list(map(labelled_case, problems, values)) for values in (gold, extracted))
    note = f"On {len(problems)} names of WePS-1, in absolute count. In brackets: gold and PolyUHK on WePS-2."
    for side, (kind, papers) in enumerate(zip(KINDS, (printed.CANNOT_LINKS, printed.MUST_LINKS), strict=True)):
        rows = []
        for attribute, paper in papers.items():
            method = EXACT.only(Source(attribute, kind))
            (gold_p, _, gold_r, _), (our_p, _, our_r, _) = measure(gold_cases, method) + measure(our_cases, method)
            polyuhk_p, polyuhk_r = printed.POLYUHK[attribute][2 * side : 2 * side + 2]
            cells = beside((gold_p, our_p, gold_r, our_r), (paper[0], polyuhk_p, paper[2], polyuhk_r))
            rows.append([label(attribute), *cells])
        columns = ["Attribute", "P gold", "P extracted", "R gold", "R extracted"]
        report.table(f"Kiesel, Table 4.3: {kind.replace('_', '-')}s", columns, rows, note)


def _figure_4_12(
    report: Report,
    problems: Sequence[Problem],
    cosines: Sequence[Similarities],
    gold: Sequence[Values],
    extracted: Sequence[Values],
) -> None:
    cases = clustering_cases(problems, list(map(_as_certain, extracted)), cosines)
    base, scores = held_out(cases, UNCONSTRAINED), weighted_scores(cases)
    with_gold = weighted_scores(clustering_cases(problems, gold, cosines))
    title = f"Kiesel, Figure 4.12: extracted attributes on {len(problems)} names of WePS-1"
    report.plot(title, "papers-extracted.png", weighting_plot(scores, base.mean(), with_gold))
    weighting_table(report, f"{title}, cross-validated F", scores, base.mean())

    unweighted, corpus_wide, problem_wide = scores.mean(axis=0)
    as_run = held_out(clustering_cases(problems, extracted, cosines), Method())
    claims = [
        ("Unweighted constraints help (the thesis finds no effect)", unweighted, base),
        ("Corpus-wide weights help", corpus_wide, unweighted),
        ("Problem-wide weights, an oracle, help more", problem_wide, corpus_wide),
        ("Gold attributes beat extracted ones, unweighted", with_gold[:, 0].mean(axis=0), unweighted),
        ("The `kiesel` preset, which keeps each value's confidence, beats no constraints", as_run, base),
    ]
    report.findings("Kiesel, findings on extracted attributes", claims, "All but the last are means of 8 methods.")
