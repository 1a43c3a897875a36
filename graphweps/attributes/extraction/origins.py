"""When and where the person was born, and their nationality."""

import re
from collections.abc import Iterator

from graphweps.attributes import normalise
from graphweps.attributes.extraction.candidates import LABELLED, Candidate, Cue, Grade, owned
from graphweps.attributes.extraction.inflection import base_town
from graphweps.attributes.extraction.phrases import bare_words, person_in
from graphweps.attributes.extraction.statements import Statement
from graphweps.attributes.extraction.vocabulary import AREAS, DEMONYMS
from graphweps.text.languages import MASK

_DATE = r"\b(?:{date_in_words}|{year}-\d\d-\d\d\b|\d\d?[./-]\d\d?[./-](?:{year}|\d\d\b)|{year})"
_LIFESPAN = (
    r"{name}(?:,? [A-Z]{2,4})*{before_lifespan}?(?P<open> ?\((?:[^();]{1,60}; ){0,2}|,? )"
    rf"(?P<born>{_DATE})(?:,? [^()\d–—-]{{1,40}})? ?[-–—~] ?(?:(?P<died>{_DATE})|(?=[\W_]*(?:\)|\Z)))"
)
_LIFESPAN_LINE = rf"(?P<open>\(?)(?P<born>{_DATE}) ?[-–—~] ?(?P<died>{_DATE})?[\W_]*\Z"
_YEAR = re.compile(r"(?:1\d|20)\d\d\b")
_DASH = re.compile("[-–—~]")
_LONGEST_TERM, _EARLIEST_OPEN_TERM = 40, 1985
_TOWN = r"{proper_word}(?: (?:{town_joiner} )?(?!{month} \d){proper_word}){0,3}+"
_PLACE_PART = rf"(?!{{month}} \d|{{roughly}})({_TOWN})(?:\.?\s?,\s?)?"
_PLACE_LEAD = r"(?:{born_in}|\d\)?,?\s+)(?=['’]?[^\W\d_])"
_DEMONYM_WORDS = frozenset(demonym.split()[-1] for demonym in DEMONYMS)
_DEMONYM = r"(?:(?P<copula>{is_a})|[,)] {indefinite_article}?)([A-Z][\w-]+(?: [A-Z]\w+)?)"


def origins(statement: Statement) -> Iterator[Candidate]:
    if statement.label == "birth":
        yield from _birth(statement, statement.body, LABELLED)
    elif statement.label == "birthplace":
        yield from _place(statement, statement.body, LABELLED)
    elif statement.label != "other":
        for born in statement.matches("born", r"(?<![\w-]){born}", always="(*" in statement.text):
            yield from _birth(statement, born.end(), Cue("born", Grade.STATED))
    for native in statement.matches("native_of", r"\b{native_of}"):
        yield from _place(statement, native.end(), Cue("native", Grade.IMPLIED))
    yield from _lifespans(statement)
    yield from _nationalities(statement)


def _birth(statement: Statement, start: int, cue: Cue) -> Iterator[Candidate]:
    """The date and the place after the word "born", up to the next event."""
    text, regex = statement.text, statement.language.regex
    other = regex("{other_event}").search(text, start, start + 110)
    end = other.start() if other else start + 110
    dates = [date for date in regex(_DATE).finditer(text, start, end) if normalise("date_of_birth", date[0])]
    # Encyclopedias put a machine-readable copy in brackets before the date that they show.
    date = dates[1] if len(dates) > 1 and dates[1].start() <= dates[0].end() + 2 else dates[0] if dates else None
    if date and (start or date.start() < 15):
        shape = "year" if len(date[0]) == 4 else "date"
        yield from owned(statement, "date_of_birth", date.start(), date[0], cue, shape, at=start)
    leads = [lead.end() for lead in regex(_PLACE_LEAD).finditer(text, start, end)]
    for lead in [start, *leads] if cue is LABELLED else leads:
        if places := list(_place(statement, lead, cue, at=start)):
            yield from places
            break


def _place(statement: Statement, start: int, cue: Cue, at: int | None = None) -> Iterator[Candidate]:
    language = statement.language
    parts: list[re.Match[str]] = []
    while len(parts) < 4 and (
        part := language.regex(_PLACE_PART).match(statement.text, parts[-1].end() if parts else start)
    ):
        words = bare_words(part[1])
        is_area = " ".join(words).replace(".", "") in AREAS
        person = person_in(part[1], language) if len(words) > 1 else None
        is_organisation = not language.words("organisations").isdisjoint(set(words) - {"co"})
        has_article = len(words) > 1 and (len(words[0]) == 1 or language.pattern("article").match(f"{words[0]} "))
        is_no_name = words[0] in language.words("function_words") and (parts or not has_article)
        ruled_out = is_organisation or is_no_name or words[0] in language.words("months")
        if not is_area and (ruled_out or (person and person[1] and (parts or cue is LABELLED))):
            break
        parts.append(part)
    known = bool(parts) and parts[-1][1].lower().replace(".", "") in AREAS
    if parts and (known or start):  # A line of its own could be anything.
        case = "genitive" if cue.name == "native" else "locative" if statement.follows(r"{born_in}\Z", start) else ""
        town = base_town(parts[0][1], case, language) if case else parts[0][1]
        place = town + statement.text[parts[0].end(1) : parts[-1].end(1)]
        yield from owned(statement, "birthplace", start, place, cue, "known" if known else "unknown", at=at)


def _lifespans(statement: Statement) -> Iterator[Candidate]:
    """The first of two dates after the name, and the place beside it, unless they are a term of office."""
    text, regex = statement.text, statement.language.regex
    if not (_DASH.search(text) and _YEAR.search(text)) or "©" in text or "copyright" in statement.words:
        return
    spans = list(regex(_LIFESPAN).finditer(text)) if MASK in text else []
    if statement.depth == 1 and (line := regex(_LIFESPAN_LINE).match(text)):
        spans.append(line)
    for span in spans:
        shape = "year" if len(span["born"]) == 4 else "date"
        if normalise("date_of_birth", span["born"]) and _is_life(statement, span, shape):
            cue = Cue("lifespan", Grade.STATED if span["died"] or "(" in span["open"] else Grade.IMPLIED)
            yield from owned(statement, "date_of_birth", span.start("born"), span["born"], cue, shape)
            lead = regex(r",? {born_in}|, ").match(text, span.end("born"))
            if lead and "(" in span["open"]:
                yield from _place(statement, lead.end(), cue, at=span.start("born"))


def _is_life(statement: Statement, span: re.Match[str], shape: str) -> bool:
    """Whether two dates are far enough apart for a life. Beside an office, they must be too far apart for a term."""
    text, language = statement.text, statement.language
    born, died = (_YEAR.search(span[end] or "") for end in ("born", "died"))
    if not born:
        return False
    before = bare_words(text[max(0, span.start() - 60) : span.start() + 1].rstrip(MASK))[-1:]
    after = bare_words(text[span.end() + 2 : span.end() + 40])[:1] if text.startswith("),", span.end()) else ()
    in_office = not language.words("offices").isdisjoint(map(language.head, before + after))
    in_office = in_office or bool(language.regex(r"\b{term}\b").search(text))
    if not died:
        return not in_office or int(born[0]) < _EARLIEST_OPEN_TERM
    return int(died[0]) - int(born[0]) in range(_LONGEST_TERM if in_office else 20 if shape == "year" else 0, 115)


def _nationalities(statement: Statement) -> Iterator[Candidate]:
    text = statement.text
    if statement.label == "nationality":
        for match in statement.language.regex(_TOWN).finditer(text, statement.body):
            if match[0].lower() in AREAS or _is_demonym(match[0]):
                yield from owned(statement, "nationality", match.start(), match[0], LABELLED)
        return
    for match in (
        () if _DEMONYM_WORDS.isdisjoint(statement.words) else statement.language.regex(_DEMONYM).finditer(text)
    ):
        word = match[2] if _is_demonym(match[2]) else match[2].partition(" ")[0]
        after = text[match.start(2) + len(word) :][:2]
        follows_name = text[match.start() - 1 : match.start() + 1].endswith((f"{MASK},", "),", ")"))
        if _is_demonym(word) and not after.strip().isupper() and (match["copula"] or follows_name):
            cue = Cue("copula", Grade.STATED) if match["copula"] else Cue("apposition", Grade.IMPLIED)
            yield from owned(statement, "nationality", match.start(2), word, cue)


def _is_demonym(word: str) -> bool:
    return word.lower() in DEMONYMS or word.lower().rpartition("-")[2] in DEMONYMS
