"""Keep the parser's work in proportion to the page.

An HTML5 parser copies every unclosed formatting element into each later paragraph, and is quadratic in a few other
things, so a small page can take gigabytes. Such markup is rewritten, with the same text, or else refused.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from graphweps.errors import InputError
from graphweps.settings import Limits

# Up to these sizes, the worst that a page can do is harmless, and looking would cost more than parsing.
_FEW_TAGS = 1_500
_MANY_TAGS = 10_000
_LONG_PAGE = 200_000

# For many tags, the parser looks through all open elements. Beyond so many looks, deep elements are flattened.
_MOST_LOOKS = 100_000_000
_FLAT_DEPTH = 256

_MOST_NAMES = 10_000
_BYTES_PER_TAG = 20

_COPIED = re.compile(
    r"""<(?=[abcefinostuABCEFINOSTU])
    (?i: (font|b|i|u|s|em|strong|big|small|tt|code|nobr|strike|option|a(?=\s[^<>]{1000})) (?=[\s/>])
         (?! (?:\s+[\w-]+="[^"<>]*")*+ > [^<]*+ </\1> (?<!option>) ) )  # closed at once, it may keep its class""",
    re.VERBOSE | re.ASCII,
)
_TAG = re.compile(
    r"""<(?: !--(?:[^-]++|-(?!->))*+
           | (?i: script\b(?:[^<]++|<(?!/script))*+(?:</script)? | style\b(?:[^<]++|<(?!/style))*+(?:</style)? )
           | (/?[a-zA-Z][^<>]*+) )""",
    re.VERBOSE | re.ASCII,
)
_NAME = re.compile(r"/?[^\s/]+")
_ATTRIBUTE_VALUE = re.compile(r"""=\s*(?:"[^"\0]*"?|'[^'\0]*'?|[^\s\0]*)|[/\0]""")
_LIST = re.compile(r"<(/?)[ou]l(?=[\s/>])", re.IGNORECASE)
_ROOT = re.compile(r"<(?:body|html)(?=[\s/>])", re.IGNORECASE)

_VOID = {"area", "base", "br", "col", "embed", "frame", "hr", "img", "input", "link", "meta", "param", "source", "wbr"}
_CLOSED_BY_NEXT = {"a", "body", "dd", "dt", "html", "li", "option", "p", "td", "th", "tr"}
_INLINE = {"a", "abbr", "b", "cite", "em", "font", "i", "small", "span", "strong", "sub", "sup", "time", "u", "wbr"}
_NOT_FLATTENED = {"link", "meta", "noscript", "option", "select", "svg", "template", "textarea", "title"}
_CONTAINERS = ("dir", "dl", "ol", "table", "ul")


def disarm(html: str, limits: Limits) -> str:
    """Markup with the same text that is safe to parse. Raises `InputError` for a page beyond the limits."""
    size = html.count("<")
    if size > (most := max(limits.page_bytes // _BYTES_PER_TAG, _MANY_TAGS)):
        raise InputError(f"it has more than {most:,} tags (one for every {_BYTES_PER_TAG} of limits.page_bytes)")
    if size > _FEW_TAGS or len(html) > _LONG_PAGE:
        html = _COPIED.sub("<wbr", html)
    if size <= min(_MANY_TAGS, limits.nesting_depth) and len(html) <= _LONG_PAGE:
        return html
    tags = _TAG.findall(html)
    names = {tag: name[0].lower() for tag in set(tags) if (name := _NAME.match(tag))}
    counts = Counter(filter(None, map(names.get, tags)))
    if len(set(_ATTRIBUTE_VALUE.sub(" ", "\0".join(names)).split())) > _MOST_NAMES:
        raise InputError(f"it has more than {_MOST_NAMES:,} different names of tags and attributes")
    nesting = sum(
        n for name, n in counts.items() if name[0] != "/" and name not in _VOID and name not in _CLOSED_BY_NEXT
    )
    if nesting > limits.nesting_depth or nesting * size > _MOST_LOOKS:
        html = _within_depth(html, [names.get(tag, "") for tag in tags], limits)
    if counts["body"] + counts["html"] > 100:  # Each repeat adds its attributes to the first.
        html = _ROOT.sub("<wbr", html)
    if counts["ul"] + counts["ol"] > 20:  # Each level indents every line within it, which `dir` does not.
        html = _LIST.sub(r"<\1dir", html)
    return html


def _within_depth(html: str, names: list[str], limits: Limits) -> str:
    """The markup, flattened below a depth if it would keep the parser too long. `names` are those of its tags."""
    levels, depths = zip(*_levels(names), strict=True)
    if max(depths) > limits.nesting_depth:
        raise InputError(f"it is nested more than {limits.nesting_depth:,} deep (limits.nesting_depth)")
    if sum(levels) <= _MOST_LOOKS:
        return html
    remaining = zip(names, levels, strict=True)

    def flattened(tag: re.Match[str]) -> str:
        name, level = next(remaining)
        if level < _FLAT_DEPTH or not name or (name := name.removeprefix("/")) in _NOT_FLATTENED:
            return tag[0]
        return "<wbr" if name in _INLINE else "<br"

    return _TAG.sub(flattened, html)


def _levels(tags: Iterable[str]) -> Iterator[tuple[int, int]]:
    """For each tag, how many elements are open around it, and the depth after it.

    The depth does not count paragraphs, cells and items, whose end tags may be left out.
    """
    stack: list[str] = []
    positions: defaultdict[str, list[int]] = defaultdict(list)
    uncounted = 0
    for tag in tags:
        name = tag.removeprefix("/")
        if positions[name] and (name != tag or (name in _CLOSED_BY_NEXT and _is_sibling(name, positions))):
            for _ in range(len(stack) - positions[name][-1]):
                uncounted -= stack[-1] in _CLOSED_BY_NEXT
                positions[stack.pop()].pop()
        level = len(stack)
        if name and name == tag and name not in _VOID:
            positions[name].append(level)
            stack.append(name)
            uncounted += name in _CLOSED_BY_NEXT
        yield level, len(stack) - uncounted


def _is_sibling(name: str, positions: defaultdict[str, list[int]]) -> bool:
    """Whether no table or list has opened since the last element of this name."""
    return not any(positions[other] and positions[other][-1] > positions[name][-1] for other in _CONTAINERS)
