"""The pieces of an SVG matrix: text, and the marks in its cells. A mark is drawn around the origin."""

from html import escape

from rich.cells import cell_len

from advisorlint.base.escaping import one_line
from advisorlint.output.graph.model import text_colour_on

CELL = 24
_LETTER = 7.3  # The width of a character of 12px monospace type, rounded up.

DOT = '<circle r="4.5" fill="#555"/>'
CROSS = '<path d="M-7 -7L7 7M7 -7L-7 7" stroke="#b00020" stroke-width="3.5"/>'
ONE_WAY_FRAME = '<rect x="-10.5" y="-10.5" width="21" height="21" fill="none" stroke="#000" stroke-width="2.5"/>'
OWN_CELL = f'<rect x="{-CELL // 2}" y="{-CELL // 2}" width="{CELL}" height="{CELL}" fill="#000" opacity="0.1"/>'


def width(content: str) -> int:
    return round(cell_len(one_line(content)) * _LETTER)


def text(x: int, y: int, content: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}"{attributes}>{escape(one_line(content))}</text>'


def badge(symbol: str, colour: str) -> str:
    size = 12 if cell_len(symbol) <= 2 else 9
    style = f' text-anchor="middle" font-size="{size}" font-weight="bold" fill="{text_colour_on(colour)}"'
    return f'<circle r="9.5" fill="{colour}"/>{text(0, 4, symbol, style)}'


def placed(x: int, y: int, mark: str, tip: str = "") -> str:
    title = f"<title>{escape(one_line(tip))}</title>" if tip else ""
    return f'<g transform="translate({x} {y})">{title}{mark}</g>'
