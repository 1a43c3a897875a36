"""Servers on loopback: sites with made-up pages, and stand-ins that follow the search services' documentation."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Answer:
    """`body` is text, bytes, a value for JSON, or a function that yields chunks."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Seen:
    path: str
    query: dict
    headers: object
    time: float


class Site(ThreadingHTTPServer):
    """`routes` maps a path to an answer, to a list of answers in turn, or to a function of the request."""

    def __init__(self, routes, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.seen = routes, []
        self.url = f"{'https' if tls else 'http'}://{host}:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [request.path for request in self.seen]

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        request = Seen(parts.path, dict(parse_qsl(parts.query)), self.headers, time.monotonic())
        self.server.seen.append(request)
        answer = self.server.routes.get(parts.path, Answer("Not here", 404))
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer):
            answer = answer(request)
        with suppress(OSError):
            self._send(answer if isinstance(answer, Answer) else Answer(answer))

    def _send(self, answer):
        body = json.dumps(answer.body) if isinstance(answer.body, dict) else answer.body
        self.send_response(answer.status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", **answer.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in body() if callable(body) else [body]:
            self.wfile.write(chunk.encode() if isinstance(chunk, str) else chunk)

    def log_message(self, *_):
        pass


def redirect(location):
    return Answer(status=302, headers={"Location": location})


def _results(urls, start, size, link, snippet):
    return [
        {link: url, "title": f"Ada Quill {number}", snippet: f"Snippet {number} on Ada Quill"}
        for number, url in list(enumerate(urls, 1))[start : start + size]
    ]


def searxng(urls, size=10):
    def answer(request):
        start = (int(request.query["pageno"]) - 1) * size
        results = _results(urls, start, size, "url", "content")
        return {"query": request.query["q"], "results": results, "unresponsive_engines": []}

    return answer


def brave(urls):
    def answer(request):
        size = int(request.query["count"])
        start = int(request.query["offset"]) * size
        query = {"original": request.query["q"], "more_results_available": start + size < len(urls)}
        results = _results(urls, start, size, "url", "description")
        return {"type": "search", "query": query} | ({"web": {"results": results}} if results else {})

    return answer


def serpapi(urls):
    def answer(request):
        start = int(request.query["start"])
        reply = {"search_metadata": {"status": "Success"}, "search_parameters": {"q": request.query["q"]}}
        if start + 10 < len(urls):
            reply["serpapi_pagination"] = {"next": "the next page"}
        if results := _results(urls, start, 10, "link", "snippet"):
            return reply | {"organic_results": results}
        empty = {"organic_results_state": "Fully empty"}
        return reply | {"error": "Google hasn't returned any results for this query.", "search_information": empty}

    return answer


def mediawiki(titles, size=10):
    def answer(request):
        start = int(request.query["sroffset"])
        snippet = '<span class="searchmatch">Ada</span> Quill &amp; others'
        hits = [{"ns": 0, "title": title, "pageid": 1, "snippet": snippet} for title in titles[start : start + size]]
        more = {"continue": {"sroffset": start + size, "continue": "-||"}} if start + size < len(titles) else {}
        return {"batchcomplete": "", "query": {"search": hits}} | more

    return answer
