"""Keys and pointers of a user's format that no file could ever match."""

from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, children, segments, select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value
from advisorlint.checks.options import Argument, Scope, TextField, of_type
from advisorlint.readers.document import Notation
from advisorlint.readers.keys import camel, free_form_paths
from advisorlint.schema.loading.index import LITERALS
from advisorlint.schema.shape import Shape

_CAMEL_CASE = "keys are converted to camelCase first, unless the manifest has convert-keys = false"
_FIELDS = ("/links/*/field", "/links/*/labelled-by", "/detect/*/field", "/protected/*")


def unconverted_keys(node: Any, notation: Notation, path: DataPath = ()) -> Iterator[Diagnostic]:
    """Find snake_case names in a schema. Definitions are skipped if they may be for a free-form map."""
    if not notation.convert_keys:
        return
    # A map that is named by `*` is below the last key of its path.
    named_keys = [[key for key in path if key != "*"] for path in free_form_paths(notation.free_form)]
    skipped = {*(keys[-1] for keys in named_keys if keys), "definitions", "$defs"} if named_keys else set()
    keyword = path[-1] if path else None
    for key, child in children(node):
        name = {"properties": key, "required": child}.get(str(keyword))
        if isinstance(name, str) and camel(name) != name:
            location = DataLocation((*path, key), key=keyword == "properties")
            message = f"no file can have the key {format_value(name)}"
            yield Diagnostic(message, location, f"write {camel(name)}: {_CAMEL_CASE}")
        elif key not in skipped and (keyword == "properties" or key not in LITERALS):
            yield from unconverted_keys(child, notation, (*path, key))


def dead_pointers(
    manifest: dict[str, Any], arguments: list[Argument], shape: Shape, notation: Notation
) -> Iterator[Diagnostic]:
    pointers = [pointer for field in _FIELDS for pointer in select(manifest, field)]
    for argument in (*of_type(arguments, TextField), *of_type(arguments, Scope)):
        if isinstance(argument.value, str):
            pointers.append((argument.path, argument.value))
        else:
            pointers += [((*argument.path, index), scope) for index, scope in enumerate(argument.value)]
    for path, pointer in pointers:
        if not pointer.startswith("/"):
            continue
        if help_text := _pointer_help(segments(pointer), shape, notation, wants_text=path[0] != "protected"):
            message = f"{format_value(pointer)} matches no text field in this format's files"
            yield Diagnostic(message, DataLocation(path), help_text)


def _pointer_help(path: tuple[str, ...], shape: Shape, notation: Notation, *, wants_text: bool) -> str | None:
    """None if the pointer may match. A schema need not list every key, so only a typo of a listed one counts."""
    for depth, segment in enumerate(path):
        if notation.converts(path[:depth]) and camel(segment) != segment:
            return f"write {camel(segment)}: {_CAMEL_CASE}"
        if _is_list(shape):
            if segment != "*" and not segment.isdecimal():
                return f"put /* before /{segment}, to name each item of the list"
            shape = shape.child(0)
        elif not shape.knows(segment) and (correction := Names(shape.keys).correct_typo(segment)):
            return did_you_mean(correction)
        else:
            shape = shape.child(segment)
    return "add /*, to name each item of the list" if wants_text and _is_list(shape) else None


def _is_list(shape: Shape) -> bool:
    return shape.keyword_values("type") == ["array"]
