"""When and where the person was born, and their nationality."""

import re
from collections.abc import Iterator

from graphweps.attributes import normalise
from graphweps.extraction.candidates import LABELLED, Candidate, Cue, Grade, owned
from graphweps.extraction.phrases import PROPER_WORD, any_of, bare_words, person_in
from graphweps.extraction.statements import MASK, Statement
from graphweps.extraction.vocabulary import AREAS, DEMONYMS, FUNCTION_WORDS, MONTH_NAMES, ORGANISATIONS

_MONTH = rf"(?i:{any_of(MONTH_NAMES)})\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_YEAR = r"(?:1\d|20)\d\d\b"
_DATE = (
    rf"\b(?:{_DAY}(?: of)?[ -]{_MONTH}(?:,?[ -]{_YEAR})?|{_MONTH} {_DAY}(?:,? ?{_YEAR})?|{_MONTH},? {_YEAR}"
    rf"|{_YEAR}-\d\d-\d\d\b|\d\d?[./-]\d\d?[./-](?:{_YEAR}|\d\d\b)|{_YEAR})"
)
_ANY_DATE = re.compile(_DATE)
_BORN = re.compile(r"(?<![\w-])(?:[Bb]orn\b|BORN\b|b[.:](?= ?\w)|(?i:date of birth\b|birth ?date\b))")
_OTHER_EVENT = re.compile(
    r"(?i:\b(?:died|death|d\.|married|m\.|moved|grew|raised|graduated|educated|bapti[sz]ed|buried|passed|since|until"
    r"|before|after|between|again)(?!\w))|;|, [a-z]{3,12}ed\b|"
    r"\b(?:and|but|is|was|has|he|she|who)\b|\)(?!\s*(?:\(|\d|[A-Z]|on |in ))"
)
_LIFESPAN = re.compile(
    rf"{MASK}(?:,? [A-Z]{{2,4}})*(?P<open> ?\((?:[^();]{{1,60}}; ){{0,2}}|,? )(?P<born>{_DATE})"
    rf"(?:,? [^()\d–—-]{{1,40}})? ?[-–—] ?(?:(?P<died>{_DATE})|(?=[\W_]*(?:\)|\Z)))"
)
_LIFESPAN_LINE = re.compile(rf"(?P<open>\(?)(?P<born>{_DATE}) ?[-–—] ?(?P<died>{_DATE})?[\W_]*\Z")
_TOWN = rf"{PROPER_WORD}(?: (?:upon |de |am )?(?!{_MONTH} \d){PROPER_WORD}){{0,3}}+"
_PLACE_PART = re.compile(rf"(?!{_MONTH} \d)({_TOWN})(?:\.?\s?,\s?)?")
_PLACE_LEAD = re.compile(r"\b(?:in|at|near):? (?:the (?:town|city|village) of )?(?=[^\W\d_])|\d\)?,?\s+(?=[^\W\d_])")
_DEMONYM_WORDS = frozenset(demonym.split()[-1] for demonym in DEMONYMS)
_BIRTH_WORDS = frozenset({"born", "b", "birth", "birthdate"})
_NATIVE = re.compile(r"\b[Nn]ative of ")
_DEMONYM = re.compile(
    r"(?:(?P<copula>\b(?:is|was|am) an? (?:former |retired )?)|[,)] (?:an? )?)([A-Z][\w-]+(?: [A-Z]\w+)?)"
)


def origins(statement: Statement) -> Iterator[Candidate]:
    text = statement.text
    if statement.label == "birth":
        yield from _birth(statement, statement.body, LABELLED)
    elif statement.label == "birthplace":
        yield from _place(statement, statement.body, LABELLED)
    elif statement.label != "other" and not _BIRTH_WORDS.isdisjoint(statement.words):
        for born in _BORN.finditer(text):
            yield from _birth(statement, born.end(), Cue("born", Grade.STATED))
    if "native" in statement.words and (native := _NATIVE.search(text)):
        yield from _place(statement, native.end(), Cue("native", Grade.IMPLIED))
    yield from _lifespans(statement)
    yield from _nationalities(statement)


def _birth(statement: Statement, start: int, cue: Cue) -> Iterator[Candidate]:
    """The date and the place after the word "born", up to the next event."""
    text = statement.text
    other = _OTHER_EVENT.search(text, start, start + 110)
    end = other.start() if other else start + 110
    dates = [date for date in _ANY_DATE.finditer(text, start, end) if normalise("date_of_birth", date[0])]
    # Encyclopedias put a machine-readable copy in brackets before the date that they show.
    date = dates[1] if len(dates) > 1 and dates[1].start() <= dates[0].end() + 2 else dates[0] if dates else None
    if date and (start or date.start() < 15):
        shape = "year" if len(date[0]) == 4 else "date"
        yield from owned(statement, "date_of_birth", date.start(), date[0], cue, shape, at=start)
    leads = [lead.end() for lead in _PLACE_LEAD.finditer(text, start, end)]
    for lead in [start, *leads] if cue is LABELLED else leads:
        if places := list(_place(statement, lead, cue, at=start)):
            yield from places
            break


def _place(statement: Statement, start: int, cue: Cue, at: int | None = None) -> Iterator[Candidate]:
    parts: list[re.Match[str]] = []
    while len(parts) < 4 and (part := _PLACE_PART.match(statement.text, parts[-1].end() if parts else start)):
        words = bare_words(part[1])
        is_area = " ".join(words).replace(".", "") in AREAS
        person = person_in(part[1]) if len(words) > 1 else None
        ruled_out = (
            words[0] in FUNCTION_WORDS or words[0] in MONTH_NAMES or not ORGANISATIONS.isdisjoint(set(words) - {"co"})
        )
        if not is_area and (ruled_out or (person and person[1] and (parts or cue is LABELLED))):
            break
        parts.append(part)
    known = bool(parts) and parts[-1][1].lower().replace(".", "") in AREAS
    if parts and (known or start):  # A line of its own could be anything.
        place = statement.text[start : parts[-1].end(1)]
        yield from owned(statement, "birthplace", start, place, cue, "known" if known else "unknown", at=at)


def _lifespans(statement: Statement) -> Iterator[Candidate]:
    """The first of two dates after the name, if they are far enough apart for a life and not a term of office."""
    if "©" in statement.text or "copyright" in statement.words:
        return
    spans = list(_LIFESPAN.finditer(statement.text)) if MASK in statement.text else []
    if statement.depth == 1 and (line := _LIFESPAN_LINE.match(statement.text)):
        spans.append(line)
    for span in spans:
        born, died = (re.search(_YEAR, span[end] or "") for end in ("born", "died"))
        shape = "year" if len(span["born"]) == 4 else "date"
        if born and (int(died[0]) - int(born[0]) in range(20 if shape == "year" else 0, 115) if died else True):
            cue = Cue("lifespan", Grade.STATED if died or "(" in span["open"] else Grade.IMPLIED)
            yield from owned(statement, "date_of_birth", span.start("born"), span["born"], cue, shape)


def _nationalities(statement: Statement) -> Iterator[Candidate]:
    text = statement.text
    if statement.label == "nationality":
        for match in re.compile(_TOWN).finditer(text, statement.body):
            if match[0].lower() in AREAS or _is_demonym(match[0]):
                yield from owned(statement, "nationality", match.start(), match[0], LABELLED)
        return
    for match in () if _DEMONYM_WORDS.isdisjoint(statement.words) else _DEMONYM.finditer(text):
        word = match[2] if _is_demonym(match[2]) else match[2].partition(" ")[0]
        after = text[match.start(2) + len(word) :][:2]
        follows_name = text[match.start() - 1 : match.start() + 1].endswith((f"{MASK},", "),", ")"))
        if _is_demonym(word) and not after.strip().isupper() and (match["copula"] or follows_name):
            cue = Cue("copula", Grade.STATED) if match["copula"] else Cue("apposition", Grade.IMPLIED)
            yield from owned(statement, "nationality", match.start(2), word, cue)


def _is_demonym(word: str) -> bool:
    return word.lower() in DEMONYMS or word.lower().rpartition("-")[2] in DEMONYMS
