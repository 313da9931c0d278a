"""Finds where each key and value of a valid JSON text is written."""

import json
import re

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import Entry, Positions, repeated_key

_decode_at = json.JSONDecoder().raw_decode  # Gives the value at an offset, and where it ends.
_NEXT_TOKEN = re.compile(r"[^\s,:]")


class JsonLocator:
    """Walks a JSON text. `positions` has the last span of each path, as that is the value that counts."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._entries: dict[DataPath, Entry] = {}
        self._visited = 0
        self.repeated_keys: list[Diagnostic] = []
        self._add_value(self._next_token(0), (), key=None)
        self.positions = Positions(entries=self._entries)

    def _add_value(self, start: int, path: DataPath, key: Span | None) -> int:
        """Returns where the value ends, as the methods below do."""
        text = self._source.text
        # The reader has checked the limits on the data, but that lacks the values that a repeated key replaced.
        self._visited += 1
        if len(path) > limits.DEPTH:
            raise limits.too_deep(Span(start, start + 1))
        if self._visited > limits.VALUES + 1:  # The root does not count.
            raise limits.too_many(Span(start, start + 1))
        if text[start] == "{":
            end = self._add_pairs(start, path)
        elif text[start] == "[":
            end = self._add_items(start, path)
        else:
            _, end = _decode_at(text, start)
        self._entries[path] = Entry(key, Span(start, end))
        return end

    def _add_items(self, start: int, path: DataPath) -> int:
        offset = self._next_token(start + 1)
        index = 0
        while self._source.text[offset] != "]":
            offset = self._next_token(self._add_value(offset, (*path, index), key=None))
            index += 1
        return offset + 1

    def _add_pairs(self, start: int, path: DataPath) -> int:
        first_spans: dict[str, Span] = {}
        offset = self._next_token(start + 1)
        while self._source.text[offset] != "}":
            name, key_end = _decode_at(self._source.text, offset)
            key = Span(offset, key_end)
            first = first_spans.setdefault(name, key)
            if first != key:
                self.repeated_keys.append(repeated_key(self._source, name, first, key).diagnostic)
            offset = self._next_token(self._add_value(self._next_token(key_end), (*path, name), key))
        return offset + 1

    def _next_token(self, offset: int) -> int:
        token = _NEXT_TOKEN.search(self._source.text, offset)
        assert token is not None
        return token.start()
