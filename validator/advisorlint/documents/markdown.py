"""The structure of a Markdown text: headings, list entries, blocks and code."""

import re
from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any, NamedTuple

from advisorlint.documents import limits
from advisorlint.source import Source, Span

_ORNAMENT = re.compile(r"[\W\d_ℹ]*(?:[IVX]+[.)]\s+)?")
_MARKERS = re.compile(r"\n(?:[ \t]*+(?:>|[-+*][ \t]|[0-9]{1,9}[.)][ \t])){80}([^\n]*)")
_LONG_PREFIX = re.compile(r"\n[ \t>*+.)0-9-]{32}")
_CONTAINERS = {"BlockQuote", "Item"}
_INLINE = {"Emphasis", "Strong", "Link", "Image"}


class Section(NamedTuple):
    level: int
    title: str  # Without emphasis, links or closing marks.
    heading: Span
    body: Span  # Up to the next heading of this level or a higher one.

    def is_named(self, name: str) -> bool:
        """Whether the title starts with `name` as whole words, after any emoji or number."""
        ornament = _ORNAMENT.match(self.title)
        return any(_name(name).match(self.title, start) for start in (0, ornament.end() if ornament else 0))


@cache
def _name(name: str) -> re.Pattern[str]:
    return re.compile(re.escape(name) + r"(?![^\W_])", re.IGNORECASE)


def overlapping(spans: list[Span], within: Span) -> list[Span]:
    """Those of some sorted, separate spans that share text with `within`."""
    first = bisect_right(spans, within.start, key=lambda span: span.end)
    return spans[first : bisect_left(spans, within.end, key=lambda span: span.start)]


def may_nest_deeply(source: Source, start: int) -> bool:
    """A cheap test that spares most files the parser: deep nesting needs a long run of markers or indentation."""
    return _LONG_PREFIX.search(source.text, max(start - 1, 0)) is not None


class Outline:
    """The Markdown in `source` from `start` on. Raises `ReadError` where it nests too deeply."""

    def __init__(self, source: Source, start: int = 0) -> None:
        self.entries: list[Span] = []  # List items that lie in no other item and no quote.
        self.code: list[Span] = []
        self.quotes: list[Span] = []
        self._source = source
        self._start = start
        self._edges = [start, len(source.text)]
        self._headings: list[tuple[int, str, Span]] = []
        self._read()
        self._edges.sort()
        self.sections = self._sections()

    def _events(self) -> Any:
        import pyromark

        text = self._source.text[self._start :]
        if may_nest_deeply(self._source, self._start):
            text = _MARKERS.sub(_blunt, "\n" + text)[1:]
        # One byte for each character, so that the parser's offsets are ours. Titles are read from the source.
        text = text.encode("ascii", "replace").decode()
        return pyromark.events_with_range(text, options=pyromark.Options.ENABLE_TABLES, merge_text=False)

    def _read(self) -> None:
        containers: list[str] = []
        title: list[str] | None = None
        for event, where in self._events():
            kind, tag = (event, "") if isinstance(event, str) else event.popitem()
            if kind == "Text" and title is None:
                continue
            name, detail = tag.popitem() if isinstance(tag, dict) else (tag, "")
            span = Span(self._start + where["start"], self._start + where["end"])
            if kind not in ("Start", "End"):
                self._inline(kind, span, title)
            elif name in _INLINE:
                continue
            elif kind == "Start":
                title = [] if name == "Heading" and not containers else None
                self._open(name, span, containers)
            else:
                self._edges.append(span.end)
                if name in _CONTAINERS:
                    containers.pop()
                elif title is not None:
                    self._headings.append((int(detail[1]), " ".join("".join(title).split()), span))
                    title = None

    def _inline(self, kind: str, span: Span, title: list[str] | None) -> None:
        if kind == "Code":
            self.code.append(span)
        if title is not None and kind != "InlineHtml":
            title.append(_plain(self._source[span], kind))

    def _open(self, name: str, span: Span, containers: list[str]) -> None:
        self._edges.append(span.start)
        if name == "CodeBlock":
            self.code.append(span)
        elif name == "Item" and not containers:
            self.entries.append(span)
        elif name == "BlockQuote" and name not in containers:
            self.quotes.append(span)
        if name in _CONTAINERS:
            containers.append(name)
            if len(containers) > limits.DEPTH:
                raise limits.too_deep(Span(span.start, span.start + 1))

    def _sections(self) -> list[Section]:
        ends = [len(self._source.text)] * 7
        sections = []
        for level, title, span in reversed(self._headings):
            heading = self._source.trimmed(Span(span.start, self._source.text.find("\n", span.start) % (ends[0] + 1)))
            sections.append(Section(level, title, heading, Span(span.end, ends[level])))
            ends[level:] = [span.start] * (7 - level)
        return sections[::-1]

    def named(self, *names: str) -> list[Section]:
        """The `##` sections with any of these names."""
        return [section for section in self.sections if section.level == 2 and any(map(section.is_named, names))]

    def below(self, parent: Section) -> list[Section]:
        """The sections inside another, at any depth."""
        first, last = (bisect_left(self.sections, end, key=lambda one: one.heading.start) for end in parent.body)
        return self.sections[first:last]

    def block_at(self, offset: int) -> Span:
        """The paragraph, heading, table cell or list item's own text around an offset."""
        index = min(bisect_right(self._edges, offset), len(self._edges) - 1)
        return Span(self._edges[index - 1], self._edges[index])

    def in_code(self, offset: int) -> bool:
        return bool(overlapping(self.code, Span(offset, offset + 1)))


def _blunt(markers: re.Match[str]) -> str:
    """Keep enough markers to pass the limit, and spare the parser the rest. A long rule of dashes stays one."""
    if not markers[0].strip("\n \t-") or not markers[0].strip("\n \t*"):
        return markers[0]
    return markers[0].removesuffix(markers[1]) + "x" * len(markers[1])


def _plain(text: str, kind: str) -> str:
    if kind == "Code":
        return text.strip("`")
    if text.startswith("&"):
        from html import unescape

        return unescape(text)
    return text
