"""Checks on keys that the schema does not list, or that are in the wrong case."""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, maps
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Regex, Table
from advisorlint.checks.registry import check
from advisorlint.readers.keys import camel, snake
from advisorlint.schema import fixes
from advisorlint.schema.messages import unknown_keys
from advisorlint.schema.messages.unknown_keys import Suggestion, UnlistedKey
from advisorlint.schema.shape import Shape

_BOOLEAN_WORDS = {"true", "false", "yes", "no", "on", "off"}  # A host may read these as booleans.


class _Alias(Table):
    """
    Options:
        key: The unknown key.
        means: The known key to suggest.
        pattern: A regular expression that must be found in the value, or in one of its items.
    """

    key: str
    means: str
    pattern: Regex


@check("schema")
def unknown_key(context: FileContext, *, aliases: Sequence[_Alias] = ()) -> Iterator[Diagnostic]:
    """Reports keys that the schema does not list, in maps that do not set `additionalProperties`.

    Options:
        aliases: Top-level keys that count as a typo of a known key, although they are spelt differently.
    """
    document, schema = context.document, context.schema
    for base, record in document.records():
        unlisted = list(unknown_keys.unlisted(record, schema.shape, base))
        unknown_names = {str(key.path[-1]) for key in unlisted}
        for key in unlisted:
            path = key.path[len(base) :]
            map_path = path[:-1]
            if key.path in context.validation.invalid_paths or not schema.shape_at(record, map_path).lists_every_key:
                continue
            suggestion = _suggest_key(context, key, base, aliases)
            is_typo = suggestion is not None and suggestion.is_typo
            if not is_typo and _allows_other_keys(context, map_path):
                continue
            diagnostic = unknown_keys.unknown_key(document, key, schema.shape.at(map_path), suggestion)
            if not is_typo and (help_text := _help_to_move(context, path, unknown_names)):
                diagnostic = diagnostic._replace(help=help_text)
            elif suggestion is None and not map_path and context.open_top_level:
                diagnostic = diagnostic._replace(help="remove it, or suppress this finding if another tool reads it")
            yield diagnostic


@check("schema")
def misspelt_keys(context: FileContext, *, all_when_strict: bool = False) -> Iterator[Diagnostic]:
    """Reports typos of known keys, in inner maps that set `additionalProperties`.

    Options:
        all_when_strict: Whether the strict level reports their other unlisted keys too.
    """
    document = context.document
    reports_all = all_when_strict and context.level == "strict"
    for base, record in document.records():
        for map_path, mapping in maps(record):
            shape = context.schema.shape.at(map_path)
            if not map_path or not shape.keys or shape.lists_every_key:
                continue
            for name in filterfalse(shape.knows, mapping):
                key = UnlistedKey((*base, *map_path, name), mapping)
                if context.is_invalid(key.path):
                    continue
                suggestion = _suggest_key(context, key, base, aliases=())
                if reports_all or (suggestion and suggestion.is_typo):
                    yield unknown_keys.unknown_key(document, key, shape, suggestion)


def _suggest_key(
    context: FileContext, key: UnlistedKey, base: DataPath, aliases: Sequence[_Alias]
) -> Suggestion | None:
    """Find the known key that was meant. It is one that the map lacks, and whose schema accepts the value."""
    document = context.document
    path = key.path[len(base) :]
    value = document.value(key.path)
    readings = [value, True] if isinstance(value, str) and value.lower() in _BOOLEAN_WORDS else [value]

    def accepts(known_key: str) -> bool:
        record, known_path = document.value(base), (*path[:-1], known_key)
        return any(context.schema.would_accept(record, known_path, reading) for reading in readings)

    for alias in aliases:
        meant = alias.means
        applies = path == (alias.key,) and _has_match(alias.pattern, value)
        if applies and meant not in key.parent and accepts(meant):
            return Suggestion(spelling=document.spelling((), meant), is_typo=True)
    return unknown_keys.suggest_key(document, key, context.schema.shape.at(path[:-1]), accepts)


def _has_match(pattern: str, value: Any) -> bool:
    """Return whether the pattern is found in a text, or in an item of a list."""
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, str) and re.search(pattern, item) for item in items)


def _allows_other_keys(context: FileContext, map_path: DataPath) -> bool:
    return not map_path and context.open_top_level and context.level != "strict"


def _help_to_move(context: FileContext, path: DataPath, unknown_names: set[str]) -> str | None:
    """Name the map that knows this key. A key lands in the wrong one if it is a line too low or an indent out."""
    root = context.schema.shape
    keys_by_map = {}
    for map_path in _nearby_paths(root, path):
        known_keys = root.at(map_path).keys or root.at((*map_path, 0)).keys
        if path[-1] in known_keys:
            keys_by_map[map_path] = known_keys
    if not keys_by_map:
        return None
    # A lost header leaves all of its keys behind, so the map that knows the most of them is the likeliest.
    target = max(keys_by_map, key=lambda map_path: len(unknown_names.intersection(keys_by_map[map_path])))
    if not root.at(target).keys:
        return f"move it into an entry of {context.document.name(target)}"
    return f"move it {unknown_keys.destination(context.document, target)}"


def _nearby_paths(root: Shape, path: DataPath) -> Iterator[DataPath]:
    """Yield the maps above a key's own, and then the known keys of each of them, the nearest first."""
    ancestors = [path[:length] for length in reversed(range(len(path)))]
    yield from ancestors[1:]
    for ancestor in ancestors:
        yield from ((*ancestor, key) for key in root.at(ancestor).keys)


@check("schema")
def key_case(context: FileContext) -> Iterator[Diagnostic]:
    """Reports known keys that are written in camelCase."""
    document = context.document
    if not document.notation.convert_keys:
        return
    for written_path, mapping in maps(document.written):
        for written in filterfalse(str.islower, mapping):
            map_path = tuple(camel(segment) if isinstance(segment, str) else segment for segment in written_path)
            key = camel(written)
            shape = context.schema.shape.at(map_path[1:] if document.has_records else map_path)
            is_known = document.notation.converts(map_path) and key in shape.keys
            if is_known and written != snake(key):
                path = (*map_path, key)
                message = f"{document.name(path)} is not in snake_case"
                fix = fixes.rename_key(document, path, snake(key))
                yield Diagnostic(message, DataLocation(path, key=True), f"write {snake(key)}", fix)
