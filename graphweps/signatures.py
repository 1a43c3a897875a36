"""How each file that graphweps writes begins. Only such a file is ever replaced, and none is read as a page."""

import re

PEOPLE_COLUMNS = ("name", "page", "person", "confidence", "status", "reason", "url", "title")
VALUE_COLUMNS = ("name", "page", "attribute", "value", "confidence", "passage")
CLUSTER_COLUMNS = ("node", "cluster")
CONFLICT_COLUMNS = ("source", "target", "kind", "strength", "hard", "cannot_link", "must_link_path", "distinct")
DECISION_COLUMNS = (
    *("time", "decision", "page", "other_page", "note", "origin"),
    *("url", "other_url", "content_hash", "other_content_hash"),
)
COMMENT = "Written by graphweps"
"""Opens every HTML, XML and TOML file. A JSON file opens with a `format` key whose value starts `graphweps`."""

HEAD_BYTES = 256
_TABLES = (PEOPLE_COLUMNS, VALUE_COLUMNS, CLUSTER_COLUMNS, CONFLICT_COLUMNS, DECISION_COLUMNS)
_OPENINGS = (
    *(rf"({','.join(columns)})\r?\n" for columns in _TABLES),
    rf"(?:<[?!][^>]*>\s*)?(<!--|#) {COMMENT}",
    r'\{\s*"format":\s*"(graphweps[\w-]*)',
)
_OWN = re.compile(rb"(?:\xef\xbb\xbf)?(?:" + "|".join(_OPENINGS).encode() + rb")")


def is_own_output(head: bytes) -> bool:
    """Whether a file that starts with these bytes (`HEAD_BYTES` are enough) was written by graphweps."""
    return kind_of(head) is not None


def kind_of(head: bytes) -> bytes | None:
    """What all files of one kind have in common, or None for a file that graphweps did not write."""
    return b"".join(opening.groups(b"")) if (opening := _OWN.match(head)) else None
