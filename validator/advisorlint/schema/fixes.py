"""Edits that mend one key or one value, and leave the text around it alone."""

import json
import re
from typing import Any

from advisorlint.base.diagnostics import Fix, replacement
from advisorlint.base.pointers import DataPath
from advisorlint.base.similarity import Names
from advisorlint.base.source import Edit, Span
from advisorlint.base.wording import format_value
from advisorlint.readers.document import Document
from advisorlint.readers.yaml_statements import CUT

# What YAML reads as this very text without quotes. It needs no escape within quotes either.
PLAIN = re.compile(r"(?!(?:true|false|null)$)[^\W\d][\w ./-]*(?<! )", re.IGNORECASE)


def _inside(document: Document, span: Span, text: str) -> Span | None:
    """Where `text` stands in `span`, if only quotes are around it."""
    written = document.source[span]
    if written == text:
        return span
    return Span(span.start + 1, span.end - 1) if written in (f'"{text}"', f"'{text}'") else None


def rename_key(document: Document, path: DataPath, key: str) -> Fix | None:
    """A change of letter case or separators is safe. Any other is a guess."""
    old = str(document.as_written(path)[-1])
    spans = [_inside(document, span, old) for span in document.key_spans(path)]
    edits = tuple(Edit(span, key) for span in spans if span)
    if not edits or len(edits) < len(spans) or not re.fullmatch(r"[A-Za-z0-9_-]+", key):
        return None
    return Fix(f"Rename to {key}", edits, safe=Names([key]).respelling(old) is not None)


def replace_value(document: Document, path: DataPath, old: str, new: str) -> Fix | None:
    entry = document.entry(path)
    span = entry and _inside(document, entry.value, old)
    if not entry or not span:
        return None
    safe = old.casefold() == new.casefold()
    if PLAIN.fullmatch(new):
        return replacement(f"Change to {format_value(new)}", span, new, safe=safe)
    return replacement(f"Change to {format_value(new)}", entry.value, json.dumps(new, ensure_ascii=False), safe=safe)


def quote_value(document: Document, path: DataPath, value: Any) -> tuple[str, Fix | None]:
    """How to make text of a value that was read as something else: the advice, and the edit if there is one."""
    entry = document.entry(path)
    written = document.source[entry.value] if entry else ""
    is_yaml = document.notation.syntax in ("frontmatter", "yaml")
    nested = isinstance(value, dict | list)
    inline = written.startswith(("[", "{")) or (entry is not None and entry.key is None and isinstance(value, dict))
    if not entry or not written or "\n" in written or written[0] in "&*!" or (nested and not (is_yaml and inline)):
        return "write it as one piece of text, in quotes", None
    # Quotes that closed before ` #4` would hide that the text is cut there.
    cut = CUT.match(document.source.text, entry.value.end) if is_yaml else None
    span = document.source.trimmed(Span(entry.value.start, cut.end())) if cut else entry.value
    # Braces, inner quotes, or brackets around several items may well be meant as a structure.
    safe = not cut and not re.search(r"""^\{|^\[.*[,"']|: ["']""", written)
    whole = document.source[span]
    fix = replacement("Put the value in quotes", span, json.dumps(whole, ensure_ascii=False), safe=safe)
    return f"put it in quotes: {format_value(whole)}", fix
