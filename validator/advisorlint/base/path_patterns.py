"""Lists of patterns in the style of .gitignore."""

import os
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

    def matches(self, path: str) -> bool | None:
        """False if a negated pattern decides, and None if no pattern does. A folder's path ends in a separator."""
        if not path.startswith(self._prefix):
            return None
        return self._spec.check_file(path[len(self._prefix) :]).include

    def names_file(self, path: FilePath) -> bool:
        """Whether a pattern picks this file by its name, and not just as part of a folder."""
        last_names = (pattern.rpartition("/")[2] for pattern in self._patterns)
        return any(name.strip("*") and fnmatchcase(os.path.basename(path), name) for name in last_names)
