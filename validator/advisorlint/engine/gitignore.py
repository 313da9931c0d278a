"""The files that git ignores."""

import os
from typing import NamedTuple

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.files import Files, FileType
from advisorlint.base.ignore_pattern import IgnorePattern, parse_ignore_pattern
from advisorlint.base.paths import FilePath
from advisorlint.base.source import BOM


class _PatternFile(NamedTuple):
    folder: FilePath  # Where its patterns start from.
    patterns: list[IgnorePattern]


class GitIgnore(NamedTuple):
    """The ignore files that apply in one folder, the weakest first."""

    pattern_files: tuple[_PatternFile, ...] = ()

    @classmethod
    def above(cls, folder: FilePath, files: Files) -> "GitIgnore":
        """The rules from the folders above this one in its repository."""
        rules = cls()
        for parent in _parents_in_repository(folder, files):
            rules = rules.entering(parent, files)
        return rules

    def entering(self, folder: FilePath, files: Files) -> "GitIgnore":
        listing = files.listing(folder)
        rules = self
        if ".git" in listing:  # A nested repository inherits nothing.
            exclude_file = _git_folder(folder, files).resolve("info/exclude")
            rules = GitIgnore()._with_file(exclude_file, folder, files)
        if ".gitignore" in listing and not listing[".gitignore"].is_link:
            rules = rules._with_file(folder.child(".gitignore"), folder, files)
        return rules

    def _with_file(self, path: FilePath, folder: FilePath, files: Files) -> "GitIgnore":
        lines = _read_text(path, files).replace("\r\n", "\n").split("\n")
        patterns = list(filter(None, map(parse_ignore_pattern, lines)))
        return GitIgnore((*self.pattern_files, _PatternFile(folder, patterns)))

    def ignores(self, path: FilePath, file_type: FileType) -> bool:
        """The last pattern that matches decides. The folders above the path are taken not to be ignored."""
        is_folder = file_type.is_folder and not file_type.is_link  # To git, a link is a file.
        for folder, patterns in reversed(self.pattern_files):
            relative_path = path.relative_to(folder)
            for pattern in reversed(patterns):
                if pattern.matches(relative_path, is_folder=is_folder):
                    return not pattern.is_negated
        return False


def _parents_in_repository(folder: FilePath, files: Files) -> list[FilePath]:
    """From the top of the repository downward. Empty if the folder is in none."""
    parents: list[FilePath] = []
    for parent in folder.parents:
        parents.insert(0, parent)
        if files.exists(parent.child(".git")):
            return parents
    return []


def _git_folder(top: FilePath, files: Files) -> FilePath:
    """In a submodule or a linked worktree, .git is a file that says where the folder is."""
    dot_git = top.child(".git")
    if files.is_folder(dot_git):
        return dot_git
    own_folder = top.resolve(_read_text(dot_git, files).removeprefix("gitdir:").strip())
    return own_folder.resolve(_read_text(own_folder.child("commondir"), files).strip())


def _read_text(path: FilePath, files: Files) -> str:
    """Decoded as file names are, since git compares bytes."""
    try:
        return os.fsdecode(files.read_bytes(path).removeprefix(BOM.encode()))
    except ReadError:
        return ""
