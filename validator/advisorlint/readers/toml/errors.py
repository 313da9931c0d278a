"""Turns the TOML parser's error into a diagnostic on the line that the author must change."""

import re
from typing import NamedTuple

import tomli

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_value
from advisorlint.readers.common_errors import merge_conflict, pasted_fence
from advisorlint.readers.parsed import repeated_key
from advisorlint.readers.toml.positions import TomlLocator

_TOKEN = lazy_regex(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|(?P<open>"""|\'\'\')'''
    r"""|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|(?P<quote>["'])|(?P<comment>\#[^\n]*)|[\[\]{}]|[^\s"'\#\[\]{}]+""",
    re.DOTALL,
)
_STATEMENT = lazy_regex(r"[ \t]*(?:[\w.-]+[ \t]*=|\[\[?[\w.-]+\]\]?[ \t]*(?:#.*)?$)", re.MULTILINE)
_HEADER = lazy_regex(r"^[ \t]*+(?P<brackets>\[\[?)(?P<name>[\w. -]+)\]+", re.MULTILINE)
_LIST_END = lazy_regex(r"(?:,[^\[\]\n#]*+)?(\])")
_AFTER_VALUE = lazy_regex(r"//|;|,(?![0-9])")
_DECIMAL_COMMA = lazy_regex(r"[ \t]*([-+]?[0-9]+,[0-9]+)")
_WORD = lazy_regex(r"[^\n#,\]}]*")
_QUOTES = "\"'”"
_CLOSERS = {"[": "]", "{": "}"}
_VALID_FORMS = 'write key = "text", key = 0.5, key = ["a", "b"] or [table], one to a line'


class _Mistake(NamedTuple):
    pattern: str
    message: str
    help: str


# What an author may have meant by a bare value, other than text.
_NOT_TEXT = [
    _Mistake(r"(?i)true|false", "true and false are written in lower case", "write {lower}"),
    _Mistake(r"(?i)null|none|nil", "TOML has no null", "leave the key out"),
    _Mistake(r"\.[0-9]+|[0-9]+\.", "a decimal point needs a digit on each side", "write {padded}"),
    _Mistake(r"[0-9.]+ ?%", "a number cannot have a % sign", "write a fraction, such as 0.75"),
    _Mistake(r"=.*", "there is one = too many", "delete it"),
    _Mistake(r"\([\"'].*", "a list goes in square brackets", 'write ["one", "two"]'),
    _Mistake(r"- +[\"'].*", "a list item has no hyphen in TOML", "delete it, and put a comma after each item"),
]


def explain(source: Source, error: ValueError) -> Diagnostic:
    """Name the cause of the error that the parser raised."""
    if not isinstance(error, tomli.TOMLDecodeError):
        return Diagnostic("a number has too many digits to read", help="put it in quotes")
    stop = min(error.pos, len(source.text))
    problem = error.msg
    fallback_message = f"this is not valid TOML: {problem[0].lower()}{problem[1:]}"
    return (
        merge_conflict(source, Span(0, len(source.text)))
        or _redefinition(source, stop, problem)
        or _pasted_character(source, stop)
        or _invalid_name(source, stop, problem)
        or _unclosed(source, stop, problem)
        or _invalid_string(source, stop, problem)
        or _invalid_pair(source, stop, problem)
        or Diagnostic(fallback_message, _rest_of_line(source, stop), _VALID_FORMS)
    )


def _rest_of_line(source: Source, stop: int) -> Span:
    line = source.line_at(stop)
    return source.trimmed(Span(stop, line.end) if stop < line.end else line)


def _whole_line(source: Source, offset: int) -> Span:
    return source.trimmed(source.line_at(offset))


def _redefinition(source: Source, stop: int, problem: str) -> Diagnostic | None:
    if not problem.startswith(("Cannot", "Duplicate")):
        return None
    for first, second in reversed(TomlLocator(source.text).repeats):
        if second.start <= stop:
            return _set_twice(source, first, second)
    return Diagnostic("this key or table is already defined above", _whole_line(source, stop), "keep one of the two")


def _set_twice(source: Source, first: Span, second: Span) -> Diagnostic:
    """Explain a repeated key. In a list of tables, the usual cause is a missing header, or single brackets."""
    diagnostic = repeated_key(source, source[second], first, second).diagnostic
    headers = list(_HEADER.finditer(source.text, 0, source.line_at(second.start).end))
    first_header = _header_around(headers, first)
    second_header = _header_around(headers, second)
    if first_header and second_header and first_header["brackets"] != second_header["brackets"]:
        single = first_header if first_header["brackets"] == "[" else second_header
        message = "an entry of a list of tables needs double brackets"
        return Diagnostic(message, source.trimmed(Span(*single.span())), f"write [[{single['name']}]]")
    if second_header:
        help_text = f"merge the two, or write [[{second_header['name']}]] for each entry of a list"
    elif headers and headers[-1]["brackets"] == "[[":
        help_text = f"start a new entry with [[{headers[-1]['name']}]] above this line, or {diagnostic.help}"
    else:
        help_text = f"{diagnostic.help}, or add the [table] header that is missing between them"
    return diagnostic._replace(help=help_text)


def _header_around(headers: list[re.Match[str]], key: Span) -> re.Match[str] | None:
    return next((header for header in headers if header.start() <= key.start < header.end()), None)


def _invalid_name(source: Source, stop: int, problem: str) -> Diagnostic | None:
    rest = source.text[stop : source.line_at(stop).end]
    in_header = "declaration" in problem and re.match(r"[^\]#]+\]", rest)
    in_key = "Expected '='" in problem and re.match(r"[^\"'=:#]+=", rest)
    if in_header or in_key:
        message = "a name without quotes has only letters, digits, _ and -"
        return Diagnostic(message, _whole_line(source, stop), "join its words with _, or put it in quotes")
    return None


def _pasted_character(source: Source, stop: int) -> Diagnostic | None:
    """Explain a character that came from a word processor, a web page or a chat."""
    if source.text.startswith("```", stop):
        return pasted_fence(_rest_of_line(source, stop), "TOML")
    character = source.text[stop : stop + 1]
    if not character.isascii() and not character.isprintable():
        name = "a no-break space" if character in "\u00a0\u202f" else "an invisible character"
        message = f"{name}, U+{ord(character):04X}, is not allowed here"
        return Diagnostic(message, Span(stop, stop + 1), "delete it, or type an ordinary space")
    if source.text.startswith(tuple("“”‘’„«"), stop):
        message = "TOML does not take typographic quotes for quotes"
        return Diagnostic(message, _rest_of_line(source, stop), 'type straight ones: "..."')
    return None


def _unclosed(source: Source, stop: int, problem: str) -> Diagnostic | None:
    """Explain a quote or a bracket that opens before `stop` and should have closed there."""
    open_brackets: list[Span] = []
    last_token = Span(0, 0)
    for token in _TOKEN.finditer(source.text):
        span = Span(*token.span())
        stops_in_string = span.end > stop and token[0][0] in "\"'" and not token["open"]
        if span.start >= stop or stops_in_string:
            break
        if token["open"] or token["quote"]:
            return _unclosed_quote(source, span)
        if token[0] in "[{":
            open_brackets.append(span)
        elif token[0] in "]}" and open_brackets:
            open_brackets.pop()
        if not token["comment"]:
            last_token = span
    if not open_brackets:
        return None
    if diagnostic := _unclosed_bracket(source, open_brackets, stop, problem):
        return diagnostic
    if problem.startswith("Unclosed") and not _follows_inner_quote(source, stop):
        return Diagnostic("a comma is missing after this item", last_token, "separate items with commas")
    return None


def _unclosed_quote(source: Source, quote: Span) -> Diagnostic:
    value = source.trimmed(Span(quote.start, source.line_at(quote.start).end))
    help_text = f'end the text with {source[quote]}; text of several lines goes between """ marks'
    if re.search("[”’],?$", source[value]):
        return Diagnostic("a typographic quote does not close this text", value, help_text)
    return Diagnostic("this quote is never closed", value, help_text)


def _unclosed_bracket(source: Source, open_brackets: list[Span], stop: int, problem: str) -> Diagnostic | None:
    line = source.line_at(stop)
    opened_above = [bracket for bracket in open_brackets if bracket.start < line.start]
    bracket = (opened_above or open_brackets)[-1]
    reached_next_statement = (
        opened_above and _STATEMENT.match(source.text, line.start) and not _is_closed_later(source, bracket)
    )
    in_header = "table declaration" in problem or "array declaration" in problem
    if reached_next_statement or in_header or stop == len(source.text):
        return Diagnostic(f"this {source[bracket]} is never closed", bracket, f"add {_CLOSERS[source[bracket]]}")
    return None


def _is_closed_later(source: Source, bracket: Span) -> bool:
    opener = source[bracket]
    depth = 0
    for token in _TOKEN.finditer(source.text, bracket.start):
        if token[0] == opener:
            depth += 1
        elif token[0] == _CLOSERS[opener]:
            depth -= 1
        if depth == 0:
            return True
    return False


def _follows_inner_quote(source: Source, stop: int) -> bool:
    return source.text[stop - 1 : stop] in ('"', "'") and source.text[stop : stop + 1].isalnum()


def _invalid_string(source: Source, stop: int, problem: str) -> Diagnostic | None:
    if "Unescaped" in problem or "hex value" in problem or "Escaped character" in problem:
        line = source.line_at(stop)
        backslash = max(source.text.rfind("\\", line.start, stop), line.start)
        escape = Span(backslash, min(backslash + 2, line.end))
        message = "a backslash in double quotes starts an escape, and this one is not known"
        return Diagnostic(message, escape, "write it as \\\\, or use single quotes")
    if not _follows_inner_quote(source, stop):
        return None
    if source.text[stop - 1] == '"':
        help_text = 'write each " inside the text as \\", or put the text between """ marks'
    else:
        help_text = "put a text that has an apostrophe in double quotes"
    return Diagnostic("the quotes end here, but the text goes on", Span(stop - 1, stop), help_text)


def _invalid_pair(source: Source, stop: int, problem: str) -> Diagnostic | None:
    """Explain a line that is not a key, an equals sign and one value."""
    if problem.startswith("Expected '='"):
        help_text = f"{_VALID_FORMS}; a comment starts with #"
        return Diagnostic("a key needs = and then a value", _whole_line(source, stop), help_text)
    if problem.startswith("Invalid value"):
        return _unquoted_value(source, stop)
    if not problem.startswith("Expected newline"):
        return None
    if closing := _LIST_END.match(source.text, stop):
        return Diagnostic("the [ that goes with this ] is missing", Span(*closing.span(1)), "add it")
    if extra := _AFTER_VALUE.match(source.text, stop):
        help_text = "start a comment with #" if extra[0] == "//" else "delete it, and give each key a line of its own"
        return Diagnostic(f"{extra[0]} cannot follow a value", Span(*extra.span()), help_text)
    equals_sign = source.text.find("=", source.line_at(stop).start, stop)
    return _unquoted_value(source, equals_sign + 1) if equals_sign >= 0 else None


def _unquoted_value(source: Source, start: int) -> Diagnostic | None:
    value = _WORD.match(source.text, start)
    if value is None or value[0].lstrip().startswith(('"', "'", "[", "{")):
        return None
    if number := _DECIMAL_COMMA.match(source.text, start):
        help_text = f"write {number[1].replace(',', '.')}"
        return Diagnostic("a number takes a decimal point, not a comma", Span(*number.span(1)), help_text)
    span = source.trimmed(Span(*value.span()))
    word = value[0].strip()
    if not word:
        return Diagnostic("a value is missing", _whole_line(source, span.start), "give one, or delete the key or comma")
    for mistake in _NOT_TEXT:
        if re.fullmatch(mistake.pattern, word):
            padded = re.sub(r"^(?=\.)|(?<=\.)$", "0", word)
            return Diagnostic(mistake.message, span, mistake.help.format(lower=word.lower(), padded=padded))
    return Diagnostic("text must be in quotes", span, f"write {format_value(word.strip(_QUOTES))}")
