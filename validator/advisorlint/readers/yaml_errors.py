"""From where a YAML parser gave up to the line that the author must change."""

import json
import re

from advisorlint.base.diagnostics import Diagnostic, Fix, replacement
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_count
from advisorlint.readers.conflicts import merge_conflict
from advisorlint.readers.yaml_statements import SPACED_KEY, Statement, statements

_BLOCK_HEADER = re.compile(r"[|>][-+0-9]{0,2}(?:[ \t]+#.*)?")
_QUOTED = {'"': re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL), "'": re.compile(r"'(?:[^']|'')*+'")}
_COLON = re.compile(r":(?:[ \t]|$)", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_OPENS_WITH_A_QUOTATION = re.compile(r"(?:“[^“”]*”|„[^„“]*“|«[^«»]*»|‘(?:[^‘’]|’(?=\w))*+’).", re.DOTALL)
_QUOTE_IT = "put the whole value in double quotes"


def _quoting(source: Source, value: Span, safe: bool) -> Fix | None:
    text = source[value]
    if re.search(r"\s#", text):  # Comment or text? Only the author knows.
        return None
    quoted = "\n".join(json.dumps(line, ensure_ascii=False)[1:-1] for line in text.split("\n"))
    return replacement("Put the value in quotes", value, f'"{quoted}"', safe=safe)


def unquoted(source: Source, region: Span, offset: int, message: str) -> Diagnostic:
    """A fault in the value around `offset`, which quotes would make plain text."""
    for _, value in statements(source, region):
        if value.start <= offset < value.end:
            fix = _quoting(source, value, safe=False) if offset == value.start else None
            return Diagnostic(message, Span(offset, value.end), _QUOTE_IT, fix)
    return Diagnostic(message, source.trimmed(source.line_at(offset)), _QUOTE_IT)


def explain(source: Source, region: Span, *errors: Exception) -> Diagnostic:
    """Name the cause of the errors that the two parsers gave for one text."""
    if control := _CONTROL.search(source.text, *region):
        message = f"YAML does not allow the control character U+{ord(control[0]):04X}"
        return Diagnostic(message, Span(*control.span()), "delete it")
    # Each parser refuses something valid, so the one that came further has met the real fault.
    error = max(errors, key=lambda one: getattr(getattr(one, "problem_mark", None), "index", -1))
    stop, start = (getattr(getattr(error, name, None), "index", None) for name in ("problem_mark", "context_mark"))
    stop = min(region.start + (stop or 0), region.end)
    context, problem = (str(getattr(error, name, None) or "") for name in ("context", "problem"))
    inside = start is not None and any(word in context for word in ("flow", "scanning"))
    blamed = region.start + start if start is not None and inside else stop
    return (
        merge_conflict(source, region)
        or ("tab" in problem and _bad_white_space(source, source.line_at(stop).start))
        or _diagnose(source, statements(source, region), blamed, problem)
        or Diagnostic(f"this is not valid YAML: {problem or 'it cannot be read'}", source.line_at(blamed), _QUOTE_IT)
    )


def _diagnose(source: Source, every: list[Statement], blamed: int, problem: str) -> Diagnostic | None:
    line = source.line_at(blamed)
    reached = [statement for statement in every if statement.first.span.start <= line.end]
    if not reached:
        return None
    *before, here = reached
    # An open quote swallows lines up to the next quote, so the parser stops well after it.
    for statement in reversed(before):
        if diagnostic := _open_quote(source, statement.value, reaches=blamed):
            return diagnostic
    above, following = before[-1] if before else None, next(iter(every[len(reached) :]), None)
    return (
        _bad_white_space(source, line.start)
        or _bad_white_space(source, here.first.span.start)
        or (_stray_line(source, above.value) if above and not above.first.opens else None)
        or (_too_deep(source, before, here, following) if here.first.opens else _stray_line(source, here.value))
        or (_bad_value(source, here, problem) if here.first.opens else None)
        or (_bad_continuation(source, here, line) if line.start > here.first.span.start else None)
        or _out_of_line(source, before, here, following)
    )


def _open_quote(source: Source, value: Span, reaches: int) -> Diagnostic | None:
    quoted = _QUOTED.get(source.text[value.start : value.start + 1])
    if quoted is None or quoted.match(source.text, *value):
        return None
    swallowed = quoted.match(source.text, value.start)
    if swallowed and source.line_at(swallowed.end()).end < reaches:
        return None
    mark = source.text[value.start]
    if source.text[value.end - 1] in "“”‘’":
        return Diagnostic(
            "a typographic quote does not close this value", Span(value.end - 1, value.end), f"type {mark}"
        )
    return Diagnostic("this quote is never closed", value, f"add {mark} at the end of the value")


def _bad_white_space(source: Source, line_start: int) -> Diagnostic | None:
    if indent := re.compile(r" *+[^\S\n]+").match(source.text, line_start):
        what = "a tab" if "\t" in indent[0] else "a no-break or other special space"
        return Diagnostic(f"this line is indented with {what}", Span(*indent.span()), "indent with ordinary spaces")
    return None


def _stray_line(source: Source, span: Span) -> Diagnostic | None:
    text = source[span]
    if SPACED_KEY.match(text) or text in ("]", "}"):
        return None
    if tight := re.match(r"[\w-]+([:：])(?!//)\S?|[\w-]+ *(=)", text, re.ASCII):
        at = Span(*(span.start + offset for offset in tight.span(1 if tight[1] else 2)))
        return Diagnostic("a key needs a colon and then a space", at, "write it as key: value")
    if text.startswith(("-", "*", "•")):
        return Diagnostic("a list item needs a hyphen and then a space", span, "write it as - item")
    return Diagnostic(
        "this line is neither a key nor part of the value above",
        span,
        "if it continues that value, indent it further than the value's key; if it is a key, put a colon after it",
    )


def _bad_value(source: Source, statement: Statement, problem: str) -> Diagnostic | None:
    first, value = statement
    # In `- Ash: Tides: A Guide`, a capital shows that the whole item is one text.
    if source.text[(item := first.span.start + first.column)].isupper() and first.column > len(first.indent):
        value = Span(item, value.end) if source.text[value.start : value.start + 1] not in "\"'[{|>" else value
    text = source[value]
    if not text or re.match(r"#|&\S", text) or _BLOCK_HEADER.fullmatch(text.partition("\n")[0]):
        return None
    if text[0] in _QUOTED:
        return _open_quote(source, value, reaches=0) or _bad_quoted(source, value, problem)
    if text[0] in "[{":
        return _bad_brackets(source, value)
    if text.startswith("* ") and value.start > first.span.end:
        return _stray_line(source, Span(value.start, source.line_at(value.start).end))
    if re.match(r"[*@`%,\]}!|>]|[-?&](?!\S)", text) and value.start <= first.span.end:
        message = f"a value cannot start with {text[0]} unless it is in quotes"
        help_text = _QUOTE_IT + ", or start the list on the next line" * (text[0] == "-")
        return Diagnostic(message, value, help_text, _quoting(source, value, safe=text[0] in "@`%"))
    colon = _COLON.search(re.split(r"\s#", text, maxsplit=1)[0])
    if colon is None:
        return None
    if text[0] in "“‘„«" and not _OPENS_WITH_A_QUOTATION.match(text):
        inner = json.dumps(text[1:-1], ensure_ascii=False)
        closed = text[-1] in "”’“»" and "\n" not in text
        fix = replacement("Use straight quotes", value, inner, safe=False) if closed else None
        return Diagnostic("YAML does not take typographic quotes for quotes", value, 'type straight ones: "..."', fix)
    at = Span(value.start + colon.start(), value.start + colon.start() + 1)
    return Diagnostic(
        "a colon and a space in an unquoted value start a new key", at, _QUOTE_IT, _quoting(source, value, True)
    )


def _bad_quoted(source: Source, value: Span, problem: str) -> Diagnostic | None:
    text = source[value]
    quoted = _QUOTED[text[0]].match(text)
    rest = text[quoted.end() :].strip() if quoted else ""
    if quoted and rest in (",", ";", "."):
        return Diagnostic("nothing may follow the closing quote", Span(value.end - 1, value.end), f"delete the {rest}")
    if quoted and rest and not rest.startswith("#"):
        at = Span(value.start + quoted.end() - 1, value.end)
        inner = 'write each " inside it as \\"' if text[0] == '"' else "write each ' inside it as ''"
        return Diagnostic("the quotes end here, but the value goes on", at, f"quote the whole value, and {inner}")
    if "escape" in problem or "hex" in problem:
        help_text = "write it as \\\\, or use single quotes"
        return Diagnostic("a backslash in double quotes starts an escape, and this one is not known", value, help_text)
    return None


def _bad_brackets(source: Source, value: Span) -> Diagnostic:
    text = source[value]
    closer, kind = ("]", "list") if text[0] == "[" else ("}", "map")
    if text.count(text[0]) > text.count(closer):
        return Diagnostic(
            f"this {text[0]} is never closed", value, f"add {closer} for a {kind}, or {_QUOTE_IT} for text"
        )
    if re.fullmatch(r"\[[^\[\]]*\]|\{[^{}]*\}", text):
        help_text = f"separate its items with commas and quote each one, or {_QUOTE_IT} for text"
        return Diagnostic(f"YAML reads this as a {kind}, and it is not a valid one", value, help_text)
    message = f"a value that starts with {text[0]} is read as a {kind}"
    hint = re.fullmatch(r"\[[^\[\],]*\] .*", text) is not None
    return Diagnostic(message, value, _QUOTE_IT, _quoting(source, value, safe=hint))


def _bad_continuation(source: Source, statement: Statement, line: Span) -> Diagnostic | None:
    text, at = source[statement.value], source.trimmed(line)
    if text.startswith(("|", ">")):
        return Diagnostic("this line is indented less than the text above", at, "line it up with the text's first line")
    if mark := re.search(r"\s(#)", text):
        at = Span(*(statement.value.start + offset for offset in mark.span(1)))
        return Diagnostic("this # starts a comment, so the value cannot go on below it", at, _QUOTE_IT)
    return None


def _too_deep(
    source: Source, before: list[Statement], here: Statement, following: Statement | None
) -> Diagnostic | None:
    """Nothing can stand under a line that has its value. Of the two lines, the one unlike its neighbours has moved."""
    if not before or len(here.first.indent) <= (above := before[-1]).first.column or not above.has_value:
        return None
    if source.text[above.value.start] in "&#":
        return None
    if above.value.start > above.first.span.end:  # Its "value" is the next line, which has lost its colon.
        return _stray_line(source, above.value)
    earlier, indent = before[-2] if len(before) > 1 else None, here.first.indent
    is_sandwiched = earlier and (earlier.first.indent == indent or not earlier.has_value)
    is_first_item = earlier and not earlier.has_value and len(earlier.first.indent) < len(above.first.indent)
    if is_sandwiched and (not is_first_item or (following and following.first.indent == indent)):
        return _moved(source, above, here)
    help_text = "line it up with those beside it; if it continues the value above, put that value in quotes"
    return Diagnostic(
        "this line is indented under a line that already has a value", source.trimmed(here.first.span), help_text
    )


def _out_of_line(
    source: Source, before: list[Statement], here: Statement, following: Statement | None
) -> Diagnostic | None:
    """The first line of a block sets its indentation, but the lines that follow may show that it is the odd one."""
    indent = here.first.indent
    is_second = len(before) > 1 and not before[-2].has_value and len(before[-2].first.indent) < len(indent)
    is_outvoted = (is_second and following and following.first.indent == indent) or (len(before) == 1 and not indent)
    if is_outvoted and before[-1].first.indent != indent:
        return _moved(source, before[-1], here)
    message = "this line does not line up with the keys or items around it"
    return Diagnostic(message, source.trimmed(here.first.span), "give it the same indentation") if before else None


def _moved(source: Source, statement: Statement, below: Statement) -> Diagnostic:
    help_text = f"give both the same indentation; line {source.position(below.first.span.start).line} has"
    spaces = format_count(len(below.first.indent), "space")
    return Diagnostic(
        "this line does not line up with the one below", source.trimmed(statement.first.span), f"{help_text} {spaces}"
    )
