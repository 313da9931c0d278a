"""What a file says about each of its references: the value that a link's `labelled-by` names."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from advisorlint.base.diagnostics import DataLocation
from advisorlint.base.pointers import DataPath, segments, select, to_pointer
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.cross_file.link import Link, Reference, read_references
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.labels import labelled_lines


def read_labels(context: FileContext, link: Link) -> Iterator[tuple[Reference, str]]:
    """The references that have a label."""
    if link.labelled_by is None:
        return
    for reference in read_references(context, link):
        if isinstance(reference.location, DataLocation):
            label = _field_label(context, reference.location.path, link.field or "", link.labelled_by)
        else:
            label = _line_label(context.markdown_at(reference.path), reference.location, link.labelled_by)
        if label:
            yield reference, label


def _field_label(context: FileContext, reference: DataPath, field: str, labelled_by: str) -> str:
    """As far as the two pointers agree, a `*` stands for the reference's own item."""
    pairs = zip(segments(field), segments(labelled_by), strict=False)
    shared_length = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    own_length = len(segments(field)) - shared_length
    item = reference[: len(reference) - own_length]
    matches = select(context.document.value(item), to_pointer(segments(labelled_by)[shared_length:]), item)
    values = [value for path, value in matches if isinstance(value, str | int | float) and not context.is_invalid(path)]
    return ", ".join(value if isinstance(value, str) else format_value(value) for value in values)


def _line_label(document: Document, reference: Span, label: str) -> str:
    """The first such line after the reference, or else the last before it, with no heading between the two."""
    bounds = _part_bounds(document)
    index = bisect_right(bounds, reference.start)
    if after := next(labelled_lines(document, label, Span(reference.end, bounds[index])), None):
        return after
    before = list(labelled_lines(document, label, Span(bounds[index - 1], reference.start)))
    return before[-1] if before else ""


@lru_cache(maxsize=1)
def _part_bounds(document: Document) -> list[int]:
    headings = [section.heading.start for section in document.outline.sections if not section.is_accidental]
    return [document.body.start, *headings, document.body.end]
