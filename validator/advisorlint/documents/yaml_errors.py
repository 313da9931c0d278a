"""From where a YAML parser gave up to the line that the author must change."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.diagnostics import Fault, Fix, replacement
from advisorlint.documents.conflicts import merge_conflict
from advisorlint.phrasing import shorten
from advisorlint.source import Source, Span

_KEY = r"""(?:[\w<][\w.<-]*+|"[^"\n]*+"|'[^'\n]*+')[ \t]*+:(?:[ \t]++|$)"""
_LINE = re.compile(rf"(?P<indent>[ \t]*+)(?P<dashes>(?:-(?:[ \t]++|$))*+)(?P<key>{_KEY})?(?P<value>.*)")
_SPACED_KEY = re.compile(r"\w[\w ./-]{0,60}:(?:[ \t]|$)")
_BLOCK_HEADER = re.compile(r"[|>][-+0-9]{0,2}(?:[ \t]+#.*)?")
_QUOTED = {'"': re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL), "'": re.compile(r"'(?:[^']|'')*+'")}
_COLON = re.compile(r":(?:[ \t]|$)", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_QUOTE_IT = "put the whole value in double quotes"


class _Line(NamedTuple):
    span: Span
    indent: str
    column: int  # Of the key, or else of the dash: a value's further lines lie to the right of it.
    opens: bool  # It has a key or a dash.
    value: Span


def _lines(source: Source, region: Span) -> Iterator[_Line]:
    """The lines that say something."""
    for line in re.finditer("[^\n]+", source[region]):
        start = region.start + line.start()
        parts = _LINE.match(line[0].rstrip(" \t"))
        if parts and parts[0] and not line[0].lstrip(" \t").startswith("#"):
            column = parts.start("key") if parts["key"] else parts.end("indent")
            value = Span(start + parts.start("value"), start + parts.end())
            opens = bool(parts["key"] or parts["dashes"])
            yield _Line(Span(start, value.end), parts["indent"], column, opens, value)


class _Statement(NamedTuple):
    """A key or a list item with the lines that continue its value, or a line that is neither."""

    first: _Line
    value: Span


def _statements(source: Source, region: Span) -> list[_Statement]:
    found: list[_Statement] = []
    for line in _lines(source, region):
        if found and _continues(source, found[-1], line):
            first, value = found[-1]
            found[-1] = _Statement(
                first, Span(value.start if value.start < value.end else line.value.start, line.span.end)
            )
        else:
            found.append(_Statement(line, line.value))
    return found


def _continues(source: Source, statement: _Statement, line: _Line) -> bool:
    first, value = statement
    if not first.opens or len(line.indent) <= first.column:
        return False
    if value.start == value.end or source.text[value.start] in "&#":
        return not line.opens and not _SPACED_KEY.match(source[line.value])
    return not line.opens or source.text[value.start] in "|>[{"


def _quoting(source: Source, value: Span, safe: bool) -> Fix | None:
    text = source[value]
    if re.search(r"\s#", text):  # Comment or text? Only the author knows.
        return None
    quoted = "\n".join(json.dumps(line, ensure_ascii=False)[1:-1] for line in text.split("\n"))
    return replacement("Put the value in quotes", value, f'"{quoted}"', safe=safe)


def unquoted(source: Source, region: Span, offset: int, message: str) -> Fault:
    """A fault in the value around `offset`, which quotes would make plain text."""
    for _, value in _statements(source, region):
        if value.start <= offset < value.end:
            fix = _quoting(source, value, safe=False) if offset == value.start else None
            return Fault(message, Span(offset, value.end), _QUOTE_IT, fix)
    return Fault(message, source.trimmed(source.line_at(offset)), _QUOTE_IT)


def explain(source: Source, region: Span, *errors: Exception) -> Fault:
    """Name the cause of the errors that the two parsers gave for one text."""
    if control := _CONTROL.search(source.text, *region):
        message = f"YAML does not allow the control character U+{ord(control[0]):04X}"
        return Fault(message, Span(*control.span()), "delete it")
    # Each parser refuses something valid, so the one that came further has met the real fault.
    error = max(errors, key=lambda one: getattr(getattr(one, "problem_mark", None), "index", -1))
    stop, start = (getattr(getattr(error, name, None), "index", None) for name in ("problem_mark", "context_mark"))
    stop = min(region.start + (stop or 0), region.end)
    context, problem = (str(getattr(error, name, None) or "") for name in ("context", "problem"))
    inside = start is not None and any(word in context for word in ("flow", "scanning"))
    blamed = region.start + start if start is not None and inside else stop
    return (
        merge_conflict(source, region)
        or _diagnose(source, _statements(source, region), blamed, problem)
        or Fault(f"this is not valid YAML: {problem or 'it cannot be read'}", source.line_at(blamed), _QUOTE_IT)
    )


def _diagnose(source: Source, statements: list[_Statement], blamed: int, problem: str) -> Fault | None:
    line_end = source.line_at(blamed).end
    reached = [statement for statement in statements if statement.first.span.start <= line_end]
    if not reached:
        return None
    *before, here = reached
    # An open quote swallows lines up to the next quote, so the parser stops well after it.
    for statement in reversed(before):
        if fault := _open_quote(source, statement.value, reaches=blamed):
            return fault
    previous = before[-1] if before else None
    return (
        _bad_white_space(source, source.line_at(blamed), here)
        or (_stray_line(source, previous) if previous and not previous.first.opens else None)
        or (_bad_value(source, here.value, problem) if here.first.opens else _stray_line(source, here))
        or _bad_indent(source, here, before)
    )


def _open_quote(source: Source, value: Span, reaches: int) -> Fault | None:
    quoted = _QUOTED.get(source.text[value.start : value.start + 1])
    if quoted is None or quoted.match(source.text, *value):
        return None
    swallowed = quoted.match(source.text, value.start)
    if swallowed and source.line_at(swallowed.end()).end < reaches:
        return None
    mark = source.text[value.start]
    if source.text[value.end - 1] in "“”‘’":
        return Fault("a typographic quote does not close this value", Span(value.end - 1, value.end), f"type {mark}")
    return Fault("this quote is never closed", value, f"add {mark} at the end of the value")


def _bad_white_space(source: Source, line: Span, here: _Statement) -> Fault | None:
    for start in (line.start, here.first.span.start):
        if indent := re.compile(r" *+[^\S\n]+").match(source.text, start):
            what = "a tab" if "\t" in indent[0] else "a no-break or other special space"
            return Fault(f"this line is indented with {what}", Span(*indent.span()), "indent with ordinary spaces")
    return None


def _stray_line(source: Source, statement: _Statement) -> Fault | None:
    text, span = source[statement.value], statement.value
    if _SPACED_KEY.match(text) or text in ("]", "}"):
        return None
    if tight := re.match(r"[\w-]+([:：])(?!//)\S?|[\w-]+ *(=)", text, re.ASCII):
        at = Span(*(span.start + offset for offset in tight.span(1 if tight[1] else 2)))
        return Fault("a key needs a colon and then a space", at, "write it as key: value")
    if text.startswith(("-", "*", "•")):
        return Fault("a list item needs a hyphen and then a space", span, "write it as - item")
    return Fault(
        "this line is neither a key nor part of the value above",
        span,
        "if it continues that value, indent it further than the value's key",
    )


def _bad_value(source: Source, value: Span, problem: str) -> Fault | None:
    text = source[value]
    if not text or text[0] in "#&" or _BLOCK_HEADER.fullmatch(text.partition("\n")[0]):
        return None
    if text[0] in _QUOTED:
        return _open_quote(source, value, reaches=0) or _bad_quoted(source, value, problem)
    if text[0] in "[{":
        return _bad_brackets(source, value)
    if text[0] in "*@`%,]}!|>":
        message = f"a value cannot start with {text[0]} unless it is in quotes"
        return Fault(message, value, _QUOTE_IT, _quoting(source, value, safe=text[0] in "@`%"))
    colon = _COLON.search(re.split(r"\s#", text, maxsplit=1)[0])
    if colon is None:
        return None
    if text[0] in "“‘„«":
        inner = json.dumps(text[1:-1], ensure_ascii=False)
        closed = text[-1] in "”’“»" and "\n" not in text
        fix = replacement("Use straight quotes", value, inner, safe=False) if closed else None
        return Fault("YAML does not take typographic quotes for quotes", value, 'type straight ones: "..."', fix)
    at = Span(value.start + colon.start(), value.start + colon.start() + 1)
    return Fault(
        "a colon and a space in an unquoted value start a new key", at, _QUOTE_IT, _quoting(source, value, True)
    )


def _bad_quoted(source: Source, value: Span, problem: str) -> Fault | None:
    text = source[value]
    quoted = _QUOTED[text[0]].match(text)
    rest = text[quoted.end() :].strip() if quoted else ""
    if quoted and rest and not rest.startswith("#"):
        at = Span(value.start + quoted.end() - 1, value.end)
        inner = 'write each " inside it as \\"' if text[0] == '"' else "write each ' inside it as ''"
        return Fault("the quotes end here, but the value goes on", at, f"quote the whole value, and {inner}")
    if "escape" in problem or "hex" in problem:
        remedy = "write it as \\\\, or use single quotes"
        return Fault("a backslash in double quotes starts an escape, and this one is not known", value, remedy)
    return None


def _bad_brackets(source: Source, value: Span) -> Fault:
    text = source[value]
    closer, kind = ("]", "list") if text[0] == "[" else ("}", "map")
    if text.count(text[0]) > text.count(closer):
        return Fault(f"this {text[0]} is never closed", value, f"add {closer} for a {kind}, or {_QUOTE_IT} for text")
    if re.fullmatch(r"\[[^\[\]]*\]|\{[^{}]*\}", text):
        remedy = f"separate its items with commas and quote each one, or {_QUOTE_IT} for text"
        return Fault(f"YAML reads this as a {kind}, and it is not a valid one", value, remedy)
    message = f"a value that starts with {text[0]} is read as a {kind}"
    hint = re.fullmatch(r"\[[^\[\],]*\] .*", text) is not None
    return Fault(message, value, _QUOTE_IT, _quoting(source, value, safe=hint))


def _bad_indent(source: Source, here: _Statement, before: list[_Statement]) -> Fault | None:
    if not before:
        return None
    line, above = here.first, before[-1]
    span = source.trimmed(line.span)
    if len(line.indent) > above.first.column and above.value.start < above.value.end:
        key = shorten(source[Span(above.first.span.start, above.value.start)].strip(" :"))
        remedy = f"line it up with the keys beside it; if it continues the value of {key}, put that value in quotes"
        return Fault("this line is indented under a line that already has a value", span, remedy)
    return Fault("this line does not line up with the keys or items around it", span, "give it the same indentation")
