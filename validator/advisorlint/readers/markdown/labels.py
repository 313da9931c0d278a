"""Reading `label: value` lines in Markdown."""

import re
from collections.abc import Iterator
from functools import cache

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.readers.document import Document

_END_OF_VALUE = lazy_regex(r"\s(?:\(|#)|<(?:!--|br)|\]\(")  # A note, a comment, a line break or a link's target.
_END_OF_TEXT = lazy_regex(r"<(?:!--|br)|\\\n")
# Lines that go on with a phrase: they start like running text, and have no label of their own.
_WRAPPED_LINES = lazy_regex(r"(?:\n[ \t]*+(?![\w ()-]{1,40}:\s|[0-9]++[.)]\s)(?:[^\W_]|[(\"“]).*)++")


@cache
def _labelled_line(label: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t>*_+-]*+{re.escape(label)}[*_]*+:[*_]*+[ \t]*+(.*)", re.MULTILINE | re.IGNORECASE)


def labelled(document: Document, label: str, within: Span | None = None) -> Iterator[Span]:
    """Yield the value of each `label: value` line outside code, without its quotes, emphasis or a note after it."""
    for line in _lines_in_prose(document, label, within or document.body):
        start = line.start(1)
        value = _END_OF_VALUE.split(line[1], maxsplit=1)[0].rstrip("`*_\"' \t\\.")
        opening_marks = len(value) - len(value.lstrip("[`*_\"'"))
        yield Span(start + opening_marks, start + len(value))


def labelled_lines(document: Document, label: str, within: Span) -> Iterator[str]:
    """Yield all the text after the label, for a value that is a phrase and not a name. Blank ones are left out."""
    for line in _lines_in_prose(document, label, within):
        wrapped = _WRAPPED_LINES.match(document.source.text, line.end(), within.end)
        text = _END_OF_TEXT.split(line[1] + (wrapped[0] if wrapped else ""), maxsplit=1)[0]
        if words := text.rstrip(" \t\\").split():
            yield " ".join(words)


def _lines_in_prose(document: Document, label: str, within: Span) -> Iterator[re.Match[str]]:
    for line in document.source.match_lines(_labelled_line(label), within, containing=label):
        if document.outline.in_prose(line.start(1) - 1):
            yield line
