"""The lists of patterns in a configuration. They are written as in .gitignore, and cover all below a match."""

import re
from fnmatch import fnmatchcase
from typing import Any

from advisorlint.base.paths import FilePath


class PathPatterns:
    """Patterns that start from one folder. An invalid pattern raises `ValueError`."""

    def __init__(self, root: FilePath, patterns: list[str]) -> None:
        from pathspec import GitIgnoreSpec

        self._root = root
        self._prefix = root.child("")
        self._patterns = patterns
        try:
            self._spec = GitIgnoreSpec.from_lines(patterns)
        except re.error as error:
            raise ValueError(patterns) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return PathPatterns, (self._root, self._patterns)

    def matches(self, path: str) -> bool:
        return path.startswith(self._prefix) and self._spec.match_file(path[len(self._prefix) :])

    def names_file(self, path: FilePath) -> bool:
        """Whether a pattern picks this file by its name, and not just as part of a folder."""
        last_names = (pattern.rpartition("/")[2] for pattern in self._patterns)
        return any(name.strip("*") and fnmatchcase(path.name, name) for name in last_names)
