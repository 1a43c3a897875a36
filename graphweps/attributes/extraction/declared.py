"""What a page declares outright: person cards, and links to the person's own site and profiles."""

import re
from collections import Counter
from collections.abc import Iterator

from graphweps.attributes import normalise
from graphweps.attributes.catalogue import BY_PROPERTY
from graphweps.attributes.extraction.contacts import linked_numbers
from graphweps.attributes.extraction.emails import linked_emails
from graphweps.attributes.extraction.reading import PASSAGE_LENGTH, PageKind, Reading
from graphweps.attributes.extraction.statements import Statement
from graphweps.pages.page import Card, Link, Value
from graphweps.text.escaping import shorten
from graphweps.text.names import Name, plain_name
from graphweps.text.tokens import fold
from graphweps.text.urls import host_of

# These are set and not fitted: the labelled pages have no cards, and their annotators saw no link targets.
_DECLARED = 0.95
_LINKED = 0.85

_ORCID = re.compile(r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]\b")
_PROFILE = re.compile(
    r"(?:https?://)?(?:[\w-]{1,20}\.)?(?:linkedin\.com/(?:in|pub)/|researchgate\.net/profile/|bsky\.app/profile/"
    r"|(?:github|gitlab|twitter|x|instagram|facebook)\.com/(?!(?:share|sharer|intent|home|login|dialog)\b)"
    r"(?=[\w.-]{1,60}/?(?:\?|\Z))|[\w-]{1,40}\.\w{2,10}/@"
    r"|(?P<scholarly>scholar\.google\.[a-z.]{2,6}/citations\?(?=\S{0,80}?user=)|dblp\.org/pid/|orcid\.org/\d))(?P<slug>[^\s]{1,150})"
)
_HOST = re.compile(r"https?://(?:www\.)?([^/?#]{1,200})/?")
_LISTING = re.compile(r"(?i)[?#]|search|\b(?:tags?|topics?|names?|authors?|dir|wiki)\b")
"""A page that a site finds by the name, and that may be any namesake's."""


def card_values(reading: Reading) -> Iterator[Value]:
    """The values of the cards that bear the name. Others, such as that of an article's author, are passed over."""
    for card in reading.document.cards:
        written = [*card.get("name", ()), " ".join((*card.get("givenName", ()), *card.get("familyName", ())))]
        if mentions := [mention for text in written for mention in reading.name.mentions(text) if mention.full]:
            middles = [("third_name", "name", mention.middle) for mention in mentions if mention.middle]
            for attribute, key, text in (*middles, *_card_entries(card, reading.name)):
                if len(text) <= PASSAGE_LENGTH and normalise(attribute, text):
                    yield Value(attribute, text, _DECLARED, shorten(f"{written[0]}, {key}: {text}", PASSAGE_LENGTH))


def _card_entries(card: Card, name: Name) -> Iterator[tuple[str, str, str]]:
    for key, attribute in BY_PROPERTY.items():
        for text in card.get(key, ()):
            text = re.sub(r"^(?:mailto|tel):|(?<=\d)T\d\d:.*", "", " ".join(text.split()))
            if attribute in ("website", "orcid"):
                if "orcid" in text.lower() or _ORCID.fullmatch(text):
                    yield "orcid", key, normalise("orcid", text) or ""
                elif attribute == "website" and "." in text and not text.startswith(("/", ".", "#")):
                    yield "profile" if key == "sameAs" or _PROFILE.match(text) else "website", key, text
            elif not (attribute in ("third_name", "other_name") and set(plain_name(text).split()) <= set(name.words)):
                yield attribute, key, text


def linked_values(reading: Reading, statements: list[Statement]) -> Iterator[Value]:
    """Addresses behind links, and ORCID iDs."""
    if not reading.mentions:
        return
    links = [link for link in reading.document.links if link.href.startswith("http")]
    own = [Link(reading.document.url, "")] if reading.kind is PageKind.OWN else []
    found = [("email", *pair) for pair in linked_emails(reading, statements)]
    found += [("phone", *pair) for pair in linked_numbers(reading)]
    found += [*_profiles(reading, links + own), *_linked_name(reading, links), *_sites(reading, links)]
    for attribute, text, link in found:
        yield Value(attribute, text, _LINKED, shorten(f"{link.text[:80]} {link.href}", PASSAGE_LENGTH))
    for statement in statements:
        for orcid in _ORCID.finditer(statement.text) if "000" in statement.text else ():
            start = statement.start + orcid.start()
            if "orcid" in reading.text[max(0, start - 30) : start].lower() and statement.owner(*orcid.span()):
                yield Value("orcid", orcid[0], _LINKED, reading.passage(start, start + len(orcid[0])))


def _profiles(reading: Reading, links: list[Link]) -> Iterator[tuple[str, str, Link]]:
    """A profile counts if it bears the name. On the person's own page, so does the only one at a scholarly site."""
    profiles = [(match, link) for link in links if (match := _PROFILE.match(link.href))]
    on_site = Counter(site for site, _ in {(match["scholarly"], match[0]) for match, _ in profiles})
    for match, link in profiles:
        is_name = any(mention.full for mention in reading.name.mentions(link.text))
        only = match["scholarly"] and reading.kind is PageKind.OWN and on_site[match["scholarly"]] == 1
        if is_name or only or reading.spells_name(match["slug"].partition("?")[0]):
            orcid = _ORCID.search(match[0])
            yield ("orcid", orcid[0], link) if orcid else ("profile", match[0], link)


def _linked_name(reading: Reading, links: list[Link]) -> Iterator[tuple[str, str, Link]]:
    """Where the name itself leads, if that is one page of another site. Links within a site may lead to namesakes."""
    written = {reading.text[mention.start : mention.end] for mention in reading.mentions if mention.full}
    endings = tuple(written)
    ends_in_name = (link for link in links if link.text.endswith(endings))
    to_name = (link for link in ends_in_name if link.text in written or _after_title(link.text, reading) in written)
    url = reading.document.url
    named = {link.href: link for link in to_name if host_of(link.href) != host_of(url)}
    if len(named) == 1 and host_of(url):
        href, link = named.popitem()
        if not (_LISTING.search(href) or _PROFILE.match(href) or _HOST.fullmatch(href)):
            yield "profile", href, link


def _sites(reading: Reading, links: list[Link]) -> Iterator[tuple[str, str, Link]]:
    """A host that spells the name, if this page is on it, a link calls it the person's, or no other is linked."""
    family = reading.name.words[-1]
    likely = (link for link in (Link(reading.document.url, ""), *links) if family in fold(link.href))
    hosts = [(host, link) for link in likely if (host := _HOST.match(link.href))]
    own = set(filter(reading.spells_name, {host[1] for host, _ in hosts}))
    named = [(host, link) for host, link in hosts if host[1] in own]
    is_only = len(set(map(str.lower, own))) == 1
    for host, link in named:
        is_called = reading.language.regex("(?i){home_page}").search(link.text) or reading.name.mentions(link.text)
        if is_only or is_called or link.href == reading.document.url:
            yield "website", host[0], link


def _after_title(text: str, reading: Reading) -> str:
    first, _, rest = text.partition(" ")
    return rest if rest and first.lower().rstrip(".") in reading.language.words("titles") else ""
