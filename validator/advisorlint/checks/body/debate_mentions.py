"""Where a file of disagreements repeats a name: in headings, and in labels like `**View (name):**`."""

import re
from collections.abc import Iterator

from advisorlint.base.source import Span
from advisorlint.readers.document import Document


def find_mentions(document: Document, name: str, reference: Span | None) -> Iterator[Span]:
    return _mentions_around(reference, document, name) if reference else _own_mentions(document, name)


def _mentions_around(reference: Span, document: Document, name: str) -> Iterator[Span]:
    """Yield the mentions in the section that has a reference to this name."""
    sections = [section for section in document.outline.sections if section.body.start <= reference.start]
    enclosing = [section for section in sections if reference.start < section.body.end]
    if not enclosing:
        yield from _in_labels(document, name, document.body)
        return
    # A subsection belongs to its entry, and the entries are the sections below the title.
    entry = next((section for section in enclosing if section.level > 1), enclosing[0])
    # What follows a colon is the topic, in which the name may be an ordinary word.
    subject = document.source[entry.heading].partition(":")[0]
    if match := re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", subject):
        yield Span(entry.heading.start + match.start(), entry.heading.start + match.end())
    yield from _in_labels(document, name, entry.body)


def _own_mentions(document: Document, name: str) -> Iterator[Span]:
    """Yield the mentions of the file that this document belongs to."""
    for section in document.outline.sections:
        if section.level == 1 and document.source[section.heading].endswith((f": {name}", f" — {name}")):
            yield Span(section.heading.end - len(name), section.heading.end)
    yield from _in_labels(document, name, document.body)


def _in_labels(document: Document, name: str, region: Span) -> Iterator[Span]:
    label = re.compile(rf"\([ `_]*+({re.escape(name)})[ `_]*+\)(?::(?:\*\*|__)|(?:\*\*|__):)", re.IGNORECASE)
    for match in label.finditer(document.source.text, *region):
        if document.outline.in_prose(match.start()):
            yield Span(*match.span(1))
