"""Text from a checked file stays text, wherever it is shown."""

import re

from advisorlint.base.lazy_regex import lazy_regex

# Control characters, line separators, marks that reorder text, and what Unicode or XML has no place for.
_ACTIVE = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_TAGS = "\U000e0000-\U000e007f"  # Invisible. Data keeps them, as they also spell some flags.
_IN_LINE = lazy_regex(f"[\t\n\r{_ACTIVE}{_TAGS}]")
_IN_TEXT = lazy_regex(f"[{_ACTIVE}]|\r(?!\n)")
# CI systems obey `##[error]`, `##vso[` and `##teamcity[` anywhere in a log, and `::error::` at the start of a line.
_BRACKET_OF_COMMAND = lazy_regex(r"(##[A-Za-z]*+)\[")
_COLON_OF_COMMAND = lazy_regex(r"^([^\S\n]++(?=::.*::)|):(?=:)", re.MULTILINE)


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def one_line(text: str) -> str:
    return _IN_LINE.sub(_escape, text)


def lines(text: str) -> str:
    """Tabs and line ends stay. Inside a JSON or TOML string, the escapes mean what they replace."""
    return _IN_TEXT.sub(_escape, text)


def without_bracket_commands(text: str) -> str:
    return _BRACKET_OF_COMMAND.sub(r"\1\\u005b", text) if "##" in text else text


def for_log(text: str) -> str:
    """For finished output, since a command may be made of several pieces. The escapes are valid in JSON and TOML."""
    text = without_bracket_commands(text)
    return _COLON_OF_COMMAND.sub(r"\1\\u003a", text) if "::" in text else text
