"""Following a relative path in exact letter case, and finding what a wrong one was meant to be."""

import posixpath
from collections import deque
from functools import cached_property

from advisorlint.base.paths import FilePath
from advisorlint.base.similarity import Names
from advisorlint.disk.files import Files

_MOST_FOLDERS_SEARCHED = 50
_MOST_STEPS_UP = 3


class _FolderNames:
    """The names in one folder, to suggest from."""

    def __init__(self, names: list[str]) -> None:
        self._all = Names(names)
        self._by_stem: dict[str, str] = {}
        stems_by_extension: dict[str, list[str]] = {}
        for name in names:
            stem, extension = posixpath.splitext(name)
            self._by_stem.setdefault(stem.casefold(), name)
            stems_by_extension.setdefault(extension, []).append(stem)
        self._stems = {extension: Names(stems) for extension, stems in stems_by_extension.items()}

    def nearest(self, name: str) -> str | None:
        if respelt := self._all.respelling(name):
            return respelt
        # A shared extension would make any two short names look alike, so only the stems are compared.
        stem, extension = posixpath.splitext(name)
        if same_stem := self._by_stem.get(stem.casefold()):
            return same_stem
        near_stem = self._stems[extension].nearest(stem) if extension in self._stems else None
        return near_stem + extension if near_stem else None


class RelativePaths:
    """Paths from one folder, written with `/`."""

    def __init__(self, files: Files, folder: FilePath) -> None:
        self.folder = folder
        self._files = files
        self._names: dict[FilePath, _FolderNames] = {}

    def exists(self, path: str) -> bool:
        return self.first_missing(path) is None

    def first_missing(self, path: str) -> FilePath | None:
        """Return the path up to its first name that is not there. Letter case counts on every file system."""
        current = self.folder
        for name in posixpath.normpath(path).split("/"):
            if name == "..":
                current = current.parent
            elif name != ".":
                file_type = self._files.listing(current).get(name)
                if file_type is None and current in self._files.unlistable:  # It may well be in there.
                    return None
                current = current.child(name)
                if file_type is None or (file_type.is_link and not self._files.exists(current)):
                    return current
        return None

    def nearest(self, path: str, *, other_than: FilePath) -> str | None:
        """Return the existing path that a missing one was most likely meant to be."""
        path = posixpath.normpath(path.replace("\\", "/"))
        respelt = self._respell(path)
        if respelt and respelt.casefold() == path.casefold():
            return respelt
        candidates = filter(None, (self._at_another_depth(path), self._moved(posixpath.basename(path)), respelt))
        return next((candidate for candidate in candidates if self.folder.resolve(candidate) != other_than), None)

    def _respell(self, path: str) -> str | None:
        """Replace each name that is not there by the nearest one that is."""
        current = self.folder
        names = []
        for name in path.split("/"):
            listing = self._files.listing(current)
            if name != ".." and name not in listing:
                if current not in self._names:
                    self._names[current] = _FolderNames(list(listing))
                nearest = self._names[current].nearest(name)
                if nearest is None:
                    return None
                name = nearest
            names.append(name)
            current = current.resolve(name)
        respelt = "/".join(names)
        return respelt if self.exists(respelt) else None

    def _at_another_depth(self, path: str) -> str | None:
        """Try the path with more or fewer `../` before it."""
        tail = "/".join(name for name in path.split("/") if name != "..")
        candidates = ("../" * steps + tail for steps in range(_MOST_STEPS_UP + 1))
        return next(filter(self.exists, candidates), None)

    def _moved(self, name: str) -> str | None:
        """Return the one file below the folder that has this name."""
        paths = self._paths_by_name.get(name, [])
        return paths[0] if len(paths) == 1 else None

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        waiting = deque([self.folder])
        for _ in range(_MOST_FOLDERS_SEARCHED):
            if not waiting:
                break
            folder = waiting.popleft()
            for name, file_type in self._files.listing(folder).items():
                if name.startswith(".") or file_type.is_link:
                    continue
                if file_type.is_folder:
                    waiting.append(folder.child(name))
                else:
                    paths.setdefault(name, []).append(folder.child(name).relative_to(self.folder))
        return paths
