"""A configuration's `[extra-values.<format>]` tables: further values for the enums of a format's schema."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.formats.format import Format
from advisorlint.readers.keys import snake
from advisorlint.schema.shape import Shape

ExtraValues = dict[str, dict[str, Any]]  # As in the configuration: lists of values by field, by format.
_MAX_DEPTH = 8  # A schema may contain itself.


class _Field(NamedTuple):
    name: str  # Such as `voice.style`.
    values: Any
    path: DataPath  # In its format's table.


def with_extra_values(format: Format, extra_values: ExtraValues) -> Format:
    """A format also gets the values of the formats that it extends."""
    values_by_path: dict[tuple[str, ...], list[Any]] = {}
    for ancestor in format.lineage:
        for field in _fields(extra_values.get(ancestor.id, {})):
            values_by_path.setdefault(_key_path(field.name, ancestor), []).extend(field.values)
    return format.replace(schema=format.schema.with_extra_values(values_by_path)) if values_by_path else format


def invalid_fields(table: dict[str, Any], base: DataPath, format: Format) -> Iterator[Diagnostic]:
    for field in _fields(table):
        choices = format.schema.enum_at(_key_path(field.name, format))
        if choices is not None:
            yield from _respellings(field, base, choices, format)
        else:
            enums = list(_enum_names(format, format.schema.shape, ()))
            listing = f"its enums are {join_words(enums)}" if enums else "it has none, so remove this key"
            message = f"{format_value(field.name)} is not an enum of {format.id}"
            help_text = did_you_mean(Names(enums).nearest(field.name), listing)
            yield Diagnostic(message, DataLocation((*base, *field.path), key=True), help_text)


def _respellings(field: _Field, base: DataPath, choices: list[Any], format: Format) -> Iterator[Diagnostic]:
    """A locked rule looks for exact values, so another spelling of one would get round it."""
    if not any(rule.locked and rule.check for rule in format.rules.values()):
        return
    own_values = Names(choice for choice in choices if isinstance(choice, str))
    for index, value in enumerate(field.values):
        if isinstance(value, str) and value not in choices and (original := own_values.correct_typo(value)):
            message = (
                f"{format_value(value)} is too close to {format_value(original)}, and {format.id} has a locked rule"
            )
            yield Diagnostic(message, DataLocation((*base, *field.path, index)), f"use {original} in the files")


def _fields(table: dict[str, Any], path: DataPath = ()) -> Iterator[_Field]:
    """Without quotes, TOML reads `voice.style` as a table within a table. Both spellings are accepted."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _fields(value, (*path, key))
        else:
            yield _Field(".".join(map(str, (*path, key))), value, (*path, key))


def _key_path(name: str, format: Format) -> tuple[str, ...]:
    written = tuple(name.replace("[]", "").split("."))
    return tuple(map(str, format.notation("").converted(written)))


def _enum_names(format: Format, shape: Shape, path: tuple[str, ...]) -> Iterator[str]:
    if shape.keyword_values("items"):
        shape = shape.child(0)
    if path and shape.keyword_values("enum"):
        converts = format.notation("").converts
        yield ".".join(snake(key) if converts(path[:depth]) else key for depth, key in enumerate(path))
    for key in shape.keys if len(path) < _MAX_DEPTH else ():
        yield from _enum_names(format, shape.child(key), (*path, key))
