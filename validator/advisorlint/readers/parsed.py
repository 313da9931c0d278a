"""What every reader gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import shorten


class Entry(NamedTuple):
    """Where a value is written. A list item has no key."""

    key: Span | None
    value: Span


class Layout(NamedTuple):
    """Where everything is written. `entries` goes by the keys as authors wrote them."""

    entries: dict[DataPath, Entry]
    comments: Sequence[Span] = ()
    mentions: Mapping[DataPath, list[Span]] = {}  # Every place of a key that may stand in several, as a table's may.


class Parsed(NamedTuple):
    data: Any
    layout: Callable[[], Layout]  # Called only once there is something to point at.
    diagnostics: Sequence[Diagnostic] = ()  # Those that do not stop the reading. Each has its `kind`.


def repeated_key(source: Source, name: str, first: Span, second: Span) -> ReadError:
    message = f"{shorten(name)} is set twice: first on line {source.position(first.start).line}"
    return ReadError("syntax", Diagnostic(message, second, "keep one of the two"))
