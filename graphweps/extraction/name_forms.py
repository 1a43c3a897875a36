"""The person's middle names, and other names that they go by."""

import re
from collections import Counter
from collections.abc import Iterator

from graphweps.extraction.candidates import LABELLED, Candidate, Cue, Grade, owned
from graphweps.extraction.phrases import PROPER_RUN, bare_words
from graphweps.extraction.reading import Reading
from graphweps.extraction.statements import Statement, Tie
from graphweps.extraction.vocabulary import GIVEN_NAMES, ORDINARY_WORDS
from graphweps.names import CAPITAL, Mention, fold, name_key
from graphweps.page import Value

_SURE = 0.95
_DOUBTFUL = 0.5
_NAME_BEFORE = re.compile(rf"\b({CAPITAL}\w+) \Z")
_NAME_AFTER = re.compile(rf"[ -]({CAPITAL}\w+)\b(?! {CAPITAL})")
_KNOWN_AS = re.compile(
    r"\b(?:known (?:\w+ ){0,2}as|a\.?k\.?a\.?|n[ée]e|nicknamed|(?:pen|stage) name|pseudonym|referred to as|(?<=\()born)"
    rf" [\"“']?({PROPER_RUN})"
)
_KNOWN_AS_WORDS = frozenset({"known", "aka", "k", "née", "nee", "nicknamed", "name", "pseudonym", "referred", "born"})
_LABELLED_NAME = re.compile(rf"[\"“']?({PROPER_RUN})")


def third_names(reading: Reading) -> list[Value]:
    """Every middle name and initial. Confidence grows with the share of the page's middle names that agree.

    "A. B. Quill" may be anybody, so it counts only where no full name has a middle name, and then for less.
    """
    mentions = [mention for mention in reading.mentions if mention.middle]
    mentions = [mention for mention in mentions if mention.full] or mentions
    initials = Counter(fold(mention.middle)[0] for mention in mentions)
    values: dict[str, Value] = {}
    for mention in mentions:
        if (key := name_key(mention.middle)) not in values:
            share = initials[fold(mention.middle)[0]] / len(mentions)
            confidence = (
                (_SURE if mention.full and _is_likely(mention.middle, reading) else _DOUBTFUL) * (1 + share) / 2
            )
            passage = reading.passage(mention.start, mention.end)
            values[key] = Value("third_name", mention.middle, round(confidence, 3), passage)
    return list(values.values())


def _is_likely(middle: str, reading: Reading) -> bool:
    """Whether the words look like middle names, and not like the rest of a list that runs together."""
    words = [word for word in name_key(middle).split() if len(word) > 1]
    is_odd = any(word in reading.name.words or (word in ORDINARY_WORDS and word != "may") for word in words)
    return len(words) <= 2 and not is_odd


def written_names(reading: Reading) -> Iterator[Candidate]:
    """Mentions that say more than the searched name, or say it differently."""
    for mention in reading.mentions:
        start, end, cue = _extent(reading, mention)
        written = reading.text[start:end]
        if cue and "\n" not in written and tuple(name_key(written).split()) != reading.name.words:
            case = "upper" if written.isupper() else "lower" if written.islower() else "mixed"
            yield Candidate(
                "other_name", written, start, cue, Tie.NAME if mention.full else Tie.SHORT_NAME, 0, 0, (case,)
            )


def _extent(reading: Reading, mention: Mention) -> tuple[int, int, Cue | None]:
    text, start, end = reading.text, mention.start, mention.end
    written = text[start:end]
    if not mention.full:
        return start, end, Cue("initials", Grade.IMPLIED) if "." in written and not mention.suffix else None
    if not name_key(written).startswith(reading.name.words[0]):
        return start, end, Cue("inverted", Grade.STATED if mention.middle else Grade.IMPLIED)
    before = _NAME_BEFORE.search(text, max(0, start - 20), start)
    if before and before[1].lower() in GIVEN_NAMES:
        return before.start(), end, Cue("given_before", Grade.STATED)
    if mention.middle or mention.suffix or written.count(" ") >= len(reading.name.words):
        return start, end, Cue("middle", Grade.STATED)
    after = _NAME_AFTER.match(text, end)
    if after and after[1].lower() not in ORDINARY_WORDS:
        return start, after.end(), Cue("hyphen" if after[0][0] == "-" else "name_after", Grade.NEARBY)
    return start, end, None


def nicknames(statement: Statement) -> Iterator[Candidate]:
    text = statement.text
    if statement.label == "other_name" and (match := _LABELLED_NAME.match(text, statement.body)):
        yield from owned(statement, "other_name", match.start(1), match[1], LABELLED)
    for match in _KNOWN_AS.finditer(text) if not statement.words.isdisjoint(_KNOWN_AS_WORDS) else ():
        if not ORDINARY_WORDS.issuperset(bare_words(match[1])):
            yield from owned(statement, "other_name", match.start(1), match[1], Cue("known_as", Grade.STATED))
