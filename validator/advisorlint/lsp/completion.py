"""Completion, hover text and definitions, from a format's schema and its links."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import segments
from advisorlint.base.source import Span
from advisorlint.checks.collection import Collection
from advisorlint.checks.labelled_lines import labelled
from advisorlint.checks.links import Link
from advisorlint.checks.summary import FileSummary
from advisorlint.lsp.cursor import Cursor, Word, cursor_at
from advisorlint.readers.document import Document, Notation, read_document
from advisorlint.readers.keys import camel
from advisorlint.schema.fixes import PLAIN
from advisorlint.schema.shape import Shape
from advisorlint.setup.formats import Format

_SEPARATOR = re.compile(r"[ \t]*[:=.\]]")


class Offer(NamedTuple):
    label: str
    text: str  # What takes the place of the word.
    kind: Literal["key", "choice", "name"]
    description: str


class Assistant:
    """For one place in a file that has just been checked, or in a companion of it."""

    def __init__(
        self, format: Format, summary: FileSummary, collection: Collection, path: FilePath, offset: int
    ) -> None:
        self._collection = collection
        self._summary = summary
        self._format = format
        is_main = path == summary.path
        notation = self._format.notation(path) if is_main else Notation("markdown")
        self._document = read_document(collection.files, path, notation)
        self._link: Link | None = None
        self.cursor = self._in_data(offset) if is_main else self._on_labelled_line(offset)

    def _in_data(self, offset: int) -> Cursor | None:
        cursor = cursor_at(self._document, offset)
        if cursor and cursor.word.role in ("value", "item"):
            route = self._route(cursor.word.parents)
            fields = {_without_lists(link.field): link for link in self._format.links.values() if link.field}
            self._link = fields.get(route)
        return cursor

    def _on_labelled_line(self, offset: int) -> Cursor | None:
        source = self._document.source
        for link in self._format.links.values():
            if link.file and source.path.endswith(link.file) and not self._document.failure:
                for span in labelled(self._document, link.label, source.line_at(offset)):
                    if span.start <= offset <= span.end:
                        self._link = link
                        return Cursor(Word("value", (), span, source[span]))
        return None

    def _route(self, written: tuple[str, ...]) -> tuple[str, ...]:
        converts = self._document.notation.converts
        return tuple(camel(key) if converts(written[:at]) else key for at, key in enumerate(written))

    def _shape(self, written: tuple[str, ...]) -> Shape:
        shape = self._format.schema.shape
        for key in self._route(written):
            shape = _item(shape).child(key)
        return shape

    def offers(self) -> Iterator[Offer]:
        if self.cursor is None:
            return
        word = self.cursor.word
        shape = _item(self._shape(word.parents))
        if self._link:
            targets = self._collection.targets_of(self._link)
            for name in sorted(targets.names(self._link)):
                if others := [one for one in targets.find(self._link, name).targets[:3] if one is not self._summary]:
                    yield Offer(name, self._literal(name), "name", ", ".join(one.path.display for one in others))
        elif word.role in ("value", "item"):
            for choice in shape.choices:
                label = choice if isinstance(choice, str) else json.dumps(choice)
                yield Offer(label, self._literal(choice), "choice", _meaning(shape, label))
        if word.role != "value":
            yield from self._keys(self.cursor, shape)

    def _keys(self, cursor: Cursor, shape: Shape) -> Iterator[Offer]:
        word, document = cursor.word, self._document
        separator = " = " if document.notation.syntax == "toml" else ": "
        if word.role == "table" or _SEPARATOR.match(document.source.text, word.span.end):
            separator = ""
        for key in shape.keys:
            name, below = document.spelling(word.parents, key), _item(shape.child(key))
            is_table = bool(below.keys) or "object" in below.keyword_values("type")
            if name not in cursor.siblings and (is_table or word.role != "table"):
                yield Offer(name, name + separator, "key", _described(shape.child(key)))

    def _literal(self, value: Any) -> str:
        syntax = self._document.notation.syntax
        is_bare = syntax in ("lines", "markdown") or (syntax != "toml" and PLAIN.fullmatch(str(value)))
        return value if isinstance(value, str) and is_bare else json.dumps(value, ensure_ascii=False)

    def hover(self) -> str:
        if self.cursor is None or not self.cursor.word.text or self._document.notation.syntax == "markdown":
            return ""
        word = self.cursor.word
        if word.role in ("key", "table"):
            return _described(self._shape((*word.parents, word.text)))
        shape = self._shape(word.parents)
        return _meaning(_item(shape), word.text) or _described(shape)

    def definitions(self) -> Iterator[tuple[FilePath, Span]]:
        """Where each file that the word names has that name."""
        if self.cursor and self._link:
            step, holders, _ = self._collection.targets_of(self._link).find(self._link, self.cursor.word.text)
            for holder in holders:
                yield holder.path, _place_of(self._collection.context(holder).document, holder, step.field)


def _without_lists(pointer: str) -> tuple[str, ...]:
    return tuple(step for step in segments(pointer) if step != "*")


def _item(shape: Shape) -> Shape:
    """A cursor's path has no list indices, so a list stands for its items."""
    return shape.child(0) if shape.keyword_values("items") else shape


def _place_of(document: Document, summary: FileSummary, field: str) -> Span:
    entries = (document.entry(path) for path, _ in summary.values.get(field, ()))
    return next((entry.value for entry in entries if entry), Span(0, 0))


def _meaning(shape: Shape, choice: str) -> str:
    """A description explains its choices in lines of the form `- CHOICE: meaning`."""
    line = re.search(rf"^- (`?{re.escape(choice)}`?: .*)", shape.description, re.MULTILINE)
    return line[1] if line else ""


def _described(shape: Shape) -> str:
    default = [f"Default: `{json.dumps(value, ensure_ascii=False)}`" for value in shape.keyword_values("default")[:1]]
    return "\n\n".join(filter(None, [shape.description, *default]))
