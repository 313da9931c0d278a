"""The files that git ignores."""

import os
from contextlib import suppress
from typing import NamedTuple

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.files import Files, FileType
from advisorlint.base.path_patterns import PathPatterns
from advisorlint.base.paths import FilePath


class GitIgnore(NamedTuple):
    """The .gitignore files that apply in one folder, the outermost first."""

    pattern_files: tuple[PathPatterns, ...] = ()

    @classmethod
    def above(cls, folder: FilePath, files: Files) -> "GitIgnore":
        """The rules from the folders above this one in its repository, unless they would hide the folder itself."""
        pattern_files: list[PathPatterns] = []
        for parent in _parents_in_repository(folder, files):
            pattern_files += _read_patterns(parent, files)
        rules = cls(tuple(pattern_files))
        is_hidden = rules.ignores(folder.child("anything"), FileType(is_folder=False, is_link=False))
        return cls() if is_hidden else rules

    def entering(self, folder: FilePath, files: Files) -> "GitIgnore":
        listing = files.listing(folder)
        inherited = () if ".git" in listing else self.pattern_files
        return GitIgnore(inherited + _read_patterns(folder, files) if ".gitignore" in listing else inherited)

    def ignores(self, path: FilePath, file_type: FileType) -> bool:
        """The nearest .gitignore that has a pattern for the path decides."""
        for patterns in reversed(self.pattern_files):
            is_ignored = patterns.matches(path + os.sep if file_type.is_folder else path)
            if is_ignored is not None:
                return is_ignored
        return False


def _parents_in_repository(folder: FilePath, files: Files) -> list[FilePath]:
    """From the top of the repository downward. Empty if the folder is in none."""
    parents: list[FilePath] = []
    for parent in folder.parents:
        parents.insert(0, parent)
        if files.exists(parent.child(".git")):
            return parents
    return []


def _read_patterns(folder: FilePath, files: Files) -> tuple[PathPatterns, ...]:
    try:
        lines = files.read(folder.child(".gitignore")).text.split("\n")
    except ReadError:
        return ()
    valid_lines = []
    for line in lines:
        with suppress(ValueError):  # Git skips an invalid pattern too.
            PathPatterns(folder, [line])
            valid_lines.append(line)
    return (PathPatterns(folder, valid_lines),)
