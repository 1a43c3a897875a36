"""One link between two pages, with all that stands behind it: reasons in plain words, quotes and numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from graphweps.attributes.catalogue import title_of
from graphweps.engine.clustering import Merge, Scale
from graphweps.engine.constraints import Clue, EdgeStatus, Kind, Separation
from graphweps.people.pruning import is_pruned
from graphweps.people.records import DECISION, EdgeClustering, PageRecord, Resolved
from graphweps.review.ledger import Ledger
from graphweps.review.reasons import Reasons, best_quote, constraint_reasons, similarity_reasons
from graphweps.review.sentences import SIGNS, by_strength, describe_clue, kind_label, page_label, quoted, shared_terms

StepKind = Literal["must_link", "cannot_link", "merge", "similarity"]

_SHOWN_CLUES = 4
_QUOTE_LENGTH = 400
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
    """A sentence that names the two pages and says what was found."""
    hard: bool = False
    evidence: tuple[Evidence, ...] = ()
    shared_terms: tuple[str, ...] = ()
    contributions: dict[str, float] = field(default_factory=dict)
    """The named log-odds that sum to the model's score for the two pages."""
    finding: str = ""
    """What `text` says of the two pages, such as "read alike"."""
    reasons: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()
    """A passage of each page, which is empty where none was kept."""
    via: tuple[str, ...] = ()
    """Other pages that are close to both."""
    numbers: tuple[str, ...] = ()
    """The step's score, the strength of each clue, and the log-odds, a line for each."""

    def lines(self, numbers: bool = False) -> list[str]:
        quotes = zip(self.pages, self.quotes, strict=False)
        details = [*self.reasons, *(f"{page}: {quoted(quote, _QUOTE_LENGTH)}" for page, quote in quotes if quote)]
        return [self.text, *(f"  {line}" for line in (*details, *(self.numbers if numbers else ())))]


def constraint_step(findings: Resolved, a: str, b: str) -> Step:
    """The constraint on two pages, whatever became of it."""
    edge, clues = findings.constraints[a][b], _clues(findings, a, b)
    kind: StepKind = "must_link" if edge["kind"] is Kind.MUST_LINK else "cannot_link"
    fate = {
        EdgeStatus.BELOW_THRESHOLD: f", too weak to bind ({findings.settings.constraint_threshold:.2f} is needed)",
        EdgeStatus.DROPPED: f", {_dropped(edge)}",
        EdgeStatus.SET_ASIDE: "" if edge["hard"] else ", set aside",
    }.get(edge["status"], "")
    size = "hard" if edge["hard"] else f"strength {edge['strength']:.2f}"
    measure = "the clues cancel out" if edge["kind"] is Kind.NEUTRAL else f"{kind_label(edge['kind'])}, {size}{fate}"
    text = f"{a} {SIGNS[edge['kind']]} {b}: {measure}"
    step = Step(kind, (a, b), edge["strength"], text, edge["hard"], _evidence(findings, a, b, clues))
    return _in_words(findings, step, _constraint_finding(edge), constraint_reasons(findings, a, b, clues, edge["kind"]))


def separation_step(findings: Resolved, separation: Separation) -> Step:
    """The cannot-link, or the distinct values that act as one."""
    a, b, key = separation.a, separation.b, separation.distinct
    if source := separation.one_per:
        value = quoted(str(findings.constraints.nodes[a]["one_per"][source]))
        text = f"{a} ≠ {b}: both have the {source} {value}, and a cluster holds only one"
        return Step("cannot_link", (a, b), 1.0, text)
    if key is None:
        return constraint_step(findings, a, b)
    values = " and ".join(quoted(str(findings.constraints.nodes[page]["distinct"][key])) for page in (a, b))
    step = Step("cannot_link", (a, b), 1.0, f"{a} ≠ {b}: different {title_of(key)}, {values}")
    first, second = (
        best_quote(page, [value.text for value in page.values if value.attribute == key])
        for page in (findings.pages[a], findings.pages[b])
    )
    reasons = Reasons((f"They give a different {title_of(key)}: {values}.",), (first, second))
    return _in_words(findings, step, "contradict each other (a cannot-link)", reasons)


def merge_step(findings: Resolved, a: str, b: str, merge: Merge) -> Step:
    text = f"{a} ~ {b}: merged at {score_name(findings)} {merge.similarity:.2f}"
    if (own := findings.score(a, b)) is not None and f"{own:.2f}" != f"{merge.similarity:.2f}":
        text += f" between their groups ({own:.2f} between these two, the closest pair)"
    return _comparison(findings, Step("merge", (a, b), merge.similarity, text), "read alike")


def similarity_step(findings: Resolved, a: str, b: str) -> Step:
    if (score := findings.score(a, b)) is None:
        return _comparison(findings, Step("similarity", (a, b), None, f"{a} ~ {b}: not compared"), "were not compared")
    finding = "read alike" if score >= findings.threshold else "read somewhat alike"
    step = Step("similarity", (a, b), score, f"{a} ~ {b}: {score_name(findings)} {score:.2f}")
    return _comparison(findings, step, finding if 2 * score >= findings.threshold else "have little in common")


def score_name(findings: Resolved) -> str:
    return "probability" if findings.similarities.scale is Scale.PROBABILITY else "similarity"


def _comparison(findings: Resolved, step: Step, finding: str) -> Step:
    a, b = step.pages
    clues = _clues(findings, a, b)
    step = replace(
        step,
        evidence=_evidence(findings, a, b, clues),
        shared_terms=tuple(shared_terms(findings, a, b)),
        contributions=findings.contributions.get(findings.in_order(a, b), {}),
    )
    return _in_words(findings, step, finding, similarity_reasons(findings, a, b, clues))


def _in_words(findings: Resolved, step: Step, finding: str, reasons: Reasons) -> Step:
    """A step that so far has only numbers, with its sentences. Of an edge list, numbers are all there is to tell."""
    clues = tuple(evidence.text for evidence in step.evidence[:_SHOWN_CLUES])
    if isinstance(findings, EdgeClustering):
        return replace(step, reasons=clues)
    parts = sorted(step.contributions.items(), key=lambda part: -abs(part[1]))
    log_odds = ", ".join(f"{name} {value:+.1f}" for name, value in parts if abs(value) >= _SMALLEST_CONTRIBUTION)
    decided = [f"This is {one.text}." for one in step.evidence if one.origin == DECISION]
    return replace(
        step,
        text=f"{' and '.join(page_label(findings, page) for page in step.pages)} {finding}.",
        finding=finding,
        reasons=(*decided, *reasons.sentences),
        quotes=reasons.quotes,
        via=reasons.via,
        numbers=(step.text, *clues, *([f"log-odds: {log_odds}"] if log_odds else [])),
    )


def _constraint_finding(edge: Mapping[str, Any]) -> str:
    if edge["kind"] is Kind.NEUTRAL:
        return "agree on some details and differ on others"
    if edge["hard"]:
        found = "are about the same person" if edge["kind"] is Kind.MUST_LINK else "are about different people"
    else:
        found = "share telling details" if edge["kind"] is Kind.MUST_LINK else "contradict each other"
    fate = {
        EdgeStatus.BELOW_THRESHOLD: ", but too weakly to settle it",
        EdgeStatus.DROPPED: f", but that was {_dropped(edge)}",
        EdgeStatus.SET_ASIDE: "" if edge["hard"] else ", but that does not bind a special page or one that was moved",
    }.get(edge["status"], "")
    return f"{found} (a {kind_label(edge['kind'])}){fate}"


def _dropped(edge: Mapping[str, Any]) -> str:
    return f"dropped as {edge['reason']}" if is_pruned(edge) else "dropped in a conflict"


def _clues(findings: Resolved, a: str, b: str) -> list[Clue]:
    """The clues on a pair, strongest first, each with the value of `a` before that of `b`."""
    clues = by_strength(dict.fromkeys(findings.constraints.get_edge_data(a, b, default={}).get("clues", ())))
    return clues if findings.in_order(a, b) == (a, b) else [replace(clue, values=clue.values[::-1]) for clue in clues]


def _evidence(findings: Resolved, a: str, b: str, clues: Sequence[Clue]) -> tuple[Evidence, ...]:
    evidence = []
    for clue in clues:
        sides = zip((a, b), clue.values, strict=False)
        passages = tuple(_passage(findings.pages[page], clue, value) for page, value in sides)
        text = f"{describe_clue(clue)} ({clue.strength:.2f})"
        if clue.origin == DECISION and findings.decisions:
            text = _decision_text(findings, a, b)
        evidence.append(Evidence(text, clue.origin, clue.kind, clue.strength, clue.values, passages))
    return tuple(evidence)


def _decision_text(findings: Resolved, a: str, b: str) -> str:
    rulings = reversed(_ledger(findings).rulings)
    if direct := next((ruling for ruling in rulings if a in ruling.pages and b in ruling.pages), None):
        return f"your decision: {direct.decision}"
    return "entailed by your decisions on other pages"


@lru_cache(maxsize=1)
def _ledger(findings: Resolved) -> Ledger:
    """A report asks about each link that a decision made."""
    return Ledger.of(findings)


def _passage(page: PageRecord, clue: Clue, text: str) -> str:
    return next((value.passage for value in page.values if (value.attribute, value.text) == (clue.origin, text)), "")
