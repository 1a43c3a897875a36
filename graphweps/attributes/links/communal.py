"""Discount values that many different people's pages have: a publisher's or an office's contacts, and employers."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from graphweps.attributes.catalogue import attributes_where, built_in_matcher, traits
from graphweps.attributes.links.columns import Column, read_columns
from graphweps.attributes.matchers.identifiers import EMAIL, URL
from graphweps.attributes.matchers.matcher import Indices, Scores
from graphweps.attributes.matchers.phones import PHONE
from graphweps.attributes.matchers.phrases import PHRASE
from graphweps.pages.page import Value
from graphweps.text.names import Name
from graphweps.text.tokens import fold, words

_ROLE_MAILBOX = re.compile(
    r"(?:web|webmaster|webadmin|webteam|postmaster|admin|administrator|info|information|contact|contactus|office|mail|"
    r"email|hello|help|helpdesk|support|service|sales|marketing|press|media|news|newsroom|editors?|editorial|letters|"
    r"feedback|comments|[ei]nquiries|reception|front-?desk|bookings?|general|secretary|staff|team|jobs|careers|hr|"
    r"privacy|legal|no-?reply|tips|\w*desk|corrections|subscriptions?|advertising|"
    r"reda[ck]\w+|presse|prensa|pers|stampa|imprensa|[ck]onta[ck]?t+[oi]?|se[ck]retari\w+|leserbriefe|biuro)@"
)
_PERSONAL_PAGE = re.compile(r"/~|[?&]user=|dblp\.org/pid/|linkedin\.com/(?:in|pub)/|researchgate\.net/profile/")
_TRUST_IN_A_SITE = 0.25
_LEAD_IN_WORDS = 4
MOST_TRUST_IN_AN_EMPLOYER = 0.75
"""However plainly a page names an employer, namesakes may share it."""

Mask = NDArray[np.bool_]


def discount_communal(columns: Mapping[str, Column], name: Name) -> None:
    """Lower, in place, the confidence of addresses and numbers that are probably not the person's own.

    One that holds the person's name, or has the form of a personal page, is left alone. Any other is judged by its own
    form, and by what else its pages say about the person.
    """
    for attribute, column in columns.items():
        if column.matcher in (EMAIL, PHONE, URL):
            column.confidences *= _trust(attribute, columns, name)[column.form_numbers]
    if (employers := columns.get("affiliation")) and employers.matcher is PHRASE:
        employers.confidences = np.minimum(employers.confidences, MOST_TRUST_IN_AN_EMPLOYER)


def communal_forms(values: Iterable[Sequence[Value]], name: Name) -> set[tuple[str, str]]:
    """The contact details on the pages of a name that are nobody's own, as attribute and normal form."""
    wanted = attributes_where(lambda attribute: attribute.witness or attribute.topic == "contact")
    columns = read_columns(values, name, {attribute: built_in_matcher(attribute) for attribute in wanted})
    columns = {attribute: column for attribute, column in columns.items() if column.forms}
    return {
        (attribute, form)
        for attribute, column in columns.items()
        if traits(attribute).topic == "contact"
        for form, trust in zip(column.forms, _trust(attribute, columns, name), strict=True)
        if not trust
    }


def _trust(attribute: str, columns: Mapping[str, Column], name: Name) -> Scores:
    """For each form of the attribute, from 0 to 1, how far it is the person's own."""
    column = columns[attribute]
    page_counts = np.bincount(column.form_numbers)
    held = zip(column.forms, page_counts.tolist(), strict=True)
    trust = np.array([_trust_by_form(attribute, column, form, page_count) for form, page_count in held])
    nameless = np.array([not _is_personal(form, name) for form in column.forms])
    if (nameless & (page_counts > 1)).any():
        witnesses = [other for key, other in columns.items() if traits(key).witness]
        disputed, confirmed = _disputed(column, witnesses), _confirmed(column, witnesses)
        # Two pages of one person disagree easily, as "author" and "professor" do.
        trust[disputed & (page_counts > 2)] = 0
        trust[~confirmed & _in_a_template(column, name)] = 0
        if column.matcher is not EMAIL:
            # A value that the user supplied has no passage, and is known to be about the person.
            extracted = np.bincount(column.form_numbers, list(map(len, column.passages))) > 0
            colleagues = _confirmed(column, [columns["affiliation"]] if "affiliation" in columns else [])
            trust[disputed & (colleagues | (extracted & ~confirmed))] = 0
            trust[colleagues & (attribute == "website")] = 0
        if attribute == "profile":
            trust[~confirmed] *= _TRUST_IN_A_SITE
    return np.where(nameless, trust, 1)


def _trust_by_form(attribute: str, column: Column, form: str, page_count: int) -> float:
    """Nothing for a role's mailbox, a round number or a profile that is a bare host.

    A switchboard or a site's own page often looks like a person's, so its weight falls as more pages give it.
    """
    if column.matcher is EMAIL:
        return 0.0 if _ROLE_MAILBOX.match(form) else 1.0
    rarity = 1 / max(page_count - 1, 1) ** 2
    if column.matcher is PHONE:
        return 0.0 if form.endswith("00") and "x" not in form else rarity
    if attribute == "profile":
        return float("/" in form)
    return _TRUST_IN_A_SITE * rarity if attribute == "website" else 1.0


def _is_personal(form: str, name: Name) -> bool:
    """Whether an address holds the name or is a personal page. A short name must start a word, unlike in "canada"."""
    text = fold(form)
    given = (rf"{'(?<![a-z])' * (len(word) < 5)}{re.escape(word)}" for word in name.words[:-1] if len(word) > 2)
    family = name.words[-1]
    holds_name = (len(family) > 2 and family in text) or any(re.search(word, text) for word in given)
    return holds_name or bool(_PERSONAL_PAGE.search(text))


def _disputed(column: Column, witnesses: list[Column]) -> Mask:
    """For each form, whether some witness speaks against most of the links in the chain of its pages."""
    earlier, later = column.chains()
    compared, opposed = np.zeros((2, len(earlier)), dtype=bool)
    for witness in witnesses:
        sums = witness.add_up(column.pages[earlier], column.pages[later], "soft", "maximum")
        compared[sums.pairs] = True
        opposed[sums.pairs] |= sums.cannot_link > sums.must_link
    return _by_form(column, earlier, opposed - compared / 2) > 0


def _confirmed(column: Column, witnesses: list[Column]) -> Mask:
    """For each form, whether some witness speaks for some link in the chain of its pages."""
    earlier, later = column.chains()
    agreed = np.zeros(len(earlier))
    for witness in witnesses:
        sums = witness.add_up(column.pages[earlier], column.pages[later], "soft", "maximum")
        agreed[sums.pairs] += sums.must_link > sums.cannot_link
    return _by_form(column, earlier, agreed) > 0


def _in_a_template(column: Column, name: Name) -> Mask:
    """For each form, whether two of its pages lead up to it with the same words, and not with the name."""

    def lead_in(entry: int) -> list[str]:
        before, found, _ = column.passages[entry].partition(column.texts[entry])
        last = words(fold(before))[-_LEAD_IN_WORDS:]
        return last if found and len(last) == _LEAD_IN_WORDS and name.words[-1] not in last else []

    earlier, later = column.chains()
    repeated = [lead_in(a) == lead_in(b) != [] for a, b in zip(earlier.tolist(), later.tolist(), strict=True)]
    return _by_form(column, earlier, np.array(repeated, dtype=float)) > 0


def _by_form(column: Column, entries: Indices, weights: Scores) -> Scores:
    return np.bincount(column.form_numbers[entries], weights, len(column.forms)).astype(float)
