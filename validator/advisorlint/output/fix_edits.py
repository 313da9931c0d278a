"""A fix as edits that another program can apply."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, Fix, ReadError
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Edit, Position, Source
from advisorlint.engine.run import Run


class PlacedEdit(NamedTuple):
    path: FilePath
    start: Position
    end: Position
    byte_offset: int  # In the file as it is saved. Only this can point at a byte-order mark.
    byte_length: int
    text: str  # With the file's own line ends.


class FixEdits:
    """Places the edits of a run's fixes in their files."""

    def __init__(self, result: Run) -> None:
        self._files = result.files
        self._private_paths = result.private_paths()
        self._source = cache(self._read)
        self._edits_by_purpose: dict[Hashable, tuple[Edit, ...]] = {}

    def of(self, diagnostic: Diagnostic) -> list[PlacedEdit]:
        """Empty if `--fix` could not apply it, or if its text could come from a private file."""
        if diagnostic.fix is None or not diagnostic.is_fixable:
            return []
        parts = {part.path or diagnostic.region.path: self._edits_of(part) for part in diagnostic.fix.parts}
        if not self._private_paths.isdisjoint(map(self._files.real_path, (diagnostic.owner, *parts))):
            return []
        placed = []
        for path, edits in parts.items():
            source = self._source(path)
            for span, text in sorted(edits):
                start, end = source.position(max(span.start, 0)), source.position(span.end)
                offset = source.byte_offset(span.start)
                length = source.byte_offset(span.end) - offset
                placed.append(PlacedEdit(path, start, end, offset, length, source.as_saved(text)))
        return placed

    def _edits_of(self, part: Fix) -> tuple[Edit, ...]:
        """Fixes with one purpose get the same edits, by which a program can see that one of them is enough."""
        if part.purpose is None:
            return part.edits
        return self._edits_by_purpose.setdefault((part.path, part.purpose), part.edits)

    def _read(self, path: FilePath) -> Source:
        with suppress(ReadError):
            return self._files.read(path)
        return Source(path, "")  # The fix creates it.
