"""What every reader returns."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.pointers import DataPath
from advisorlint.base.records import Record
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import shorten

KnowsKey = Callable[[DataPath, str], bool]  # Whether the format has a key in the map at a path, both as written.


class Entry(NamedTuple):
    """Where a value and its key are written. A list item has no key."""

    key: Span | None
    value: Span


class Positions(Record):
    """Where everything in a file is written. The paths have the keys as the author wrote them."""

    entries: dict[DataPath, Entry]
    comments: Sequence[Span] = ()
    # Every span of a key that can be written several times, such as a TOML table's name.
    mentions: Mapping[DataPath, list[Span]] = {}


class Parsed(NamedTuple):
    """A file's data, its positions, and the diagnostics that did not stop the reader."""

    data: Any
    positions: Callable[[], Positions]  # A function, because most files have no finding and need no positions.
    diagnostics: Sequence[Diagnostic] = ()
    # Finds the diagnostics that depend on the format's keys. A file is often parsed before its format is known.
    diagnose: Callable[[KnowsKey], list[Diagnostic]] | None = None
    has_records: bool = False  # Whether `data` is a list of records, such as lines or YAML documents.


def repeated_key(source: Source, name: str, first: Span, second: Span) -> ReadError:
    """Build the error for a key that one map has twice."""
    message = f"{shorten(name)} is set twice: first on line {source.position(first.start).line}"
    return ReadError("syntax", Diagnostic(message, second, "keep one of the two"))
