"""The status of each page, from the first rule that applies."""

from collections.abc import Mapping, Sequence
from statistics import median

from graphweps.pages.page import Document, Status, Value
from graphweps.pages.status.namesakes import several_namesakes
from graphweps.pages.status.placeholders import placeholder
from graphweps.pages.status.substance import count_telling_words
from graphweps.pages.status.things import named_thing
from graphweps.text.languages import language
from graphweps.text.names import Mention, Name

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
    most = int(_ENOUGH_WORDS / _SHARE_OF_MEDIAN)
    counts = [count_telling_words(_all_text(document), name, document.language, most=most) for document in documents]
    enough = max(1, min(_ENOUGH_WORDS, _SHARE_OF_MEDIAN * median(counts or [0])))
    return {
        document.id: _classify(document, name, count, enough, values.get(document.id, ()))
        for document, count in zip(documents, counts, strict=True)
    }


def _classify(document: Document, name: Name, count: int, enough: float, values: Sequence[Value]) -> tuple[Status, str]:
    if notice := placeholder(document, name):
        listing = f"{document.title}\n{document.snippet}"
        # What a script would have shown is unknown, so the name in the title is enough there.
        least = 0 if notice.kind == "script" else _ENOUGH_WORDS
        if name.mentions(listing) and count_telling_words(listing, name, document.language) >= least:
            return Status.TOO_LITTLE_TEXT, f"{notice}; only the title and snippet tell of the person"
        return Status.NOISE, str(notice)
    text, mentions = _text_with_name(document, name)
    if reason := named_thing(text, mentions, language(document.language)):
        return Status.NOISE, reason
    if reason := several_namesakes(text, mentions, values, language(document.language)):
        return Status.SHARED, reason
    if count < enough and not values and not _is_statement(document, name, count):
        amount = {0: "no telling word", 1: "only 1 telling word"}.get(count, f"only {count} telling words")
        return Status.TOO_LITTLE_TEXT, f"{amount} besides the name"
    return Status.ORDINARY, ""


def _all_text(document: Document) -> str:
    return "\n".join((document.title, document.snippet, document.description, document.content))


def _text_with_name(document: Document, name: Name) -> tuple[str, list[Mention]]:
    """The title and the body, or else a summary. Summaries quote the body, so no mention may count in both."""
    title = f"{document.title}\n"
    for body in (document.content, document.snippet, document.description):
        mentions = name.mentions_below(title, body, document.language)
        if mentions and mentions[-1].start >= len(title):
            break
    return title + body, mentions


def _is_statement(document: Document, name: Name, count: int) -> bool:
    """Whether a short page is a whole sentence about the person, as the records of a table often are."""
    text = (document.content or document.snippet).rstrip()
    return count >= 2 and text.endswith((".", "。", "।")) and bool(name.mentions(text))
