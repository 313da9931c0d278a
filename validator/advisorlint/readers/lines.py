"""Reads files that have one record on each line."""

import re
from typing import NamedTuple

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.disk.globs import cached_glob
from advisorlint.readers.parsed import Entry, Parsed, Positions


class LineGrammar(NamedTuple):
    """What each line must look like."""

    pattern: str  # Its named groups are the record's keys.
    shape: str  # The pattern in words, for messages.
    may_be_empty: tuple[str, ...] = ("*",)  # Globs for the files that need no record.


def read_lines(source: Source, grammar: LineGrammar) -> Parsed:
    """Parse a list of records. A line that does not match gets a diagnostic, and the other lines are still read."""
    if not source.text.strip() and not cached_glob(*grammar.may_be_empty).matches(source.path):
        raise ReadError("syntax", Diagnostic("the file is empty", help=f"write a line such as {grammar.shape}"))
    pattern = re.compile(grammar.pattern)
    records: list[dict[str, str]] = []
    entries: dict[DataPath, Entry] = {}
    diagnostics = []
    for count, line in enumerate(re.finditer(r"^.*\S", source.text, re.MULTILINE)):
        span = Span(*line.span())
        if count >= limits.VALUES:
            raise limits.too_many(span)
        match = pattern.fullmatch(line[0])
        if match is None:
            help_text = f"write {grammar.shape} with nothing before or after it"
            diagnostics.append(Diagnostic("this line does not have the required shape", span, help_text, kind="syntax"))
            continue
        index = len(records)
        record = {key: value for key, value in match.groupdict().items() if value is not None}
        records.append(record)
        entries[(index,)] = Entry(None, span)
        for key in record:
            entries[index, key] = Entry(None, Span(span.start + match.start(key), span.start + match.end(key)))
    return Parsed(records, lambda: Positions(entries=entries), diagnostics, has_records=True)
