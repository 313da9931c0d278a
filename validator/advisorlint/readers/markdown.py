"""The structure of a Markdown text: headings, list entries, blocks and code."""

import re
from bisect import bisect_left, bisect_right
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from advisorlint.base import limits
from advisorlint.base.source import Source, Span

_ORNAMENT = r"(?::[a-z0-9_+-]+:|[\W\d_ℹ])*+(?:[IVX]+[.)]\s+)?+"
_MARKERS = re.compile(r"\n(?:[ \t]*+(?:>|[-+*][ \t]|[0-9]{1,9}[.)][ \t])){80}([^\n]*)")
_LONG_PREFIX = re.compile(r"\n[ \t>*+.)0-9-]{32}")
_EMPHASIS = re.compile(r"\*(?=\*{0,2}[^\s*])")  # Neither a bullet nor a rule has a star like this.
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
COMMENT = re.compile(r"<!--(?:(?!<!--|-->).)*+-->", re.DOTALL)
_REFERENCE = re.compile(r"\[([^\[\]]+)\]\[[^\[\]]*\]")
_INLINE = {"Emphasis", "Strong", "Link", "Image"}


class Section(NamedTuple):
    level: int
    title: str  # Without emphasis, links or closing marks.
    heading: Span
    body: Span  # Up to the next heading of this level or a higher one.

    def is_named(self, name: str) -> bool:
        """Whether the title starts with `name` as whole words, after any emoji or number."""
        return _name(name).match(self.title) is not None


@cache
def _name(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?:|{_ORNAMENT})(?i:{re.escape(name)})(?![^\W_])")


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
        self._headings: list[Span] = []
        self._named: dict[tuple[str, ...], list[Section]] = {}
        self._read()
        self._edges.sort()
        self.sections = self._sections()

    def _blocks(self) -> str:
        """The text with the same blocks and code, and less for the parser to report."""
        text = self._source.text[self._start :]
        if may_nest_deeply(self._source, self._start):
            text = _MARKERS.sub(_blunt, "\n" + text)[1:]
        # One byte for each character, so that the parser's offsets are ours. Titles are read from the source.
        return _EMPHASIS.sub("?", text.encode("ascii", "replace").decode())

    def _read(self) -> None:
        containers: list[str] = []
        for event, where in _parser().events_with_range(self._blocks(), merge_text=True):
            if "Start" in event:
                tag = event["Start"]
                name = tag if isinstance(tag, str) else next(iter(tag))
                if name not in _INLINE:
                    self._open(name, self._start + where["start"], self._start + where["end"], containers)
            elif "End" in event:
                if (tag := event["End"]) == "Item" or "BlockQuote" in tag:
                    containers.pop()
            elif "Code" in event:
                self.code.append(Span(self._start + where["start"], self._start + where["end"]))

    def _open(self, name: str, start: int, end: int, containers: list[str]) -> None:
        self._edges += start, end
        if name == "CodeBlock":
            self.code.append(Span(start, end))
        elif name in ("Item", "Heading") and not containers:
            (self.entries if name == "Item" else self._headings).append(Span(start, end))
        elif name == "BlockQuote" and name not in containers:
            self.quotes.append(Span(start, end))
        if name in ("Item", "BlockQuote"):
            containers.append(name)
            if len(containers) > limits.DEPTH:
                raise limits.too_deep(Span(start, start + 1))

    def _sections(self) -> list[Section]:
        ends = [len(self._source.text)] * 7
        sections = []
        for span in reversed(self._headings):
            level, title = _heading(self._source[span])
            heading = self._source.trimmed(Span(span.start, span.start + len(self._source[span].partition("\n")[0])))
            sections.append(Section(level, title, heading, Span(span.end, ends[level])))
            ends[level:] = [span.start] * (7 - level)
        return sections[::-1]

    def named(self, *names: str) -> list[Section]:
        """The `##` sections with any of these names."""
        if names not in self._named:
            self._named[names] = [one for one in self.sections if one.level == 2 and any(map(one.is_named, names))]
        return self._named[names]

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

    @cached_property
    def comments(self) -> list[Span]:
        found = COMMENT.finditer(self._source.text, self._start)
        return [Span(*comment.span()) for comment in found if not self.in_code(comment.start())]

    def in_prose(self, offset: int) -> bool:
        return not self.in_code(offset) and not overlapping(self.comments, Span(offset, offset + 1))


def _blunt(markers: re.Match[str]) -> str:
    """Keep enough markers to pass the limit, and spare the parser the rest. A long rule of dashes stays one."""
    if not markers[0].strip("\n \t-") or not markers[0].strip("\n \t*"):
        return markers[0]
    return markers[0].removesuffix(markers[1]) + "x" * len(markers[1])


@cache
def _parser() -> Any:
    import pyromark

    return pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)


@lru_cache(maxsize=512)
def _heading(written: str) -> tuple[int, str]:
    """The level and the plain text. A link by reference has no definition here, so its brackets are dropped."""
    level, pieces = 6, []
    for event in _parser().events(_IMAGE.sub("", written)):
        if isinstance(event, str):
            pieces.append(" ")
        elif "Text" in event or "Code" in event:
            pieces += event.values()
        elif isinstance(tag := event.get("End"), dict) and "Heading" in tag:
            level = int(tag["Heading"][1])
    return level, " ".join(_REFERENCE.sub(r"\1", "".join(pieces)).split())
