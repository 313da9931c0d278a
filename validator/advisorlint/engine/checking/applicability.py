"""A rule's `when`: which records of a file the rule applies to."""

from bisect import bisect_right
from typing import NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.records import Record
from advisorlint.base.source import Position
from advisorlint.readers.document import Document
from advisorlint.schema.schema import Schema


class _Range(Record):
    start: Position
    end: Position


class Applicability(NamedTuple):
    """A rule applies to a file, except for the records in these ranges."""

    skipped_records: tuple[_Range, ...] = ()

    def keeps(self, diagnostic: Diagnostic) -> bool:
        if not self.skipped_records or diagnostic.location is None or diagnostic.region.path != diagnostic.owner:
            return True
        start = diagnostic.region.start
        index = bisect_right(self.skipped_records, start, key=lambda record: record.start)
        return index == 0 or self.skipped_records[index - 1].end < start


_WHOLE_FILE = Applicability()


def applicability(when: Schema | None, document: Document) -> Applicability | None:
    """None if a rule with this condition applies to no part of the file."""
    if when is None:
        return _WHOLE_FILE
    # A condition that declares itself to be about a list is about the list of records.
    if not document.has_records or document.failure or when.shape.keyword_values("type") == ["array"]:
        return _WHOLE_FILE if when.accepts(document.data) else None
    skipped = [document.span(DataLocation(path)) for path, record in document.records() if not when.accepts(record)]
    if len(skipped) == len(document.data):
        return None
    position = document.source.position
    return Applicability(tuple(_Range(start=position(span.start), end=position(span.end)) for span in skipped))
