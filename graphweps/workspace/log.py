"""The decisions.csv of a folder, checked against the decisions that the folder's last result obeyed."""

import hashlib
import shlex
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import zip_longest
from pathlib import Path

from graphweps.attributes.matchers.dates import normalise_date, readings
from graphweps.errors import warn
from graphweps.formats.decisions_csv import decisions_csv, read_decisions
from graphweps.formats.reading import reading
from graphweps.people.decisions import Decision, PageRef
from graphweps.review.ordering import in_order, lacking
from graphweps.text.escaping import counted, listed

_SPREADSHEET_EPOCH = date(1899, 12, 30)


@dataclass(frozen=True)
class Log:
    """The file is what counts. Whatever it has lost since the last result is set aside when the folder is written."""

    path: Path
    decisions: tuple[Decision, ...]
    """Those of the file, oldest first."""
    applied: tuple[Decision, ...]
    """Those of the last result."""
    content: bytes
    is_as_written: bool
    """Whether graphweps would write these decisions as just these bytes."""
    is_amended: bool = False
    """Whether a row was understood other than as it stands, so that the file must be written again."""

    @classmethod
    def read(cls, path: Path, applied: Sequence[Decision], pages: Container[str]) -> "Log":
        """The file, beside the decisions and the page ids of the last result."""
        with reading(path):
            content = path.read_bytes() if path.exists() else b""
        if content == decisions_csv(applied):
            return cls(path, tuple(applied), tuple(applied), content, is_as_written=True)
        rows = read_decisions(path) if content.strip() else []
        meant = _as_meant(rows, applied, pages)
        return cls(path, tuple(in_order(meant, applied)), tuple(applied), content, False, meant != rows)

    def files(self, decisions: Sequence[Decision]) -> dict[str, bytes]:
        """What to write so that the folder holds these decisions, and nothing that it held before is lost."""
        known = len(self.decisions)
        if self.is_as_written and tuple(decisions[:known]) == self.decisions:
            rows = decisions_csv(decisions[known:]).partition(b"\n")[2]
            return {self.path.name: self.content + rows} if rows else {}
        files = self._set_aside(lacking(self.applied, decisions))
        if tuple(decisions) == self.decisions and not self.is_amended:
            return files
        if self.content.strip() and all(self.content != decisions_csv(self.decisions, version) for version in (1, 2)):
            files[copy := f"decisions-{_digest(self.content)}.bak"] = self.content
            warn(f"{self.path} was edited by hand. Its decisions carry over, and the file as it was is kept as {copy}.")
        return files | {self.path.name: decisions_csv(decisions)}

    def after(self, decisions: Sequence[Decision], written: dict[str, bytes]) -> "Log":
        """The log once the files for these decisions are written."""
        content = written.get(self.path.name, self.content)
        return Log(
            self.path, tuple(decisions), tuple(decisions), content, self.is_as_written or self.path.name in written
        )

    def _set_aside(self, lost: Sequence[Decision]) -> dict[str, bytes]:
        if not lost:
            return {}
        content = decisions_csv(lost)
        file = self.path.with_name(f"decisions-removed-{_digest(content)}.csv")
        command = shlex.join(["graphweps", "decide", str(file.parent), "merge", str(file)])
        warn(
            f"{self.path} no longer has {counted(len(lost), 'decision')} that the last result obeyed: "
            f"{listed([repr(str(one)) for one in lost])}. A copy is kept in {file.name}. To apply it again: {command}"
        )
        return {file.name: content}


def _as_meant(rows: Sequence[Decision], applied: Sequence[Decision], pages: Container[str]) -> list[Decision]:
    """The rows as their editor meant them: a page id that was typed over counts, and not the URL and hash beside it.

    An id that is no page's, or has only lost its leading zeros, is rather a spreadsheet's work. So is the same date
    in another form.
    """
    keys, by_id = {one.key for one in applied}, {one.id: one for one in applied if one.id}
    recorded: dict[tuple[str, str, str], set[str]] = {}
    for one in applied:
        for ref in (*one.pages, *one.others):
            if ref.url or ref.content_hash:
                recorded.setdefault((one.time, ref.url, ref.content_hash), set()).add(ref.id.lstrip("0"))

    def retyped(row: Decision, ref: PageRef) -> PageRef:
        before = recorded.get((row.time, ref.url, ref.content_hash))
        return PageRef(ref.id) if before and ref.id in pages and ref.id.lstrip("0") not in before else ref

    def meant(row: Decision) -> Decision:
        edited = row.on(*(tuple(retyped(row, ref) for ref in side) for side in row.sides))
        if not (before := by_id.get(row.id)):
            return edited
        pairs = zip_longest(before.values, row.values, fillvalue="")
        if row.attribute and all(_is_same_cell(*pair) for pair in pairs):
            edited = replace(edited, values=before.values)
        return edited if edited.key == before.key else replace(edited, said="")

    return [row if row.key in keys else meant(row) for row in rows]


def _is_same_cell(written: str, saved: str) -> bool:
    """Whether a spreadsheet may have saved the one as the other: unchanged, or as a date in its own form or number."""
    if saved.isdecimal() and len(saved) == 5 and saved != written:
        saved = str(_SPREADSHEET_EPOCH + timedelta(int(saved)))
    before, after = normalise_date(written), normalise_date(saved)
    return written == saved or bool(before and after and set(readings(before)) <= set(readings(after)))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]
