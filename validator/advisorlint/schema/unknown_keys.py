"""Keys that a schema does not list."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, maps
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, join_words
from advisorlint.readers.document import Document
from advisorlint.schema import fixes
from advisorlint.schema.shape import Shape


class UnlistedKey(NamedTuple):
    path: DataPath
    parent: dict[str, Any]  # The map that has the key.


def unlisted(value: Any, shape: Shape, base: DataPath = ()) -> Iterator[UnlistedKey]:
    """Yield each key, at any depth, that no part of the schema knows."""
    for path, mapping in maps(value):
        map_shape = shape.at(path)
        if not map_shape.lists_every_key or mapping.keys() <= map_shape.keys.keys():
            continue
        for key in mapping:
            if not map_shape.knows(key):
                yield UnlistedKey((*base, *path, key), mapping)


def destination(document: Document, target: DataPath) -> str:
    """Say where to move a key, so that it is in the map at `target`."""
    if target:
        return f"into {document.name(target)}"
    if document.notation.syntax == "toml":
        return "to the top level, above the first table"
    return "to the top level"


def unknown_key(document: Document, path: DataPath, parent: dict[str, Any], shape: Shape) -> Diagnostic:
    """Report the key at `path`. `parent` is the map that has it, and `shape` is that map's."""
    written = str(document.as_written(path)[-1])
    keys_by_spelling = {document.spelling(path[:-1], key): key for key in shape.keys}
    names = Names(keys_by_spelling)
    correction = names.correct_typo(written)
    fix = None
    if correction and keys_by_spelling[correction] not in parent:
        fix = fixes.rename_key(document, path, correction)
    help_text = did_you_mean(names.nearest(written))
    if help_text is None:
        help_text = f"remove it, or use {join_words(keys_by_spelling, 'or')}" if keys_by_spelling else "remove it"
    return Diagnostic(f"{document.name(path)} is not a known key", DataLocation(path, key=True), help_text, fix)
