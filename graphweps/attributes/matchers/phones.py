"""Telephone and fax numbers, which `phonenumbers` reads and compares. It is imported when the first one comes up."""

import re
import unicodedata
from functools import lru_cache

from graphweps.attributes.matchers.matcher import DIFFERENT, SAME, Match, Matcher, by_pair

_EXTENSION = re.compile(r"(?:ext(?:ension)?|x)[.:= ]{0,2}(\d{1,6})\b")
_INTERNATIONAL = re.compile(r"[^\d+]*(?:\+|00|011[ -])")
_SHORTEST_NUMBER = 7
_COMPARED_FIRST = 6
_WITHOUT_AREA_CODE = Match(0.25, 0.0)


@lru_cache(maxsize=65_536)
def normalise_phone(text: str) -> str | None:
    """The number in E.164 form if it has a country code, or else its digits, with any extension.

    >>> normalise_phone("+44 (0)20 7946 0018"), normalise_phone("020 7946 0018 ext. 12")
    ('+442079460018', '02079460018x12')
    """
    number, *extension = _EXTENSION.split(text.lower(), maxsplit=1)
    prefix = _INTERNATIONAL.match(number)
    rest = number[prefix.end() :].replace("(0)", "") if prefix else number
    digits = "".join(str(unicodedata.decimal(digit)) for digit in re.findall(r"\d", rest))
    if len(digits.lstrip("0")) < _SHORTEST_NUMBER:
        return None
    return "x".join([_in_e164(digits) if prefix else digits, *extension[:1]])


def _in_e164(digits: str) -> str:
    import phonenumbers

    try:
        return phonenumbers.format_number(phonenumbers.parse(f"+{digits}"), phonenumbers.PhoneNumberFormat.E164)
    except phonenumbers.NumberParseException:
        return digits


def match_phones(a: str, b: str) -> Match:
    """A number without a country code agrees with itself in any country. Without its area code, it agrees little.

    >>> [match_phones("+13125550134", other).agreement for other in ("3125550134", "5550134", "+12125550134")]
    [1.0, 0.25, 0.0]
    """
    if a == b:
        return SAME
    if _last_digits(a) != _last_digits(b):
        return DIFFERENT
    from phonenumbers import MatchType, is_number_match

    found = is_number_match(*sorted((a, b)))
    if found in (MatchType.EXACT_MATCH, MatchType.NSN_MATCH):
        return SAME
    if found != MatchType.SHORT_NSN_MATCH:
        return DIFFERENT
    # Two national forms may differ in a trunk prefix alone, such as the 1 of North America.
    return SAME if abs(len(a) - len(b)) == 1 and "+" not in a + b else _WITHOUT_AREA_CODE


def _last_digits(form: str) -> str:
    return form.partition("x")[0][-_COMPARED_FIRST:]


PHONE = Matcher(normalise_phone, by_pair(match_phones), lambda form: {"value": _last_digits(form)})
