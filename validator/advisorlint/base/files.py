"""The files that a run can see: those on disk, with any unsaved text over them. Paths are absolute."""

import os
import stat
from functools import cached_property
from typing import NamedTuple

from advisorlint.base import limits
from advisorlint.base import paths as globs
from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.source import Source, Span
from advisorlint.readers.document import Document, Notation


class Child(NamedTuple):
    name: str
    is_folder: bool
    is_link: bool


def display(path: str) -> str:
    """A path as reports show it: from the working folder, with `/`, and read as UTF-8 in any locale."""
    here = os.getcwd() + os.sep
    relative = path[len(here) :] if path.startswith(here) else os.path.relpath(path)
    return os.fsencode(relative).decode(errors="surrogateescape").replace(os.sep, "/")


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
            diagnostic = Diagnostic(
                message, Span(len(readable), len(readable) + 1), source=Source(path, readable + "\ufffd")
            )
            raise ReadError("encoding", diagnostic) from None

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
        raise ReadError("unreadable", Diagnostic(f"the file cannot be read: {reason}"))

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


class Folder:
    """A folder that is listed at most once. Names have their letter case on every system."""

    def __init__(self, workspace: Workspace, path: str) -> None:
        self.path = path
        self._workspace = workspace
        self._inner: dict[str, Folder] = {}

    @cached_property
    def names(self) -> dict[str, Child]:
        try:
            return {child.name: child for child in self._workspace.children(self.path)}
        except OSError:  # Discovery reports it, if the folder was asked for.
            return {}

    def inner(self, name: str) -> "Folder":
        if name not in self._inner:
            self._inner[name] = Folder(self._workspace, os.path.join(self.path, name))
        return self._inner[name]

    def matching(self, glob: str, any_case: bool = False) -> list[str]:
        """The paths that a relative glob names. As in a shell, a wildcard passes over hidden names."""
        step, _, rest = glob.partition("/")
        if any_case or "*" in step or "?" in step:
            names = [name for name in filter(globs.ending(step, any_case=any_case), self.names) if name[0] != "."]
        else:
            names = [step] if step in self.names else []
        if not rest:
            return [self.path + os.sep + name for name in names]
        return [path for name in names for path in self.inner(name).matching(rest, any_case)]


def _child(entry: os.DirEntry[str]) -> Child:
    is_link = entry.is_symlink()
    return Child(entry.name, os.path.isdir(entry.path) if is_link else entry.is_dir(), is_link)
