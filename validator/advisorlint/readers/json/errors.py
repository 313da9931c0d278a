"""Turns the JSON parser's error into a diagnostic at the text that the author must change."""

import json
import re

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_value
from advisorlint.readers.common_errors import merge_conflict, pasted_fence

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_BRACKET = lazy_regex(rf"{_STRING}|(?P<bracket>[\[\]{{}}])")
_CONSTANT = lazy_regex(rf"{_STRING}|(?P<constant>NaN|-?Infinity)")
_BAD_ESCAPE = lazy_regex(r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+(\\.?)')
_COMMENT = lazy_regex(r"(?://|#).*|/\*.*?(?:\*/|$)", re.MULTILINE)
_OTHER_QUOTES = lazy_regex(r"'[^'\n]*'?|[“”„‘’«][^“”‘’»\"\n]*[“”‘’»\"]?")
_TRAILING_COMMA = lazy_regex(r",[ \t\n]*+[\]}]")
_BARE_WORDS = lazy_regex(r"[^\n,\]}]+")
_BARE_KEY = lazy_regex(r"([^\s:,\[\]{}\"]+)\"?[ \t]*[:=]")
_NUMBER_LIKE = lazy_regex(r"[-+.0-9]+")
_CLOSERS = {"[": "]", "{": "}"}
_KEYWORDS = {"true": "true", "false": "false", "null": "null", "none": "null", "undefined": "null"}


def explain(source: Source, error: ValueError) -> Diagnostic:
    """Name the cause of the error that the parser raised."""
    if conflict := merge_conflict(source, Span(0, len(source.text))):
        return conflict
    if not isinstance(error, json.JSONDecodeError):
        return _unreadable_number(source)
    if not source.text.strip():
        return Diagnostic("the file is empty", help="put its keys between { and }")
    stop, problem = error.pos, error.msg
    if problem.startswith(("Invalid", "Unterminated")):
        return _invalid_string(source, stop)
    return (
        _foreign_syntax(source, stop)
        or _trailing_comma(source, stop)
        or _unbalanced_bracket(source, stop)
        or _unexpected_token(source, stop, problem)
    )


def _unreadable_number(source: Source) -> Diagnostic:
    for token in _CONSTANT.finditer(source.text):
        if token["constant"]:
            return Diagnostic(f"JSON has no {token[0]}", Span(*token.span()), "write a number, or null")
    return Diagnostic("a number has too many digits to read", help="put it in quotes")


def _invalid_string(source: Source, stop: int) -> Diagnostic:
    """Explain an error inside a string. A string cannot span lines, so it starts on the line of `stop`."""
    line = source.line_at(stop)
    start = line.start
    for string in re.compile(_STRING).finditer(source.text, *line):
        if string.end() > stop:
            break
        start = string.end()
    start = source.text.index('"', start)
    rest = source.trimmed(Span(start, line.end))
    if escape := _BAD_ESCAPE.match(source.text, start, stop + 2):
        message = "a backslash starts an escape, and this one is not known"
        return Diagnostic(message, Span(*escape.span(1)), "write it as \\\\")
    if stop < line.end and source.text[stop] < " ":
        character = source.text[stop]
        name = "a tab" if character == "\t" else f"the control character U+{ord(character):04X}"
        return Diagnostic(
            f"JSON does not allow {name} in text", Span(stop, stop + 1), f"write {json.dumps(character)[1:-1]}"
        )
    if re.search("[”“’],?$", source[rest]):
        return Diagnostic("a typographic quote does not close this text", rest, 'end the text with "')
    message = "a quote on this line is never closed"
    return Diagnostic(message, rest, 'end the text with " on the same line, and write a line break in it as \\n')


def _foreign_syntax(source: Source, stop: int) -> Diagnostic | None:
    """Explain what came from another language, a word processor or a chat."""
    if comment := _COMMENT.match(source.text, stop):
        return Diagnostic("JSON does not allow comments", Span(*comment.span()), "delete the comment")
    if quoted := _OTHER_QUOTES.match(source.text, stop):
        kind = "single" if quoted[0].startswith("'") else "typographic"
        return Diagnostic(
            f"JSON does not allow {kind} quotes", Span(*quoted.span()), 'type straight double ones: "..."'
        )
    if source.text.startswith("```", stop):
        return pasted_fence(_rest_of_line(source, stop), "JSON")
    character = source.text[stop : stop + 1]
    if not character.isprintable():
        name = "a no-break space" if character in "\u00a0\u202f" else "an invisible character"
        message = f"{name}, U+{ord(character):04X}, is not allowed here"
        return Diagnostic(message, Span(stop, stop + 1), "delete it, or type an ordinary space")
    return None


def _trailing_comma(source: Source, stop: int) -> Diagnostic | None:
    # Python 3.13 and later stop at the comma, and earlier versions at the bracket after it.
    for offset in (stop, _previous_character(source, stop).start):
        if comma := _TRAILING_COMMA.match(source.text, offset):
            message = f"JSON does not allow a trailing comma before {comma[0][-1]}"
            return Diagnostic(message, Span(offset, offset + 1), "delete the comma")
    return None


def _unbalanced_bracket(source: Source, stop: int) -> Diagnostic | None:
    open_brackets: list[Span] = []
    for token in _BRACKET.finditer(source.text, 0, stop):
        if token["bracket"] in _CLOSERS:
            open_brackets.append(Span(*token.span()))
        elif token["bracket"]:
            open_brackets.pop()
    if not open_brackets:
        return None
    opener = source[open_brackets[-1]]
    character = source.text[stop : stop + 1]
    if not character:
        # The brackets that are there may have closed the wrong values, so the place is not certain.
        help_text = f"add {_CLOSERS[opener]} for it, or for a {opener} inside it that has none"
        return Diagnostic(f"this {opener} is never closed", open_brackets[-1], help_text)
    has_wrong_closer = character in "]}" and character != _CLOSERS[opener]
    has_key_in_list = opener == "[" and character == ":" and source[_previous_character(source, stop)] == '"'
    if has_wrong_closer or has_key_in_list:
        message = f"this {opener} is still open at the {character} on line {source.position(stop).line}"
        help_text = f"close it with {_CLOSERS[opener]}"
        if has_key_in_list:
            help_text += ", or put the keys in it between { and }"
        return Diagnostic(message, open_brackets[-1], help_text)
    return None


def _unexpected_token(source: Source, stop: int, problem: str) -> Diagnostic:
    if problem == "Extra data":
        help_text = "delete it, or look above for a } or ] too many, or a missing { or ["
        return Diagnostic("the JSON value has ended before this text", _rest_of_line(source, stop), help_text)
    if problem.startswith("Expecting value"):
        return _invalid_value(source, stop)
    if problem.startswith("Expecting property name"):
        return _invalid_key(source, stop)
    if problem.startswith("Expecting ':'"):
        help_text = 'write "key": value, and check that the key has both of its quotes'
        return Diagnostic("a key needs a colon and then a value", source.trimmed(source.line_at(stop)), help_text)
    return _missing_comma(source, stop)


def _invalid_key(source: Source, stop: int) -> Diagnostic:
    if key := _BARE_KEY.match(source.text, stop):
        return Diagnostic("a key must be in double quotes", Span(*key.span(1)), f"write {format_value(key[1])}")
    if source.text[stop] == ",":
        return Diagnostic("there is one comma too many", Span(stop, stop + 1), "delete it")
    return Diagnostic("a key in double quotes must come here", _rest_of_line(source, stop), 'write "key": value')


def _invalid_value(source: Source, stop: int) -> Diagnostic:
    words = _BARE_WORDS.match(source.text, stop)
    if words is None:
        message = "this is not valid JSON: a value is missing"
        return Diagnostic(message, Span(stop, stop + 1), "give one, or delete the key or comma")
    span = source.trimmed(Span(*words.span()))
    text = source[span]
    if not source.text[:stop].strip():
        return Diagnostic("this is not JSON", _rest_of_line(source, stop), "start the file with { or [")
    if keyword := _KEYWORDS.get(text.lower()):
        return Diagnostic(f"JSON has no {text}", span, f"write {keyword}")
    if _NUMBER_LIKE.fullmatch(text):
        return _invalid_number(span)
    return Diagnostic("text must be in double quotes", span, "write " + format_value(text.strip('"')))


def _missing_comma(source: Source, stop: int) -> Diagnostic:
    previous = _previous_character(source, stop)
    character = source.text[stop]
    if character == ";":
        return Diagnostic("a semicolon cannot follow a value", Span(stop, stop + 1), "separate values with commas")
    if previous.end == stop and character not in '"[{':
        if source[previous] == '"':
            help_text = 'write each " inside the text as \\", or add the " that is missing before this one'
            return Diagnostic("the quotes end here, but the text goes on", previous, help_text)
        if source[previous].isdigit() and (rest := _BARE_WORDS.match(source.text, stop)):
            start = len(source.text[:stop].rstrip("-+.0123456789eE"))
            return _invalid_number(source.trimmed(Span(start, rest.end())))
    return Diagnostic("a comma is missing after this value", previous, "separate values with commas")


def _invalid_number(span: Span) -> Diagnostic:
    return Diagnostic(
        "this is not a JSON number", span, "write a number such as 5 or 0.5, or put text in double quotes"
    )


def _previous_character(source: Source, offset: int) -> Span:
    """The last character before `offset` that is not white space."""
    end = len(source.text[:offset].rstrip())
    return Span(max(end - 1, 0), end)


def _rest_of_line(source: Source, offset: int) -> Span:
    return source.trimmed(Span(offset, source.line_at(offset).end))
