"""YAML that does not parse, divided as its author most likely meant it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.source import Source, Span

_KEY = r"""(?:[\w<][\w.<-]*+|"[^"\n]*+"|'[^'\n]*+')[ \t]*+:(?:[ \t]++|$)"""
_LINE = re.compile(rf"(?P<indent>[ \t]*+)(?P<dashes>(?:-(?:[ \t]++|$))*+)(?P<key>{_KEY})?(?P<value>.*)")
SPACED_KEY = re.compile(r"\w[\w ./-]{0,60}:(?:[ \t]|$)")
CUT = re.compile(r"[ \t]+(#(?!advisorlint:)[^\s#][^\n]*)")  # A comment that may be meant as the rest of a text.


class Line(NamedTuple):
    span: Span
    indent: str
    column: int  # Of the key, or else of the dash: a value's further lines lie to the right of it.
    opens: bool  # It has a key or a dash.
    value: Span


def _lines(source: Source, region: Span) -> Iterator[Line]:
    """The lines that say something."""
    for line in re.finditer("[^\n]+", source[region]):
        start = region.start + line.start()
        parts = _LINE.match(line[0].rstrip(" \t"))
        if parts and parts[0] and not line[0].lstrip(" \t").startswith("#"):
            column = parts.start("key") if parts["key"] else parts.end("indent")
            value = Span(start + parts.start("value"), start + parts.end())
            opens = bool(parts["key"] or parts["dashes"])
            yield Line(Span(start, value.end), parts["indent"], column, opens, value)


class Statement(NamedTuple):
    """A key or a list item with the lines that continue its value, or a line that is neither."""

    first: Line
    value: Span

    @property
    def has_value(self) -> bool:
        return self.value.start < self.value.end


def statements(source: Source, region: Span) -> list[Statement]:
    found: list[Statement] = []
    for line in _lines(source, region):
        if found and _continues(source, found[-1], line):
            first, value = found[-1]
            found[-1] = Statement(
                first, Span(value.start if value.start < value.end else line.value.start, line.span.end)
            )
        elif len(found) > 1 and _is_wrapped_prose(source, found[-2], found[-1], line):
            found[-2:] = [Statement(found[-2].first, Span(found[-1].value.start, line.span.end))]
        else:
            found.append(Statement(line, line.value))
    return found


def _is_wrapped_prose(source: Source, parent: Statement, above: Statement, line: Line) -> bool:
    """`Use when: it rains,` passes for a key, until the next line shows that it starts a text."""
    is_inside = not parent.has_value and line.indent == above.first.indent
    is_sentence = not above.first.opens and source.text[above.value.start].isupper()
    return is_inside and is_sentence and _continues(source, parent, line)


def _continues(source: Source, statement: Statement, line: Line) -> bool:
    first, value = statement
    if not first.opens or len(line.indent) <= first.column:
        return False
    if value.start == value.end or source.text[value.start] in "&#":
        return not line.opens and not SPACED_KEY.match(source[line.value])
    start, end = source.text[value.start], source.text[value.end - 1]
    return not line.opens or start in "|>" or (start in "[{" and end not in "]}")
