"""From where the TOML parser gave up to the line that the author must change."""

import re
from contextlib import suppress
from itertools import accumulate

import tomli

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_value
from advisorlint.readers.conflicts import merge_conflict
from advisorlint.readers.parsed import repeated_key
from advisorlint.readers.toml_positions import TomlLayout

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|(?P<open>"""|\'\'\')'''
    r"""|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|(?P<quote>["'])|(?P<comment>\#[^\n]*)|[\[\]{}]|[^\s"'\#\[\]{}]+""",
    re.DOTALL,
)
_STATEMENT = re.compile(r"[ \t]*(?:[\w.-]+[ \t]*=|\[\[?[\w.-]+\]\]?[ \t]*(?:#.*)?$)", re.MULTILINE)
_HEADER = re.compile(r"^[ \t]*+(\[\[?)([\w. -]+)\]+", re.MULTILINE)
_LIST_END = re.compile(r"(?:,[^\[\]\n#]*+)?(\])")
_AFTER_VALUE = re.compile(r"//|;|,(?![0-9])")
_WORD = re.compile(r"[^\n#,\]}]*")
_QUOTES = "\"'”"
# What an author may have meant by a bare value, other than text.
_NOT_TEXT = [
    (r"(?i)true|false", "true and false are written in lower case", "write {lower}"),
    (r"(?i)null|none|nil", "TOML has no null", "leave the key out"),
    (r"\.[0-9]+|[0-9]+\.", "a decimal point needs a digit on each side", "write {padded}"),
    (r"[0-9.]+ ?%", "a number cannot have a % sign", "write a fraction, such as 0.75"),
    (r"=.*", "there is one = too many", "delete it"),
    (r"\([\"'].*", "a list goes in square brackets", 'write ["one", "two"]'),
    (r"- +[\"'].*", "a list item has no hyphen in TOML", "delete it, and put a comma after each item"),
]


def explain(source: Source, error: ValueError) -> Diagnostic:
    if not isinstance(error, tomli.TOMLDecodeError):
        return Diagnostic("a number has too many digits to read", help="put it in quotes")
    stop = min(error.pos, len(source.text))
    return (
        merge_conflict(source, Span(0, len(source.text)))
        or _repeated(source, stop, error.msg)
        or _pasted(source, stop)
        or _bad_name(source, stop, error.msg)
        or _unclosed(source, stop, error.msg)
        or _bad_token(source, stop, error.msg)
        or Diagnostic(f"this is not valid TOML: {error.msg[0].lower()}{error.msg[1:]}", _rest(source, stop), _SHAPES)
    )


_SHAPES = 'write key = "text", key = 0.5, key = ["a", "b"] or [table], one to a line'


def _rest(source: Source, stop: int) -> Span:
    line = source.line_at(stop)
    return source.trimmed(Span(stop, line.end) if stop < line.end else line)


def _repeated(source: Source, stop: int, problem: str) -> Diagnostic | None:
    if not problem.startswith(("Cannot", "Duplicate")):
        return None
    # What follows the fault may be broken in any way, so the second parser may not make sense of it.
    with suppress(ValueError, IndexError):
        for first, second in reversed(TomlLayout(source.text).repeats):
            if second.start <= stop:
                return _set_twice(source, first, second)
    return Diagnostic(
        "this key or table is already defined above", source.trimmed(source.line_at(stop)), "keep one of the two"
    )


def _set_twice(source: Source, first: Span, second: Span) -> Diagnostic:
    """In a list of tables, the usual cause is a header that is missing or has single brackets."""
    diagnostic = repeated_key(source, source[second], first, second).diagnostic
    headers = list(_HEADER.finditer(source.text, 0, source.line_at(second.start).end))
    earlier, later = (
        next((one for one in headers if one.start() <= at.start < one.end()), None) for at in (first, second)
    )
    if earlier and later and earlier[1] != later[1]:
        single = earlier if earlier[1] == "[" else later
        message = "an entry of a list of tables needs double brackets"
        return Diagnostic(message, source.trimmed(Span(*single.span())), f"write [[{single[2]}]]")
    if later:
        return diagnostic._replace(help=f"merge the two, or write [[{later[2]}]] for each entry of a list")
    if headers and headers[-1][1] == "[[":
        return diagnostic._replace(
            help=f"start a new entry with [[{headers[-1][2]}]] above this line, or {diagnostic.help}"
        )
    return diagnostic._replace(help=f"{diagnostic.help}, or add the [table] header that is missing between them")


def _bad_name(source: Source, stop: int, problem: str) -> Diagnostic | None:
    rest = source[Span(stop, source.line_at(stop).end)]
    in_header, in_key = "declaration" in problem and re.match(r"[^\]#]+\]", rest), "Expected '='" in problem
    if in_header or (in_key and re.match(r"[^\"'=:#]+=", rest)):
        message = "a name without quotes has only letters, digits, _ and -"
        return Diagnostic(message, source.trimmed(source.line_at(stop)), "join its words with _, or put it in quotes")
    return None


def _pasted(source: Source, stop: int) -> Diagnostic | None:
    """What a word processor, a web page or a chat leaves in a text."""
    if source.text.startswith("```", stop):
        return Diagnostic("a Markdown fence is not part of TOML", _rest(source, stop), "delete both ``` lines")
    if (mark := source.text[stop : stop + 1]) > "\x7f" and not mark.isprintable():
        message = f"an invisible character, U+{ord(mark):04X}, stands here"
        return Diagnostic(message, Span(stop, stop + 1), "delete it, or type an ordinary space")
    if source.text.startswith(tuple("“”‘’„«"), stop):
        message = "TOML does not take typographic quotes for quotes"
        return Diagnostic(message, _rest(source, stop), 'type straight ones: "..."')
    return None


def _unclosed(source: Source, stop: int, problem: str) -> Diagnostic | None:
    """A quote or a bracket that opens before `stop` and should have closed there."""
    brackets: list[Span] = []
    last = Span(0, 0)
    for token in _TOKEN.finditer(source.text):
        span = Span(*token.span())
        if span.start >= stop or (span.end > stop and token[0][0] in "\"'" and not token["open"]):
            break
        if token["open"] or token["quote"]:
            value = source.trimmed(Span(span.start, source.line_at(span.start).end))
            curly = re.search("[”’],?$", source[value])
            message = "a typographic quote does not close this text" if curly else "this quote is never closed"
            return Diagnostic(
                message, value, f'end the text with {token[0]}; text of several lines goes between """ marks'
            )
        if token[0] in "[{":
            brackets.append(span)
        elif token[0] in "]}" and brackets:
            brackets.pop()
        last = last if token["comment"] else span
    if not brackets:
        return None
    line = source.line_at(stop)
    outer = next((span for span in reversed(brackets) if span.start < line.start), brackets[-1])
    moved_on = outer.start < line.start and _STATEMENT.match(source.text, line.start) and not _closes(source, outer)
    if moved_on or stop == len(source.text) or "table declaration" in problem or "array declaration" in problem:
        return Diagnostic(f"this {source[outer]} is never closed", outer, f"add {']' if source[outer] == '[' else '}'}")
    if problem.startswith("Unclosed") and not _inner_quote(source, stop):
        return Diagnostic("a comma is missing after this item", last, "separate items with commas")
    return None


def _closes(source: Source, bracket: Span) -> bool:
    opener = source[bracket]
    steps = {opener: 1, "]" if opener == "[" else "}": -1}
    return 0 in accumulate(steps.get(token[0], 0) for token in _TOKEN.finditer(source.text, bracket.start))


def _inner_quote(source: Source, stop: int) -> bool:
    return source.text[stop - 1 : stop] in ('"', "'") and source.text[stop : stop + 1].isalnum()


def _bad_token(source: Source, stop: int, problem: str) -> Diagnostic | None:
    text, line = source.text, source.line_at(stop)
    if "Unescaped" in problem or "hex value" in problem or "Escaped character" in problem:
        slash = max(text.rfind("\\", line.start, stop), line.start)
        message = "a backslash in double quotes starts an escape, and this one is not known"
        return Diagnostic(message, Span(slash, min(slash + 2, line.end)), "write it as \\\\, or use single quotes")
    if _inner_quote(source, stop):
        help_text = 'write each " inside the text as \\", or put the text between """ marks'
        help_text = help_text if text[stop - 1] == '"' else "put a text that has an apostrophe in double quotes"
        return Diagnostic("the quotes end here, but the text goes on", Span(stop - 1, stop), help_text)
    if problem.startswith("Expected '='"):
        return Diagnostic("a key needs = and then a value", source.trimmed(line), f"{_SHAPES}; a comment starts with #")
    if not problem.startswith(("Invalid value", "Expected newline")):
        return None
    if problem.startswith("Expected newline") and (closing := _LIST_END.match(text, stop)):
        return Diagnostic("the [ that goes with this ] is missing", Span(*closing.span(1)), "add it")
    if problem.startswith("Expected") and (extra := _AFTER_VALUE.match(text, stop)):
        help_text = "start a comment with #" if extra[0] == "//" else "delete it, and give each key a line of its own"
        return Diagnostic(f"{extra[0]} cannot follow a value", Span(*extra.span()), help_text)
    start = stop if problem.startswith("Invalid") else text.find("=", line.start, stop) + 1
    word = _WORD.match(text, start) if start else None
    if word is None or word[0].lstrip().startswith(('"', "'", "[", "{")):
        return None
    if number := re.compile(r"[ \t]*([-+]?[0-9]+,[0-9]+)").match(text, start):
        help_text = f"write {number[1].replace(',', '.')}"
        return Diagnostic("a number takes a decimal point, not a comma", Span(*number.span(1)), help_text)
    return _bare_value(source, source.trimmed(Span(*word.span())))


def _bare_value(source: Source, span: Span) -> Diagnostic:
    word = source[span].strip()
    if not word:
        return Diagnostic(
            "a value is missing", source.trimmed(source.line_at(span.start)), "give one, or delete the key or comma"
        )
    for pattern, message, help_text in _NOT_TEXT:
        if re.fullmatch(pattern, word):
            return Diagnostic(
                message, span, help_text.format(lower=word.lower(), padded=re.sub(r"^(?=\.)|(?<=\.)$", "0", word))
            )
    return Diagnostic("text must be in quotes", span, f"write {format_value(word.strip(_QUOTES))}")
