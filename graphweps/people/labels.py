"""A label for each person: their best supported role and body, or else a phrase from their surest pages."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from graphweps.attributes.catalogue import normalise, title_of, traits
from graphweps.attributes.matchers import phrases
from graphweps.attributes.matchers.dates import years_of
from graphweps.pages.page import Status
from graphweps.people.activities import Activity, activity
from graphweps.people.facts import Placed
from graphweps.people.quotations import (
    best_title,
    is_prose,
    plain_title,
    role_in_full,
    table_row,
    telling_words,
    typical_clause,
)
from graphweps.people.records import Fact, PageRecord
from graphweps.text.escaping import shorten
from graphweps.text.languages import language
from graphweps.text.names import Name
from graphweps.text.names.traditions import WORDS
from graphweps.text.tokens import WORD, fold, is_unspaced, words

_PART_WIDTH = 56
_TERMS = 3
_STEM = 5
_MOST_PAGES = 100
_MOST_FACTS = 10
_LEAST_WEIGHT, _LEAST_PER_PAGE, _ALWAYS_ENOUGH = 0.3, 0.03, 0.9
"""The evidence that a label asks of a fact. It grows with the person's pages, since one of many is often a slip."""
_BACKED = 0.5
"""The share of that evidence that is enough for a phrase which something else backs."""
_CLEAR_LEAD = 2.0
_VAGUE = 0.4
"""The worth of a phrase such as "member" or "the company"."""
_RELATED = 0.5
"""What "professor of law" adds to "professor", and the other way round."""
_ECHO = 0.2
"""What a page adds that has a value's words in its title, its passage or its terms."""
_APART_FROM_THE_ROLE = 0.5
"""The worth of a body that no page names together with the role."""
_FEW_PAGES = 4
"""For a person with more, a body that one page gives is no more than an episode."""
_SHARE_APART = 0.1
"""Of the pages, for a body that no passage joins to the role."""
_SHARE_BEARING_OUT, _ENOUGH_PAGES = 1 / 6, 5
"""The sure pages that must bear out a role or a birthplace. What fewer have is mostly a namesake's."""
_WITHOUT_A_PAGE_OF_THEIR_OWN = {
    Status.TOO_LITTLE_TEXT: "Too little text to tell who",
    Status.SHARED: "Only on a page about several namesakes",
}


class Portrait:
    """What one person's label can be made of. Doubtful pages, and the facts that rest on them, play no part."""

    def __init__(self, placed: Sequence[Placed], facts: Mapping[Fact, float], terms: Sequence[str], name: Name) -> None:
        self._all_pages, self._name, self._terms = [one.page for one in placed], name, terms
        sure = (one for one in placed if not one.doubtful and one.page.status != Status.SHARED)
        self._pages = [one.page for one in sorted(sure, key=lambda one: -one.confidence)]
        size = sum(one.confidence for one in placed)
        self._least = min(_LEAST_WEIGHT + _LEAST_PER_PAGE * size, _ALWAYS_ENOUGH)
        self._code = self._pages[0].language if self._pages else ""
        self._facts = {fact: weight for fact, weight in facts.items() if not fact.doubtful}
        self._leave_out_strays()

    def _leave_out_strays(self) -> None:
        """Forget the pages whose roles the others do not bear out, and all that only they say."""
        roles = [fact for fact in self._facts if fact.attribute == "occupation"][:_MOST_FACTS]
        if roles and all(map(self._is_stray, roles)) and self._occupation():
            strays = {page for role in roles for page in role.pages}
            self._pages = [page for page in self._pages if page.id not in strays] or self._pages
            kept = {page.id for page in self._pages}
            self._facts = {fact: weight for fact, weight in self._facts.items() if not kept.isdisjoint(fact.pages)}

    def labels(self) -> list[str]:
        """The label, and then the label with each detail that may tell the person from a namesake who has it too."""
        statuses = {page.status for page in self._all_pages}
        if len(statuses) == 1 and not self._facts and (label := _WITHOUT_A_PAGE_OF_THEIR_OWN.get(statuses.pop())):
            return [label, f"{label} (page {self._all_pages[0].id})"]
        label = ", ".join(self._parts()) or "no details"
        label = label[0].upper() + label[1:]
        details = [f"{title_of(f.attribute)} {f.value}" for f in self._facts if traits(f.attribute).part_of_name][:1]
        details += [fact.value for attribute in ("nationality", "email") if (fact := self._best(attribute))]
        details += [f"mentions {term}" for term in self._written_terms() if fold(term) not in fold(label)][:2]
        details += [f"page {page.id}" for page in self._all_pages[:1]]
        return [label, *(f"{label} ({shorten(detail, _PART_WIDTH)})" for detail in details)]

    def _parts(self) -> list[str]:
        occupation = self._occupation()
        body = self._best("affiliation", occupation) or (None if occupation else self._best("school"))
        shown = None if occupation else activity(self._pages, self._name)
        role = self._role(occupation) if occupation else shown.role if shown else ""
        birth = self._birth(with_place=not role and not body)
        parts = [role, body.value if body and not self._repeats(role, body) else "", birth]
        parts = [shorten(part, _PART_WIDTH) for part in parts if part]
        if occupation:
            is_bare = len(parts) == 1 and role == occupation.value
            return [*parts, *self._beside_the_role(occupation)] if is_bare else parts
        if shown:
            return [*parts, *filter(None, [self._where_shown(shown)])]
        if told := self._description() or ("" if body else self._relative()):
            return [*parts, told]
        if birth:
            return parts
        if found := self._setting(self._pages):
            return [*parts, found]
        terms = self._written_terms()[:_TERMS]
        return parts or ([f"mentions {', '.join(terms)}"] if terms else [])

    def _occupation(self) -> Fact | None:
        return self._best("occupation") or self._best("occupation", self._best("affiliation"), lenient=True)

    def _repeats(self, role: str, body: Fact) -> bool:
        """Whether the role names the body already, in whatever grammatical case."""
        told = {word[:_STEM] for word in words(role)}
        return {word[:_STEM] for word in self._words(body)} <= told

    def _where_shown(self, shown: Activity) -> str:
        work = f"“{shown.work}”" if shown.work else ""
        return self._description() or work or self._setting(shown.pages).removeprefix("found ")

    def _role(self, occupation: Fact) -> str:
        return role_in_full(occupation.value, self._pages, self._name).lstrip("・")

    def _beside_the_role(self, role: Fact) -> list[str]:
        """A clause that says more of the role, or else the title of a page that gives it."""
        clause = typical_clause(self._pages, self._name, self._terms, partial(self._adds_to, role.value), role.value)
        pages = [page for page in self._pages if page.id in role.pages]
        quoted = clause.text if clause else best_title(pages, self._name, self._terms, own=True)
        return [f"“{quoted}”"] if quoted else []

    def _description(self) -> str:
        """A clause that has an occupation beside the name, or else one that is about the person."""
        for test in (self._has_a_role, self._opens_on_the_name):
            if clause := typical_clause(self._pages, self._name, self._terms, test):
                return f"“{clause.text}”"
        return ""

    def _relative(self) -> str:
        """The best supported relative who has a whole name, and how the two are related if the wording says.

        Family trees repeat names, so the relative must stand on a page that gives the birth.
        """
        born = self._best("date_of_birth") or self._best("birthplace")
        relatives = (
            fact
            for fact, weight in self._facts.items()
            if fact.attribute == "relatives" and weight >= self._least and _on_one_page(fact, born)
        )
        relative = next((one for one in relatives if " " in one.value and not any(map(str.isdigit, one.value))), None)
        if not relative:
            return ""
        wording = language(self._code)
        leads = [passage.partition(relative.value)[0] for passage in sorted(self._passages(relative))]
        ties = (
            tie.replace("_", " ")
            for tie in wording.defined("kinship")
            if any(map(wording.regex(rf"\b{{kinship.{tie}}}[,:]? ?\Z").search, leads))
        )
        return f"{next(ties, 'relative of')} {shorten(relative.value, _PART_WIDTH)}"

    def _setting(self, pages: Sequence[PageRecord]) -> str:
        """Where the name stands, for a person of whom the pages state nothing."""
        sources = (pages, self._name, self._terms)
        if title := best_title(*sources, own=True):
            return f"“{title}”"
        line = table_row(pages, self._name) or typical_clause(*sources, is_prose)
        if not line and (title := best_title(*sources, own=False)):
            return f"found in “{title}”"
        if not (line := line or typical_clause(*sources, bool)):
            return ""
        title = shorten(plain_title(line.page, self._name), _PART_WIDTH)
        return f"“{line.text}”, in “{title}”" if title else f"“{line.text}”"

    def _opens_on_the_name(self, clause: str) -> bool:
        """Whether the name is the subject, or has a phrase in apposition."""
        mentions = self._name.mentions(clause, self._code)
        if not mentions or not mentions[0].full or len(clause[: mentions[0].start].split()) > 1:
            return False
        rest = clause[mentions[0].end :].lstrip(", ")
        return rest[:1].islower() and is_prose(rest) and len(telling_words(rest, self._name, self._code)) > 2

    def _adds_to(self, role: str, clause: str) -> bool:
        told, known = (set(telling_words(text, self._name, self._code)) for text in (clause, role))
        return known <= told and len(told - known) >= 2

    def _has_a_role(self, clause: str) -> bool:
        return not language(self._code).words("occupations").isdisjoint(words(clause))

    def _birth(self, *, with_place: bool) -> str:
        date, place = self._best("date_of_birth"), self._best("birthplace")
        years = set(years_of(normalise(date.attribute, date.value) or "")) if date else set()
        when = str(years.pop()) if len(years) == 1 else ""
        fits = place and with_place and self._words(place) and _on_one_page(place, date) and not self._is_stray(place)
        where = f"in {place.value}" if place and fits else ""
        return " ".join(filter(None, ["born", when, where])) if when or where else ""

    def _best(self, attribute: str, partner: Fact | None = None, *, lenient: bool = False) -> Fact | None:
        """The attribute's value that suits a label best, if its evidence is enough.

        A role and a body that stand in one passage back each other, so half as much is enough beside the `partner`.
        With `lenient`, it is also enough for a value that several pages give.
        """
        facts = [fact for fact in self._facts if fact.attribute == attribute][:_MOST_FACTS]
        if traits(attribute).matcher != "phrase":
            return self._prevailing(facts)
        worth = {}
        beside = self._passages(partner) if partner else set()
        for fact in filter(self._words, facts):
            is_beside = bool(beside) and not beside.isdisjoint(self._passages(fact))
            if attribute == "affiliation" and not self._may_be_the_body(fact, is_apart=bool(partner) and not is_beside):
                continue
            is_backed = is_beside or (lenient and len(fact.pages) > 1)
            if (value := self._worth(fact, facts)) >= self._least * (_BACKED if is_backed else 1):
                worth[fact] = value * (1 if _on_one_page(fact, partner) else _APART_FROM_THE_ROLE)
        if not (best := max(worth, key=worth.__getitem__, default=None)):
            return None
        # Where "artist" wins by the help of "graphic artist", the fuller phrase is shown.
        return next(fact for fact in worth if self._words(best) <= self._words(fact))

    def _is_stray(self, fact: Fact) -> bool:
        """Whether too few pages have a word of the fact, in any grammatical case."""
        least = min(_SHARE_BEARING_OUT * len(self._pages), _ENOUGH_PAGES)
        if sum(page.id in fact.pages for page in self._pages) >= least:
            return False
        stems = {word[:_STEM] for word in self._words(fact)}
        bearing = sum(
            page in fact.pages or not stems.isdisjoint(word[:_STEM] for word in told)
            for page, told in self._words_by_page.items()
        )
        return bearing < least

    def _may_be_the_body(self, body: Fact, *, is_apart: bool) -> bool:
        """Whether enough pages give a body. One that no passage joins to the role must also be named like one."""
        wording = language(self._code)
        heads = set(map(wording.head, words(body.value)))
        is_office = wording.regex(r"(?i)\b{offices} of\b").search(body.value)
        if is_office or (len(body.pages) == 1 and len(self._pages) > _FEW_PAGES):
            return False
        is_named_so = body.value.isupper() or not heads.isdisjoint(wording.words("organisations"))
        return not is_apart or (is_named_so and len(body.pages) >= _SHARE_APART * len(self._pages))

    def _passages(self, fact: Fact) -> set[str]:
        values = (value for page in self._pages[:_MOST_PAGES] for value in page.values)
        return {value.passage for value in values if value.passage and value.text in fact.spellings}

    def _prevailing(self, facts: Sequence[Fact]) -> Fact | None:
        """The best supported fact. A disputed one may be a relative's, so it must far outweigh all the others."""
        if not facts:
            return None
        weight, *rivals = (self._facts[fact] for fact in facts)
        return facts[0] if weight >= max(self._least, _CLEAR_LEAD * sum(rivals) * facts[0].disputed) else None

    def _worth(self, fact: Fact, rivals: Sequence[Fact]) -> float:
        """A phrase's own evidence, with some of that of its echoes and of the phrases that it holds or is held by."""
        own, weight = self._words(fact), self._facts[fact]
        related = [other for other in rivals if other is not fact and _nested(own, self._words(other))]
        echoes = sum(own <= told for page, told in self._words_by_page.items() if page not in fact.pages)
        worth = weight + _RELATED * sum(map(self._facts.__getitem__, related)) + min(_ECHO * echoes, weight)
        if fact.attribute == "occupation":
            wording = language(self._code)
            is_vague = fact.value.lower() in wording.words("vague_roles") and self._role(fact) == fact.value
            is_vague |= bool(wording.regex(r"{short_title}\.?").fullmatch(fact.value))
        else:
            is_stray_acronym = fact.value.isupper() and len(fact.value) < 5 and len(fact.pages) == 1
            is_furniture = not language(self._code).words("filler").isdisjoint(words(fact.value)[:1])
            is_vague = (
                is_stray_acronym
                or is_furniture
                or not phrases.telling_words(phrases.normalise_phrase(fact.value) or "")
            )
        return worth * (_VAGUE if is_vague else 1)

    def _words(self, fact: Fact) -> set[str]:
        return set(telling_words(fact.value, self._name, self._code)) - WORDS["openers"]

    @cached_property
    def _words_by_page(self) -> dict[str, set[str]]:
        return {page.id: {*words(f"{page.title} {page.passage}"), *page.terms} for page in self._pages}

    def _written_terms(self) -> list[str]:
        """The terms with their capitals, where the pages give them only so. Pairs of characters are no words."""
        written = set(WORD.findall(" ".join(f"{page.title} {page.passage}" for page in self._pages[:10])))
        spellings = ((term, term.capitalize(), term.upper()) for term in self._terms if not is_unspaced(term))
        return [next((form for form in forms if form in written), forms[0]) for forms in spellings]


def _on_one_page(fact: Fact, other: Fact | None) -> bool:
    """Whether some page gives both facts, or there is no other."""
    return other is None or not set(fact.pages).isdisjoint(other.pages)


def _nested(a: set[str], b: set[str]) -> bool:
    return bool(a and b) and (a <= b or b <= a)


def told_apart(choices: Sequence[Sequence[str]]) -> list[str]:
    """The first of each person's labels that nobody else has among theirs, or else their first with a number."""
    uses = Counter(label for own in choices for label in set(map(fold, own)))
    return [
        next((label for label in own if uses[fold(label)] == 1), f"{own[0]} (person {number})")
        for number, own in enumerate(choices, 1)
    ]
