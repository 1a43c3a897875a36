"""The person's middle names, and other names that they go by."""

import re
from collections import Counter
from collections.abc import Iterator

from graphweps.attributes.extraction.candidates import LABELLED, Candidate, Cue, Grade, owned
from graphweps.attributes.extraction.phrases import bare_words
from graphweps.attributes.extraction.reading import Reading
from graphweps.attributes.extraction.statements import Statement, Tie
from graphweps.attributes.extraction.vocabulary import ordinary_words
from graphweps.pages.page import Value
from graphweps.text.names import Mention, plain_name
from graphweps.text.tokens import CAPITAL, fold

_SURE = 0.95
_DOUBTFUL = 0.5
_NAME_BEFORE = re.compile(rf"\b({CAPITAL}\w+) \Z")
_NAME_AFTER = re.compile(rf"[ -]({CAPITAL}\w+)\b(?! {CAPITAL})")
_QUOTES = ('"', "“", "'")


def third_names(reading: Reading) -> list[Value]:
    """Every middle name and initial. Confidence grows with the share of the page's middle names that agree.

    "A. B. Quill" may be anybody, so it counts only where no full name has a middle name, and then for less.
    """
    mentions = [mention for mention in reading.mentions if mention.middle]
    mentions = [mention for mention in mentions if mention.full] or mentions
    initials = Counter(fold(mention.middle)[0] for mention in mentions)
    values: dict[str, Value] = {}
    for mention in mentions:
        if (key := plain_name(mention.middle)) not in values:
            share = initials[fold(mention.middle)[0]] / len(mentions)
            confidence = (
                (_SURE if mention.full and _is_likely(mention.middle, reading) else _DOUBTFUL) * (1 + share) / 2
            )
            passage = reading.passage(mention.start, mention.end)
            values[key] = Value("third_name", mention.middle, round(confidence, 3), passage)
    return list(values.values())


def _is_likely(middle: str, reading: Reading) -> bool:
    """Whether the words look like middle names, and not like the rest of a list that runs together."""
    words = [word for word in plain_name(middle).split() if len(word) > 1]
    ordinary = ordinary_words(reading.language)
    is_odd = any(word in reading.name.words or (word in ordinary and word != "may") for word in words)
    return len(words) <= 2 and not is_odd


def written_names(reading: Reading) -> Iterator[Candidate]:
    """Mentions that say more than the searched name, or say it differently."""
    yield from _initialisms(reading)
    for mention in reading.mentions:
        start, end, cue = _extent(reading, mention)
        written = reading.text[start:end]
        if (
            cue
            and not mention.inflected
            and "\n" not in written
            and tuple(plain_name(written).split()) != reading.name.words
        ):
            case = "upper" if written.isupper() else "lower" if written.islower() else "mixed"
            yield Candidate(
                "other_name", written, start, cue, Tie.NAME if mention.full else Tie.SHORT_NAME, 0, 0, (case,)
            )


def _initialisms(reading: Reading) -> Iterator[Candidate]:
    """The three initials of a name with a middle name, written as one word."""
    given, family = reading.name.words[0], reading.name.words[-1]
    middles = {mention.middle[0] for mention in reading.mentions if mention.full and mention.middle}
    for initials in sorted(f"{given[0]}{middle}{family[0]}".upper() for middle in middles):
        if initials in reading.text and (found := re.search(rf"\b{re.escape(initials)}\b", reading.text)):
            yield Candidate("other_name", initials, found.start(), Cue("initialism", Grade.IMPLIED), Tie.SHORT_NAME, 0)


def _extent(reading: Reading, mention: Mention) -> tuple[int, int, Cue | None]:
    text, start, end = reading.text, mention.start, mention.end
    written = text[start:end]
    if not mention.full:
        return start, end, Cue("initials", Grade.IMPLIED) if "." in written and not mention.suffix else None
    if not plain_name(written).startswith(reading.name.words[0]):
        return start, end, Cue("inverted", Grade.STATED if mention.middle else Grade.IMPLIED)
    before = _NAME_BEFORE.search(text, max(0, start - 20), start)
    if before and before[1].lower() in reading.language.words("given_names"):
        return before.start(), end, Cue("given_before", Grade.STATED)
    if mention.middle or mention.suffix or mention.second_surname or written.count(" ") >= len(reading.name.words):
        return start, end, Cue("middle", Grade.STATED)
    after = _NAME_AFTER.match(text, end)
    if after and after[1].lower() not in ordinary_words(reading.language):
        return start, after.end(), Cue("hyphen" if after[0][0] == "-" else "name_after", Grade.NEARBY)
    return start, end, None


def nicknames(statement: Statement) -> Iterator[Candidate]:
    """Names after a label such as "Nickname", or after words such as "known as"."""
    if statement.label == "other_name" and (name := _name_at(statement, statement.body)):
        yield from owned(statement, "other_name", name.start(), name[0], LABELLED)
    for words in statement.matches("known_as", r"\b{known_as} "):
        name = _name_at(statement, words.end())
        if name and not ordinary_words(statement.language).issuperset(bare_words(name[0])):
            yield from owned(statement, "other_name", name.start(), name[0], Cue("known_as", Grade.STATED))


def _name_at(statement: Statement, start: int) -> re.Match[str] | None:
    is_quoted = statement.text.startswith(_QUOTES, start)
    return statement.language.pattern("proper_run").match(statement.text, start + is_quoted)
