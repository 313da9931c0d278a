"""Files with one record on each line."""

import re
from typing import NamedTuple

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import Entry, Layout, Parsed


class LineGrammar(NamedTuple):
    pattern: str  # Its named groups are the record's keys.
    shape: str  # The same in words.


def read_lines(source: Source, grammar: LineGrammar) -> Parsed:
    """A list of records. A line of another shape is a remark, so that the others are still judged."""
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
        record = {key: value for key, value in match.groupdict().items() if value is not None}
        entries[len(records),] = Entry(None, span)
        for key in record:
            entries[len(records), key] = Entry(None, Span(span.start + match.start(key), span.start + match.end(key)))
        records.append(record)
    return Parsed(records, lambda: Layout(entries), diagnostics)
