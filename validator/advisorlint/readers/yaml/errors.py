"""Turns a YAML parser's error into a diagnostic on the line that the author must change."""

import re
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_count
from advisorlint.readers.common_errors import merge_conflict, pasted_fence
from advisorlint.readers.yaml.spaces import special_space
from advisorlint.readers.yaml.statements import Statement, split_statements
from advisorlint.readers.yaml.value_errors import QUOTE_IT, invalid_line, invalid_value, unclosed_quote

_CONTROL_CHARACTER = lazy_regex("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_OPENING_FENCE = lazy_regex(r"\s*+(```.*)")
_BAD_INDENT = lazy_regex(r" *+[^\S\n]+")


class _Surroundings(NamedTuple):
    """The statement in which the parser stopped, and those around it."""

    before: list[Statement]
    current: Statement
    following: Statement | None


def explain(source: Source, region: Span, error: Exception) -> Diagnostic:
    """Name the cause of the error that the Python parser raised for the text in `region`."""
    if control := _CONTROL_CHARACTER.search(source.text, *region):
        message = f"YAML does not allow the control character U+{ord(control[0]):04X}"
        return Diagnostic(message, Span(*control.span()), "delete it")
    if conflict := merge_conflict(source, region):
        return conflict
    if fence := _OPENING_FENCE.match(source.text, *region):  # A later one may belong to a value.
        return pasted_fence(Span(*fence.span(1)), "YAML")
    problem = str(getattr(error, "problem", None) or "")
    stop = min(region.start + _mark(error, "problem_mark", default=0), region.end)
    if r"'\t'" in problem and (diagnostic := _bad_indent_character(source, source.line_at(stop).start)):
        return diagnostic
    # Inside brackets or a token, the parser can stop far below the line where they start.
    context = str(getattr(error, "context", None) or "")
    start = _mark(error, "context_mark", default=-1)
    offset = region.start + start if start >= 0 and ("flow" in context or "scanning" in context) else stop
    fallback = Diagnostic(f"this is not valid YAML: {problem or 'it cannot be read'}", source.line_at(offset), QUOTE_IT)
    return _diagnose(source, split_statements(source, region, offset), offset, problem) or fallback


def _mark(error: Exception, name: str, default: int) -> int:
    """The offset of one of the error's marks. Not every error has them."""
    return getattr(getattr(error, name, None), "index", default)


def _diagnose(source: Source, statements: list[Statement], offset: int, problem: str) -> Diagnostic | None:
    line = source.line_at(offset)
    reached = [statement for statement in statements if statement.first_line.span.start <= line.end]
    if not reached:
        return None
    *before, current = reached
    around = _Surroundings(before, current, following=next(iter(statements[len(reached) :]), None))
    # An unclosed quote takes in the lines up to the next quote, so the parser stops well after it.
    for statement in reversed(before):
        if diagnostic := unclosed_quote(source, statement.value, reaches=offset):
            return diagnostic
    return (
        _bad_indent_character(source, line.start)
        or _bad_indent_character(source, current.first_line.span.start)
        or _special_space(source, reached[-2:])
        or _first_key_without_colon(source, before)
        or _invalid_line_above(source, before)
        or _invalid_statement(source, around, problem)
        or _invalid_continuation(source, current, line)
        or _misaligned(source, around)
    )


def _bad_indent_character(source: Source, line_start: int) -> Diagnostic | None:
    indent = _BAD_INDENT.match(source.text, line_start)
    if indent is None:
        return None
    character = "a tab" if "\t" in indent[0] else "a no-break or other special space"
    return Diagnostic(f"this line is indented with {character}", Span(*indent.span()), "indent with ordinary spaces")


def _special_space(source: Source, statements: list[Statement]) -> Diagnostic | None:
    for statement in statements:
        could_be_structure = statement.first_line.key is None or statement.value_starts_below
        if could_be_structure and (diagnostic := special_space(source, statement.value.start)):
            return diagnostic
    return None


def _first_key_without_colon(source: Source, before: list[Statement]) -> Diagnostic | None:
    """It starts a text that takes in the list below it, so the parser stops only at the next key."""
    if before and not before[0].first_line.has_key_or_dash and source.text[before[0].value.start].isalpha():
        return invalid_line(source, before[0].value)
    return None


def _invalid_line_above(source: Source, before: list[Statement]) -> Diagnostic | None:
    if before and not before[-1].first_line.has_key_or_dash:
        return invalid_line(source, before[-1].value)
    return None


def _invalid_statement(source: Source, around: _Surroundings, problem: str) -> Diagnostic | None:
    if not around.current.first_line.has_key_or_dash:
        return invalid_line(source, around.current.value)
    return _indented_too_far(source, around) or invalid_value(source, around.current, problem)


def _invalid_continuation(source: Source, statement: Statement, line: Span) -> Diagnostic | None:
    """Explain an error on a later line of a value."""
    if line.start <= statement.first_line.span.start:
        return None
    text = source[statement.value]
    if text.startswith(("|", ">")):
        message = "this line is indented less than the text above"
        return Diagnostic(message, source.trimmed(line), "line it up with the text's first line")
    if comment := re.search(r"\s(#)", text):
        start = statement.value.start + comment.start(1)
        message = "this # starts a comment, so the value cannot go on below it"
        return Diagnostic(message, Span(start, start + 1), QUOTE_IT)
    return None


def _indented_too_far(source: Source, around: _Surroundings) -> Diagnostic | None:
    """Explain a line that is indented under one that has a value. Report the one that is unlike its neighbours."""
    if not around.before:
        return None
    above, current = around.before[-1], around.current
    if len(current.indent) <= above.first_line.column or not above.has_value:
        return None
    if source.text[above.value.start] in "&#":
        return None
    if above.value_starts_below:  # Its "value" is the next key, which has lost its colon.
        return invalid_line(source, above.value)
    if _line_above_has_moved(around):
        return _moved(source, above, current)
    return Diagnostic(
        "this line is indented under a line that already has a value",
        source.trimmed(current.first_line.span),
        "line it up with those beside it; if it continues the value above, put that value in quotes",
    )


def _line_above_has_moved(around: _Surroundings) -> bool:
    if len(around.before) < 2:
        return False
    earlier, above = around.before[-2:]
    if earlier.has_value:
        return earlier.indent == around.current.indent
    is_first_child = len(earlier.indent) < len(above.indent)
    return not is_first_child or _next_line_agrees(around)


def _next_line_agrees(around: _Surroundings) -> bool:
    return around.following is not None and around.following.indent == around.current.indent


def _misaligned(source: Source, around: _Surroundings) -> Diagnostic | None:
    """Explain uneven indentation. A block's first line sets it, but the next lines can show that the first is wrong."""
    before, current, _ = around
    if not before:
        return None
    if len(before) == 1:
        first_line_is_wrong = not current.indent
    else:
        parent = before[-2]
        is_second_child = not parent.has_value and len(parent.indent) < len(current.indent)
        first_line_is_wrong = is_second_child and _next_line_agrees(around)
    if first_line_is_wrong and before[-1].indent != current.indent:
        return _moved(source, before[-1], current)
    message = "this line does not line up with the keys or items around it"
    return Diagnostic(message, source.trimmed(current.first_line.span), "give it the same indentation")


def _moved(source: Source, statement: Statement, below: Statement) -> Diagnostic:
    line_below = source.position(below.first_line.span.start).line
    return Diagnostic(
        "this line does not line up with the one below",
        source.trimmed(statement.first_line.span),
        f"give both the same indentation; line {line_below} has {format_count(len(below.indent), 'space')}",
    )
