"""Finding the key or value at a cursor."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from advisorlint.base.source import Span
from advisorlint.lsp.cursor.words import Word, flow_words, line_words, toml_words, yaml_words
from advisorlint.readers.document import Document
from advisorlint.readers.frontmatter import find_fences

_PROBE = "x"  # Where there is no word yet, this is put at the cursor to see what a word there would be.
_PUNCTUATION = re.compile(r"[=#{}\[\]]|, *[\"'\w-]+:|, *[\"']")


class Cursor(NamedTuple):
    word: Word
    sibling_keys: frozenset[str] = frozenset()  # The other keys of its map.


def cursor_at(document: Document, offset: int) -> Cursor | None:
    """Return None outside the data, as in a comment or a Markdown body."""
    text = document.source.text
    for probe in ("", _PROBE):
        words = list(_words(document, text[:offset] + probe + text[offset:], offset))
        for word in words:
            if not word.span.start <= offset <= word.span.end - len(probe):
                continue
            sibling_keys = _sibling_keys(word, words)
            if probe:
                word = word._replace(span=Span(offset, offset), text="")
            elif _PUNCTUATION.search(text, offset, word.span.end):
                # A quote that is not closed yet takes in the rest of the line, which is no part of this word.
                word = word._replace(span=Span(word.span.start, offset))
            return Cursor(word, sibling_keys)
    return None


def _sibling_keys(word: Word, words: list[Word]) -> frozenset[str]:
    if word.role == "table":
        return frozenset()
    keys = (other for other in words if other.role == "key" and other is not word)
    return frozenset(key.text for key in keys if key.parents == word.parents and key.map_start == word.map_start)


def _words(document: Document, text: str, offset: int) -> Iterable[Word]:
    """`text` is the document's, with or without the probe."""
    match document.notation.syntax:
        case "toml":
            return toml_words(text)
        case "yaml":
            return yaml_words(text, Span(0, len(text)))
        case "json":
            return flow_words(text, Span(0, len(text)))
        case "lines":
            return line_words(text, offset, document.notation.line)
        case "frontmatter" if text.startswith("---"):
            return _frontmatter_words(document, text, offset)
    return ()


def _frontmatter_words(document: Document, text: str, offset: int) -> Iterable[Word]:
    start = text.find("\n") + 1
    fences = find_fences(document.source)
    if fences is None:
        return yaml_words(text, Span(start, len(text)))
    if offset >= fences.inside.end:
        return ()
    probe_length = len(text) - len(document.source.text)
    return yaml_words(text, Span(start, fences.inside.end + probe_length))
