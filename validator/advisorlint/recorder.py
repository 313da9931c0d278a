"""Telling what has changed on disk, for runs that go on."""

import os

from advisorlint.base.files import Child, Workspace


class Recorder(Workspace):
    """A workspace that can tell what has changed on disk since it looked."""

    def __init__(self, buffers: dict[str, bytes] | None = None) -> None:
        super().__init__(buffers)
        self.seen: dict[str, object] = {}

    def note(self, path: str) -> None:
        if path not in self.seen:
            self.seen[path] = _version(path)

    def changed(self) -> list[str]:
        """Each change is told once."""
        paths = [path for path, version in self.seen.items() if _version(path) != version]
        for path in paths:
            del self.seen[path]
        return paths

    def _from_disk(self, path: str) -> bytes:
        self.note(path)
        return super()._from_disk(path)

    def exists(self, path: str) -> bool:
        self.note(path)
        return super().exists(path)

    def children(self, folder: str) -> list[Child]:
        self.note(folder)
        return super().children(folder)


def _version(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns
