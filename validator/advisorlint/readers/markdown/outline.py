"""The structure of a Markdown text: headings, list entries, blocks and code."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from advisorlint.base import limits
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span, as_ascii

COMMENT = lazy_regex(r"<!--(?:(?!<!--|-->).)*+-->", re.DOTALL)
_TITLE_PREFIX = lazy_regex(r"(?::[a-z0-9_+-]+:|[\W\d_ℹ])*+(?:[IVX]+[.)]\s+)?+")  # Emoji, punctuation and a number.
_MANY_CONTAINER_MARKERS = lazy_regex(r"\n(?:[ \t]*+(?:>|[-+*][ \t]|[0-9]{1,9}[.)][ \t])){80}([^\n]*)")
_LONG_PREFIX = lazy_regex(r"[ \t>*+.)0-9-]{32}")
_LONG_PREFIX_ON_LATER_LINE = lazy_regex(r"\n" + _LONG_PREFIX.pattern)
_EMPHASIS_OPENER = lazy_regex(r"\*(?=\*{0,2}[^\s*])")  # Neither a bullet nor a rule has a star like this.
_IMAGE = lazy_regex(r"!\[[^\[\]]*\]\([^()]*\)")
_REFERENCE_LINK = lazy_regex(r"\[([^\[\]]+)\]\[[^\[\]]*\]")
_FENCE = lazy_regex(r"```++|~~~++")
_HTML_LINE = lazy_regex(r"\n {0,3}<")
_CONFLICT = lazy_regex(r"^<{7}(?: .*)?\n(?:(?!<{7}|>{7}).*\n)*+>{7}(?: .*)?$", re.MULTILINE)
_CONFLICT_MARKER = lazy_regex(r"^(?:<{7}|\|{7}|={7}|>{7})(?= |$)", re.MULTILINE)
_SENTENCE_OR_LABEL = lazy_regex(r":|[.!)\"”]\Z")
_LONGEST_UNDERLINED_TITLE = 60
_INLINE_TAGS = {"Emphasis", "Strong", "Link", "Image"}
_DEEPEST_HEADING = 6
_START = attrgetter("start")
_END = attrgetter("end")

Event = tuple[Any, dict[str, int]]  # What the parser met, and its "start" and "end" in bytes.


class Section(NamedTuple):
    level: int
    title: str  # Without emphasis, links or closing marks.
    heading: Span
    body: Span  # Up to the next heading of this level or a higher one.
    is_accidental: bool  # A paragraph that a rule of dashes right under it has turned into a heading.

    def is_named(self, name: str) -> bool:
        return title_has_name(self.title, name)


class Emphasis(NamedTuple):
    span: Span
    is_bold: bool


class _Heading(NamedTuple):
    level: int
    title: str


def title_has_name(title: str, name: str) -> bool:
    """Return whether the title starts with `name` as whole words, after any emoji or number."""
    name = name.lower()
    if name not in title.lower():
        return False
    return _starts_with_words(title, name) or _starts_with_words(_TITLE_PREFIX.sub("", title, 1), name)


def _starts_with_words(title: str, lower_case_words: str) -> bool:
    title = title.lower()
    next_character = title[len(lower_case_words) :][:1]
    return title.startswith(lower_case_words) and not next_character.isalnum()


def _reads_as_paragraph(title: str) -> bool:
    return len(title) > _LONGEST_UNDERLINED_TITLE or _SENTENCE_OR_LABEL.search(title) is not None


def overlapping(spans: list[Span], within: Span) -> list[Span]:
    """Return the spans that share text with `within`. They must be sorted, and must not overlap each other."""
    first = bisect_right(spans, within.start, key=_END)
    last = bisect_left(spans, within.end, key=_START)
    return spans[first:last]


def covers(spans: list[Span], offset: int) -> bool:
    """Return whether an offset lies in one of some spans, which must be as for `overlapping`."""
    index = bisect_right(spans, offset, key=_END)
    return index < len(spans) and spans[index].start <= offset


def may_nest_deeply(source: Source, start: int) -> bool:
    """Return whether a line has the long run of markers or indentation that deep nesting needs, without parsing."""
    return bool(_LONG_PREFIX.match(source.text, start) or _LONG_PREFIX_ON_LATER_LINE.search(source.text, start))


def may_have_unclosed_fence(source: Source, start: int) -> bool:
    """Return False when the code fences are unindented and pair up, which can be told without parsing."""
    text = source.text
    # A search for one character is many times quicker than one for three.
    if not ("`" in text and "```" in text) and not ("~" in text and "~~~" in text):
        return False
    open_fence = None
    for fence in _FENCE.finditer(text, start):
        if fence.start() > start and text[fence.start() - 1] != "\n":
            return True
        line_end = text.find("\n", fence.end())
        info = text[fence.end() : line_end] if line_end >= 0 else text[fence.end() :]
        if "`" in info:
            return True
        if open_fence is None:
            open_fence = fence[0]
        elif fence[0].startswith(open_fence) and not info.strip(" "):
            open_fence = None
    # A fence inside a block of HTML does not count.
    return open_fence is not None or text.startswith("<", start) or _HTML_LINE.search(text, start) is not None


def mask_fences(markdown: str) -> str:
    """Return a text of the same length with no code fences."""
    return _FENCE.sub(lambda fence: "x" * len(fence[0]), markdown)


class Outline:
    """The Markdown in `source` from `start` on. Raises `ReadError` where it nests too deeply."""

    def __init__(self, source: Source, start: int = 0) -> None:
        self.entries: list[Span] = []  # List items that lie in no other item, quote or footnote.
        self.top_blocks: list[Span] = []  # The entries, and the paragraphs and block quotes outside them.
        self.code: list[Span] = []
        self.fenced_blocks: list[Span] = []
        self.quotes: list[Span] = []
        self.unclosed_fence: Span | None = None  # The opening line of a code block that runs to the end of the text.
        self._source = source
        self._start = start
        self._block_edges = [start, len(source.text)]
        self._headings: list[Span] = []
        self._sections_by_names: dict[tuple[str, ...], list[Section]] = {}
        self._parse()
        self._block_edges.sort()

    def _simplified_text(self) -> str:
        """Return a text with the same blocks and code, and less for the parser to report."""
        text = self._source.ascii[self._start :].decode()  # The parser counts bytes, so its offsets are then ours.
        if may_nest_deeply(self._source, self._start):
            text = _MANY_CONTAINER_MARKERS.sub(_mask_extra_markers, "\n" + text)[1:]
        if "<" in text and "<<<<<<<" in text:
            text = _CONFLICT.sub(_mask_conflict_markers, text)
        return _EMPHASIS_OPENER.sub("?", text)

    def _parse(self) -> None:
        containers: list[str] = []
        last_text = None
        for event, offsets in parse(self._simplified_text()):
            if "Text" in event:
                last_text = offsets
            elif "Start" in event:
                tag = event["Start"]
                name = tag if isinstance(tag, str) else next(iter(tag))
                if name not in _INLINE_TAGS:
                    self._open_block(name, self._start + offsets["start"], self._start + offsets["end"], containers)
                if name == "CodeBlock" and "Fenced" in tag[name]:
                    self.fenced_blocks.append(self.code[-1])
            elif "End" in event:
                tag = event["End"]
                if tag in ("Item", "FootnoteDefinition") or "BlockQuote" in tag:
                    containers.pop()
            elif "Code" in event:
                self.code.append(Span(self._start + offsets["start"], self._start + offsets["end"]))
        if self.fenced_blocks:
            text_end = self._start + last_text["end"] if last_text else 0
            self.unclosed_fence = self._opening_if_unclosed(self.fenced_blocks[-1], text_end)

    def _opening_if_unclosed(self, block: Span, text_end: int) -> Span | None:
        """Return the opening line of the last fenced block, if neither a closing fence nor any text follows it."""
        text = self._source.text
        if text[block.end :].strip():
            return None
        line_end = text.find("\n", block.start)
        opening_line = Span(block.start, line_end if line_end >= 0 else len(text))
        closing_fence = _FENCE.search(text, max(opening_line.end, text_end))
        return None if closing_fence else self._source.trimmed(opening_line)

    def _open_block(self, name: str, start: int, end: int, containers: list[str]) -> None:
        self._block_edges += start, end
        if not containers and name in ("Item", "Paragraph", "BlockQuote"):
            self.top_blocks.append(Span(start, end))
        if name == "CodeBlock":
            self.code.append(Span(start, end))
        elif name == "Item" and not containers:
            self.entries.append(Span(start, end))
        elif name == "Heading" and not containers:
            self._headings.append(Span(start, end))
        elif name == "BlockQuote" and name not in containers:
            self.quotes.append(Span(start, end))
        if name in ("Item", "BlockQuote", "FootnoteDefinition"):
            containers.append(name)
            if len(containers) > limits.DEPTH:
                raise limits.too_deep(Span(start, start + 1))

    @cached_property
    def sections(self) -> list[Section]:
        end_by_level = dict.fromkeys(range(1, _DEEPEST_HEADING + 1), len(self._source.text))
        sections = []
        for span in reversed(self._headings):
            written = self._source[span]
            level, title = _parse_heading(written)
            first_line = Span(span.start, span.start + len(written.partition("\n")[0]))
            body = Span(span.end, end_by_level[level])
            is_accidental = not written.lstrip().startswith("#") and _reads_as_paragraph(title)
            sections.append(Section(level, title, self._source.trimmed(first_line), body, is_accidental))
            for ended_level in range(level, _DEEPEST_HEADING + 1):
                end_by_level[ended_level] = span.start
        return sections[::-1]

    def named(self, *names: str) -> list[Section]:
        """Return the `##` sections with any of these names."""
        if names not in self._sections_by_names:
            self._sections_by_names[names] = [
                section for section in self.sections if section.level == 2 and any(map(section.is_named, names))
            ]
        return self._sections_by_names[names]

    def below(self, parent: Section) -> list[Section]:
        """Return the sections inside another, at any depth."""
        first = bisect_left(self.sections, parent.body.start, key=lambda section: section.heading.start)
        last = bisect_left(self.sections, parent.body.end, key=lambda section: section.heading.start)
        return self.sections[first:last]

    def block_at(self, offset: int) -> Span:
        """Return the paragraph, heading, table cell or list item's own text around an offset."""
        index = min(bisect_right(self._block_edges, offset), len(self._block_edges) - 1)
        return Span(self._block_edges[index - 1], self._block_edges[index])

    def in_code(self, offset: int) -> bool:
        return covers(self.code, offset)

    @cached_property
    def comments(self) -> list[Span]:
        if "<" not in self._source.text:
            return []
        matches = COMMENT.finditer(self._source.text, self._start)
        return [Span(*match.span()) for match in matches if not self.in_code(match.start())]

    def in_prose(self, offset: int) -> bool:
        """Return whether an offset lies outside code and comments."""
        return not covers(self.code, offset) and not covers(self.comments, offset)


def _mask_extra_markers(line: re.Match[str]) -> str:
    """Keep enough markers to pass the limit, and hide the rest from the parser. A long rule of dashes stays one."""
    if not line[0].strip("\n \t-") or not line[0].strip("\n \t*"):
        return line[0]
    rest = line[1]
    return line[0].removesuffix(rest) + "x" * len(rest)


def _mask_conflict_markers(conflict: re.Match[str]) -> str:
    """Turn the markers into comments of the same length, as ======= would make a heading and end the section."""
    return _CONFLICT_MARKER.sub("<!---->", conflict[0])


def emphasised(paragraph: str) -> list[Emphasis]:
    """Return the emphasised and the bold spans of one paragraph, with their marks, in the order of their starts."""
    text = paragraph.lstrip()
    indentation = len(paragraph) - len(text)
    spans = []
    for event, offsets in parse(as_ascii(text).decode()):
        if "Start" in event and event["Start"] in ("Emphasis", "Strong"):
            span = Span(indentation + offsets["start"], indentation + offsets["end"])
            spans.append(Emphasis(span, is_bold=event["Start"] == "Strong"))
    return spans


def parse(text: str) -> Iterable[Event]:
    events: Iterable[Event] = _parser().events_with_range(text, merge_text=True)
    return events


@cache
def _parser() -> Any:
    import pyromark

    return pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES)


@lru_cache(maxsize=512)
def _parse_heading(written: str) -> _Heading:
    """Return a heading's level and plain text."""
    level = _DEEPEST_HEADING
    pieces = []
    for event in _parser().events(_IMAGE.sub("", written)):
        if isinstance(event, str):
            pieces.append(" ")
        elif "Text" in event or "Code" in event:
            pieces += event.values()
        elif isinstance(tag := event.get("End"), dict) and "Heading" in tag:
            level = int(tag["Heading"][1])
    # The parser saw no link definitions, so it left the brackets of a link by reference.
    title = _REFERENCE_LINK.sub(r"\1", "".join(pieces))
    return _Heading(level, " ".join(title.split()))
