"""Splits YAML that does not parse into keys and list items, as its author most likely meant them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.source import Source, Span

_KEY = r"""(?:[\w<][\w.<-]*+|"[^"\n]*+"|'[^'\n]*+')[ \t]*+:(?:[ \t]++|$)"""
_LINE = re.compile(rf"(?P<indent>[ \t]*+)(?P<dashes>(?:-(?:[ \t]++|$))*+)(?P<key>{_KEY})?(?P<value>.*)")
SPACED_KEY = re.compile(r"\w[\w ./-]{0,60}:(?:[ \t]|$)")  # A key that may have spaces in it.
CUT = re.compile(r"[ \t]+(#(?!advisorlint:)[^\s#][^\n]*)")  # A comment that may be meant as the rest of a text.


class Line(NamedTuple):
    """A line that is neither blank nor a comment."""

    span: Span
    indent: str
    column: int  # Of the key, or else of the dash. The further lines of the value lie to the right of it.
    has_key_or_dash: bool
    value: Span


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


def split_statements(source: Source, region: Span) -> list[Statement]:
    """Group the lines in `region` into statements."""
    statements: list[Statement] = []
    for line in _lines(source, region):
        if statements and _continues(source, statements[-1], line):
            last = statements.pop()
            start = last.value.start if last.has_value else line.value.start
            statements.append(Statement(last.first_line, Span(start, line.span.end)))
        elif len(statements) > 1 and _is_wrapped_prose(source, statements[-2], statements[-1], line):
            prose = statements.pop()
            parent = statements.pop()
            statements.append(Statement(parent.first_line, Span(prose.value.start, line.span.end)))
        else:
            statements.append(Statement(line, line.value))
    return statements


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
            has_key_or_dash=bool(parts["key"] or parts["dashes"]),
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
