"""Finds where each key and value of a TOML text is written. tomli has validated the text, and gives the values.

No parser with wheels for every supported platform gives the place of a table's header, or of each part of a dotted key.
"""

import re
from contextlib import suppress
from typing import NamedTuple

import tomli

from advisorlint.base import limits
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Span
from advisorlint.readers.parsed import Entry, Positions
from advisorlint.readers.toml.versions import STRING

_STARTS_A_GAP = {" ", "\t", "\n", "#"}
_GAP = re.compile(r"[ \t\n]++|#.*")
_KEY_PART = re.compile(rf"(?P<bare>[A-Za-z0-9_-]++)|{STRING}")
_SCALAR = re.compile(rf"{STRING}|[\w.:+-]++(?: [0-9][\w.:+-]*+)?", re.DOTALL)  # A space may precede a time.


class RepeatedKey(NamedTuple):
    first: Span
    second: Span


class TomlLocator:
    """Walks a TOML text. `positions` has the first span of each path, and `repeats` each key that is set again."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._entries: dict[DataPath, Entry] = {}
        self._comments: list[Span] = []
        self._mentions: dict[DataPath, list[Span]] = {}
        self._table_counts: dict[DataPath, int] = {}
        self.repeats: list[RepeatedKey] = []
        with suppress(ValueError):  # After a repeated key, where tomli stops, the text may be broken in any way.
            self._add_statements()
        self.positions = Positions(entries=self._entries, comments=self._comments, mentions=self._mentions)

    def _add_statements(self) -> None:
        table: DataPath = ()
        while character := self._peek():
            if character == "[":
                table = self._add_table()
            else:
                self._add_pair(table)

    def _add_table(self) -> DataPath:
        """Returns the path of the table that a header opens."""
        start = self._offset
        closing = "]]" if self._text.startswith("[[", start) else "]"
        self._offset += len(closing)
        path, key = self._follow_key(())
        self._skip(closing)
        header = Span(start, self._offset)
        if closing == "]":
            self._add_entry(path, key, header)
            return path
        index = self._table_counts.get(path, 0)
        if index == 0:
            self._add_entry(path, key, header)
        self._table_counts[path] = index + 1
        self._entries[*path, index] = Entry(None, header)
        return (*path, index)

    def _add_pair(self, table: DataPath) -> None:
        path, key = self._follow_key(table)
        self._skip("=")
        self._add_entry(path, key, self._add_value(path))

    def _add_value(self, path: DataPath) -> Span:
        """Adds the entries inside a value, and returns its own span."""
        if len(path) > limits.DEPTH:
            raise ValueError("nested too deeply")
        character = self._peek()
        start = self._offset
        if character == "{":
            self._add_inline_table(path)
        elif character == "[":
            self._add_array(path)
        else:
            self._take(_SCALAR)
        return Span(start, self._offset)

    def _add_inline_table(self, path: DataPath) -> None:
        self._skip("{")
        while not self._skip("}"):
            self._add_pair(path)
            self._skip(",")

    def _add_array(self, path: DataPath) -> None:
        self._skip("[")
        index = 0
        while not self._skip("]"):
            self._entries[*path, index] = Entry(None, self._add_value((*path, index)))
            self._skip(",")
            index += 1

    def _follow_key(self, path: DataPath) -> tuple[DataPath, Span]:
        """Follow a dotted key, through the last table of each array of tables on the way."""
        while True:
            part = self._take(_KEY_PART)
            name = part["bare"] or next(iter(tomli.loads(f"{part[0]} = 0")))
            span = Span(*part.span())
            path = (*path, name)
            self._mentions.setdefault(path, []).append(span)
            if not self._skip("."):
                return path, span
            self._entries.setdefault(path, Entry(span, span))
            if path in self._table_counts:
                path = (*path, self._table_counts[path] - 1)
            if len(path) > limits.DEPTH:
                raise ValueError("nested too deeply")

    def _add_entry(self, path: DataPath, key: Span, value: Span) -> None:
        earlier = self._entries.get(path)
        if earlier and earlier.key:
            self.repeats.append(RepeatedKey(earlier.key, key))
        if earlier is None or earlier.key == earlier.value:  # A table's own header replaces an earlier mention.
            self._entries[path] = Entry(key, value)

    def _peek(self) -> str:
        """Move past white space and comments. Returns the next character, or nothing at the end."""
        while (character := self._text[self._offset : self._offset + 1]) in _STARTS_A_GAP:
            gap = _GAP.match(self._text, self._offset)
            assert gap is not None
            if character == "#":
                self._comments.append(Span(*gap.span()))
            self._offset = gap.end()
        return character

    def _skip(self, punctuation: str) -> bool:
        """Move past it, if it comes next."""
        is_next = self._peek() == punctuation[0]
        if is_next:
            self._offset += len(punctuation)
        return is_next

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        self._peek()
        token = pattern.match(self._text, self._offset)
        if token is None:
            raise ValueError("not TOML")
        self._offset = token.end()
        return token
