"""Converts keys between the snake_case that authors write and the camelCase of the schemas."""

import re
from functools import lru_cache
from typing import Any

from advisorlint.base.pointers import DataPath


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


def to_camel(value: Any, free_form: frozenset[str] = frozenset(), path: DataPath = ()) -> Any:
    """Convert keys at every depth, except inside the top-level maps named in `free_form`."""
    if isinstance(value, list):
        return [
            item if isinstance(item, str) else to_camel(item, path=(*path, index)) for index, item in enumerate(value)
        ]
    if not isinstance(value, dict):
        return value
    converted: dict[str, Any] = {}
    for key, child in value.items():
        name = camel(key)
        if name in converted:
            first = next(other for other in value if camel(other) == name)
            raise KeyCollisionError((*path, first), (*path, key))
        if isinstance(child, str) or name in free_form:
            converted[name] = child
        else:
            converted[name] = to_camel(child, path=(*path, key))
    return converted


def to_snake(value: Any, free_form: frozenset[str] = frozenset()) -> Any:
    """The inverse of `to_camel`."""
    if isinstance(value, list):
        return [to_snake(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {snake(key): child if key in free_form else to_snake(child) for key, child in value.items()}
