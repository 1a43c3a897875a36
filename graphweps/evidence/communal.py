"""Contact details that belong to a site or an office, and so stand on the pages of many different people."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from graphweps.attributes.identifiers import EMAIL, PHONE, URL
from graphweps.evidence.columns import Column
from graphweps.names import Name, fold

_ROLE_MAILBOX = re.compile(
    r"(?:web|webmaster|webadmin|webteam|postmaster|admin|administrator|info|information|contact|contactus|office|mail|"
    r"email|hello|help|helpdesk|support|service|sales|marketing|press|media|news|newsroom|editors?|editorial|letters|"
    r"feedback|comments|[ei]nquiries|reception|secretary|staff|team|jobs|careers|hr|privacy|legal|no-?reply)@"
)
_WITNESSES = ("affiliation", "birthplace", "date_of_birth", "occupation", "third_name")


def discount_communal(columns: Mapping[str, Column], name: Name) -> None:
    """Lower, in place, the confidence of addresses and numbers that are probably not the person's own.

    One that holds the person's name is left alone. Any other counts for nothing if it is a role's mailbox, or if the
    pages that give it mostly disagree about who the person is. A switchboard or a site's front page cannot be told
    from a personal one by its form, so its weight falls quickly as more than two pages give it.
    """
    witnesses = [columns[attribute] for attribute in _WITNESSES if attribute in columns]
    for column in columns.values():
        if column.matcher not in (EMAIL, PHONE, URL):
            continue
        page_counts = np.bincount(column.form_numbers)
        trust = np.array([_trust(*held, column) for held in zip(column.forms, page_counts.tolist(), strict=True)])
        nameless = np.array([not _holds_name(form, name) for form in column.forms])
        if (suspect := nameless & (page_counts > 2)).any():
            trust[suspect & _disputed(column, witnesses)] = 0
        column.confidences *= np.where(nameless, trust, 1)[column.form_numbers]


def _trust(form: str, page_count: int, column: Column) -> float:
    if column.matcher is EMAIL:
        return 0.0 if _ROLE_MAILBOX.match(form) else 1.0
    return 1.0 if "/" in form else 1 / max(page_count - 1, 1) ** 2


def _holds_name(form: str, name: Name) -> bool:
    return any(len(word) > 2 and word in fold(form) for word in name.words)


def _disputed(column: Column, witnesses: list[Column]) -> NDArray[np.bool_]:
    """For each form, whether some witness speaks against most of the links in the chain of its pages."""
    earlier, later = column.chains()
    compared, opposed = np.zeros((2, len(earlier)), dtype=bool)
    for witness in witnesses:
        sums = witness.add_up(column.pages[earlier], column.pages[later], "soft", "maximum")
        compared[sums.pairs] = True
        opposed[sums.pairs] |= sums.cannot_link > sums.must_link
    return np.bincount(column.form_numbers[earlier], opposed - compared / 2, len(column.forms)) > 0
