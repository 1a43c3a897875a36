"""Contact details of a site or an office, and employers: values on the pages of many different people."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from graphweps.attributes.identifiers import EMAIL, PHONE, URL
from graphweps.attributes.matcher import Indices
from graphweps.attributes.phrases import PHRASE
from graphweps.evidence.columns import Column
from graphweps.names import Name, fold

_ROLE_MAILBOX = re.compile(
    r"(?:web|webmaster|webadmin|webteam|postmaster|admin|administrator|info|information|contact|contactus|office|mail|"
    r"email|hello|help|helpdesk|support|service|sales|marketing|press|media|news|newsroom|editors?|editorial|letters|"
    r"feedback|comments|[ei]nquiries|reception|front-?desk|bookings?|general|secretary|staff|team|jobs|careers|hr|"
    r"privacy|legal|no-?reply)@"
)
_PERSONAL_PAGE = re.compile(r"/~|[?&]user=|dblp\.org/pid/|linkedin\.com/(?:in|pub)/|researchgate\.net/profile/")
_WITNESSES = ("affiliation", "birthplace", "date_of_birth", "occupation", "third_name")
_TRUST_IN_A_SITE = 0.25
MOST_TRUST_IN_AN_EMPLOYER = 0.75
"""However plainly a page names an employer, namesakes may share it."""


def discount_communal(columns: Mapping[str, Column], name: Name) -> None:
    """Lower, in place, the confidence of addresses and numbers that are probably not the person's own.

    One that holds the person's name, or has the form of a personal page, is left alone. Any other counts for nothing
    if it is a role's mailbox or a round number, or if the pages that give it mostly disagree about who the person is.
    Two pages disagree easily, so they must also name one employer, whose number or address it then is.
    """
    witnesses = [columns[attribute] for attribute in _WITNESSES if attribute in columns]
    for attribute, column in columns.items():
        if column.matcher not in (EMAIL, PHONE, URL):
            continue
        page_counts = np.bincount(column.form_numbers)
        held = zip(column.forms, page_counts.tolist(), strict=True)
        trust = np.array([_trust(attribute, column, form, page_count) for form, page_count in held])
        nameless = np.array([not _is_personal(form, name) for form in column.forms])
        if (nameless & (page_counts > 1)).any():
            disputed, colleagues = _disputed(column, witnesses), _among_colleagues(column, columns.get("affiliation"))
            trust[disputed & (page_counts > 2)] = 0
            if column.matcher is not EMAIL:
                trust[colleagues & (disputed | (attribute == "website"))] = 0
        column.confidences *= np.where(nameless, trust, 1)[column.form_numbers]
    if (employers := columns.get("affiliation")) and employers.matcher is PHRASE:
        employers.confidences = np.minimum(employers.confidences, MOST_TRUST_IN_AN_EMPLOYER)


def _trust(attribute: str, column: Column, form: str, page_count: int) -> float:
    """A switchboard or a site's own page often looks like a person's, so its weight falls as more pages give it."""
    if column.matcher is EMAIL:
        return 0.0 if _ROLE_MAILBOX.match(form) else 1.0
    rarity = 1 / max(page_count - 1, 1) ** 2
    if column.matcher is PHONE:
        return 0.0 if form.endswith("00") and "x" not in form else rarity
    return _TRUST_IN_A_SITE * rarity if attribute == "website" else 1.0


def _is_personal(form: str, name: Name) -> bool:
    """A short name must start a word: "ada" is in "canada"."""
    text = fold(form)
    words = (rf"{'(?<![a-z])' * (len(word) < 5)}{re.escape(word)}" for word in name.words[:-1] if len(word) > 2)
    family = name.words[-1]
    holds_name = (len(family) > 2 and family in text) or any(re.search(word, text) for word in words)
    return holds_name or bool(_PERSONAL_PAGE.search(text))


def _disputed(column: Column, witnesses: list[Column]) -> NDArray[np.bool_]:
    """For each form, whether some witness speaks against most of the links in the chain of its pages."""
    earlier, later = column.chains()
    compared, opposed = np.zeros((2, len(earlier)), dtype=bool)
    for witness in witnesses:
        sums = witness.add_up(column.pages[earlier], column.pages[later], "soft", "maximum")
        compared[sums.pairs] = True
        opposed[sums.pairs] |= sums.cannot_link > sums.must_link
    return _by_form(column, earlier, opposed - compared / 2) > 0


def _among_colleagues(column: Column, employers: Column | None) -> NDArray[np.bool_]:
    """For each form, whether some link in the chain of its pages has one employer at both ends."""
    earlier, later = column.chains()
    agreed = np.zeros(len(earlier))
    if employers:
        sums = employers.add_up(column.pages[earlier], column.pages[later], "soft", "maximum")
        agreed[sums.pairs] = sums.must_link > sums.cannot_link
    return _by_form(column, earlier, agreed) > 0


def _by_form(column: Column, entries: Indices, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.bincount(column.form_numbers[entries], weights, len(column.forms)).astype(float)
