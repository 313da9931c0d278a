"""Explains why one YAML value or line does not parse, and offers quotes where they would help."""

import json
import re

from advisorlint.base.diagnostics import Diagnostic, Fix, replacement
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span
from advisorlint.readers.yaml.statements import QUOTED, SPACED_KEY, Statement, split_statements

QUOTE_IT = "put the whole value in double quotes"

_BLOCK_HEADER = lazy_regex(r"[|>][-+0-9]{0,2}(?:[ \t]+#.*)?")
_COLON = lazy_regex(r":(?:[ \t]|$)", re.MULTILINE)
_INDICATOR = lazy_regex(r"[*@`%,\]}!|>]|[-?&](?!\S)")
_MISTYPED_SEPARATOR = lazy_regex(r"[\w-]+([:：])(?!//)\S?|[\w-]+ *(=)", re.ASCII)
_STARTS_WITH_A_QUOTATION = lazy_regex(r"(?:“[^“”]*”|„[^„“]*“|«[^«»]*»|‘(?:[^‘’]|’(?=\w))*+’).", re.DOTALL)


def needs_quotes(source: Source, region: Span, offset: int, message: str) -> Diagnostic:
    """Report an error in the value around `offset`, which quotes would turn into plain text."""
    for _, value in split_statements(source, region, offset):
        if value.start <= offset < value.end:
            fix = _quote(source, value, safe=False) if offset == value.start else None
            return Diagnostic(message, Span(offset, value.end), QUOTE_IT, fix)
    return Diagnostic(message, source.trimmed(source.line_at(offset)), QUOTE_IT)


def unclosed_quote(source: Source, value: Span, reaches: int) -> Diagnostic | None:
    """Report a quote that `value` does not close, unless a later quote closes it above the offset `reaches`."""
    quote = source.text[value.start : value.start + 1]
    if quote not in QUOTED or QUOTED[quote].match(source.text, *value):
        return None
    closed_later = QUOTED[quote].match(source.text, value.start)
    if closed_later and source.line_at(closed_later.end()).end < reaches:
        return None
    if source.text[value.end - 1] in "“”‘’":
        message = "a typographic quote does not close this value"
        return Diagnostic(message, Span(value.end - 1, value.end), f"type {quote}")
    return Diagnostic("this quote is never closed", value, f"add {quote} at the end of the value")


def invalid_line(source: Source, span: Span) -> Diagnostic | None:
    """Explain a line that is neither a key nor a list item."""
    text = source[span]
    if SPACED_KEY.match(text) or text in ("]", "}"):
        return None
    if separator := _MISTYPED_SEPARATOR.match(text):
        start = span.start + separator.start(1 if separator[1] else 2)
        return Diagnostic("a key needs a colon and then a space", Span(start, start + 1), "write it as key: value")
    if text.startswith(("-", "*", "•")):
        return Diagnostic("a list item needs a hyphen and then a space", span, "write it as - item")
    return Diagnostic(
        "this line is neither a key nor part of the value above",
        span,
        "if it continues that value, indent it further than the value's key; if it is a key, put a colon after it",
    )


def invalid_value(source: Source, statement: Statement, problem: str) -> Diagnostic | None:
    """Explain what is wrong with the value of a key or a list item. `problem` is the parser's message."""
    value = _intended_value(source, statement)
    text = source[value]
    if not text or re.match(r"#|&\S", text) or _BLOCK_HEADER.fullmatch(text.partition("\n")[0]):
        return None
    if text[0] in QUOTED:
        return unclosed_quote(source, value, reaches=0) or _invalid_quoted_value(source, value, problem)
    if text[0] in "[{":
        return _invalid_brackets(source, value)
    starts_below = value.start > statement.first_line.span.end
    if starts_below and text.startswith("* "):
        return invalid_line(source, Span(value.start, source.line_at(value.start).end))
    if not starts_below and _INDICATOR.match(text):
        return _starts_with_indicator(source, value)
    return _unquoted_colon(source, value)


def _intended_value(source: Source, statement: Statement) -> Span:
    """The statement's value. In `- Ash: Tides: A Guide`, the capital shows that the whole item is one text."""
    line, value = statement
    item_start = line.span.start + line.column
    is_capitalised_item = line.column > len(line.indent) and source.text[item_start].isupper()
    if is_capitalised_item and source.text[value.start : value.start + 1] not in "\"'[{|>":
        return Span(item_start, value.end)
    return value


def _starts_with_indicator(source: Source, value: Span) -> Diagnostic:
    indicator = source.text[value.start]
    help_text = f"{QUOTE_IT}, or start the list on the next line" if indicator == "-" else QUOTE_IT
    fix = _quote(source, value, safe=indicator in "@`%")
    return Diagnostic(f"a value cannot start with {indicator} unless it is in quotes", value, help_text, fix)


def _unquoted_colon(source: Source, value: Span) -> Diagnostic | None:
    text = source[value]
    before_comment = re.split(r"\s#", text, maxsplit=1)[0]
    colon = _COLON.search(before_comment)
    if colon is None:
        return None
    if text[0] in "“‘„«" and not _STARTS_WITH_A_QUOTATION.match(text):
        return _typographic_quotes(source, value)
    start = value.start + colon.start()
    message = "a colon and a space in an unquoted value start a new key"
    return Diagnostic(message, Span(start, start + 1), QUOTE_IT, _quote(source, value, safe=True))


def _typographic_quotes(source: Source, value: Span) -> Diagnostic:
    text = source[value]
    fix = None
    if text[-1] in "”’“»" and "\n" not in text:
        fix = replacement("Use straight quotes", value, json.dumps(text[1:-1], ensure_ascii=False), safe=False)
    return Diagnostic("YAML does not take typographic quotes for quotes", value, 'type straight ones: "..."', fix)


def _invalid_quoted_value(source: Source, value: Span, problem: str) -> Diagnostic | None:
    text = source[value]
    if quoted := QUOTED[text[0]].match(text):
        rest = text[quoted.end() :].strip()
        if rest in (",", ";", "."):
            last_character = Span(value.end - 1, value.end)
            return Diagnostic("nothing may follow the closing quote", last_character, f"delete the {rest}")
        if rest and not rest.startswith("#"):
            escape = 'write each " inside it as \\"' if text[0] == '"' else "write each ' inside it as ''"
            return Diagnostic(
                "the quotes end here, but the value goes on",
                Span(value.start + quoted.end() - 1, value.end),
                f"quote the whole value, and {escape}",
            )
    if "escape" in problem or "hex" in problem:
        help_text = "write it as \\\\, or use single quotes"
        return Diagnostic("a backslash in double quotes starts an escape, and this one is not known", value, help_text)
    return None


def _invalid_brackets(source: Source, value: Span) -> Diagnostic:
    text = source[value]
    opener = text[0]
    closer, kind = ("]", "list") if opener == "[" else ("}", "map")
    if text.count(opener) > text.count(closer):
        help_text = f"add {closer} for a {kind}, or {QUOTE_IT} for text"
        return Diagnostic(f"this {opener} is never closed", value, help_text)
    if re.fullmatch(r"\[[^\[\]]*\]|\{[^{}]*\}", text):
        help_text = f"separate its items with commas and quote each one, or {QUOTE_IT} for text"
        return Diagnostic(f"YAML reads this as a {kind}, and it is not a valid one", value, help_text)
    is_labelled_text = re.fullmatch(r"\[[^\[\],]*\] .*", text) is not None  # Such as `[draft] Plans beds`.
    fix = _quote(source, value, safe=is_labelled_text)
    return Diagnostic(f"a value that starts with {opener} is read as a {kind}", value, QUOTE_IT, fix)


def _quote(source: Source, value: Span, *, safe: bool) -> Fix | None:
    text = source[value]
    if re.search(r"\s#", text):  # Only the author knows whether that is a comment or text.
        return None
    escaped_lines = [json.dumps(line, ensure_ascii=False)[1:-1] for line in text.split("\n")]
    return replacement("Put the value in quotes", value, '"' + "\n".join(escaped_lines) + '"', safe=safe)
