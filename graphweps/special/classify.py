"""The status of each page, from the first rule that applies."""

from collections.abc import Mapping, Sequence
from statistics import median

from graphweps.names import Mention, Name
from graphweps.page import Document, Status, Value
from graphweps.special.namesakes import several_namesakes
from graphweps.special.placeholders import placeholder
from graphweps.special.substance import count_telling_words
from graphweps.special.things import named_thing

_ENOUGH_WORDS = 4
# Among records of one line each, a short one is nothing special. A page is flagged only well below the median.
_SHARE_OF_MEDIAN = 0.25


def classify_pages(
    documents: Sequence[Document], name: Name, values: Mapping[str, Sequence[Value]]
) -> dict[str, tuple[Status, str]]:
    """Each page's status, with the reason where it is not ordinary.

    >>> page = Document(id="a", content="Term starts on Monday at Ada Quill Elementary School.")
    >>> classify_pages([page], Name("Ada Quill"), {})["a"]
    (<Status.NOISE: 'noise'>, 'the name stands for a school: Ada Quill Elementary School')
    """
    counts = [count_telling_words(_all_text(document), name) for document in documents]
    enough = max(1, min(_ENOUGH_WORDS, _SHARE_OF_MEDIAN * median(counts or [0])))
    return {
        document.id: _classify(document, name, count, enough, values.get(document.id, ()))
        for document, count in zip(documents, counts, strict=True)
    }


def _classify(document: Document, name: Name, count: int, enough: float, values: Sequence[Value]) -> tuple[Status, str]:
    if reason := placeholder(document, name):
        listing = f"{document.title}\n{document.snippet}"
        if name.mentions(listing) and count_telling_words(listing, name) >= _ENOUGH_WORDS:
            return Status.TOO_LITTLE_TEXT, f"{reason}; only the title and snippet tell of the person"
        return Status.NOISE, reason
    text, mentions = _text_with_name(document, name)
    if reason := named_thing(text, mentions):
        return Status.NOISE, reason
    if reason := several_namesakes(text, mentions, values):
        return Status.SHARED, reason
    if count < enough and not values and not _is_statement(document, name, count):
        amount = {0: "no telling word", 1: "only 1 telling word"}.get(count, f"only {count} telling words")
        return Status.TOO_LITTLE_TEXT, f"{amount} besides the name"
    return Status.ORDINARY, ""


def _all_text(document: Document) -> str:
    return "\n".join((document.title, document.snippet, document.description, document.content))


def _text_with_name(document: Document, name: Name) -> tuple[str, list[Mention]]:
    """The title and the body, or else a summary. Summaries quote the body, so no mention may count in both."""
    for body in (document.content, document.snippet, document.description):
        text = f"{document.title}\n{body}"
        mentions = name.mentions(text)
        if mentions and mentions[-1].start > len(document.title):
            break
    return text, mentions


def _is_statement(document: Document, name: Name, count: int) -> bool:
    """Whether a short page is a whole sentence about the person, as the records of a table often are."""
    text = (document.content or document.snippet).rstrip()
    return count >= 2 and text.endswith((".", "。")) and bool(name.mentions(text))
