"""The syntax that TOML 1.1 adds to TOML 1.0."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span

STRING = r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]|\\.)*+"|'{3}.*?'{3,5}|'[^'\n]*+[']'''
# What the two versions differ in, and the strings and comments in which the same characters mean nothing.
_TOKEN = lazy_regex(
    r"(?=[\"'\#0-9,{}\[\]\n])(?:"  # Rules out most positions at once.
    rf"(?P<string>{STRING})"
    r"|(?P<comment>\#[^\n]*)|(?P<time>(?:[0-9]{4}-[0-9]{2}-[0-9]{2}[Tt ])?[0-9]{2}:[0-9][0-9:.Zz+-]*)"
    r"|(?P<comma>,(?=(?:\s|\#[^\n]*+)*+\}))|[{}\[\]\n])",
    re.DOTALL,
)
_ESCAPE = lazy_regex(r"\\(?:(?P<escape>e)|x(?P<code>[0-9A-Fa-f]{2})|.)", re.DOTALL)
_TIME_WITHOUT_SECONDS = lazy_regex(r"(?:[0-9-]{10}[Tt ])?[0-9]{2}:[0-9]{2}(?!:)")
_BRACE_ON_SAME_LINE = lazy_regex(r"[ \t]*\}")
_MINUTES_WITHOUT_SECONDS = lazy_regex(r":(?<=[^:][0-9]{2}:)[0-9]{2}(?!:)")


def newer_syntax(source: Source) -> Iterator[Diagnostic]:
    """Report what a TOML 1.0 parser rejects in a valid TOML 1.1 text."""
    text = source.text
    if "{" not in text and "\\" not in text and not _MINUTES_WITHOUT_SECONDS.search(text):
        return
    open_brackets: list[re.Match[str]] = []
    wrapped_tables: set[int] = set()  # By the offset of their opening brace.
    for token in _TOKEN.finditer(text):
        if token[0] in ("{", "["):
            open_brackets.append(token)
        elif token[0] in ("}", "]"):
            open_brackets.pop()
        elif token[0] == "\n" and open_brackets and open_brackets[-1][0] == "{":
            wrapped_tables.add(open_brackets[-1].start())
        elif token["comma"] and not _ends_wrapped_table(token, open_brackets[-1], wrapped_tables):
            yield _report("a comma at the end of an inline table", Span(*token.span()), "remove the comma")
        else:
            yield from _in_value(token)
    for start in sorted(wrapped_tables):
        help_text = "write it on one line with no comma at its end, or as a table with a [header]"
        yield _report("an inline table of several lines", Span(start, start + 1), help_text)


def _ends_wrapped_table(comma: re.Match[str], brace: re.Match[str], wrapped_tables: set[int]) -> bool:
    """Such a table has a finding already, whose help covers the comma."""
    return brace.start() in wrapped_tables or not _BRACE_ON_SAME_LINE.match(comma.string, comma.end())


def _in_value(token: re.Match[str]) -> Iterator[Diagnostic]:
    if token["time"] and _TIME_WITHOUT_SECONDS.match(token[0]):
        yield _report("a time without seconds", Span(*token.span()), "add :00 after the minutes")
    elif token[0].startswith('"'):
        for escape in _ESCAPE.finditer(token.string, *token.span()):
            if escape["escape"] or escape["code"]:
                help_text = f"write \\u00{escape['code'] or '1B'}, or double the backslash if it is meant as text"
                yield _report(f"the escape {escape[0]}", Span(*escape.span()), help_text)


def _report(what: str, span: Span, help_text: str) -> Diagnostic:
    message = f"{what} is TOML 1.1, so a parser of TOML 1.0 rejects the file"
    return Diagnostic(message, span, help_text, kind="unportable-toml")
