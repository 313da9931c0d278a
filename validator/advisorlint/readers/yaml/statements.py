"""Splits YAML that does not parse into keys and list items, as its author most likely meant them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base import limits
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span

_KEY = r"""(?:[\w<][\w.<-]*+|"[^"\n]*+"|'[^'\n]*+')[ \t]*+:(?:[ \t]++|$)"""
_LINE = lazy_regex(rf"(?P<indent>[ \t]*+)(?P<dashes>(?:-(?:[ \t]++|$))*+)(?P<key>{_KEY})?(?P<value>.*)")
_DOCUMENT_MARKER = lazy_regex(r"(?m)^(?:---|\.\.\.)(?!\S).*")
_END_OF_LINE = lazy_regex(r"(?m)[ \t]*+$|[ \t]++#")
QUOTED = {'"': re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL), "'": re.compile(r"'(?:[^']|'')*+'")}
WORD_BEFORE_COLON = lazy_regex(r"""(?<![\w-])([\w-]++)["']?:(?!\S)""")  # In running text, what may be a key.
SPACED_KEY = lazy_regex(r"\w[\w ./-]{0,60}:(?:[ \t]|$)")  # A key that may have spaces in it.


class Line(NamedTuple):
    """A line that is neither blank nor a comment."""

    span: Span
    indent: str
    column: int  # Of the key, or else of the dash. The further lines of the value lie to the right of it.
    dash_columns: tuple[int, ...]
    key: str | None
    value: Span

    @property
    def has_key_or_dash(self) -> bool:
        return self.key is not None or bool(self.dash_columns)


class Statement(NamedTuple):
    """A key or a list item with the lines that continue its value, or a line that is neither."""

    first_line: Line
    value: Span

    @property
    def has_value(self) -> bool:
        return self.value.start < self.value.end

    @property
    def indent(self) -> str:
        return self.first_line.indent

    @property
    def value_starts_below(self) -> bool:
        return self.value.start > self.first_line.span.end


class _Level(NamedTuple):
    column: int
    segment: str | int


def split_statements(source: Source, region: Span, offset: int) -> list[Statement]:
    """Group lines into statements, in the document of `region` that holds `offset`."""
    statements: list[Statement] = []
    document = _document_at(source, region, offset)
    quoted_until = 0
    for line in _lines(source, document):
        if line.span.start < quoted_until or (statements and _continues(source, statements[-1], line)):
            last = statements.pop()
            start = last.value.start if last.has_value else line.value.start
            statements.append(Statement(last.first_line, Span(start, line.span.end)))
        elif len(statements) > 1 and _is_wrapped_prose(source, statements[-2], statements[-1], line):
            prose = statements.pop()
            parent = statements.pop()
            statements.append(Statement(parent.first_line, Span(prose.value.start, line.span.end)))
        else:
            statements.append(Statement(line, line.value))
            quoted_until = _end_of_quoted_value(source, line, document)
    return statements


def _end_of_quoted_value(source: Source, line: Line, document: Span) -> int:
    """0 unless a value in quotes starts on the line, is indented throughout, and ends at the end of a line."""
    pattern = QUOTED.get(source[line.value][:1])
    quoted = pattern.match(source.text, line.value.start, document.end) if pattern else None
    if quoted is None or not line.has_key_or_dash or not _END_OF_LINE.match(source.text, quoted.end()):
        return 0
    indent = " " * (line.column + 1)
    later_lines = filter(str.strip, quoted[0].split("\n")[1:])
    return quoted.end() if all(later_line.startswith(indent) for later_line in later_lines) else 0


def statement_paths(statements: list[Statement]) -> Iterator[tuple[Statement, DataPath]]:
    """Pair each statement with its data path, going by the indentation."""
    levels: list[_Level] = []
    for statement in statements:
        line = statement.first_line
        for column in line.dash_columns:
            while levels and levels[-1].column > column:
                levels.pop()
            index = 0
            # A key in the same column is the list's parent, and an item there is the one before this one.
            if levels and levels[-1].column == column and isinstance(previous := levels[-1].segment, int):
                levels.pop()
                index = previous + 1
            levels.append(_Level(column, index))
        if line.key is not None:
            while levels and levels[-1].column >= line.column:
                levels.pop()
            levels.append(_Level(line.column, line.key))
        yield statement, tuple(level.segment for level in levels[: limits.DEPTH])


def _document_at(source: Source, region: Span, offset: int) -> Span:
    start = region.start
    for marker in _DOCUMENT_MARKER.finditer(source.text, *region):
        if marker.start() >= offset:
            return Span(start, marker.start())
        start = marker.end()
    return Span(start, region.end)


def _lines(source: Source, region: Span) -> Iterator[Line]:
    for line in re.finditer("[^\n]+", source[region]):
        parts = _LINE.match(line[0].rstrip(" \t"))
        if not parts or not parts[0] or line[0].lstrip(" \t").startswith("#"):
            continue
        start = region.start + line.start()
        end = start + parts.end()
        yield Line(
            span=Span(start, end),
            indent=parts["indent"],
            column=parts.start("key") if parts["key"] else parts.end("indent"),
            dash_columns=tuple(column for column in range(*parts.span("dashes")) if line[0][column] == "-"),
            key=parts["key"].rstrip(": \t").strip("\"'") if parts["key"] else None,
            value=Span(start + parts.start("value"), end),
        )


def _is_wrapped_prose(source: Source, parent: Statement, above: Statement, line: Line) -> bool:
    """Whether `line` shows that `above`, such as `Use when: it rains,`, is the start of a text and not a key."""
    is_inside = not parent.has_value and line.indent == above.indent
    is_sentence = not above.first_line.has_key_or_dash and source.text[above.value.start].isupper()
    return is_inside and is_sentence and _continues(source, parent, line)


def _continues(source: Source, statement: Statement, line: Line) -> bool:
    """Whether `line` is part of the statement's value."""
    first_line, value = statement
    if not first_line.has_key_or_dash or len(line.indent) <= first_line.column:
        return False
    if not statement.has_value or source.text[value.start] in "&#":
        return not line.has_key_or_dash and not SPACED_KEY.match(source[line.value])
    is_block_scalar = source.text[value.start] in "|>"
    has_open_bracket = source.text[value.start] in "[{" and source.text[value.end - 1] not in "]}"
    return not line.has_key_or_dash or is_block_scalar or has_open_bracket
