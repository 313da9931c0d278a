"""A required key that is not there. Often it is, under another name or in another place."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.base.similarity import Names
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value, join_words, shorten
from advisorlint.readers.document import Document
from advisorlint.schema import fixes
from advisorlint.schema import unknown_keys as keys
from advisorlint.schema.shape import Shape


class Strays:
    """The unknown keys of the value at `base`, each of which may account for one missing key."""

    def __init__(self, document: Document, shape: Shape, base: DataPath) -> None:
        self._document = document
        self._shape = shape
        self._base = base

    @cached_property
    def _by_name(self) -> dict[str | int, list[DataPath]]:
        found: dict[str | int, list[DataPath]] = {}
        for path, _ in keys.unlisted(self._document.value(self._base), self._shape, self._base):
            found.setdefault(path[-1], []).append(path)
        return found

    def _take(self, names: Iterable[str]) -> list[DataPath]:
        return [paths.pop(0) for paths in map(self._by_name.get, names) if paths]

    def _in_free_form(self, spelt: str) -> list[DataPath]:
        """A free-form map takes any key, and so hides one that belongs at the top level."""
        data, names = self._document.data, sorted(self._document.notation.free_form)
        return [(name, spelt) for name in names if isinstance(data.get(name), dict) and spelt in data[name]]

    def refill(self, diagnostic: Diagnostic, path: DataPath, shape: Shape) -> tuple[Diagnostic, list[DataPath]]:
        """The fault of a map that has no value, when its keys are there and only lack their indentation."""
        strays = self._take(key for key in shape.keys if self._by_name.get(key, [])[:1] == [(*path[:-1], key)])
        names = join_words(str(self._document.as_written(one)[-1]) for one in strays)
        return diagnostic._replace(help=f"indent {names} below it") if strays else diagnostic, strays

    def explain(
        self, path: DataPath, key: str, present: dict[str, Any], shape: Shape
    ) -> tuple[Diagnostic, list[DataPath]]:
        """The fault of the map at `path`, and the unknown keys that need no finding of their own."""
        document, wanted = self._document, shape.child(key)
        spelt = document.spelling(path, key)
        parts = wanted.keys or wanted.child(0).keys
        # Where domains is missing, a table named domain is a slip, and a text is a key that has lost its table.
        suspects = [one for one in present if one not in parts or isinstance(present[one], dict | list)]
        if renamed := self._misnamed(path, spelt, suspects, shape):
            return renamed
        strays = self._take([key]) or self._take(parts) or ([] if path else self._in_free_form(spelt))
        help_text = self._moving(strays, (*path, key)) if strays else _adding(spelt, wanted)
        return Diagnostic(
            f"{document.name(path)} has no {spelt}", DataLocation(path, key=True), help_text, fingerprint_parts=[key]
        ), strays

    def _misnamed(
        self, path: DataPath, spelt: str, present: list[str], shape: Shape
    ) -> tuple[Diagnostic, list[DataPath]] | None:
        document = self._document
        names = Names(document.spelling(path, key) for key in shape.keys or [spelt])
        for other in ((*path, key) for key in present if key not in shape.keys):
            written = str(document.as_written(other)[-1])
            if written != spelt and names.nearest(written) == spelt:
                fix = fixes.rename_key(document, other, spelt) if names.correct_typo(written) else None
                message = f"{document.name(path)} has {shorten(written)} where it needs {spelt}"
                return Diagnostic(message, DataLocation(other, key=True), f"rename it to {spelt}", fix), [other]
        return None

    def _moving(self, strays: list[DataPath], home: DataPath) -> str:
        document = self._document
        start = min(document.span(DataLocation(path, key=True)).start for path in strays)
        line, name = document.source.position(start).line, document.name(home)
        if document.as_written(strays[0])[-1] == document.as_written(home)[-1]:
            return f"move it from line {line} {keys.destination(document, home[:-1])}"
        is_header = "[" in document.source[Span(document.source.line_at(start).start, start)]
        if document.notation.syntax == "toml" and not is_header:
            brackets = 2 if self._shape.at(home[len(self._base) :]).said("items") else 1
            return f"its keys start on line {line}, so add {'[' * brackets}{name}{']' * brackets} above that line"
        return f"add it, and move {join_words(document.name(path) for path in strays)} into it"


def _adding(spelt: str, wanted: Shape) -> str:
    choices = join_words((one if isinstance(one, str) else format_value(one) for one in wanted.choices), "or")
    purpose = wanted.description.partition("\n")[0].partition(". ")[0].rstrip(".")
    return f"add {spelt}" + (f", set to {choices}" if choices else f". {purpose}" if purpose else "")
