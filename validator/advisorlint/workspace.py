"""The files that a run can see: those on disk, with any unsaved text over them. Paths are absolute."""

import os
import stat
from typing import NamedTuple

from advisorlint.diagnostics import Fault, ReadError
from advisorlint.documents import limits
from advisorlint.documents.document import Document, Notation
from advisorlint.source import Source, Span


class Child(NamedTuple):
    name: str
    is_folder: bool
    is_link: bool


def display(path: str) -> str:
    """A path as reports show it: from the working folder, with `/`."""
    here = os.getcwd() + os.sep
    return (path[len(here) :] if path.startswith(here) else os.path.relpath(path)).replace(os.sep, "/")


class Workspace:
    def __init__(self, buffers: dict[str, bytes] | None = None) -> None:
        self.buffers = {} if buffers is None else buffers

    def read(self, path: str) -> Source:
        """Raises `ReadError`."""
        content = self.buffers[path] if path in self.buffers else self._from_disk(path)
        if len(content) > limits.FILE_BYTES:
            raise limits.too_large()
        try:
            return Source(path, content.decode())
        except UnicodeDecodeError as error:
            readable = Source(path, content[: error.start].decode()).text
            message = f"the file is not UTF-8: byte 0x{content[error.start]:02X} is not valid here"
            fault = Fault(message, Span(len(readable), len(readable) + 1), source=Source(path, readable + "\ufffd"))
            raise ReadError("encoding", fault) from None

    def _from_disk(self, path: str) -> bytes:
        try:
            status = os.stat(path)
            if stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for a writer.
                with open(path, "rb", buffering=0) as file:
                    return file.read(min(status.st_size, limits.FILE_BYTES) + 1)
            reason = "it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not a regular file"
        except OSError as error:
            dangling = isinstance(error, FileNotFoundError) and os.path.islink(path)
            reason = f"it links to {os.readlink(path)}, which is not there" if dangling else str(error.strerror).lower()
        raise ReadError("unreadable", Fault(f"the file cannot be read: {reason}"))

    def open(self, path: str, notation: Notation) -> Document:
        try:
            return Document(self.read(path), notation)
        except ReadError as error:
            return Document(Source(path, ""), notation, error)

    def exists(self, path: str) -> bool:
        return path in self.buffers or os.path.exists(path)

    def children(self, folder: str) -> list[Child]:
        """What a folder holds, by name. Raises `OSError` when it is there but cannot be listed."""
        try:
            with os.scandir(folder) as entries:
                found = {entry.name: _child(entry) for entry in entries}
        except (FileNotFoundError, NotADirectoryError):
            found = {}
        prefix = os.path.join(folder, "")
        for path in self.buffers:
            if path.startswith(prefix):
                name, below, _ = path[len(prefix) :].partition(os.sep)
                found.setdefault(name, Child(name, bool(below), False))
        return sorted(found.values())

    def matching(self, folder: str, glob: str) -> list[str]:
        """The paths below `folder` that a relative glob names, in the same letter case on every system."""
        from fnmatch import fnmatchcase

        paths = [folder]
        for pattern in glob.split("/"):
            if any(mark in pattern for mark in "*?["):
                paths = [
                    f"{path}{os.sep}{name}"
                    for path in paths
                    for name in self._names(path)
                    if fnmatchcase(name, pattern)
                ]
            else:
                paths = [path for above in paths if self.exists(path := os.path.normpath(f"{above}/{pattern}"))]
        return paths

    def _names(self, folder: str) -> list[str]:
        try:
            return [child.name for child in self.children(folder) if not child.name.startswith(".")]
        except OSError:
            return []


def _child(entry: os.DirEntry[str]) -> Child:
    is_link = entry.is_symlink()
    return Child(entry.name, os.path.isdir(entry.path) if is_link else entry.is_dir(), is_link)
