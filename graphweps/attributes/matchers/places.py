"""Birthplaces and nationalities: a town within a region within a country, any of which may be left out."""

import re
from collections.abc import Mapping
from functools import lru_cache
from importlib import resources
from typing import NamedTuple

from graphweps.attributes.matchers.locales import english_country_name
from graphweps.attributes.matchers.matcher import DIFFERENT, SAME, UNRELATED, Match, Matcher, by_pair, plain_words


class Area(NamedTuple):
    """A country, or a state, province or nation within one, as the tables spell it."""

    names: tuple[str, ...]
    demonyms: tuple[str, ...]
    country: str


class Place(NamedTuple):
    """A place as far as a text gives it, in plain words."""

    towns: tuple[str, ...]
    """Everything below a region: towns, districts and counties."""
    region: str
    country: str


def _key(text: str) -> str:
    return " ".join(plain_words(text))


def _read_table(file: str) -> list[list[tuple[str, ...]]]:
    lines = (resources.files(__package__) / file).read_text(encoding="utf-8").splitlines()[1:]
    return [[tuple(filter(None, cell.strip().split(", "))) for cell in line.split("|")] for line in lines]


_COUNTRY_BY_CODE = {code: Area(names, people, names[0]) for names, people, (code,) in _read_table("countries.txt")}
COUNTRIES = tuple(_COUNTRY_BY_CODE.values())
REGIONS = tuple(Area(names, people, country) for names, people, (country,) in _read_table("regions.txt"))

_COUNTRY_OF = {_key(area.names[0]): _key(area.country) for area in REGIONS}
_COUNTRY_NAMES = {_key(name): _key(area.names[0]) for area in COUNTRIES for name in area.names}
_REGION_NAMES = {_key(name): _key(area.names[0]) for area in REGIONS for name in area.names}
_AREA_NAMES = _COUNTRY_NAMES | _REGION_NAMES
_NATIONALITIES = {
    _key(word) + plural: _key(area.country)
    for area in (*(region for region in REGIONS if region.demonyms), *COUNTRIES)
    for word in (*area.names, *area.demonyms)
    for plural in ("", "s")
}
_LONGEST_NAME = max(len(name.split()) for name in _AREA_NAMES)
_LOOKALIKES = frozenset({"new england", "central america", "latin america", "north america", "south america"})
_SAME_COUNTRY = Match(0.25, 0.0)
_COUNTY = frozenset({"co", "county", "city", "near", "the", "township"})


def normalise_place(text: str) -> str | None:
    """The parts of a place from small to large, with states and countries under their usual names.

    >>> normalise_place("Marrow Creek Ky., U.S.A."), normalise_place("Britain")
    ('marrow creek, kentucky, united states', 'united kingdom')
    """
    parts = [part for piece in re.split(r"[,;()/]", text) for part in _split_areas(plain_words(piece), _AREA_NAMES)]
    return ", ".join([*parts[:-1], _in_english(parts[-1])]) if parts else None


def normalise_nationality(text: str) -> str | None:
    """The countries that a nationality names.

    >>> normalise_nationality("Irish-American"), normalise_nationality("Scottish"), normalise_nationality("NOR")
    ('ireland, united states', 'united kingdom', 'norway')
    """
    if area := _COUNTRY_BY_CODE.get(text.strip()):
        return _key(area.country)
    parts = [part for piece in re.split("[,;/]", text) for part in _split_areas(plain_words(piece), _NATIONALITIES)]
    return ", ".join(map(_in_english, parts)) or None


def _in_english(part: str) -> str:
    """A country that is named in another language, under its usual name. Anything else stays as it is."""
    if part in _AREA_NAMES:
        return part
    return _COUNTRY_NAMES.get(_key(english_country_name(part)), part)


def _split_areas(words: list[str], names: Mapping[str, str]) -> list[str]:
    """Take known areas off the end of the words; what remains is one part."""
    areas: list[str] = []
    while words and len(areas) < 3:
        lengths = range(min(_LONGEST_NAME, len(words)), 0, -1)
        length = next((length for length in lengths if " ".join(words[-length:]) in names), 0)
        is_county = words[-1] == "co" and len(words) > 1  # Far more often than it is Colorado
        if not length or is_county or " ".join(words[-2:]) in _LOOKALIKES:
            break
        areas.insert(0, names[" ".join(words[-length:])])
        words = words[:-length]
    return areas if words in ([], ["the"]) else [" ".join(words), *areas]


@lru_cache(maxsize=65_536)
def _place(form: str) -> Place:
    parts = form.split(", ")
    # Georgia is both a state and a country, and is read as a region of no known country.
    country = parts.pop() if parts[-1] in _COUNTRY_NAMES and parts[-1] not in _REGION_NAMES else ""
    region = parts.pop() if parts and parts[-1] in _REGION_NAMES else ""
    if region and region not in _COUNTRY_NAMES:
        country = country or _COUNTRY_OF[region]
    towns = (" ".join(word for word in part.split() if word not in _COUNTY) for part in parts)
    return Place(tuple(filter(None, towns)), region, country)


def match_places(a: str, b: str) -> Match:
    """Places contradict only at a level that both give, so a town never contradicts a state or country by itself.

    >>> [match_places("tarn, ohio", other).contradiction for other in ("united states", "tarn, utah")]
    [0.0, 1.0]
    """
    x, y = _place(a), _place(b)
    if (x.region in y.towns and not x.towns) or (y.region in x.towns and not y.towns):
        return Match(0.5, 0.0)  # "Washington" and "Washington, DC"
    if (x.country and y.country and x.country != y.country) or (x.region and y.region and x.region != y.region):
        return DIFFERENT
    if not set(x.towns).isdisjoint(y.towns):
        return SAME
    if any(f" {p} " in f" {q} " or f" {q} " in f" {p} " for p in x.towns for q in y.towns):
        return Match(0.5, 0.0)
    if x.towns and y.towns:
        return Match(0.0, 0.25)  # One may be a district of the other, or its county.
    if x.region and x.region == y.region:
        return Match(0.5, 0.0)
    return _SAME_COUNTRY if x.country and x.country == y.country else UNRELATED


def match_nationalities(a: str, b: str) -> Match:
    """Nationalities agree, a little, if they share a country."""
    return DIFFERENT if set(a.split(", ")).isdisjoint(b.split(", ")) else _SAME_COUNTRY


def _facets(form: str) -> dict[str, str]:
    place = _place(form)
    return {level: area for level, area in (("region", place.region), ("country", place.country)) if area}


PLACE = Matcher(normalise_place, by_pair(match_places), _facets)
NATIONALITY = Matcher(normalise_nationality, by_pair(match_nationalities))
