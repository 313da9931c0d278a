"""A file's text, and positions in it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath

BOM = "\ufeff"
_LINE_END = lazy_regex(r"\r\n?|\n")


class Span(NamedTuple):
    """Offsets into `Source.text`, in code points, with the end excluded."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Position(NamedTuple):
    """A line and a column in code points, both from 1."""

    line: int
    column: int


class Edit(NamedTuple):
    span: Span
    text: str


def conflicts(edit: Edit, sorted_edits: list[Edit]) -> bool:
    """Whether an edit repeats or overlaps one of some edits that do not overlap each other."""
    index = bisect_left(sorted_edits, edit)
    adjacent = sorted_edits[max(index - 1, 0) : index + 1]
    return any(other == edit or other.span.overlaps(edit.span) for other in adjacent)


def as_ascii(text: str) -> bytes:
    """The text with `?` for each character outside ASCII."""
    return text.encode("ascii", "replace")


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


# The mark is not part of `Source.text`, so it stands just before it.
BOM_SPAN = Span(-1, 0)


class Source:
    """`raw` is the file as saved. `text` has LF line ends and no byte-order mark, and is all that checks see."""

    def __init__(self, path: FilePath, raw: str) -> None:
        self.path = path
        self.raw = raw
        self.has_bom = raw.startswith(BOM)
        text = raw.removeprefix(BOM)
        self.text = _LINE_END.sub("\n", text) if "\r" in text else text

    @classmethod
    def decoded(cls, path: FilePath, content: bytes) -> "Source":
        """Raises `UnicodeDecodeError`."""
        source = cls(path, content.decode())
        source.content = content
        return source

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    @cached_property
    def content(self) -> bytes:
        """`raw` in UTF-8. A search for one byte is the quickest there is."""
        return self.raw.encode(errors="replace")

    @cached_property
    def ascii(self) -> bytes:
        """`text` with one byte for each character, so that offsets into it are offsets into the text."""
        return as_ascii(self.text)

    @cached_property
    def lower_ascii(self) -> bytes:
        """Searching this is far quicker than a pattern that ignores case."""
        return self.ascii.lower()

    def match_lines(self, pattern: re.Pattern[str], span: Span, containing: str) -> Iterator[re.Match[str]]:
        """As `finditer` for a pattern that starts with `^`, but tries only the lines that contain some text."""
        wanted = as_ascii(containing).lower()
        start, end = span
        while (offset := self.lower_ascii.find(wanted, start, end)) >= 0:
            line_start = max(start, self.text.rfind("\n", start, offset) + 1)
            if match := pattern.match(self.text, line_start, end):
                yield match
            line_end = self.text.find("\n", offset, end)
            if line_end < 0:
                return
            start = line_end + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def position(self, offset: int) -> Position:
        line = bisect_right(self._line_starts, offset)
        return Position(line, offset - self._line_starts[line - 1] + 1)

    def line(self, number: int) -> Span:
        """The line without its line end. A number past the end gives the last line."""
        starts = self._line_starts
        if number >= len(starts):
            return Span(starts[-1], len(self.text))
        return Span(starts[number - 1], starts[number] - 1)

    def line_at(self, offset: int) -> Span:
        return self.line(self.position(offset).line)

    def trimmed(self, span: Span) -> Span:
        """The span without the white space at its ends, unless nothing else is in it."""
        text = self[span]
        if len(text.strip()) in (0, len(text)):
            return span
        return Span(span.end - len(text.lstrip()), span.start + len(text.rstrip()))

    def as_saved(self, text: str) -> str:
        """New text, with its lines ending as this file's first line does."""
        return text.replace("\n", self._line_end)

    @cached_property
    def _line_end(self) -> str:
        first_line_end = _LINE_END.search(self.raw)
        return first_line_end[0] if first_line_end else "\n"

    @cached_property
    def _raw_line_starts(self) -> list[int]:
        return [int(self.has_bom), *(match.end() for match in _LINE_END.finditer(self.raw))]

    def _raw_offset(self, offset: int) -> int:
        if offset < 0:
            return 0
        line, column = self.position(offset)
        return self._raw_line_starts[line - 1] + column - 1

    def byte_offset(self, offset: int) -> int:
        """Where an offset into `text` is in `content`."""
        raw_offset = self._raw_offset(offset)
        return raw_offset if self.raw.isascii() else len(self.raw[:raw_offset].encode(errors="replace"))

    def edited(self, edits: Iterable[Edit]) -> str:
        """`raw` with edits that do not overlap. All else stays as saved."""
        pieces = []
        copied_up_to = 0
        for span, text in sorted(edits, key=lambda edit: edit.span):
            pieces += [self.raw[copied_up_to : self._raw_offset(span.start)], self.as_saved(text)]
            copied_up_to = self._raw_offset(span.end)
        return "".join([*pieces, self.raw[copied_up_to:]])
