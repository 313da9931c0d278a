"""Paths of files."""

import os
from collections.abc import Iterator
from functools import lru_cache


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
        return _parent_of(self)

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
        return self.display_from(FilePath.working_folder())

    def display_from(self, folder: "FilePath") -> str:
        relative = self.relative_to(folder)
        return relative if relative.isascii() else os.fsencode(relative).decode(errors="surrogateescape")


@lru_cache(maxsize=65536)  # Each step of a run asks again.
def _parent_of(path: FilePath) -> FilePath:
    return FilePath(os.path.dirname(path))
