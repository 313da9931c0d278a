"""Paths into JSON data, and the JSON Pointers that name them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from advisorlint.base.lazy_regex import lazy_regex

DataPath = tuple[str | int, ...]
CONTAINERS = frozenset({dict, list})
_INDEX = lazy_regex(r"0|[1-9][0-9]{0,9}")


def to_pointer(path: DataPath) -> str:
    return "".join("/" + str(segment).replace("~", "~0").replace("/", "~1") for segment in path)


@lru_cache(maxsize=1024)
def segments(pointer: str) -> tuple[str, ...]:
    return tuple(segment.replace("~1", "/").replace("~0", "~") for segment in pointer.split("/")[1:])


def children(value: Any) -> Iterator[tuple[str | int, Any]]:
    """The entries of a map or a list. Other values have none."""
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        yield from enumerate(value)


def maps(data: Any) -> Iterator[tuple[DataPath, dict[str, Any]]]:
    """Every map in the data, the outer ones first."""
    containers: list[tuple[DataPath, Any]] = [((), data)] if type(data) in CONTAINERS else []
    for path, value in containers:
        if is_map := type(value) is dict:
            yield path, value
        for key, child in value.items() if is_map else enumerate(value):
            if type(child) in CONTAINERS:
                containers.append(((*path, key), child))


def select(data: Any, pointer: str, base: DataPath = ()) -> list[tuple[DataPath, Any]]:
    """What a pointer names, if it is there. The segment `*` stands for every entry of a list or a map."""
    matches = [(base, data)]
    for segment in segments(pointer):
        below: list[tuple[DataPath, Any]] = []
        for path, value in matches:
            if segment == "*":
                below += [((*path, key), child) for key, child in children(value)]
            elif isinstance(value, list) and _INDEX.fullmatch(segment) and int(segment) < len(value):
                below.append(((*path, int(segment)), value[int(segment)]))
            elif isinstance(value, dict) and segment in value:
                below.append(((*path, segment), value[segment]))
        matches = below
    return matches
