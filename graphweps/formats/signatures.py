"""How each file that graphweps writes begins. Only such a file is ever replaced, and none is read as a page."""

import re

from graphweps.people.ids import PEOPLE_COLUMNS
from graphweps.people.rows import ROW_COLUMNS
from graphweps.text.escaping import COMMENT

VALUE_COLUMNS = ("name", "page", "attribute", "value", "confidence", "passage")
CLUSTER_COLUMNS = ("node", "cluster")
SUMMARY_COLUMNS = ("cluster", "size", "density", "weakest_merge", "bridges", "bridge_pairs")
CONFLICT_COLUMNS = ("source", "target", "kind", "strength", "hard", "cannot_link", "must_link_path", "distinct")
FORMAT_1_DECISION_COLUMNS = (
    *("time", "decision", "page", "other_page", "note", "origin"),
    *("url", "other_url", "content_hash", "other_content_hash"),
)
DECISION_COLUMNS = (
    *FORMAT_1_DECISION_COLUMNS,
    *("id", "by", "said", "person", "attribute", "value", "match", "other_match"),
)

HEAD_BYTES = 256
_TABLES = (
    PEOPLE_COLUMNS,
    VALUE_COLUMNS,
    CLUSTER_COLUMNS,
    SUMMARY_COLUMNS,
    CONFLICT_COLUMNS,
    FORMAT_1_DECISION_COLUMNS,
    DECISION_COLUMNS,
)
_OPENINGS = (
    *(rf"({','.join(columns)})\r?\n" for columns in _TABLES),
    rf"({','.join(ROW_COLUMNS)}),",
    rf"(?:<[?!][^>]*>\s*)?(<!--|#) {COMMENT}",
    r'\{\s*"format":\s*"(graphweps[\w-]*)',
    r'\{"id":\s*"(graphweps)-[0-9a-f]{40}",\s*"schema"',
    r"\x1f\x8b\x08\x08[\x00-\xff]{6}(graphweps-pages)\x00",
)
_OWN = re.compile(rb"(?:\xef\xbb\xbf)?(?:" + "|".join(_OPENINGS).encode() + rb")")


def is_own_output(head: bytes) -> bool:
    """Whether a file that starts with these bytes (`HEAD_BYTES` are enough) was written by graphweps."""
    return kind_of(head) is not None


def kind_of(head: bytes) -> bytes | None:
    """What all files of one kind have in common, or None for a file that graphweps did not write."""
    return b"".join(opening.groups(b"")) if (opening := _OWN.match(head)) else None
