"""Finds where each key and value of a TOML text is written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import tomli
import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from advisorlint.base import limits
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Span
from advisorlint.readers.parsed import Entry, Positions
from advisorlint.readers.toml.versions import TOKEN

_LANGUAGE = Language(tree_sitter_toml.language())


class RepeatedKey(NamedTuple):
    first: Span
    second: Span


class TomlLocator:
    """Walks a TOML text. `positions` has the first span of each path, and `repeats` each key that is set again."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._entries: dict[DataPath, Entry] = {}
        self._comments: list[Span] = []
        self._mentions: dict[DataPath, list[Span]] = {}
        self._table_counts: dict[DataPath, int] = {}
        self.repeats: list[RepeatedKey] = []
        # One byte for each character, so that the parser's byte offsets are offsets into the text.
        tree = Parser(_LANGUAGE).parse(self._as_version_1_0().encode("ascii", "replace"))
        for node in tree.root_node.named_children:
            if node.type == "pair":
                self._add_pair(node, ())
            elif node.type in ("table", "table_array_element"):
                self._add_table(node)
        self.positions = Positions(entries=self._entries, comments=self._comments, mentions=self._mentions)

    def _as_version_1_0(self) -> str:
        """The grammar is TOML 1.0, so rewrite what 1.1 adds, at the same length. This also collects the comments."""
        depth = 0

        def rewrite(token: re.Match[str]) -> str:
            nonlocal depth
            text = token[0]
            if text == "{":
                depth += 1
            elif text == "}":
                depth -= 1
            if token["comment"]:
                self._comments.append(Span(*token.span()))
            if token["string"] or token["time"]:
                return "'" + "x" * (len(text) - 2) + "'"
            if token["comment"] or token["comma"] or (text == "\n" and depth > 0):
                return " " * len(text)
            return text

        return TOKEN.sub(rewrite, self._text)

    def _key_parts(self, node: Node) -> Iterator[tuple[str, Span]]:
        parts = []
        while node.type == "dotted_key":
            node, *_, last = node.named_children
            parts.append(last)
        for part in [node, *reversed(parts)]:
            text = self._text[part.start_byte : part.end_byte]
            name = next(iter(tomli.loads(f"{text} = 0"))) if part.type == "quoted_key" else text
            yield name, Span(part.start_byte, part.end_byte)

    def _follow_key(self, node: Node, path: DataPath) -> tuple[DataPath, Span]:
        """Follow a dotted key, through the last table of each array of tables on the way."""
        *parents, (last, last_span) = self._key_parts(node)
        for name, span in parents:
            path = (*path, name)
            self._entries.setdefault(path, Entry(span, span))
            self._mentions.setdefault(path, []).append(span)
            if path in self._table_counts:
                path = (*path, self._table_counts[path] - 1)
        self._mentions.setdefault((*path, last), []).append(last_span)
        return (*path, last), last_span

    def _add_entry(self, path: DataPath, key: Span, value: Span) -> None:
        earlier = self._entries.get(path)
        if earlier and earlier.key:
            self.repeats.append(RepeatedKey(earlier.key, key))
        if earlier is None or earlier.key == earlier.value:  # A table's own header replaces an earlier mention.
            self._entries[path] = Entry(key, value)

    def _add_table(self, node: Node) -> None:
        path, key = self._follow_key(node.named_children[0], ())
        header = Span(node.start_byte, node.children[2].end_byte)
        if node.type == "table":
            self._add_entry(path, key, header)
        else:
            index = self._table_counts.get(path, 0)
            if index == 0:
                self._add_entry(path, key, header)
            self._table_counts[path] = index + 1
            path = (*path, index)
            self._entries[path] = Entry(None, header)
        self._add_pairs(node, path)

    def _add_pairs(self, node: Node, path: DataPath) -> None:
        for child in node.named_children:
            if child.type == "pair":
                self._add_pair(child, path)

    def _add_pair(self, node: Node, table: DataPath) -> None:
        key_node, value = node.named_children[0], node.named_children[-1]
        path, key = self._follow_key(key_node, table)
        self._add_entry(path, key, Span(value.start_byte, value.end_byte))
        self._add_children(value, path)

    def _add_children(self, node: Node, path: DataPath) -> None:
        if len(path) > limits.DEPTH:
            return
        if node.type == "inline_table":
            self._add_pairs(node, path)
        elif node.type == "array":
            for index, item in enumerate(node.named_children):
                self._entries[*path, index] = Entry(None, Span(item.start_byte, item.end_byte))
                self._add_children(item, (*path, index))
