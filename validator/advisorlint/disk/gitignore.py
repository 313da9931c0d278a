"""The files that git ignores."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.paths import FilePath
from advisorlint.base.source import BOM
from advisorlint.disk.files import Files, FileType
from advisorlint.disk.ignore_patterns import IgnorePatterns
from advisorlint.disk.projects import repository_top


class _PatternFile(NamedTuple):
    folder: FilePath  # Where its patterns start from.
    patterns: IgnorePatterns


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
        return GitIgnore((*self.pattern_files, _PatternFile(folder, IgnorePatterns(lines))))

    def ignores(self, path: FilePath, file_type: FileType) -> bool:
        """The last pattern that matches decides. The folders above the path are taken not to be ignored."""
        is_folder = file_type.is_folder and not file_type.is_link  # To git, a link is a file.
        for folder, patterns in reversed(self.pattern_files):
            if pattern := patterns.last_match(path.relative_to(folder), is_folder=is_folder):
                return not pattern.is_negated
        return False


class IgnoredPaths:
    """Tells whether git ignores a path below `top`, or a folder on the way to it."""

    def __init__(self, top: FilePath, files: Files) -> None:
        self._top = top
        self._files = files
        self._rules: dict[FilePath, GitIgnore | None] = {top: GitIgnore().entering(top, files)}

    def __contains__(self, path: FilePath) -> bool:
        if path == self._top or not path.is_within(self._top):
            return False
        rules = self._rules_in(path.parent)
        if rules is None:
            return True
        file_type = self._files.listing(path.parent).get(path.name)
        return file_type is not None and rules.ignores(path, file_type)

    def _rules_in(self, folder: FilePath) -> GitIgnore | None:
        """None for a folder that is ignored."""
        if folder not in self._rules:
            outer_rules = None if folder in self else self._rules_in(folder.parent)
            self._rules[folder] = outer_rules and outer_rules.entering(folder, self._files)
        return self._rules[folder]


def ignore_top(folder: FilePath, asked_for: Sequence[FilePath], files: Files) -> FilePath:
    """The highest folder whose .gitignore applies. Outside a repository, that is where the user started."""
    starts = filter(folder.is_within, (FilePath.working_folder(), *asked_for))
    return repository_top(folder, files) or min(starts, key=len, default=folder)


def _parents_in_repository(folder: FilePath, files: Files) -> list[FilePath]:
    """From the top of the repository downward. Empty if the folder is in none."""
    top = repository_top(folder.parent, files)
    return [parent for parent in folder.parents if top and parent.is_within(top)][::-1]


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
