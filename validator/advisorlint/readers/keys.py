"""Converts keys between the snake_case that authors write and the camelCase of the schemas."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from advisorlint.base.pointers import DataPath, segments

_Patterns = tuple[tuple[str, ...], ...]  # Paths of camelCase keys, in which `*` stands for any key or index.


class KeyCollisionError(Exception):
    """Two keys of one map become the same key. Both paths have the keys as they are written."""

    def __init__(self, first: DataPath, second: DataPath) -> None:
        super().__init__(first, second)
        self.first = first
        self.second = second


@lru_cache(maxsize=4096)
def camel(key: str) -> str:
    return re.sub("_([a-z])", lambda match: match[1].upper(), key)


@lru_cache(maxsize=4096)
def snake(key: str) -> str:
    return re.sub("[A-Z]", lambda match: "_" + match[0].lower(), key)


@lru_cache(maxsize=256)
def free_form_paths(free_form: frozenset[str]) -> _Patterns:
    """The paths that a manifest's `free-form` names. Each entry is a pointer, a top-level key, or keys with dots."""
    paths = set()
    for entry in free_form:
        spellings = [segments(entry)] if entry.startswith("/") else [(entry,), re.split("[./]", entry)]
        paths |= {tuple(map(camel, keys)) for keys in spellings}
    return tuple(sorted(paths))


def is_in_free_form_map(path: DataPath, free_form: frozenset[str]) -> bool:
    """Whether a path leads to a free-form map, or into one."""
    patterns = free_form_paths(free_form)
    for segment in path:
        patterns = _below(patterns, camel(str(segment)))
        if () in patterns:
            return True
    return False


def _below(patterns: _Patterns, segment: str) -> _Patterns:
    """What is left of the patterns that lead through this segment. An empty one has reached its map."""
    return patterns and tuple(pattern[1:] for pattern in patterns if pattern[0] in (segment, "*"))


def to_camel(value: Any, free_form: frozenset[str] = frozenset(), path: DataPath = ()) -> Any:
    """Convert keys at every depth, except inside the maps that `free_form` names."""
    return _convert(value, camel, free_form_paths(free_form), path)


def to_snake(value: Any, free_form: frozenset[str] = frozenset()) -> Any:
    """The inverse of `to_camel`."""
    return _convert(value, snake, free_form_paths(free_form), ())


def _convert(value: Any, spell: Callable[[str], str], patterns: _Patterns, path: DataPath) -> Any:
    if () in patterns:
        return value
    if isinstance(value, list):
        return [
            item if isinstance(item, str) else _convert(item, spell, _below(patterns, str(index)), (*path, index))
            for index, item in enumerate(value)
        ]
    if not isinstance(value, dict):
        return value
    converted: dict[str, Any] = {}
    for key, child in value.items():
        name = spell(key)
        if name in converted:
            first = next(other for other in value if spell(other) == name)
            raise KeyCollisionError((*path, first), (*path, key))
        if isinstance(child, str):
            converted[name] = child
        else:
            converted[name] = _convert(child, spell, _below(patterns, camel(key)), (*path, key))
    return converted
