"""The files of one commit, read from git without checking it out."""

import hashlib
import os
import subprocess
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.disk.git import (
    COMMAND,
    SUBMODULE_MODE,
    GitError,
    environment_for_any_repository,
    git,
    is_partial_clone,
)

_FOLDER_MODE = "040000"
_LINK_MODE = "120000"
_SHA1_DIGITS = 40
_NOT_CHECKED_OUT = "S"  # How `git ls-files -t` tags a file that a sparse checkout leaves out.


class Entry(NamedTuple):
    repository: FilePath  # Its top. For a file in a submodule, that of the submodule.
    mode: str
    object_id: str

    @property
    def is_folder(self) -> bool:
        return self.mode in (_FOLDER_MODE, SUBMODULE_MODE)

    @property
    def is_link(self) -> bool:
        return self.mode == _LINK_MODE

    def has_content(self, content: bytes) -> bool:
        digest = hashlib.sha1 if len(self.object_id) == _SHA1_DIGITS else hashlib.sha256
        return digest(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest() == self.object_id


class Commit(ExitStack):
    """Its paths are those that a checkout would have, with `top` a real path. Use it in a `with` statement."""

    def __init__(self, top: FilePath, commit_id: str) -> None:
        super().__init__()
        self.top = top
        self.entries: dict[FilePath, Entry] = {}
        self.names_in: dict[FilePath, list[str]] = {}
        self.current_paths: set[FilePath] = set()  # What the working tree has now, apart from what git ignores.
        self.is_incomplete = False  # Whether a file was asked for that a partial clone has not fetched.
        self._repositories: list[FilePath] = []
        self._readers: dict[tuple[int, FilePath], subprocess.Popen[bytes]] = {}  # Each process needs its own.
        self._add_repository(top, commit_id)

    def __getstate__(self) -> dict[str, Any]:
        """For a worker process, which starts with no readers."""
        return vars(self) | vars(ExitStack()) | {"_readers": {}}

    @property
    def is_in_partial_clone(self) -> bool:
        return any(map(is_partial_clone, self._repositories))

    def _add_repository(self, top: FilePath, commit_id: str) -> None:
        self._repositories.append(top)
        not_checked_out = self._add_current_paths(top)
        for line in _records(git(top, "ls-tree", "-r", "-t", "-z", commit_id)):
            details, _, relative_path = line.partition("\t")
            mode, _, object_id = details.split()
            path = top.resolve(relative_path)
            if path in not_checked_out:
                continue
            self.entries[path] = Entry(top, mode, object_id)
            self.names_in.setdefault(path.parent, []).append(path.name)
            if mode == SUBMODULE_MODE and os.path.exists(path.child(".git")):
                with suppress(GitError):  # If it lacks that commit, all of its findings count as new.
                    self._add_repository(path, object_id)

    def _add_current_paths(self, top: FilePath) -> set[FilePath]:
        """Returns the tracked files that are not checked out."""
        not_checked_out = set()
        for line in _records(git(top, "ls-files", "-t", "-z", "--cached", "--others", "--exclude-standard")):
            tag, _, relative_path = line.partition(" ")
            path = top.resolve(relative_path)
            if tag == _NOT_CHECKED_OUT and not os.path.lexists(path):
                not_checked_out.add(path)
            while path != top and path not in self.current_paths:
                self.current_paths.add(path)
                path = path.parent
        return not_checked_out

    def read(self, entry: Entry) -> bytes:
        """A file's content, or a link's target."""
        reader = self._reader(entry.repository)
        assert reader.stdin and reader.stdout
        with suppress(OSError):  # Some versions of git stop at an object that they may not fetch.
            os.write(reader.stdin.fileno(), f"{entry.object_id}\n".encode())
        size = reader.stdout.readline().rstrip().rpartition(b" ")[2]
        if not size.isdigit():
            self.is_incomplete = True
            return b""
        return reader.stdout.read(int(size) + 1).removesuffix(b"\n")

    def _reader(self, repository: FilePath) -> "subprocess.Popen[bytes]":
        key = (os.getpid(), repository)
        if key not in self._readers:
            process = subprocess.Popen(
                [*COMMAND, "-C", repository, "cat-file", "--batch"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=environment_for_any_repository(),
            )
            self._readers[key] = self.enter_context(process)
        return self._readers[key]


def _records(output: str) -> list[str]:
    return output.split("\0")[:-1]
