"""What a page declares outright: person cards, and links to the person's own site and profiles."""

import re
from collections import Counter
from collections.abc import Iterator

from graphweps.attributes import normalise
from graphweps.extraction.reading import PageKind, Reading
from graphweps.extraction.statements import Statement
from graphweps.names import Name, name_key
from graphweps.page import Card, Value
from graphweps.safe_text import shorten

# The labelled pages are older than this markup, so these are set and not fitted.
_DECLARED = 0.95
_LINKED = 0.85
_LONGEST_VALUE = 200

_PROPERTIES = {
    "additionalName": "third_name",
    "affiliation": "affiliation",
    "alternateName": "other_name",
    "alumniOf": "school",
    "award": "award",
    "birthDate": "date_of_birth",
    "birthPlace": "birthplace",
    "children": "relatives",
    "email": "email",
    "faxNumber": "fax",
    "hasCredential": "degree",
    "hasOccupation": "occupation",
    "identifier": "orcid",
    "jobTitle": "occupation",
    "memberOf": "affiliation",
    "nationality": "nationality",
    "parent": "relatives",
    "relatedTo": "relatives",
    "sameAs": "website",
    "sibling": "relatives",
    "spouse": "relatives",
    "telephone": "phone",
    "url": "website",
    "worksFor": "affiliation",
}
_ORCID = re.compile(r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]\b")
_PROFILE = re.compile(
    r"(?:https?://)?(?:[\w-]{1,20}\.)?(?:linkedin\.com/(?:in|pub)/|researchgate\.net/profile/|bsky\.app/profile/"
    r"|(?:github|gitlab|twitter|x|instagram|facebook)\.com/(?=[\w.-]{1,60}/?(?:\?|\Z))|[\w-]{1,40}\.\w{2,10}/@"
    r"|(?P<scholarly>scholar\.google\.[a-z.]{2,6}/citations\?|dblp\.org/pid/|orcid\.org/\d))(?P<slug>[^\s]{1,150})"
)
_HOST = re.compile(r"https?://([^/?#]{1,200})/?")


def card_values(reading: Reading) -> Iterator[Value]:
    """The values of the cards that bear the name. Others, such as that of an article's author, are passed over."""
    for card in reading.document.cards:
        written = [*card.get("name", ()), " ".join((*card.get("givenName", ()), *card.get("familyName", ())))]
        if mentions := [mention for text in written for mention in reading.name.mentions(text) if mention.full]:
            middles = [("third_name", "name", mention.middle) for mention in mentions if mention.middle]
            for attribute, key, text in (*middles, *_card_entries(card, reading.name)):
                if len(text) <= _LONGEST_VALUE and normalise(attribute, text):
                    yield Value(attribute, text, _DECLARED, shorten(f"{written[0]}, {key}: {text}", _LONGEST_VALUE))


def _card_entries(card: Card, name: Name) -> Iterator[tuple[str, str, str]]:
    for key, attribute in _PROPERTIES.items():
        for text in card.get(key, ()):
            text = re.sub(r"^(?:mailto|tel):|(?<=\d)T\d\d:.*", "", " ".join(text.split()))
            if attribute in ("website", "orcid"):
                if "orcid" in text.lower() or _ORCID.fullmatch(text):
                    yield "orcid", key, normalise("orcid", text) or ""
                elif attribute == "website" and "." in text and not text.startswith(("/", ".", "#")):
                    yield "profile" if key == "sameAs" or _PROFILE.match(text) else "website", key, text
            elif not (attribute in ("third_name", "other_name") and set(name_key(text).split()) <= set(name.words)):
                yield attribute, key, text


def linked_values(reading: Reading, statements: list[Statement]) -> Iterator[Value]:
    """ORCID iDs and profiles. A link counts by its own words, or as the only one of its kind on the person's page."""
    for statement in statements:
        for orcid in _ORCID.finditer(statement.text) if "000" in statement.text else ():
            start = statement.start + orcid.start()
            if "orcid" in reading.text[max(0, start - 30) : start].lower() and statement.owner(*orcid.span()):
                yield Value("orcid", orcid[0], _LINKED, reading.passage(start, start + len(orcid[0])))
    own_page = reading.kind is PageKind.OWN
    links = [(link.href, link.text) for link in reading.document.links if link.href.startswith("http")]
    links += [(reading.document.url, "")] if own_page else []
    profiles = [(match, text) for href, text in links if (match := _PROFILE.match(href))]
    on_site = Counter(site for site, _ in {(match["scholarly"], match[0]) for match, _ in profiles})
    for match, text in profiles:
        is_name = any(mention.full for mention in reading.name.mentions(text))
        only = match["scholarly"] and own_page and on_site[match["scholarly"]] == 1
        if is_name or only or reading.spells_name(match["slug"]):
            passage = shorten(f"{text} {match[0]}", _LONGEST_VALUE)
            if orcid := _ORCID.search(match[0]):
                yield Value("orcid", orcid[0], _LINKED, passage)
            else:
                yield Value("profile", match[0], _LINKED, passage)
    for href, text in links:
        host = _HOST.fullmatch(href)
        if host and reading.spells_name(host[1]) and (href == reading.document.url or _names_site(text, reading.name)):
            yield Value("website", href, _LINKED, shorten(f"{text} {href}", _LONGEST_VALUE))


def _names_site(link_text: str, name: Name) -> bool:
    return bool(re.search(r"(?i)web ?site|home ?page", link_text) or name.mentions(link_text))
