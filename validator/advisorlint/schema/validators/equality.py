"""Equality as JSON Schema defines it: 1 equals 1.0 but not true, and the order of keys does not count."""

from collections.abc import Hashable
from typing import Any


def first_repeat(items: list[Any]) -> int | None:
    """The index of the first item that equals an earlier one."""
    seen: set[Hashable] = set()
    for index, item in enumerate(items):
        comparable = _comparable(item)
        if comparable in seen:
            return index
        seen.add(comparable)
    return None


def _comparable(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((key, _comparable(inner)) for key, inner in value.items())
    if isinstance(value, list):
        return list, *map(_comparable, value)
    return isinstance(value, bool), value
