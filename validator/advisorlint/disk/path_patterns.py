"""The lists of patterns in a configuration. Each means what it would as a .gitignore file beside the configuration."""

from collections.abc import Iterator
from typing import Any

from advisorlint.base.paths import FilePath
from advisorlint.disk.ignore_patterns import IgnorePatterns


class PathPatterns:
    """Patterns that start from one folder."""

    def __init__(self, root: FilePath, lines: list[str]) -> None:
        self._root = root
        self._lines = lines
        self._patterns = IgnorePatterns(lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return PathPatterns, (self._root, self._lines)

    def matches(self, path: FilePath) -> bool:
        """As in git, a folder that matches covers all below it, and no later `!` takes any of that out."""
        if path == self._root or not path.is_within(self._root):
            return False
        return any(self._picked_folders(path)) or self._picks(path.relative_to(self._root), is_folder=False)

    def folder_of(self, path: FilePath) -> FilePath:
        """For a file that matches: the outermost folder above it that does, or else its own."""
        return next(map(self._root.resolve, self._picked_folders(path)), path.parent)

    def _picked_folders(self, path: FilePath) -> Iterator[str]:
        names = path.relative_to(self._root).split("/")
        folders = ("/".join(names[:depth]) for depth in range(1, len(names)))
        return (folder for folder in folders if self._picks(folder, is_folder=True))

    def names_file(self, path: FilePath) -> bool:
        """Whether a pattern picks this file by its name, and not just as part of a folder."""
        relative_path = path.relative_to(self._root)
        matching = self._patterns.matching(relative_path, is_folder=False)
        return any(pattern.has_a_name and not pattern.is_negated for pattern in matching)

    def _picks(self, relative_path: str, *, is_folder: bool) -> bool:
        pattern = self._patterns.last_match(relative_path, is_folder=is_folder)
        return pattern is not None and not pattern.is_negated
