"""The pages of the WePS-1 and WePS-2 corpora. Nothing here opens a gold file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from graphweps.errors import InputError, warn
from graphweps.formats.reading import open_bytes, read_xml, reading, visible_files
from graphweps.formats.weps_ids import is_rank, weps_id, weps_name
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.page_table import open_page_table
from graphweps.sources.saved_page import read_saved_page
from graphweps.sources.source import Part
from graphweps.text.escaping import listed, well_formed
from graphweps.text.names import name_key

_RESULT_LISTS = ("description_files", "metadata")


def is_corpus(folder: Path) -> bool:
    """Whether a folder has one of the WePS layouts."""
    return bool(_result_lists(folder)) and ((folder / "web_pages").is_dir() or (folder / "pages.jsonl").is_file())


def open_corpus(corpus: Path, limits: Limits) -> Part:
    """For each name, its raw pages or, in a corpus without them, its rows in `pages.jsonl`."""
    lists = {name_key(weps_name(file.stem)): file for file in _result_lists(corpus)}
    if (corpus / "web_pages").is_dir():
        with reading(corpus):
            folders = sorted(f for f in (corpus / "web_pages").iterdir() if f.is_dir() and f.name[0] != ".")
        part = Part.of(
            {weps_name(f.name): partial(_load, f, lists.get(name_key(weps_name(f.name))), limits) for f in folders}
        )
    else:
        part = open_page_table(corpus / "pages.jsonl", limits)._replace(note="")
    present = {name_key(label.text) for label in part.labels}
    if absent := [weps_name(file.stem) for key, file in lists.items() if key not in present]:
        warn(f"{corpus}: names without pages are left out: {listed(absent)}")
    return part


def _result_lists(corpus: Path) -> list[Path]:
    folders = (corpus / folder for folder in _RESULT_LISTS)
    return [file for folder in folders if folder.is_dir() for file in visible_files(folder, ".xml")]


def _load(folder: Path, result_list: Path | None, limits: Limits) -> Iterator[Page]:
    results, outside = _read_results(result_list) if result_list else ({}, set())
    files, source = _page_files(folder), well_formed(folder.name)
    if absent := [page_id for page_id in results if page_id not in files]:
        warn(f"{folder}: listed results without a page are left out: {listed(absent)}")
    for page_id, file in files.items():
        if page_id not in outside:
            page = read_saved_page(page_id, "text/html", partial(open_bytes, file), limits)
            result = results.get(page_id, page)
            yield replace(
                page, rank=int(page_id), url=result.url, title=result.title, snippet=result.snippet, source=source
            )


def _page_files(folder: Path) -> dict[str, Path]:
    """`raw/NNN/index.html` in WePS-1, `NNN.html` in WePS-2."""
    ranked = [(file.parent.name, file) for file in folder.glob("raw/*/index.html")]
    ranked += [(file.stem, file) for file in visible_files(folder, ".html")]
    return {weps_id(rank): file for rank, file in sorted(ranked) if is_rank(rank)}


def _read_results(path: Path) -> tuple[dict[str, Page], set[str]]:
    """The listed results that belong to the corpus, and the ids of those that do not."""
    results, outside = [], set()
    for doc in read_xml(path).iter("doc"):
        if not is_rank(page_id := weps_id(doc.get("rank", ""))):
            raise InputError(f"{path}: a doc element has the rank {page_id[:40]!r}, which is not a number")
        if doc.get("inWepsCorpus", "yes") == "yes":
            title, snippet = doc.get("title", "").strip(), doc.findtext("snippet", "").strip()
            results.append(Page(page_id, url=doc.get("url", ""), title=title, snippet=snippet))
        else:
            outside.add(page_id)
    if _swapped(results):
        results = [replace(page, title=page.snippet, snippet=page.title) for page in results]
    return {page.id: page for page in results}, outside


def _swapped(results: list[Page]) -> bool:
    """Some WePS-1 lists have each snippet in the title's place. It shows: most of their titles are the longer."""
    pairs = [(page.title, page.snippet) for page in results if page.title and page.snippet]
    return sum(len(title) > len(snippet) for title, snippet in pairs) > 0.75 * len(pairs)
