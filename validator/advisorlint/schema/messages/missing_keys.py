"""Diagnostics for required keys. A missing key is often there, under another name or in another map."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, select, to_pointer
from advisorlint.base.similarity import Names
from advisorlint.base.source import Span
from advisorlint.base.wording import join_words, shorten
from advisorlint.readers.document import Document
from advisorlint.readers.keys import free_form_paths
from advisorlint.schema import fixes
from advisorlint.schema.messages import snippets, unknown_keys
from advisorlint.schema.messages.schema_error import SchemaError
from advisorlint.schema.shape import Shape


class Explanation(NamedTuple):
    diagnostic: Diagnostic
    unknown_keys: Sequence[DataPath] = ()  # The diagnostic covers these, so they need no finding of their own.


class MissingKeys:
    """Explains the keys that the value at `base` lacks. Each unknown key accounts for one of them at most."""

    def __init__(self, document: Document, shape: Shape, base: DataPath) -> None:
        self._document = document
        self._shape = shape
        self._base = base

    def find_misspelt(self, error: SchemaError, key: str) -> Explanation | None:
        """Look in the map for an unknown key that was meant to be `key`."""
        document = self._document
        spelling = document.spelling(error.path, key)
        known_names = Names(document.spelling(error.path, known) for known in error.shape.keys or [spelling])
        own_name = Names([spelling])  # Rules out most keys more quickly.
        inner_keys = _inner_keys(error.shape.child(key))
        for other_key, value in error.value.items():
            # If `domains` is missing, a table named `domain` is a typo, but a text is a key that has lost its table.
            has_lost_its_table = other_key in inner_keys and not isinstance(value, dict | list)
            if other_key in error.shape.keys or has_lost_its_table:
                continue
            path = (*error.path, other_key)
            written = str(document.as_written(path)[-1])
            if written != spelling and own_name.nearest(written) and known_names.nearest(written) == spelling:
                message = f"{document.name(error.path)} has {shorten(written)} where it needs {spelling}"
                fix = fixes.rename_key(document, path, spelling) if known_names.correct_typo(written) else None
                diagnostic = Diagnostic(message, DataLocation(path, key=True), f"rename it to {spelling}", fix)
                return Explanation(diagnostic, [path])
        return None

    def explain_absent(self, error: SchemaError, key: str) -> Explanation:
        """Say how to add `key` to the map, or how to move it there if it or its own keys are elsewhere."""
        document = self._document
        spelling = document.spelling(error.path, key)
        key_shape = error.shape.child(key)
        misplaced = self._take([key]) or self._take(_inner_keys(key_shape))
        if not misplaced and not error.path:
            misplaced = self._in_free_form_maps(spelling)
        if misplaced:
            help_text = self._help_to_move(misplaced, (*error.path, key))
        else:
            help_text = snippets.help_to_add(document, (*error.path, key), key_shape)
        message = f"{document.name(error.path)} has no {spelling}"
        diagnostic = Diagnostic(message, DataLocation(error.path, key=True), help_text, fingerprint_parts=[key])
        return Explanation(diagnostic, misplaced)

    def explain_null(self, error: SchemaError, diagnostic: Diagnostic) -> Explanation:
        """Improve the diagnostic for a map with no value, if its keys are there and only lack their indentation."""
        unindented = self._take(key for key in error.shape.keys if self._is_next_in(key, error.path[:-1]))
        if not unindented:
            return Explanation(diagnostic)
        names = join_words(str(self._document.as_written(path)[-1]) for path in unindented)
        return Explanation(diagnostic._replace(help=f"indent {names} below it"), unindented)

    @cached_property
    def _unknown_by_name(self) -> dict[str | int, list[DataPath]]:
        by_name: dict[str | int, list[DataPath]] = {}
        for path, _ in unknown_keys.unlisted(self._document.value(self._base), self._shape, self._base):
            by_name.setdefault(path[-1], []).append(path)
        return by_name

    def _is_next_in(self, name: str, parent: DataPath) -> bool:
        """Return whether the next unknown key of this name is in the map at `parent`."""
        paths = self._unknown_by_name.get(name)
        return paths is not None and paths[:1] == [(*parent, name)]

    def _take(self, names: Iterable[str]) -> list[DataPath]:
        """Remove and return the next unknown key of each name."""
        return [paths.pop(0) for name in names if (paths := self._unknown_by_name.get(name))]

    def _in_free_form_maps(self, key: str) -> list[DataPath]:
        """Find a top-level key that has ended up in a free-form map, where no key counts as unknown."""
        document = self._document
        pointers = [to_pointer((*path, key)) for path in free_form_paths(document.notation.free_form)]
        return [path for pointer in pointers for path, _ in select(document.data, pointer)]

    def _help_to_move(self, misplaced: list[DataPath], target: DataPath) -> str:
        document, source = self._document, self._document.source
        start = min(document.span(DataLocation(path, key=True)).start for path in misplaced)
        line = source.position(start).line
        if document.as_written(misplaced[0])[-1] == document.as_written(target)[-1]:
            return f"move it from line {line} {unknown_keys.destination(document, target[:-1])}"
        is_in_header = "[" in source[Span(source.line_at(start).start, start)]
        if document.notation.syntax == "toml" and not is_in_header:
            is_list = bool(self._shape.at(target[len(self._base) :]).keyword_values("items"))
            header = snippets.toml_header(document, target, is_list=is_list)
            return f"its keys start on line {line}, so add {header} above that line"
        return f"add it, and move {join_words(document.name(path) for path in misplaced)} into it"


def _inner_keys(shape: Shape) -> dict[str, None]:
    """Return the keys of a map, or of each map in a list."""
    return shape.keys or shape.child(0).keys
