"""Finds where each key and value of a valid JSON text is written."""

import json
import re

import tree_sitter_json
from tree_sitter import Language, Node, Parser

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import Entry, Positions, repeated_key

_LANGUAGE = Language(tree_sitter_json.language())
# The grammar rejects the + in 1e+5. A digit in its place moves nothing, even if the match is inside a string.
_EXPONENT_SIGN = re.compile(rb"(?<=[0-9][eE])\+")


class JsonLocator:
    """Walks a JSON text. `positions` has the last span of each path, as that is the value that counts."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._entries: dict[DataPath, Entry] = {}
        self._visited = 0
        self.repeated_keys: list[Diagnostic] = []
        # One byte for each character, so that the parser's byte offsets are offsets into the text.
        content = _EXPONENT_SIGN.sub(b"0", source.text.encode("ascii", "replace"))
        tree = Parser(_LANGUAGE).parse(content)
        self._add_value(tree.root_node.named_children[0], (), key=None)
        self.positions = Positions(entries=self._entries)

    def _add_value(self, node: Node, path: DataPath, key: Span | None) -> None:
        # The reader has checked the limits on the data, but that lacks the values that a repeated key replaced.
        self._visited += 1
        if len(path) > limits.DEPTH:
            raise limits.too_deep(_span(node))
        if self._visited > limits.VALUES + 1:  # The root does not count.
            raise limits.too_many(_span(node))
        self._entries[path] = Entry(key, _span(node))
        if node.type == "object":
            self._add_pairs(node, path)
        elif node.type == "array":
            for index, item in enumerate(node.named_children):
                self._add_value(item, (*path, index), key=None)

    def _add_pairs(self, node: Node, path: DataPath) -> None:
        first_spans: dict[str, Span] = {}
        for pair in node.named_children:
            key_node, value_node = pair.named_children
            key = _span(key_node)
            name = json.loads(self._source[key])
            first = first_spans.setdefault(name, key)
            if first != key:
                self.repeated_keys.append(repeated_key(self._source, name, first, key).diagnostic)
            self._add_value(value_node, (*path, name), key)


def _span(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)
