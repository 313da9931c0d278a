"""Paths of files, and the globs that manifests use to name them."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from advisorlint.base.lazy_regex import lazy_regex


class FilePath(str):
    """An absolute, normalised path. It is a string, so it can be passed to `os` and between processes cheaply."""

    __slots__ = ()

    @classmethod
    def absolute(cls, path: str | os.PathLike[str]) -> "FilePath":
        return cls(os.path.abspath(path))

    @classmethod
    def working_folder(cls) -> "FilePath":
        """The top of the file system, if the working folder has been deleted."""
        try:
            return cls(os.getcwd())
        except FileNotFoundError:
            return cls(os.sep)

    @classmethod
    def from_argument(cls, argument: str | os.PathLike[str]) -> "FilePath":
        """Normalise a path that a user gave.

        A shell may spell the working folder through a symbolic link. That spelling is replaced by the real one, so that
        patterns and baselines recognise the files in it.
        """
        path = cls.absolute(argument)
        working_folder = cls.working_folder()
        if path.is_within(working_folder):
            return path
        for ancestor in (path, *path.parents):
            if os.path.realpath(ancestor) == working_folder:
                return working_folder.resolve(path.relative_to(ancestor))
        return path

    @property
    def name(self) -> str:
        return self.rpartition(os.sep)[2]

    @property
    def parent(self) -> "FilePath":
        return FilePath(os.path.dirname(self))

    @property
    def parents(self) -> Iterator["FilePath"]:
        """The folders above this path, the nearest first."""
        path = self
        while (parent := path.parent) != path:
            yield parent
            path = parent

    def child(self, name: str) -> "FilePath":
        return FilePath(self + name if self.endswith(os.sep) else self + os.sep + name)

    def resolve(self, relative: str) -> "FilePath":
        """Follow a path from this folder. Symbolic links are left as they are."""
        return FilePath(os.path.normpath(os.path.join(self, relative)))

    def is_within(self, folder: "FilePath") -> bool:
        """Whether this is the folder, or lies below it."""
        return self == folder or self.startswith(folder.child(""))

    def shared_folder(self, other: "FilePath") -> "FilePath | None":
        """The nearest folder above both paths. None if they are on different drives."""
        return next(filter(other.is_within, self.parents), None)

    def relative_to(self, folder: "FilePath") -> str:
        """The path from a folder, written with `/`. On Windows, a path on another drive stays absolute."""
        prefix = folder.child("")
        try:
            relative = self[len(prefix) :] if self.startswith(prefix) else os.path.relpath(self, folder)
        except ValueError:
            relative = self
        return relative.replace(os.sep, "/")

    def last_names(self, count: int) -> list[str]:
        return self.rsplit(os.sep, count)[1:]

    @property
    def display(self) -> str:
        """The path as reports show it: from the working folder, with `/`, and read as UTF-8 in any locale."""
        relative = self.relative_to(FilePath.working_folder())
        return relative if relative.isascii() else os.fsencode(relative).decode(errors="surrogateescape")


# Paths are matched from their end, so these are written for reversed text.
_REVERSED_WILDCARDS = {"**/": "(?:/[^/]+)*", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_GLOB_TOKEN = lazy_regex(r"\*\*/?|.", re.DOTALL)


class Glob:
    """One or more alternative patterns. `*` and `?` match within a name, and `**` matches any number of folders."""

    def __init__(self, *patterns: str, any_case: bool = False) -> None:
        self.patterns = patterns
        self.any_case = any_case
        self._endings = tuple(_literal_ending(pattern).casefold() for pattern in patterns)

    def matches(self, path: str) -> bool:
        """Whether the last names of a path match."""
        if not path.casefold().endswith(self._endings):  # Most paths fail this, and then nothing is compiled.
            return False
        return self._match_reversed(path.replace(os.sep, "/")[::-1]) is not None

    def roots(self, path: FilePath) -> Iterator[FilePath]:
        """The folders from which a pattern leads to this path, the nearest first."""
        if self.matches(path):
            yield from (folder for folder in path.parents if self._regex.fullmatch(path.relative_to(folder)[::-1]))

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        alternatives = "|".join(map(_reversed_regex, self.patterns)) or "(?!)"
        flags = re.DOTALL | re.IGNORECASE if self.any_case else re.DOTALL
        return re.compile(f"(?:{alternatives})(?![^/])", flags)

    @cached_property
    def _match_reversed(self) -> Callable[[str], re.Match[str] | None]:
        return self._regex.match


@lru_cache(maxsize=1024)
def cached_glob(*patterns: str, any_case: bool = False) -> Glob:
    """For patterns that are matched against one file after another."""
    return Glob(*patterns, any_case=any_case)


def _literal_ending(pattern: str) -> str:
    """The end of the last name, after its wildcards."""
    return pattern[max(map(pattern.rfind, "*?/")) + 1 :]


def _reversed_regex(pattern: str) -> str:
    """Matching backward lets the regular expression stop at the first name that differs."""
    tokens = reversed(_GLOB_TOKEN.findall(pattern))
    return "".join(_REVERSED_WILDCARDS.get(token) or re.escape(token) for token in tokens)
