"""Converting between our positions, in code points, and a client's, in the code units that it asked for."""

from typing import NamedTuple

from lsprotocol import types as lsp

from advisorlint.base.diagnostics import Region
from advisorlint.base.source import BOM, Position, Source, Span


class _Codec(NamedTuple):
    name: str
    unit_bytes: int


_CODECS = {"utf-8": _Codec("utf-8", 1), "utf-16": _Codec("utf-16-le", 2), "utf-32": _Codec("utf-32-le", 4)}


class Positions:
    """pygls has a codec of its own, but it also ends lines at form feeds and the like, which no editor does."""

    def __init__(self, source: Source, encoding: str) -> None:
        self.source = source
        self._codec = _CODECS[encoding]

    def range_of_span(self, span: Span) -> lsp.Range:
        return lsp.Range(self._from_offset(span.start), self._from_offset(span.end))

    def range_of_region(self, region: Region) -> lsp.Range:
        return lsp.Range(self._from_position(region.start), self._from_position(region.end))

    def offset(self, position: lsp.Position) -> int:
        line_number = position.line + 1
        line = self.source.line(line_number)
        bom = self._bom_on(line_number)
        encoded_line = (bom + self.source[line]).encode(self._codec.name)
        before = encoded_line[: position.character * self._codec.unit_bytes].decode(self._codec.name, "ignore")
        return line.start + max(0, len(before) - len(bom))

    def _from_offset(self, offset: int) -> lsp.Position:
        if offset < 0:  # The byte-order mark.
            return lsp.Position(0, 0)
        return self._from_position(self.source.position(offset))

    def _from_position(self, position: Position) -> lsp.Position:
        before = self._bom_on(position.line) + self.source[self.source.line(position.line)][: position.column - 1]
        return lsp.Position(position.line - 1, len(before.encode(self._codec.name)) // self._codec.unit_bytes)

    def _bom_on(self, line_number: int) -> str:
        return BOM if line_number == 1 and self.source.has_bom else ""
