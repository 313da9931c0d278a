"""Walking a tree of folders."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files, FileType
from advisorlint.disk.gitignore import GitIgnore

_SKIPPED_NAMES = {".git", "node_modules"}
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")

IsWanted = Callable[[FilePath, FileType], bool]


class _Folder(NamedTuple):
    path: FilePath
    ignore_rules: GitIgnore | None  # Those of the folders above it.
    last_link: str = ""  # Where the last link on the way to it really is.


class Walk:
    """Follows symbolic links, but enters a folder only once through each link and under each name."""

    def __init__(self, files: Files, is_wanted: IsWanted) -> None:
        self.unlistable: list[FilePath] = []
        self._files = files
        self._is_wanted = is_wanted
        self._visited: set[tuple[str, ...]] = set()
        # By a folder's real path and the name that it was entered under.
        self._entries_left: dict[tuple[FilePath, str], dict[str, FileType]] = {}

    def paths_under(self, top: FilePath, ignore_rules: GitIgnore | None) -> Iterator[FilePath]:
        """`ignore_rules` are those from above the top folder. With None, no ignore file applies at all."""
        self._visited.clear()
        self._entries_left.clear()
        waiting = deque([_Folder(top, ignore_rules)])
        while waiting:
            folder = waiting.popleft()
            identity = (folder.last_link, self._files.real_path(folder.path), *folder.path.last_names(2))
            if identity not in self._visited:
                self._visited.add(identity)
                yield from self._enter(folder, waiting, is_top=folder.path == top)

    def _enter(self, folder: _Folder, waiting: deque[_Folder], *, is_top: bool) -> Iterator[FilePath]:
        listing = self._files.listing(folder.path)
        if folder.path in self._files.unlistable:
            self.unlistable.append(folder.path)
            return
        if not is_top and any(marker in listing for marker in _ENVIRONMENT_MARKERS):
            return
        ignore_rules = folder.ignore_rules and folder.ignore_rules.entering(folder.path, self._files)
        real_folder = self._files.real_path(folder.path)
        key = (real_folder, folder.path.name)
        for name, file_type in list(self._entries_left.get(key, listing).items()):
            path = folder.path.child(name)
            is_wanted = self._is_wanted(path, file_type)
            if not (is_wanted or file_type.is_folder) or name in _SKIPPED_NAMES:
                continue
            if ignore_rules and ignore_rules.ignores(path, file_type):
                continue
            if is_wanted:
                yield path
            if file_type.is_folder and not file_type.is_link:
                waiting.appendleft(_Folder(path, ignore_rules, folder.last_link))
            elif file_type.is_folder and not self._is_loop(path):
                link = real_folder.child(name)
                waiting.append(_Folder(path, ignore_rules, link))  # It waits, so that real paths are met first.
                if key not in self._entries_left:
                    self._entries_left[key] = dict(listing)
                del self._entries_left[key][name]  # Under the same two names, it would lead to nothing new.

    def _is_loop(self, link: FilePath) -> bool:
        return self._files.real_path(link.parent).is_within(self._files.real_path(link))
