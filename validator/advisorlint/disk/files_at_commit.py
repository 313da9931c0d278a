"""The file system as it would be with another commit checked out."""

import os
from contextlib import suppress

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.paths import FilePath
from advisorlint.disk.commit import Commit
from advisorlint.disk.files import Files, FileType, Listing

_MOST_LINKS = 40  # As in Linux. More are taken for a loop.


class FilesAtCommit(Files):
    """As after a checkout, the files that git ignores are still there, and so is all outside the repository."""

    def __init__(self, commit: Commit, *, lists_ignored: bool = True) -> None:
        super().__init__()
        self.commit = commit
        self._lists_ignored = lists_ignored

    def read_saved(self, path: FilePath, max_size: float = limits.FILE_BYTES) -> bytes:
        real_path = self.real_path(path)
        if not self.is_file(real_path):
            raise ReadError("unreadable", Diagnostic("the file cannot be read"))
        entry = self.commit.entries.get(real_path)
        if entry is None:
            return super().read_saved(real_path, max_size)
        with suppress(ReadError):  # Most files have not changed, and the disk is quicker to ask than git.
            content = super().read_saved(real_path, max_size)
            if entry.has_content(content):
                return content
        return self.commit.read(entry)

    def exists(self, path: FilePath) -> bool:
        return self.is_file(path) or self.is_folder(path)

    def is_file(self, path: FilePath) -> bool:
        real_path = self.real_path(path)
        if entry := self.commit.entries.get(real_path):
            return not entry.is_folder and not entry.is_link
        return self._is_untouched(real_path) and os.path.isfile(real_path)

    def is_folder(self, path: FilePath) -> bool:
        real_path = self.real_path(path)
        if entry := self.commit.entries.get(real_path):
            return entry.is_folder
        return self._is_untouched(real_path) and os.path.isdir(real_path)

    def is_link(self, path: FilePath) -> bool:
        return self._link_target(self.real_path(path.parent).child(path.name)) is not None

    def real_path(self, path: FilePath) -> FilePath:
        if path not in self._real_paths:
            self._real_paths[path] = path  # A loop of links ends here.
            self._real_paths[path] = self._follow_links(path)
        return self._real_paths[path]

    def _follow_links(self, path: FilePath) -> FilePath:
        if path == path.parent:
            return path
        for _ in range(_MOST_LINKS):
            path = self.real_path(path.parent).child(path.name)
            target = self._link_target(path)
            if target is None:
                break
            path = path.parent.resolve(target)
        return path

    def _link_target(self, path: FilePath) -> str | None:
        """For a path whose folder is a real one."""
        if entry := self.commit.entries.get(path):
            return os.fsdecode(self.commit.read(entry)) if entry.is_link else None
        return os.readlink(path) if self._is_untouched(path) and os.path.islink(path) else None

    def _is_untouched(self, real_path: FilePath) -> bool:
        """For a path that the commit does not have: whether it is not one that has been added since."""
        return real_path not in self.commit.current_paths

    def _list(self, folder: FilePath) -> Listing:
        real_folder = self.real_path(folder)
        names = set(self.commit.names_in.get(real_folder, ()))
        if self._lists_ignored or not names:
            names.update(name for name in super()._list(real_folder) if self._is_untouched(real_folder.child(name)))
        return {name: self._file_type(real_folder.child(name)) for name in sorted(names)}

    def _file_type(self, path: FilePath) -> FileType:
        entry = self.commit.entries.get(path)
        if entry and not entry.is_link:
            return FileType(is_folder=entry.is_folder, is_link=False)
        return FileType(is_folder=self.is_folder(path), is_link=self.is_link(path))
