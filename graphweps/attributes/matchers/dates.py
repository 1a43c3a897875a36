"""Dates of birth, whole or partial, with every reading that their spelling allows."""

import calendar
import re
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from graphweps.attributes.matchers.locales import month_numbers, weekday_words
from graphweps.attributes.matchers.matcher import DIFFERENT, SAME, UNRELATED, Match, Matcher, by_pair
from graphweps.text.tokens import LETTERS, fold

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_USUAL_MONTHS = {
    word: {number}
    for number, (month, numeral) in enumerate(zip(map(str.lower, MONTHS), _ROMAN, strict=True), 1)
    for word in (month, month[:3], month[:4], numeral)
}
_IDLE_WORDS = frozenset(
    """b born c ca circa about abt around approx the of on in day st nd rd th t z ad ce
    mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday
    am im um den geb le en er vers de del di dia el em il nel o op r roku dnia г года году р року
    年 月 日 年生 日生 년 월 일""".split()  # noqa: SIM905
)
"""They stand in dates and add nothing to them."""
_NO_PART = re.compile(r"\d\d?:\d\d.*|\baged? \d+(?: years)?|\(\d+ \w+\)|\b\d{1,3}0'?s\b")
"""A time of day, an age or a decade."""
_PACKED = re.compile(r"\b([12]\d{3})([01]\d)([0-3]\d)\b")
_LAST_SHORT_YEAR = 30
"""Up to this, a year of two digits may also lie in the 21st century."""


class Date(NamedTuple):
    """One reading of a date. A part that is not given is 0."""

    year: int
    month: int
    day: int


def normalise_date(text: str) -> str | None:
    """Each reading as year-month-day, with zeros for what is missing. A text with an unknown word is no date.

    >>> normalise_date("3rd April, 1975"), normalise_date("b. 1975"), normalise_date("03/04/1975")
    ('1975-04-03', '1975-00-00', '1975-03-04 or 1975-04-03')
    """
    return " or ".join(f"{year:04}-{month:02}-{day:02}" for year, month, day in _parse(text)) or None


@lru_cache(maxsize=65_536)
def readings(form: str) -> tuple[Date, ...]:
    """The dates that a result of `normalise_date` stands for."""
    return tuple(Date(*map(int, date.split("-"))) for date in form.split(" or "))


def _parse(text: str) -> list[Date]:
    text = _PACKED.sub(r"\1 \2 \3", _NO_PART.sub("", fold(text)))
    numbers = re.findall(r"\d+", text)
    if any(len(number) not in (1, 2, 4) for number in numbers):
        return []
    months = _months([word for word in re.findall(LETTERS, text) if word not in _IDLE_WORDS])
    dates = set()
    for month, order in product(months, _orders(numbers, named_month=any(months))):
        parts = dict(zip(order, numbers, strict=True))
        for year in _years(parts.get("y")):
            dates.add(Date(year, int(parts.get("m", month)), int(parts.get("d", 0))))
    return sorted(filter(_exists, dates))


def _months(words: list[str]) -> set[int]:
    """The months that the words may name: 0 if they name none, and nothing if one of them is not understood."""
    named = []
    for word in words:
        if months := _USUAL_MONTHS.get(word) or month_numbers().get(word):
            named.append(months)
        elif word not in weekday_words():
            return set()
    return set.intersection(*named) if named else {0}


def _orders(numbers: list[str], named_month: bool) -> tuple[str, ...]:
    """The parts that the numbers may be, as strings of y, m and d."""
    is_year = [len(number) == 4 or int(number) > 31 for number in numbers]
    match named_month, is_year:
        case True, []:
            return ("",)
        case True, [False]:
            return ("d",)
        case True, [True]:
            return ("y",)
        case True, [True, False]:
            return ("yd",)
        case True, [False, _]:
            return ("dy",)
        case False, [True] if len(numbers[0]) == 4:
            return ("y",)
        case False, [True, False]:
            return ("ym",)
        case False, [False, True]:
            return ("my",)
        case False, [False, False]:
            return ("md", "dm")
        case False, [True, False, False]:
            return ("ymd",)
        case False, [False, False, _]:
            return ("mdy", "dmy")
    return ()


def _years(digits: str | None) -> list[int]:
    year = int(digits or 0)
    if digits is None or len(digits) == 4:
        return [year]
    return [1900 + year, 2000 + year] if year <= _LAST_SHORT_YEAR else [1900 + year]


def _exists(date: Date) -> bool:
    if not any(date) or date.month > 12 or date.year > 2200 or (date.day and not date.month):
        return False
    return date.day <= calendar.monthrange(date.year or 2000, date.month or 1)[1]


def _agree(a: Date, b: Date) -> tuple[bool | None, bool | None, bool | None]:
    """Whether year, month and day are equal, or `None` where one date leaves the part out."""
    return (
        a.year == b.year if a.year and b.year else None,
        a.month == b.month if a.month and b.month else None,
        a.day == b.day if a.day and b.day else None,
    )


def _graded_match(a: Date, b: Date) -> Match:
    year, month, day = _agree(a, b)
    if year is False:
        return Match.of_score(0.25 if a.year // 10 == b.year // 10 else 0.0)
    if month is False:
        return Match.of_score(0.5 if year else 0.0)
    if year or month:
        return Match.of_score(0.75 if day is False else 1.0)
    return UNRELATED


def _closest(match: Callable[[Date, Date], Match], a: str, b: str) -> Match:
    matches = [match(x, y) for x, y in product(readings(a), readings(b))]
    if len(matches) == 1:
        return matches[0]
    return Match(max(found.agreement for found in matches), min(found.contradiction for found in matches))


def match_graded(a: str, b: str) -> Match:
    """The thesis's scores, on the closest readings: 1, or 0.75 but for the day, 0.5 for a year, 0.25 for a decade."""
    return _closest(_graded_match, a, b)


def _match_readings(a: Date, b: Date) -> Match:
    year, month, day = _agree(a, b)
    if False in (year, month, day):
        # A year worked out from an age is often off by one, and a slip of the pen changes one part of three.
        from_age = abs(a.year - b.year) == 1 and month is None
        return Match(0.0, 0.25) if from_age or [year, month, day].count(True) == 2 else DIFFERENT
    if year and day:
        return SAME
    return Match(0.25, 0.0) if year or day else UNRELATED


def match_dates(a: str, b: str) -> Match:
    """Dates contradict only if all their readings do, and agree in full only if both are whole."""
    return _closest(_match_readings, a, b)


def _facets(form: str) -> dict[str, str]:
    years, months, _ = map(set, zip(*readings(form), strict=True))
    parts = {"year": years, "month": months}
    return {part: str(*numbers) for part, numbers in parts.items() if len(numbers) == 1 and 0 not in numbers}


def _decade(form: str) -> dict[str, str]:
    year = _facets(form).get("year")
    return {"decade": f"{year[:-1]}0s"} if year else {}


def years_of(form: str) -> list[str]:
    """The years that a normalised date may lie in."""
    return [str(date.year) for date in readings(form) if date.year]


DATE = Matcher(normalise_date, by_pair(match_dates), _facets, years_of)
GRADED_DATE = Matcher(normalise_date, by_pair(match_graded), _decade)
