"""The sections of a Markdown body as text, for programs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import overlapping

_MARKER = lazy_regex(r"\s*+(?:[-+*]|[0-9]++[.)])[ \t]{0,4}")
_BLANK_LINES_AT_START = lazy_regex(r"\A(?:[ \t]*+\n)++")
_TAB_WIDTH = 4


class SectionText(NamedTuple):
    title: str
    text: str
    entries: tuple[str, ...]


def section_texts(document: Document) -> Iterator[SectionText]:
    """Yield the `##` sections."""
    if not document.is_markdown:
        return
    outline = document.outline
    for section in outline.sections:
        if section.level == 2:
            text = _BLANK_LINES_AT_START.sub("", document.source[section.body]).rstrip()
            entries = tuple(_entry_text(document, item) for item in overlapping(outline.entries, section.body))
            yield SectionText(section.title, text, entries)


def _entry_text(document: Document, item: Span) -> str:
    """Return a list item as Markdown of its own. A list inside it keeps its shape."""
    source = document.source
    marker = _MARKER.match(source.text, *item)
    start = marker.end() if marker else item.start
    text = _without_comments(document, Span(start, item.end)).strip()
    if "\n" not in text:
        return text
    line_start = source.text.rfind("\n", 0, start) + 1
    opening = source.text[line_start:start].expandtabs(_TAB_WIDTH)
    indentation = max(len(opening), len(opening.rstrip()) + 1)  # The text may start on the line after the marker.
    return re.sub(rf"\n(?:\t| {{1,{indentation}}})", "\n", text)


def _without_comments(document: Document, span: Span) -> str:
    pieces = []
    start = span.start
    for comment in overlapping(document.outline.comments, span):
        pieces.append(document.source.text[start : comment.start])
        start = comment.end
    pieces.append(document.source.text[start : span.end])
    return "".join(pieces)
