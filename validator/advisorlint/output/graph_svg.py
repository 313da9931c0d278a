"""Graphs as SVG matrices: a row names the columns that are marked in it. Shapes carry the meaning, not colour."""

from collections.abc import Iterator
from html import escape

from rich.cells import cell_len

from advisorlint.base.wording import shorten
from advisorlint.output.escaping import one_line
from advisorlint.output.graph import Graph, Node

_CELL = 22
_MARGIN = 16
_LETTER = 7.3  # The width of a character of 12px monospace type, rounded up.
_MARKS = {
    "mutual": ("named in return", '<circle r="4.5" fill="#555"/>'),
    "one-way": ("one-way", '<path d="M-7 -7L8 0L-7 7Z" fill="#ffd966" stroke="#000" stroke-width="2"/>'),
    "unresolved": ("names nobody", '<path d="M-7 -7L7 7M7 -7L-7 7" stroke="#b00020" stroke-width="3.5"/>'),
    "external": ("external", '<circle r="4.5" fill="none" stroke="#555" stroke-width="1.5"/>'),
}


def _short(text: str) -> str:
    return shorten(one_line(text), 64)


def _width(text: str) -> int:
    return round(cell_len(_short(text)) * _LETTER)


def _text(x: int, y: int, text: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}"{attributes}>{escape(_short(text))}</text>'


def _mark(x: int, y: int, kind: str, tip: str) -> str:
    return f'<g transform="translate({x} {y})"><title>{escape(one_line(tip))}</title>{_MARKS[kind][1]}</g>'


def svg(graphs: list[Graph]) -> str:
    shapes = []
    x = _MARGIN
    for kind, (meaning, _) in _MARKS.items():
        shapes += [_mark(x + 8, _MARGIN + 8, kind, meaning), _text(x + 22, _MARGIN + 12, meaning)]
        x += 44 + _width(meaning)
    width, height = x, 2 * _MARGIN + _CELL
    for graph in graphs:
        heading = f"{graph.title}: each row names its marked columns"
        left = 2 * _MARGIN + max(_width(_row_label(node)) for node in graph.nodes[: graph.file_count])
        top = height + 2 * _MARGIN + max(_width(node.name) for node in graph.nodes)
        shapes.append(f'<text x="{_MARGIN}" y="{height + 12}" font-weight="bold">{escape(one_line(heading))}</text>')
        shapes += _matrix(graph, left, top)
        width = max(width, left + len(graph.nodes) * _CELL + _MARGIN, round(cell_len(heading) * _LETTER) + 2 * _MARGIN)
        height = top + graph.file_count * _CELL + _MARGIN
    size = f'width="{width}" height="{height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" role="img"'
    style = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="12">'
    return "\n".join(
        [f"{opening} {style}", "<title>Who names whom</title>", f'<rect {size} fill="#fff"/>', *shapes, "</svg>\n"]
    )


def _row_label(node: Node) -> str:
    return f"{node.name} ({node.detail})" if node.detail else node.name


def _matrix(graph: Graph, left: int, top: int) -> Iterator[str]:
    right = left + len(graph.nodes) * _CELL
    bottom = top + graph.file_count * _CELL
    half = _CELL // 2
    for row, node in enumerate(graph.nodes[: graph.file_count]):
        y = top + row * _CELL
        if row % 2 == 0:
            yield f'<rect x="{_MARGIN}" y="{y}" width="{right - _MARGIN}" height="{_CELL}" fill="#f2f2f2"/>'
        yield f'<rect x="{left + row * _CELL}" y="{y}" width="{_CELL}" height="{_CELL}" fill="#d4d4d4"/>'
        yield _text(left - 8, y + 15, _row_label(node), ' text-anchor="end"')
    for column, node in enumerate(graph.nodes):
        x = left + column * _CELL
        style = "" if column < graph.file_count else ' font-style="italic"'
        yield _text(0, 0, node.name, f' transform="translate({x + 15} {top - 8}) rotate(-90)"{style}')
        yield f'<path d="M{x} {top}V{bottom}" stroke="{"#000" if column == graph.file_count else "#ccc"}"/>'
    yield f'<rect x="{left}" y="{top}" width="{right - left}" height="{bottom - top}" fill="none" stroke="#555"/>'
    for (row, column), kind in graph.edges.items():
        tip = f"{graph.nodes[row].name} names {graph.nodes[column].name}: {_MARKS[kind][0]}"
        yield _mark(left + column * _CELL + half, top + row * _CELL + half, kind, tip)
