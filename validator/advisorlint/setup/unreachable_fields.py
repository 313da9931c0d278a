"""Keys and pointers of a user's format that no file could ever match."""

from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, children, segments, select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value
from advisorlint.readers.document import Notation
from advisorlint.readers.keys import camel
from advisorlint.schema.documents import LITERALS
from advisorlint.schema.shape import Shape

_CAMEL_CASE = "keys are converted to camelCase first, unless the manifest has convert-keys = false"
_FIELDS = ("/links/*/field", "/detect/*/field", "/protected/*", "/rules/*/options/field", "/rules/*/options/scope")


def unconverted_keys(node: Any, notation: Notation, path: DataPath = ()) -> Iterator[Diagnostic]:
    """snake_case names in a schema. A definition may be for a free-form map, so with one of those it is let be."""
    unconverted = {*notation.free_form, "definitions", "$defs"} if notation.free_form else set()
    for key, child in children(node) if notation.convert_keys else ():
        holder = path[-1] if path else None
        name = key if holder == "properties" else child if holder == "required" else None
        if isinstance(name, str) and camel(name) != name:
            at = DataLocation((*path, key), key=holder == "properties")
            yield Diagnostic(
                f"no file can have the key {format_value(name)}", at, f"write {camel(name)}: {_CAMEL_CASE}"
            )
        elif key not in unconverted and (holder == "properties" or key not in LITERALS):
            yield from unconverted_keys(child, notation, (*path, key))


def dead_pointers(manifest: dict[str, Any], shape: Shape, notation: Notation) -> Iterator[Diagnostic]:
    for path, pointer in (found for fields in _FIELDS for found in select(manifest, fields)):
        if pointer.startswith("/") and (
            help_text := _problem(segments(pointer), shape, notation, path[0] != "protected")
        ):
            yield Diagnostic(
                f"{format_value(pointer)} leads to no text in this format's files", DataLocation(path), help_text
            )


def _problem(route: tuple[str, ...], shape: Shape, notation: Notation, wants_text: bool) -> str | None:
    """A schema need not list every key, so only a near miss of a listed one counts against a pointer."""
    for at, step in enumerate(route):
        if notation.converts(route[:at]) and camel(step) != step:
            return f"write {camel(step)}: {_CAMEL_CASE}"
        if shape.said("type") == ["array"]:
            if step != "*" and not step.isdecimal():
                return f"put /* before /{step}, to name each item of the list"
            shape = shape.child(0)
        elif not shape.knows(step) and (correction := Names(shape.keys).correct_typo(step)):
            return did_you_mean(correction)
        else:
            shape = shape.child(step)
    return "add /*, to name each item of the list" if wants_text and shape.said("type") == ["array"] else None
