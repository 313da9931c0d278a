"""Finds a no-break space, as web pages and word processors write it, after a YAML key's colon or an item's dash."""

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import Entry

_SPECIAL_SPACE = "[\u00a0\u2000-\u200b\u202f\u205f\u3000]"
_SEPARATOR_AND_SPACE = lazy_regex(f"[:-]{_SPECIAL_SPACE}")
_KEY_OR_DASH = lazy_regex(rf"""(?:(?P<key>(?:\w[\w.-]*+|"[^"\n]*+"|'[^'\n]*+'):)|-)(?P<space>{_SPECIAL_SPACE})""")


def has_special_space(text: str) -> bool:
    """Whether a colon or a dash anywhere in the text has a special space after it."""
    return not text.isascii() and _SEPARATOR_AND_SPACE.search(text) is not None


def special_space(source: Source, offset: int) -> Diagnostic | None:
    """Report the key or dash at `offset` if a special space follows it."""
    match = _KEY_OR_DASH.match(source.text, offset)
    if match is None:
        return None
    code = ord(match["space"])
    name = "a no-break space" if code in (0xA0, 0x2007, 0x202F) else "a special space"
    separator, meant = ("colon", "a key") if match["key"] else ("hyphen", "a list item")
    return Diagnostic(
        f"{name} (U+{code:04X}) follows the {separator}, so YAML does not read this as {meant}",
        Span(*match.span()),
        f"type an ordinary space after the {separator}",
    )


def reject_special_spaces(source: Source, entries: dict[DataPath, Entry]) -> None:
    """Raise if a text that parses has a key or a list item that YAML took for text."""
    offsets = []
    for key, value in entries.values():
        if key:
            offsets.append(key.start)
        # Text such as `Note: ...` is prose if it has a capital, or if it follows a key on the same line.
        could_be_structure = key is None or source.line_at(key.end).end < value.start
        if could_be_structure and not source.text[value.start : value.start + 1].isupper():
            offsets.append(value.start)
    for offset in sorted(offsets):
        if diagnostic := special_space(source, offset):
            raise ReadError("syntax", diagnostic)
