"""The order in which decisions were made, however their rows were sorted or joined since."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from graphweps.people.decisions import Decision

_NEVER = datetime.min.replace(tzinfo=UTC)
_STEP = re.compile(r"d(\d{1,9})-")


def in_order(decisions: Sequence[Decision], known: Sequence[Decision] = ()) -> list[Decision]:
    """The decisions, oldest first. Those among `known` keep the order that they have there.

    The others go by their time and then by the number in their id. One without a time follows the rows above it.
    """
    places: dict[str, list[tuple[datetime, int]]] = defaultdict(list)
    moment = _NEVER
    for rank, decision in enumerate(known):
        moment = max(moment, _moment(decision) or moment)
        places[decision.key].append((moment, rank))
    keys, latest = [], (_NEVER, -1)
    for decision in decisions:
        if places.get(decision.key):
            key = places[decision.key].pop(0)
        elif made := _moment(decision):
            key = made, len(known) + (int(step[1]) if (step := _STEP.match(decision.id)) else 0)
        else:
            key = latest
        keys.append(key)
        latest = max(latest, key)
    return [decisions[at] for at in sorted(range(len(decisions)), key=keys.__getitem__)]


def lacking(decisions: Sequence[Decision], others: Sequence[Decision]) -> list[Decision]:
    """The decisions that are not among the others. One that was made twice counts twice."""
    unmatched, lacked = Counter(one.key for one in others), []
    for decision in decisions:
        unmatched[decision.key] -= 1
        if unmatched[decision.key] < 0:
            lacked.append(decision)
    return lacked


def _moment(decision: Decision) -> datetime | None:
    try:
        moment = datetime.fromisoformat(decision.time)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
