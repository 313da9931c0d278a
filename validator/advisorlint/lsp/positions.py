"""Between our positions, in code points, and a client's, in the code units that it asked for."""

from lsprotocol import types as lsp

from advisorlint.base.diagnostics import Region
from advisorlint.base.source import Source, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """pygls has a codec of its own, but it also ends lines at form feeds and the like, which no editor does."""

    def __init__(self, source: Source, encoding: str) -> None:
        self.source = source
        self._codec, self._unit = _CODECS[encoding]

    def _mark(self, line: int) -> str:
        return self.source.raw[:1] if line == 1 and self.source.has_bom else ""

    def _at(self, line: int, column: int) -> lsp.Position:
        start, end = self.source.line(line)
        before = self._mark(line) + self.source.text[start : min(end, start + column - 1)]
        return lsp.Position(line - 1, len(before.encode(self._codec)) // self._unit)

    def of_span(self, span: Span) -> lsp.Range:
        start, end = (lsp.Position(0, 0) if at < 0 else self._at(*self.source.position(at)) for at in span)
        return lsp.Range(start, end)

    def of_region(self, region: Region) -> lsp.Range:
        return lsp.Range(self._at(*region.start), self._at(*region.end))

    def offset(self, position: lsp.Position) -> int:
        line, mark = self.source.line(position.line + 1), self._mark(position.line + 1)
        units = (mark + self.source[line]).encode(self._codec)[: position.character * self._unit]
        return line.start + max(0, len(units.decode(self._codec, "ignore")) - len(mark))
