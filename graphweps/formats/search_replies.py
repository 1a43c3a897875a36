"""The results in the reply of a search service, found by the keys that the services use."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from graphweps.formats.tables.rows import header_key

# Keys are compared without case and punctuation. Web results come before news.
_SECTIONS = (
    *("organicresults", "organic", "results", "items", "web", "webpages", "value", "pages", "data", "query", "search"),
    *("news", "newsresults", "topstories", "articles", "stories", "discussions"),
)
_QUERY_KEYS = ("query", "q", "searchterms", "originalquery", "original", "term", "name")
_REQUEST_KEYS = ("searchparameters", "querycontext", "searchquery", "queries", "request")
_SERVICE_KEYS = ("searchmetadata", "searchinformation", "rankingresponse", "batchcomplete", "mixed", *_REQUEST_KEYS[:4])
_ERROR_KEYS = ("error", "errors", "detail", "message", "info", "reason", "code")
_SNIPPET_KEYS = ("snippet", "description", "summary", "abstract", "excerpt", "extrasnippets", "highlights")
_URL_KEYS = ("url", "link", "href", "uri", "pageurl", "fullurl")
_BODY_KEYS = ("text", "fulltext", "rawcontent", "content", "body", "markdown", "extract", "html", "rawhtml")
_DEEPEST = 4
_PAGE_SIZE = 10


class Reply(NamedTuple):
    """One reply of a search service, or any other JSON object that wraps a list of records."""

    query: str
    error: str
    """What the service says went wrong, if anything."""
    hits: list[dict[str, Any]]
    """The results in order. Those of a search have the keys `url`, `title`, `snippet`, `text`, `rank` and `query`."""


def read_reply(value: Mapping[str, Any]) -> Reply | None:
    """The results in a JSON object, or None if it neither wraps any nor looks like an empty reply or an error.

    >>> read_reply({"query": "Ada Quill", "results": [{"link": "https://a.example", "description": "A chemist"}]}).hits
    [{'url': 'https://a.example', 'snippet': 'A chemist', 'query': 'Ada Quill'}]
    >>> read_reply({"error": {"code": 429, "message": "Slow down"}})
    Reply(query='', error='Slow down', hits=[])
    """
    fields = _fields(value)
    sections, query, error = list(_sections(fields)), _first_text(value, _QUERY_KEYS + _REQUEST_KEYS), _error(fields)
    from_service = "_type" in value or isinstance(fields.get("query"), dict) or any(map(fields.get, _SERVICE_KEYS))
    if not (sections or error or from_service or not value):
        return None
    records = [record for section in sections for record in section]
    if from_service or (query and "name" not in fields):
        return Reply(query, error, _hits(records, query, _offset(fields, records)))
    return Reply(query, error, [_with_excerpts(record) | ({"query": query} if query else {}) for record in records])


def _fields(value: Any) -> dict[str, Any]:
    return {header_key(key[:100]): cell for key, cell in value.items()} if isinstance(value, Mapping) else {}


def _sections(fields: Mapping[str, Any], depth: int = 0) -> Iterator[list[dict[str, Any]]]:
    for key in _SECTIONS:
        value = fields.get(key)
        if key == "pages" and isinstance(value, dict) and all(number.isdigit() for number in value):
            value = list(value.values())  # MediaWiki lists pages under their numbers.
        if isinstance(value, dict) and depth < _DEEPEST:
            yield from _sections(_fields(value), depth + 1)
        elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
            yield [record for item in value for record in _with_stories(item)]


def _with_stories(item: dict[str, Any]) -> list[dict[str, Any]]:
    """A result, and those that a news service groups under it."""
    stories = item.get("stories")
    grouped = [item.get("highlight"), *(stories if isinstance(stories, list) else ())]
    return [item, *(story for story in grouped if isinstance(story, dict) and _text_under(_fields(story), _URL_KEYS))]


def _first_text(value: Any, keys: tuple[str, ...], depth: int = 0) -> str:
    """The first string that a path of these keys leads to."""
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, Mapping) and depth < _DEEPEST:
        fields = _fields(value)
        return next(filter(None, (_first_text(fields.get(key), keys, depth + 1) for key in keys)), "")
    return value if isinstance(value, str) else ""


def _error(fields: Mapping[str, Any]) -> str:
    failed = any(map(fields.get, ("error", "errors", "message", "detail")))
    return _first_text(fields, _ERROR_KEYS) or "an error" if failed else ""


def _offset(fields: Mapping[str, Any], records: list[dict[str, Any]]) -> int | None:
    """How many results come before this reply's, where it numbers them. Positions may restart on each result page."""
    request = _fields(fields.get("searchparameters"))
    page, size, start = (_count(request.get(key)) for key in ("page", "num", "start"))
    start = start or _count(_first_text(fields, ("queries", "request", "startindex"))) - 1
    first = _count(records[0].get("position") or records[0].get("rank")) if records else 0
    offset = max(start, (page - 1) * max(size, _PAGE_SIZE), first - 1)
    return offset if offset >= 0 else None


def _count(value: Any) -> int:
    return int(text) if (text := str(value).removesuffix(".0")).isdecimal() and len(text) < 10 else 0


def _hits(records: list[dict[str, Any]], query: str, offset: int | None) -> list[dict[str, Any]]:
    """Only what describes the page is kept. A service's own ids number the slots of a reply, so URLs serve as ids."""
    hits: list[dict[str, Any]] = []
    for record in records:
        fields = _fields(record)
        url = _text_under(fields, _URL_KEYS)
        hit = {
            "id": "" if url else _text_under(fields, ("id", "pageid")),
            "url": url,
            "title": _text_under(fields, ("title", "name", "headline")),
            "snippet": _excerpts(fields),
            "text": _text_under(fields, _BODY_KEYS),
        }
        if url or hit["snippet"] or hit["text"] or hit["id"]:
            hit |= {"rank": "" if offset is None else str(offset + len(hits) + 1), "query": query}
            hits.append({key: cell for key, cell in hit.items() if cell})
    return hits


def _text_under(fields: Mapping[str, Any], keys: tuple[str, ...]) -> str:
    return next((text for key in keys if isinstance(text := fields.get(key), str) and text), "")


def _excerpts(fields: Mapping[str, Any]) -> str:
    cells = (cell if isinstance(cell := fields.get(key), list) else [cell] for key in _SNIPPET_KEYS)
    return "\n".join(dict.fromkeys(text for cell in cells for text in cell if isinstance(text, str) and text))


def _with_excerpts(record: dict[str, Any]) -> dict[str, Any]:
    """A record of unknown origin keeps its keys, but its further excerpts move into its snippet."""
    rest = {key: cell for key, cell in record.items() if header_key(key[:100]) not in _SNIPPET_KEYS[-2:]}
    return rest | {"snippet": _excerpts(_fields(record))} if len(rest) < len(record) else record
