"""Keys that a schema does not list."""

from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, maps
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, join_words
from advisorlint.readers.document import Document
from advisorlint.schema import fixes
from advisorlint.schema.shape import Shape


def unlisted(value: Any, shape: Shape, base: DataPath = ()) -> Iterator[tuple[DataPath, dict[str, Any]]]:
    """The path of each key that no part of the schema knows, with the map that holds it."""
    for path, present in maps(value):
        if (here := shape.at(path)).lists_every_key and not present.keys() <= here.keys.keys():
            yield from (((*base, *path, key), present) for key in present if not here.knows(key))


def free_keys(document: Document, parent: DataPath, present: dict[str, Any], shape: Shape) -> list[str]:
    """The keys that a map could still take, as authors write them."""
    return [document.spelling(parent, key) for key in shape.keys if key not in present]


def destination(document: Document, home: DataPath) -> str:
    """Where to move a key, so that it is in the map at `home`."""
    top = "to the top level" + ", above the first table" * (document.notation.syntax == "toml")
    return f"into {document.name(home)}" if home else top


def unknown_key(document: Document, path: DataPath, present: dict[str, Any], shape: Shape) -> Diagnostic:
    parent, written = path[:-1], str(document.as_written(path)[-1])
    known = [document.spelling(parent, key) for key in shape.keys]
    names = Names(known)
    correction = names.correct_typo(written)
    fix = (
        fixes.rename_key(document, path, correction)
        if correction in free_keys(document, parent, present, shape) and correction
        else None
    )
    nearest = names.nearest(written)
    help_text = did_you_mean(nearest) or "remove it" + f", or use {join_words(known, 'or')}" * bool(known)
    return Diagnostic(f"{document.name(path)} is not a known key", DataLocation(path, key=True), help_text, fix)
