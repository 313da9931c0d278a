"""Keys that a schema does not list."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, maps
from advisorlint.base.records import Record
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


class Suggestion(Record):
    spelling: str  # The known key, as authors write it.
    is_typo: bool  # Whether the unknown key is close enough to it for a fix.


def absent_keys(document: Document, key: UnlistedKey, shape: Shape) -> dict[str, str]:
    """Return the known keys that the unknown key's map lacks, by their spelling. `shape` is that map's."""
    return {document.spelling(key.path[:-1], known): known for known in shape.keys if known not in key.parent}


def suggest_key(
    document: Document, key: UnlistedKey, shape: Shape, accepts: Callable[[str], bool] | None = None
) -> Suggestion | None:
    """Find the nearest known key that the map lacks. `accepts` tells whether a key could take the value."""
    written = str(document.as_written(key.path)[-1])
    candidates = absent_keys(document, key, shape)
    while nearest := Names(candidates).nearest(written):
        if accepts is None or accepts(candidates[nearest]):
            return Suggestion(spelling=nearest, is_typo=Names([nearest]).correct_typo(written) is not None)
        del candidates[nearest]
    return None


def unknown_key(document: Document, key: UnlistedKey, shape: Shape, suggestion: Suggestion | None) -> Diagnostic:
    """Report an unknown key. `shape` is its map's."""
    message, location = f"{document.name(key.path)} is not a known key", DataLocation(key.path, key=True)
    if suggestion:
        fix = fixes.rename_key(document, key.path, suggestion.spelling) if suggestion.is_typo else None
        return Diagnostic(message, location, did_you_mean(suggestion.spelling), fix)
    others = join_words(absent_keys(document, key, shape), "or")
    return Diagnostic(message, location, f"remove it, or use {others}" if others else "remove it")
