"""Converts the text of a YAML scalar to its value, by the core schema of YAML 1.2."""

from typing import Any

from advisorlint.base.lazy_regex import lazy_regex

# Both parsers end a line at these characters, as YAML 1.1 did. Unicode noncharacters stand in for them while parsing.
OLD_LINE_BREAKS = "\x85\u2028\u2029"
_LINE_BREAK_STAND_INS = "\ufdd0\ufdd1\ufdd2"
TAB_STAND_IN = "\ufdd3"
TO_STAND_INS = str.maketrans(OLD_LINE_BREAKS, _LINE_BREAK_STAND_INS)
FROM_STAND_INS = str.maketrans(_LINE_BREAK_STAND_INS + TAB_STAND_IN, OLD_LINE_BREAKS + "\t")

CUT = lazy_regex(r"[ \t]+(#(?!advisorlint:)[^\s#][^\n]*)")  # A comment that may be meant as the rest of a text.

_KEYWORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}
_NUMBER = lazy_regex(
    r"(?P<decimal>[-+]?[0-9]{1,300})"
    r"|(?P<prefixed>0o[0-7]{1,300}|0x[0-9a-fA-F]{1,300})"
    r"|(?P<real>[-+]?(?:\.[0-9]+|[0-9]++(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)"
    r"|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
)


def plain_value(text: str) -> Any:
    """Return the null, boolean, number or string that unquoted text stands for."""
    if text in _KEYWORDS:
        return _KEYWORDS[text]
    number = _NUMBER.fullmatch(text) if text[0] in "+-.0123456789" else None
    if number is None:
        return text
    if number["decimal"]:
        return int(text)
    if number["prefixed"]:
        return int(text, base=0)
    if number["real"]:
        return float(text)
    return float(text.replace(".", ""))  # .inf or .nan


def join_surrogates(text: str) -> str:
    """Make one character of each escaped surrogate pair, as JSON does."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
