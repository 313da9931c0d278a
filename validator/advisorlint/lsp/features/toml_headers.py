"""The tables that a TOML header can name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.source import Span
from advisorlint.lsp.cursor.focus import Focus, item_shape
from advisorlint.lsp.cursor.words import Keys, toml_words
from advisorlint.lsp.features.blocks import is_list, is_map
from advisorlint.schema.shape import Shape

_MAX_DEPTH = 4  # A schema may contain itself.
_HEADER = re.compile(r"[ \t]*+(?P<whole>(?P<opening>\[{0,2})[\w.-]*+(?P<closing>\]{0,2}))[ \t]*+(?:#.*)?")
_END_OF_TABLE = re.compile(r"(?:\s|#.*)*+(?:\[|\Z)")


class HeaderLine(NamedTuple):
    """A line that is a header, or that may become one."""

    span: Span  # With its brackets.
    opening: str
    closing: str
    ends_table: bool  # Whether no keys follow, which a new block would take for its own.


def header_line(focus: Focus) -> HeaderLine | None:
    source = focus.document.source
    line = source.line_at(focus.word.span.start)
    match = _HEADER.fullmatch(source.text, *line)
    if focus.document.notation.syntax != "toml" or focus.word.role not in ("table", "key") or match is None:
        return None
    span = Span(*match.span("whole"))
    if not span.start <= focus.word.span.start <= span.end:
        return None
    return HeaderLine(span, match["opening"], match["closing"], bool(_END_OF_TABLE.match(source.text, line.end)))


def open_tables(focus: Focus, parents: Keys = ()) -> dict[Keys, Shape]:
    """Return the tables below `parents` that may get a header: lists of tables, and tables that have none yet."""
    defined = _defined_keys(focus)
    tables = _tables_below(parents, item_shape(focus.shape_at(parents)), focus)
    return {keys: shape for keys, shape in tables if is_list(shape) or keys not in defined}


def _tables_below(parents: Keys, shape: Shape, focus: Focus) -> Iterator[tuple[Keys, Shape]]:
    if len(parents) >= _MAX_DEPTH:
        return
    for key in shape.keys:
        child = shape.child(key)
        if is_map(item_shape(child)):
            keys = (*parents, focus.document.spelling(parents, key))
            yield keys, child
            yield from _tables_below(keys, item_shape(child), focus)


def _defined_keys(focus: Focus) -> set[Keys]:
    """Leave out what is in a list of tables, where each item may have a table of the same name."""
    text = focus.document.source.text
    defined = set()
    for word in toml_words(text):
        is_last_key = word.role != "value" and not text.startswith(".", word.span.end)
        if is_last_key and word.span != focus.word.span and not _is_in_list(word.parents, focus):
            defined.add((*word.parents, word.text))
    return defined


def _is_in_list(parents: Keys, focus: Focus) -> bool:
    return any(is_list(focus.shape_at(parents[:length])) for length in range(1, len(parents) + 1))
