"""Looking up which of many globs a path may match, without trying each."""

import os
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

_Owner = TypeVar("_Owner")


class GlobIndex(Generic[_Owner]):
    """A pattern can match only a path that has its extension, and each of its names that has no wildcard."""

    def __init__(self, owners: Iterable[tuple[_Owner, Sequence[str]]]) -> None:
        """Each owner comes with its patterns."""
        self._needs = [(owner, list(map(_fixed_parts, patterns))) for owner, patterns in owners]
        self._known_parts = frozenset(part for _, needs in self._needs for parts in needs for part in parts)
        self._owners_by_parts: dict[frozenset[str], list[_Owner]] = {}

    def candidates(self, path: str) -> list[_Owner]:
        """The owners whose patterns may match, in any letter case. They keep their order."""
        names = path.lower().split(os.sep)
        parts = self._known_parts.intersection([*names, _extension(names[-1])])
        if parts not in self._owners_by_parts:
            self._owners_by_parts[parts] = [owner for owner, needs in self._needs if any(map(parts.issuperset, needs))]
        return self._owners_by_parts[parts]


def _fixed_parts(pattern: str) -> set[str]:
    names = pattern.lower().split("/")
    parts = [*names, _extension(names[-1])] if "." in names[-1] else names
    return {part for part in parts if part and "*" not in part and "?" not in part}


def _extension(name: str) -> str:
    """With a slash before it, so that it is no name."""
    return "/" + name.rpartition(".")[2]
