"""Checks on a file of recorded disagreements."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.source import Span
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown import Section

_BOLD_LABEL = re.compile(r"^[ \t>+-]*+(?:\* )?(?:\*\*|__)([^*\n]{1,200}?)(?::(?:\*\*|__)|(?:\*\*|__):)", re.MULTILINE)
_CITATION = re.compile(r"\([^()]*+\)")
_END_OF_VALUE = re.compile(r"\s(?:\(|#)|<(?:!--|br)|\]\(")  # A note, a comment, a line break or a link's target.
_POSITIONS_PER_ENTRY = 2


class _Position(NamedTuple):
    label: Span
    text: Span  # Up to the next bold label.


@cache
def _labelled_line(label: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t>*_+-]*+{re.escape(label)}[*_]*+:[*_]*+[ \t]*+(.*)", re.MULTILINE | re.IGNORECASE)


def labelled(document: Document, label: str, within: Span | None = None) -> Iterator[Span]:
    """Yield the value of each `label: value` line outside code, without its quotes, emphasis or a note after it."""
    for line in _labelled_line(label).finditer(document.source.text, *(within or document.body)):
        start = line.start(1)
        if document.outline.in_prose(start - 1):
            value = _END_OF_VALUE.split(line[1], maxsplit=1)[0].rstrip("`*_\"' \t\\.")
            opening_marks = len(value) - len(value.lstrip("[`*_\"'"))
            yield Span(start + opening_marks, start + len(value))


@check(public=False)
def debate_entries(
    context: FileContext, file: str, heading: str, labels: list[str], position: str
) -> Iterator[Diagnostic]:
    for document in context.beside(file):
        if document.failure:
            continue
        for entry in _entries(document, heading):
            for diagnostic in _check_entry(document, entry, labels, position):
                yield diagnostic._replace(source=document.source)


def _check_entry(document: Document, entry: Section, labels: list[str], position_word: str) -> Iterator[Diagnostic]:
    positions = list(_positions(document, entry, position_word))
    missing = [f"a {label}: line" for label in labels if not _first_value(document, entry, label)]
    if len(positions) < _POSITIONS_PER_ENTRY:
        missing.append(format_count(_POSITIONS_PER_ENTRY - len(positions), f"**{position_word} (<id>):** paragraph"))
    if missing:
        help_text = "add what is missing, below this heading"
        yield Diagnostic(f"this entry lacks {join_words(missing)}", entry.heading, help_text)
    for position in positions:
        if not _CITATION.search(document.source.text, *position.text):
            message = f"{format_value(document.source[position.label])} cites nothing"
            help_text = "name its source in parentheses, in its text"
            yield Diagnostic(message, position.label, help_text, fingerprint_parts=[entry.title])


def _first_value(document: Document, entry: Section, label: str) -> Span | None:
    """Return the first value that an entry gives a label, passing over blank ones."""
    return next((value for value in labelled(document, label, entry.body) if value.start < value.end), None)


def _entries(document: Document, heading_word: str) -> Iterator[Section]:
    """Yield the `##` sections whose heading starts with a word."""
    sections = [section for section in document.outline.sections if _starts_a_part(document, section, heading_word)]
    ends = [section.heading.start for section in sections[1:]] + [document.body.end]
    for section, end in zip(sections, ends, strict=False):
        if section.level == 2 and section.is_named(heading_word):
            yield section._replace(body=Span(section.body.start, end))


def _starts_a_part(document: Document, section: Section, heading_word: str) -> bool:
    # A rule of dashes right under a paragraph makes a heading of it, but its author meant no end of the entry.
    is_intended = document.source[section.heading].startswith("#") or section.is_named(heading_word)
    return section.level <= 2 and is_intended


def _positions(document: Document, entry: Section, position_word: str) -> Iterator[_Position]:
    matches = _BOLD_LABEL.finditer(document.source.text, *entry.body)
    labels = [match for match in matches if document.outline.in_prose(match.start(1))]
    ends = [label.start() for label in labels[1:]] + [entry.body.end]
    for label, end in zip(labels, ends, strict=False):
        if re.fullmatch(rf"{re.escape(position_word)} ?\(.+\)", label[1], re.IGNORECASE):
            yield _Position(Span(*label.span(1)), Span(label.end(), end))
