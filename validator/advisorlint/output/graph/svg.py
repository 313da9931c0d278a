"""Graphs as SVG matrices: a row names the columns that are marked in it. No meaning rests on colour alone."""

import textwrap
from collections.abc import Iterator

from advisorlint.base.wording import shorten
from advisorlint.output.graph.model import Edge, Graph, Node
from advisorlint.output.graph.svg_shapes import CELL, CROSS, DOT, ONE_WAY_FRAME, OWN_CELL, badge, placed, text, width

_MARGIN = 16
_LINE_HEIGHT = 16
_LONGEST_NAME = 64
_LONGEST_NOTE_LINE = 100
_NARROWEST_LEGEND = 560
_NOTE_COLOUR = "#ffec99"
_COLUMN_STYLES = {"role": ' font-weight="bold"', "external": ' font-style="italic"', "unresolved": ' fill="#b00020"'}


def svg(graphs: list[Graph]) -> str:
    page = _Page()
    for graph in graphs:
        matrix = _Matrix(graph)
        page.add_heading(f"{graph.title}: each row names its marked columns")
        page.add_legend(list(matrix.legend()), max(matrix.right, _NARROWEST_LEGEND))
        page.add_matrix(matrix)
        page.add_notes(matrix.notes)
    return page.document()


class _Matrix:
    """A file that is only ever named by its role needs no column of its own."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._cells: dict[tuple[Node, Node], list[Edge]] = {}
        for edge in graph.edges:
            self._cells.setdefault((edge.start, edge.end), []).append(edge)
        starts = {edge.start for edge in graph.edges}
        ends = {edge.end for edge in graph.edges}
        holders = {holder for node in graph.nodes for holder in node.holders}
        file_nodes = [node for node in graph.nodes if node.kind == "file"]
        self._rows = [node for node in file_nodes if not graph.centres or node in starts or node in graph.centres]
        self._columns = [node for node in graph.nodes if node in ends or node not in holders]
        if graph.centres:
            self._columns = [node for node in self._columns if node in ends or node in graph.centres]
        labels = (_label(edges) for (_, end), edges in self._cells.items() if end.kind != "unresolved")
        noted = dict.fromkeys(label for label in labels if label and label not in graph.marks)
        self.notes = {label: number for number, label in enumerate(noted, 1)}  # For the labels that have no mark.
        self._left = 2 * _MARGIN + max(width(_row_title(node)) for node in self._rows)
        self._top = _MARGIN + max(width(_column_title(node)) for node in self._columns)
        self.right = self._left + len(self._columns) * CELL
        self.bottom = self._top + len(self._rows) * CELL

    def legend(self) -> Iterator[tuple[str, str]]:
        """Each mark that may be in it, with its meaning."""
        edges = self._graph.edges
        for mark in self._graph.marks.values():
            yield badge(mark.symbol, mark.colour), mark.label
        if any(not edge.label and edge.end.kind != "unresolved" for edge in edges):
            yield DOT, "names"
        if self.notes:
            yield badge("1", _NOTE_COLOUR), "see the note below"
        if any(edge.is_one_way for edge in edges):
            yield ONE_WAY_FRAME, "one-way"
        if any(edge.end.kind == "unresolved" for edge in edges):
            yield CROSS, "names nobody"
        yield OWN_CELL, "itself, or its own role" if any(node.holders for node in self._columns) else "itself"

    def shapes(self) -> Iterator[str]:
        yield from self._row_shapes()
        yield from self._column_shapes()
        size = f'width="{self.right - self._left}" height="{self.bottom - self._top}"'
        yield f'<rect x="{self._left}" y="{self._top}" {size} fill="none" stroke="#555"/>'
        row_centres = {node: self._top + index * CELL + CELL // 2 for index, node in enumerate(self._rows)}
        column_centres = {node: self._left + index * CELL + CELL // 2 for index, node in enumerate(self._columns)}
        for column, x in column_centres.items():
            for row in filter(row_centres.__contains__, column.holders or [column]):
                yield placed(x, row_centres[row], OWN_CELL)
        for (row, column), edges in self._cells.items():
            yield placed(column_centres[column], row_centres[row], self._mark(edges), _tip(edges))

    def _row_shapes(self) -> Iterator[str]:
        for index, node in enumerate(self._rows):
            y = self._top + index * CELL
            if index % 2 == 0:
                yield f'<rect x="{_MARGIN}" y="{y}" width="{self.right - _MARGIN}" height="{CELL}" fill="#f6f6f6"/>'
            weight = ' font-weight="bold"' if node in self._graph.centres else ""
            yield text(self._left - 8, y + 16, _row_title(node), f' text-anchor="end"{weight}')

    def _column_shapes(self) -> Iterator[str]:
        for index, node in enumerate(self._columns):
            x = self._left + index * CELL
            rotation = f' transform="translate({x + 16} {self._top - 8}) rotate(-90)"'
            yield text(0, 0, _column_title(node), rotation + _COLUMN_STYLES.get(node.kind, ""))
            yield f'<path d="M{x} {self._top}V{self.bottom}" stroke="#ccc"/>'

    def _mark(self, edges: list[Edge]) -> str:
        if edges[0].end.kind == "unresolved":
            return CROSS
        label = _label(edges)
        if mark := self._graph.marks.get(label):
            shape = badge(mark.symbol, mark.colour)
        else:
            shape = badge(str(self.notes[label]), _NOTE_COLOUR) if label else DOT
        return shape + ONE_WAY_FRAME if any(edge.is_one_way for edge in edges) else shape


def _label(edges: list[Edge]) -> str:
    """A file may name another more than once."""
    return " / ".join(dict.fromkeys(edge.label for edge in edges if edge.label))


def _tip(edges: list[Edge]) -> str:
    start, end, *_ = edges[0]
    remarks = [_label(edges)]
    if end.kind == "unresolved":
        remarks.append("names nobody")
    if any(edge.is_one_way for edge in edges):
        remarks.append("one-way")
    return ": ".join(filter(None, [f"{start.name} names {end.name}", *remarks]))


def _row_title(node: Node) -> str:
    return shorten(f"{node.name} ({node.detail})" if node.detail else node.name, _LONGEST_NAME)


def _column_title(node: Node) -> str:
    name = shorten(node.name, _LONGEST_NAME)
    if node.kind == "unchecked":
        return f"{name} (unchecked)"
    return f"{name} ×{len(node.holders)}" if node.holders else name


class _Page:
    """Each part is added below the last."""

    def __init__(self) -> None:
        self._shapes: list[str] = []
        self._right = 0
        self._bottom = _MARGIN

    def add_heading(self, heading: str) -> None:
        self._add_text(_MARGIN, self._bottom + 12, heading, ' font-weight="bold"')
        self._bottom += CELL

    def add_legend(self, entries: list[tuple[str, str]], right: int) -> None:
        x = _MARGIN
        for mark, meaning in entries:
            entry_width = CELL + 4 + width(meaning)
            if x > _MARGIN and x + entry_width > right:
                x = _MARGIN
                self._bottom += CELL + 4
            self._shapes.append(placed(x + CELL // 2, self._bottom + CELL // 2, mark))
            self._add_text(x + CELL + 4, self._bottom + 16, meaning)
            x += entry_width + _MARGIN
        self._bottom += CELL + 4

    def add_matrix(self, matrix: _Matrix) -> None:
        self._shapes += [f'<g transform="translate(0 {self._bottom})">', *matrix.shapes(), "</g>"]
        self._right = max(self._right, matrix.right)
        self._bottom += matrix.bottom + _MARGIN

    def add_notes(self, notes: dict[str, int]) -> None:
        for label, number in notes.items():
            self._shapes.append(text(_MARGIN + CELL, self._bottom + 12, str(number), ' text-anchor="end"'))
            for line in textwrap.wrap(label, _LONGEST_NOTE_LINE) or [""]:
                self._add_text(2 * _MARGIN + CELL, self._bottom + 12, line)
                self._bottom += _LINE_HEIGHT
        if notes:
            self._bottom += _MARGIN

    def _add_text(self, x: int, y: int, content: str, attributes: str = "") -> None:
        self._shapes.append(text(x, y, content, attributes))
        self._right = max(self._right, x + width(content))

    def document(self) -> str:
        page_width = self._right + _MARGIN
        size = f'width="{page_width}" height="{self._bottom}"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {page_width} {self._bottom}" role="img"'
        style = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="12">'
        background = f'<rect {size} fill="#fff"/>'
        return "\n".join([f"{opening} {style}", "<title>Who names whom</title>", background, *self._shapes, "</svg>\n"])
