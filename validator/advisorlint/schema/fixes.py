"""Fixes that change one key or one value, and leave the text around it alone."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import Fix, replacement
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.base.similarity import Names
from advisorlint.base.source import Edit, Span
from advisorlint.base.wording import format_value
from advisorlint.readers.document import Document
from advisorlint.readers.keys import camel
from advisorlint.readers.parsed import Entry
from advisorlint.readers.yaml.scalars import CUT
from advisorlint.schema.shape import Shape

# Text that YAML reads unchanged without quotes. It needs no escape within quotes either.
PLAIN = lazy_regex(r"(?!(?:true|false|null)$)[^\W\d][\w ./-]*(?<! )", re.IGNORECASE)
_BARE_KEY = lazy_regex(r"[A-Za-z0-9_-]+")
# Braces, inner quotes, or brackets around several items may well be meant as a map or a list.
_LOOKS_STRUCTURED = lazy_regex(r"""^\{|^\[.*[,"']|: ["']""")
_PLACEHOLDER = lazy_regex(r"""[\[{\s"']*TODO\b""")
_WORD_BEFORE_COLON = lazy_regex(r"([\w-]+):(?!\S)")
_BOOLEAN_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


class Advice(NamedTuple):
    help: str
    fix: Fix | None = None


def rename_key(document: Document, path: DataPath, key: str) -> Fix | None:
    """Rename the key at `path`. The fix is safe if only letter case or separators change."""
    if not _BARE_KEY.fullmatch(key):
        return None
    old_key = str(document.as_written(path)[-1])
    spans = [_without_quotes(document, span, old_key) for span in document.key_spans(path)]
    if not spans or None in spans:
        return None
    edits = tuple(Edit(span, key) for span in spans if span)
    return Fix(f"Rename to {key}", edits, safe=Names([key]).respelling(old_key) is not None)


def replace_value(document: Document, path: DataPath, old: str, new: str) -> Fix | None:
    """Replace the text at `path`. The fix is safe if only letter case changes."""
    entry = document.entry(path)
    if entry is None:
        return None
    span = _without_quotes(document, entry.value, old)
    if span is None:
        return None
    title = f"Change to {format_value(new)}"
    safe = old.casefold() == new.casefold()
    if PLAIN.fullmatch(new):
        return replacement(title, span, new, safe=safe)
    return replacement(title, entry.value, json.dumps(new, ensure_ascii=False), safe=safe)


def write_boolean(document: Document, path: DataPath, value: Any) -> Advice:
    """Say how to write a boolean. The words `yes`, `no`, `on` and `off` have a safe fix."""
    literal = _BOOLEAN_WORDS.get(value.lower()) if isinstance(value, str) else None
    entry = document.entry(path)
    fix = None
    if literal and entry and document.notation.syntax != "lines" and _without_quotes(document, entry.value, value):
        fix = replacement(f"Change to {literal}", entry.value, literal, safe=True)
    return Advice("write true or false, without quotes", fix)


def quote_value(document: Document, path: DataPath, value: Any, outer_shapes: Sequence[Shape] = ()) -> Advice:
    """Say how to turn a value that was read as another type into text.

    `outer_shapes` are those of the maps and lists that the value is in.
    """
    entry = document.entry(path)
    # Quotes around these would only hide that the text was never written.
    if value in ([], {}) or (entry and _PLACEHOLDER.match(document.source[entry.value])):
        return Advice("replace it with the real text, in quotes")
    if entry is None or not _can_be_quoted(document, entry, value):
        return Advice("write it as one piece of text, in quotes")
    # Quotes that closed before ` #4` would hide that the text is truncated there.
    truncated = CUT.match(document.source.text, entry.value.end) if _is_yaml(document) else None
    span = document.source.trimmed(Span(entry.value.start, truncated.end())) if truncated else entry.value
    text = document.source[span]
    may_change_meaning = (
        _LOOKS_STRUCTURED.search(text)
        or _is_free_form_setting(document, path, value)
        or _has_known_key(text, outer_shapes)
    )
    safe = not truncated and not may_change_meaning
    fix = replacement("Put the value in quotes", span, json.dumps(text, ensure_ascii=False), safe=safe)
    return Advice(f"put it in quotes: {format_value(text)}", fix)


def _is_free_form_setting(document: Document, path: DataPath, value: Any) -> bool:
    """Return whether another tool may rely on the type of this value, which is in a free-form map."""
    return document.notation.is_free_form(path[:-1]) and isinstance(value, bool | list | dict)


def _has_known_key(text: str, shapes: Sequence[Shape]) -> bool:
    """Return whether the text has a known key and a colon, as it does when a line break or an indent is wrong."""
    words = _WORD_BEFORE_COLON.findall(text)
    return any(word in shape.keys or camel(word) in shape.keys for word in words for shape in shapes)


def _can_be_quoted(document: Document, entry: Entry, value: Any) -> bool:
    written = document.source[entry.value]
    if not written or "\n" in written or written.startswith(("&", "*", "!")):
        return False
    if not isinstance(value, dict | list):
        return True
    is_item_with_colon = entry.key is None and isinstance(value, dict)
    return _is_yaml(document) and (written.startswith(("[", "{")) or is_item_with_colon)


def _is_yaml(document: Document) -> bool:
    return document.notation.syntax in ("frontmatter", "yaml")


def _without_quotes(document: Document, span: Span, text: str) -> Span | None:
    """Return the span of `text`, if `span` has nothing else in it but quotes."""
    written = document.source[span]
    if written == text:
        return span
    if written in (f'"{text}"', f"'{text}'"):
        return Span(span.start + 1, span.end - 1)
    return None
