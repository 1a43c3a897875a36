"""One link between two pages, with all that stands behind it."""

from dataclasses import dataclass, field
from typing import Literal

from graphweps.clustering import Merge, Scale
from graphweps.constraints import Clue, EdgeStatus, Kind, Separation
from graphweps.explanation.sentences import (
    SIGNS,
    attribute_label,
    by_strength,
    describe_clue,
    kind_label,
    quoted,
    shared_terms,
)
from graphweps.findings import DECISION, Findings, PageRecord
from graphweps.review.decisions import sort_out

StepKind = Literal["must_link", "cannot_link", "merge", "similarity"]

_SHOWN_CLUES = 4
_PASSAGE_LENGTH = 160
_SMALLEST_CONTRIBUTION = 0.05


@dataclass(frozen=True)
class Evidence:
    """A clue, with its values and their passages in the order of the step's pages."""

    text: str
    origin: str
    kind: Kind
    strength: float
    values: tuple[str, ...]
    passages: tuple[str, ...]


@dataclass(frozen=True)
class Step:
    """A constraint, a merge or a plain comparison between two pages."""

    kind: StepKind
    pages: tuple[str, str]
    strength: float | None
    """The constraint's strength, the merged clusters' similarity, or the two pages' similarity."""
    text: str
    hard: bool = False
    evidence: tuple[Evidence, ...] = ()
    shared_terms: tuple[str, ...] = ()
    contributions: dict[str, float] = field(default_factory=dict)
    """The named log-odds that sum to the model's score for the two pages."""

    def lines(self) -> list[str]:
        """The step with its strongest clues, and the passages behind the first of them."""
        lines = [self.text]
        for number, evidence in enumerate(self.evidence[:_SHOWN_CLUES]):
            lines.append(f"  {evidence.text}")
            passages = zip(self.pages, evidence.passages if number == 0 else (), strict=False)
            lines += [f"    {page}: {quoted(passage, _PASSAGE_LENGTH)}" for page, passage in passages if passage]
        if self.shared_terms:
            lines.append(f"  shared terms: {', '.join(self.shared_terms)}")
        parts = sorted(self.contributions.items(), key=lambda part: -abs(part[1]))
        if shown := [f"{name} {log_odds:+.1f}" for name, log_odds in parts if abs(log_odds) >= _SMALLEST_CONTRIBUTION]:
            lines.append(f"  log-odds: {', '.join(shown)}")
        return lines


def constraint_step(findings: Findings, a: str, b: str) -> Step:
    """The constraint on two pages, whatever became of it."""
    edge = findings.constraints[a][b]
    kind: StepKind = "must_link" if edge["kind"] is Kind.MUST_LINK else "cannot_link"
    sign = SIGNS[edge["kind"]]
    fate = {
        EdgeStatus.BELOW_THRESHOLD: f", too weak to bind ({findings.settings.constraint_threshold:.2f} is needed)",
        EdgeStatus.DROPPED: ", dropped in a conflict",
        EdgeStatus.SET_ASIDE: "" if edge["hard"] else ", which binds ordinary pages only",
    }.get(edge["status"], "")
    size = "hard" if edge["hard"] else f"strength {edge['strength']:.2f}"
    text = f"{a} {sign} {b}: {kind_label(edge['kind'])}, {size}{fate}"
    if edge["kind"] is Kind.NEUTRAL:
        text = f"{a} {sign} {b}: the clues cancel out"
    return Step(kind, (a, b), edge["strength"], text, edge["hard"], _evidence(findings, a, b))


def separation_step(findings: Findings, separation: Separation) -> Step:
    """The cannot-link, or the distinct values that act as one."""
    a, b, key = separation
    if key is None:
        return constraint_step(findings, a, b)
    values = " and ".join(quoted(str(findings.constraints.nodes[page]["distinct"][key])) for page in (a, b))
    return Step("cannot_link", (a, b), 1.0, f"{a} ≠ {b}: different {attribute_label(key)}, {values}")


def merge_step(findings: Findings, a: str, b: str, merge: Merge) -> Step:
    text = f"{a} ~ {b}: merged at {score_name(findings)} {merge.similarity:.2f}"
    if (own := findings.score(a, b)) is not None and f"{own:.2f}" != f"{merge.similarity:.2f}":
        text += f" between their groups ({own:.2f} between these two, the closest pair)"
    return _comparison("merge", findings, a, b, merge.similarity, text)


def similarity_step(findings: Findings, a: str, b: str) -> Step:
    score = findings.score(a, b)
    text = f"{a} ~ {b}: " + ("not compared" if score is None else f"{score_name(findings)} {score:.2f}")
    return _comparison("similarity", findings, a, b, score, text)


def score_name(findings: Findings) -> str:
    return "probability" if findings.similarities.scale is Scale.PROBABILITY else "similarity"


def _comparison(kind: StepKind, findings: Findings, a: str, b: str, strength: float | None, text: str) -> Step:
    return Step(
        kind,
        (a, b),
        strength,
        text,
        evidence=_evidence(findings, a, b),
        shared_terms=tuple(shared_terms(findings, a, b)),
        contributions=findings.contributions.get(findings.in_order(a, b), {}),
    )


def _evidence(findings: Findings, a: str, b: str) -> tuple[Evidence, ...]:
    evidence = []
    for clue in by_strength(findings.constraints.get_edge_data(a, b, default={}).get("clues", ())):
        values = clue.values if findings.in_order(a, b) == (a, b) else clue.values[::-1]
        passages = (_passage(findings.pages[page], clue, value) for page, value in zip((a, b), values, strict=False))
        text = f"{describe_clue(Clue(clue.kind, clue.strength, clue.origin, clue.hard, values))} ({clue.strength:.2f})"
        if clue.origin == DECISION and findings.decisions:
            text = _decision_text(findings, a, b)
        evidence.append(Evidence(text, clue.origin, clue.kind, clue.strength, values, tuple(passages)))
    return tuple(dict.fromkeys(evidence))


def _decision_text(findings: Findings, a: str, b: str) -> str:
    in_force, _ = sort_out(findings, findings.decisions)
    direct = [str(decision) for decision in in_force if {page.id for page in decision.pages} == {a, b}]
    return f"your decision: {direct[-1]}" if direct else "follows from your decisions on a page about several people"


def _passage(page: PageRecord, clue: Clue, text: str) -> str:
    return next((value.passage for value in page.values if (value.attribute, value.text) == (clue.origin, text)), "")
