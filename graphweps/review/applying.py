"""How the decisions that hold enter the graphs and the people, and how they are taken out again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from graphweps.engine.constraints import Clue, EdgeStatus, Kind, add_clues
from graphweps.pages.page import Status
from graphweps.people.decisions import Verdict
from graphweps.people.records import DECISION, Findings, Graphs, PageRecord, Profile
from graphweps.review.ledger import Ledger, Ruling
from graphweps.review.values import Wanted, as_extracted, set_clues, with_values, without_values

Members = list[dict[str, float]]
"""For each person, their pages with the confidence of each."""

_TOGETHER = Clue(Kind.MUST_LINK, 1.0, DECISION, hard=True)
_APART = Clue(Kind.CANNOT_LINK, 1.0, DECISION, hard=True)
_SUREST = 5
"""`different` parts each page of a person from this many of the other's surest pages, which keeps the edges linear."""


def with_decisions(graphs: Graphs, ledger: Ledger) -> Graphs:
    """The graphs with the decided values and statuses, and hard clues for `same`, `move` and `different`."""
    if not ledger.rulings:
        return graphs
    decided = with_values(graphs, ledger)
    constraints = graphs.constraints.copy() if decided.constraints is graphs.constraints else decided.constraints
    for clue, pairs in zip((_TOGETHER, _APART), _needed_links(ledger), strict=True):
        for a, b in dict.fromkeys(graphs.in_order(*pair) for pair in pairs):
            add_clues(constraints, a, b, [clue], graphs.settings.addition)
    return replace(decided, pages=_with_statuses(decided.pages, ledger), constraints=constraints)


def without_decisions(graphs: Graphs) -> Graphs:
    """The inverse of `with_decisions` and `with_further_people`: the automatic evidence alone."""
    edges = graphs.constraints.edges(data=True)
    decided = [(a, b, edge["clues"]) for a, b, edge in edges if edge["hard"]]
    constraints = graphs.constraints.copy() if decided else graphs.constraints
    for a, b, clues in decided:
        set_clues(constraints, a, b, [clue for clue in clues if clue.origin != DECISION], graphs)
    pages = {page.id: _as_found(page) for page in graphs.pages.values()}
    return without_values(replace(Graphs(**graphs.parts()), pages=pages, constraints=constraints))


def with_further_people(findings: Findings, members: Members, ledger: Ledger) -> tuple[Findings, Members]:
    """Add each page of an `also` to its further person. That comes after merging, so that it joins no two people."""
    if not (rulings := ledger.with_verdict(Verdict.ALSO)):
        return findings, members
    pages, constraints, homes = dict(findings.pages), findings.constraints.copy(), _homes(members, findings.pages)
    members = [dict(own) for own in members]
    for ruling in rulings:
        if (at := _holder(ruling.second, homes)) is not None:
            page, anchor = ruling.first[0], next(page for page in ruling.second if at in homes.get(page, ()))
            members[at][page] = 1.0
            pages[page] = _overrule(pages[page], Status.SHARED, _reason("about several people by a decision", ruling))
            add_clues(constraints, page, anchor, [_TOGETHER], findings.settings.addition)
            constraints[page][anchor]["status"] = EdgeStatus.SET_ASIDE
    return replace(findings, pages=pages, constraints=constraints), members


class Corrections:
    """The labels and facts that were decided, each for the person who now holds most of the decision's pages."""

    def __init__(self, graphs: Graphs, members: Members, ledger: Ledger) -> None:
        self._graphs = graphs
        self._labels: dict[int, str] = {}
        self._facts: dict[int, list[tuple[Ruling, Wanted]]] = defaultdict(list)
        homes = _homes(members, graphs.pages)
        for ruling in ledger.with_verdict(Verdict.LABEL, Verdict.REJECT, Verdict.CONFIRM):
            if (at := _holder(ruling.first, homes)) is None:
                continue
            if ruling.verdict is Verdict.LABEL:
                self._labels[at] = ruling.decision.values[0]
            elif ruling.verdict is Verdict.CONFIRM or ruling.decision.person:
                wanted = Wanted.by(graphs, ruling.decision)
                self._facts[at] = [
                    *((earlier, its) for earlier, its in self._facts[at] if not wanted.is_subject_of(earlier.decision)),
                    (ruling, wanted),
                ]

    def pages(self, person: int, pages: Sequence[str]) -> list[PageRecord]:
        """A person's pages without the values rejected for that person, even those that came after the decision."""
        records = [self._graphs.pages[page] for page in pages]
        if not (rejected := self._wanted(person, Verdict.REJECT)):
            return records
        return [
            replace(page, values=tuple(v for v in page.values if not any(one.is_given_by(v) for one in rejected)))
            for page in records
        ]

    def profile(self, person: int, profile: Profile) -> Profile:
        """A person's profile with the user's label, and with the confirmed facts marked."""
        confirmed = self._wanted(person, Verdict.CONFIRM)
        facts = tuple(
            replace(fact, confirmed=True, doubtful=False, support=1.0)
            if any(one.attribute == fact.attribute and one.is_spelt(fact.value, *fact.spellings) for one in confirmed)
            else fact
            for fact in profile.facts
        )
        return replace(profile, label=self._labels.get(person, profile.label), facts=facts)

    def _wanted(self, person: int, verdict: Verdict) -> list[Wanted]:
        return [wanted for ruling, wanted in self._facts.get(person, ()) if ruling.verdict is verdict]


def _homes(members: Members, pages: Mapping[str, PageRecord]) -> dict[str, list[int]]:
    """The positions of each page's people. A shared page counts only for those who have no other page."""
    homes: dict[str, list[int]] = defaultdict(list)
    for at, own in enumerate(members):
        for page in [page for page in own if pages[page].status is not Status.SHARED] or own:
            homes[page].append(at)
    return homes


def _holder(pages: Sequence[str], homes: Mapping[str, list[int]]) -> int | None:
    """The person who has most of the pages or, on a tie, the surest of them."""
    counts = Counter(at for page in pages for at in homes.get(page, ()))
    return counts.most_common(1)[0][0] if counts else None


def _needed_links(ledger: Ledger) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The pairs to join and to part, without most of those that follow from the others, so that a long log is cheap."""
    (together, groups), apart = ledger.spanning, []
    counts: Counter[frozenset[str]] = Counter()
    for a, b in _apart(ledger):
        counts[between := frozenset((groups[a], groups[b]))] += 1
        if counts[between] <= _SUREST:
            apart.append((a, b))
    return together, apart


def _apart(ledger: Ledger) -> Iterator[tuple[str, str]]:
    """The pairs that `different` parts. A person who is on a shared page also differs from one who is not."""
    inside: dict[str, list[str]] = defaultdict(list)
    for a, b, ruling in ledger.links:
        if ruling.verdict is Verdict.SAME and b in ledger.shared:
            inside[b].append(a)
    for ruling in ledger.with_verdict(Verdict.DIFFERENT):
        first, second = ruling.first, ruling.second
        if inside:
            first, second = ([*side, *(x for page in side for x in inside.get(page, ()))] for side in (first, second))
        for at, a in enumerate(first):
            yield from ((a, b) for b in (second if at < _SUREST else second[:_SUREST]) if a != b)


def _with_statuses(automatic: Mapping[str, PageRecord], ledger: Ledger) -> dict[str, PageRecord]:
    pages = dict(automatic)
    for ruling in ledger.with_verdict(Verdict.SAME, Verdict.MOVE, Verdict.EXCLUDE):
        if ruling.verdict is Verdict.EXCLUDE:
            reason = _reason("excluded by a decision", ruling)
            pages |= {page: _overrule(pages[page], Status.NOISE, reason) for page in ruling.first}
            continue
        named = ruling.pages if ruling.verdict is Verdict.SAME else ruling.second and [ledger.anchor(ruling.second)]
        for page in named:
            status, leads = pages[page].automatic_status, page in (*ruling.first[:1], *ruling.second[:1])
            if status is Status.NOISE or (status is Status.TOO_LITTLE_TEXT and (leads or page not in ledger.carried)):
                pages[page] = _overrule(pages[page], Status.ORDINARY, "")
        for page in ruling.first if ruling.verdict is Verdict.MOVE else ():
            pages[page] = replace(_overrule(pages[page], Status.ORDINARY, ""), moved=True)
    return pages


def _reason(what: str, ruling: Ruling) -> str:
    return f"{what}: {ruling.decision.note}" if ruling.decision.note else what


def _overrule(page: PageRecord, status: Status, reason: str) -> PageRecord:
    if page.status is status and status is not Status.NOISE:
        return page
    return replace(page, status=status, reason=reason, overruled=page.overruled or (page.status, page.reason))


def _as_found(page: PageRecord) -> PageRecord:
    if page.overruled or page.moved:
        status, reason = page.overruled or (page.status, page.reason)
        page = replace(page, status=status, reason=reason, overruled=None, moved=False)
    return as_extracted(page)
