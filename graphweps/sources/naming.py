"""Which name each page is for: spellings of one name are gathered, and queries are reduced to the name in them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graphweps.errors import InputError, warn
from graphweps.text.escaping import listed
from graphweps.text.names import name_key, name_keys, same_name
from graphweps.text.names.spellings import Spellings, accents_agree, gather_spellings
from graphweps.text.plain import one_line

_OPERATOR = re.compile(r"""(?<!\S)(?:-(?:"[^"]*"|\S+)|(?!in|allin)[a-z]+:(?:"[^"]*"|\S+)|[!:]\S+|AND|NOT|OR)(?!\S)""")
_FIELD = re.compile(r"(?<!\S)(?:all)?in[a-z]+:|[()]")


class Label(NamedTuple):
    """What a page is listed under. The text is empty where the input gives nothing."""

    text: str
    loose: bool = False
    """It is a query that the page does not quote, so it may be a name and further words."""


def name_in_query(query: str) -> str:
    """A query without its operators, and without the words that are plainly no part of a name.

    >>> [name_in_query(q) for q in ('"Ada Quill" Leeds -pilot', "Ada Quill dyes site:a.example", "ada quill dyes")]
    ['Ada Quill', 'Ada Quill', 'ada quill dyes']
    """
    rest = _FIELD.sub(" ", _OPERATOR.sub(" ", re.sub("[“”„«»]", '"', query[:1000])))
    parts = [one_line(part) for part in rest.split('"')]
    for part in (*parts[1::2], *parts[::2]):
        capitalised = [index for index, word in enumerate(part.split()) if not word[0].islower()]
        if len(capitalised) > 1 and part in parts[1::2]:
            return part
        if len(capitalised) > 1:
            return " ".join(part.split()[capitalised[0] : capitalised[-1] + 1])
    return next((part for part in parts[1::2] if " " in part or not part.isascii()), one_line(" ".join(parts)))


def gather_names(labels: Iterable[Label]) -> dict[str, str]:
    """The name that each label's text stands for. A loose label belongs to the longest other name within it."""
    labels = list(dict.fromkeys(labels))
    names = gather_spellings(dict.fromkeys(label.text for label in labels))
    firm = {names[label.text] for label in labels if not label.loose}
    by_key = {key: name for text, name in names.items() for key in name_keys(text)}
    shorter: dict[str, str] = {}
    for name in sorted(set(names.values()) - firm, key=len):
        if inner := next((by_key[key] for key in _phrases(name) if key in by_key), None):
            shorter[name] = shorter.get(inner, inner)
    return {text: shorter.get(name, name) for text, name in names.items()}


def choose_names(labels: Sequence[Label], name: str | None, aliases: Sequence[str], origin: str) -> dict[str, str]:
    """The name for each label's text, without the labels of other names where `name` picks one.

    Labels that are aliases join the picked name, or else the only name beside them. Whatever was gathered is reported.
    """
    names = gather_names(labels)
    aliased = {found for text, found in names.items() if any(_spells(text, alias) for alias in aliases)}
    others = [found for found in dict.fromkeys(names.values()) if found and found not in aliased]
    if not name and aliased and len(others) == 1:
        name = others[0]
    if name:
        names = _picked(names, labels, name, aliased, origin)
    gathered: dict[str, list[str]] = {}
    for text, found in names.items():
        if text:
            gathered.setdefault(found, []).append(text)
    reports = [
        f"the pages for {found!r} are those listed under {listed(list(map(repr, texts)))}"
        for found, texts in gathered.items()
        if texts != [found]
    ]
    if reports:
        warn(f"{origin}: {'; '.join(reports)}")
    return names


def _picked(
    names: dict[str, str], labels: Sequence[Label], name: str, aliased: set[str], origin: str
) -> dict[str, str]:
    """The pages listed under the name, under a query with it, or under nothing. Failing those, any label with it."""
    exact = _spelt_alike(names, name, origin)
    keys = set(name_keys(name))
    longer = {found for found in names.values() if not keys.isdisjoint(_phrases(found))}
    firm = {names[label.text] for label in labels if not label.loose}
    own = ({*exact, *aliased, "", *(longer - firm)} & set(names.values())) or longer
    if not own:
        raise InputError(
            f"{origin}: there are no pages for {name!r}. It has {listed(list(dict.fromkeys(names.values())))}."
        )
    chosen = exact[0] if exact and not keys.isdisjoint(name_keys(exact[0])) else name
    return {text: chosen for text, found in names.items() if found in own}


def _spelt_alike(names: dict[str, str], name: str, origin: str) -> list[str]:
    """The gathered names that `name` spells. Müller has both Muller and Mueller, but Hung not Hùng and Hưng."""
    alike = {text: found for text, found in names.items() if _spells(text, name)}
    if (spelling := Spellings(alike).find(name)) is None:
        if alike:
            raise InputError(
                f"{origin}: {name!r} may be any of {listed(list(dict.fromkeys(alike.values())))}. Pick one."
            )
        return []
    meant = alike[spelling]
    return [meant, *(found for found in alike.values() if name_key(found) != name_key(meant))]


def _spells(text: str, name: str) -> bool:
    return same_name(text, name) and accents_agree(text, name)


def _phrases(name: str) -> list[str]:
    """The keys of the runs of words within a name, the longest first. One word counts only in scripts without case."""
    runs = []
    for key in name_keys(name):
        words = key.split()[:20]
        shortest = 1 if name.lower() == name.upper() else 2
        sizes = range(len(words) - 1, shortest - 1, -1)
        runs += [" ".join(words[start : start + size]) for size in sizes for start in range(len(words) - size + 1)]
    return runs
