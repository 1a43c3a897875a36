"""From a page to the person's values."""

import re

from graphweps.names import Name
from graphweps.page import Document, Value

_EMAIL = re.compile(r"\b[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
_BORN = re.compile(r"(?i)\bborn:? (?:on |in )?((?:\d{1,2} [a-z]{3,9} |[a-z]{3,9} \d{1,2}, )?\d{4})")


def extract(document: Document, name: Name, extractor: None = None) -> list[Value]:
    """The values that the page gives for the person."""
    text = "\n".join([document.title, document.snippet, document.text])
    values = []
    for mention in (mention for mention in name.mentions(text) if mention.full):
        passage = text[mention.start : mention.start + 200]
        if mention.middle:
            values.append(Value("third_name", mention.middle, 0.9, passage))
        if born := _BORN.search(text, mention.end, mention.end + 50):
            values.append(Value("date_of_birth", born[1], 0.8, passage))
        if (email := _EMAIL.search(passage)) and name.words[-1] in email[0].lower():
            values.append(Value("email", email[0], 0.8, passage))
    return list({(value.attribute, value.text): value for value in values}.values())
