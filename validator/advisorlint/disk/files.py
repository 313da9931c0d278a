"""All that a run reads from the file system."""

import os
import stat
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Source, Span
from advisorlint.disk.globs import cached_glob


class FileType(NamedTuple):
    is_folder: bool
    is_link: bool


_FILE = FileType(is_folder=False, is_link=False)
_FOLDER = FileType(is_folder=True, is_link=False)
Listing = Mapping[str, FileType]
_Answer = TypeVar("_Answer")


class Files:
    """The files on disk, with any unsaved text over them. Each folder is listed once.

    With `tracking`, it also keeps what it has read and can tell what has changed since. That is for commands that run
    more than once: fixing, watch mode and the language server.
    """

    def __init__(self, unsaved: Mapping[FilePath, bytes] | None = None, *, tracking: bool = False) -> None:
        self.unsaved = dict(unsaved or {})
        self.is_tracking = tracking
        self.unlistable: set[FilePath] = set()  # Folders that are there, but could not be listed.
        self.revision = 0
        self._listings: dict[FilePath, Listing] = {}
        self._visible_names: Mapping[FilePath, set[str]] = {}
        self._real_paths: dict[FilePath, FilePath] = {}
        self._saved: dict[FilePath, bytes] = {}
        self._stamps: dict[FilePath, object] = {}
        self._changed_in: dict[FilePath, int] = {}
        self._inputs: set[FilePath] = set()
        self._answers: dict[Hashable, tuple[Any, set[FilePath]]] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A worker process answers its questions afresh, as not every answer can be sent to it."""
        return vars(self) | {"_answers": {}}

    def read(self, path: FilePath) -> Source:
        """Raises `ReadError`."""
        content = self.read_bytes(path)
        try:
            return _decode(path, content)
        except ReadError as error:
            error.content = content
            raise

    def read_bytes(self, path: FilePath, max_size: float = limits.FILE_BYTES) -> bytes:
        """Read at most one byte more than `max_size`. Raises `ReadError`."""
        if path in self.unsaved:
            self.depend_on(path)
            return self.unsaved[path]
        return self.read_saved(path, max_size)

    def read_saved(self, path: FilePath, max_size: float = limits.FILE_BYTES) -> bytes:
        """Read the file on disk, whatever unsaved text there is. Raises `ReadError`."""
        if not self.is_tracking:
            return _read_from_disk(path, max_size)
        self.depend_on(path)
        if path not in self._saved:
            self._saved[path] = _read_from_disk(path, max_size)
        return self._saved[path]

    def exists(self, path: FilePath) -> bool:
        """False for a dangling link."""
        self.depend_on(path)
        return path in self.unsaved or os.path.exists(path)

    def is_file(self, path: FilePath) -> bool:
        self.depend_on(path)
        return path in self.unsaved or os.path.isfile(path)

    def is_folder(self, path: FilePath) -> bool:
        self.depend_on(path)
        return path not in self.unsaved and os.path.isdir(path)

    def is_known_to_lack(self, folder: FilePath, relative_path: str) -> bool:
        """Whether a listing that is at hand rules a path out, which saves asking the system."""
        if self.is_tracking or self._visible_names or folder in self.unlistable or folder not in self._listings:
            return False
        return relative_path.partition("/")[0] not in self._listings[folder]

    def is_link(self, path: FilePath) -> bool:
        self.depend_on(path)
        return os.path.islink(path)

    def is_taken(self, path: FilePath) -> bool:
        """Whether anything has this path, even a dangling link."""
        return self.exists(path) or self.is_link(path)

    def real_path(self, path: FilePath) -> FilePath:
        """The path with symbolic links resolved. Two paths to one file have the same."""
        if path not in self._real_paths:
            parent = path.parent
            file_type = self._listings.get(parent, {}).get(path.name)
            if file_type and not file_type.is_link:
                self._real_paths[path] = self.real_path(parent).child(path.name)
            else:
                self._real_paths[path] = FilePath(os.path.realpath(path))
        return self._real_paths[path]

    def listing(self, folder: FilePath) -> Listing:
        """What a folder holds, sorted by name. Names have their exact letter case on every system."""
        self.depend_on(folder)
        if folder not in self._listings:
            self._listings[folder] = self._shared_listing(folder) or self._list(folder)
        return self._listings[folder]

    def _shared_listing(self, folder: FilePath) -> Listing | None:
        """Many links may lead to one folder. Unsaved text and changes belong to one path, so they rule this out."""
        if self.is_tracking or self.unsaved:
            return None
        return self._listings.get(self._real_paths.get(folder, folder))

    def _list(self, folder: FilePath) -> Listing:
        types: dict[str, FileType] = {}
        self.unlistable.discard(folder)
        try:
            with os.scandir(folder) as entries:
                types = {entry.name: _file_type(entry) for entry in entries}
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError:
            self.unlistable.add(folder)
        if self._visible_names and (real_folder := self.real_path(folder)) in self._visible_names:
            types = {name: types[name] for name in types.keys() & self._visible_names[real_folder]}
        prefix = folder.child("")
        for path in self.unsaved:
            if path.startswith(prefix):
                name, separator, _ = path[len(prefix) :].partition(os.sep)
                types.setdefault(name, _FOLDER if separator else _FILE)
        return dict(sorted(types.items()))

    def limit_listings(self, visible_names: Mapping[FilePath, set[str]]) -> None:
        """From now on, list only these names in these folders, by whichever path they are reached."""
        self._visible_names = visible_names
        self._listings.clear()

    def find(self, folder: FilePath, pattern: str, *, any_case: bool = False) -> list[FilePath]:
        """The paths that a glob leads to from a folder. As in a shell, a wildcard skips hidden names."""
        first, _, rest = pattern.partition("/")
        if first == "**":
            folders = self._folders_from(folder)
            return [found for inner in folders for found in self.find(inner, rest or "*", any_case=any_case)]
        listing = self.listing(folder)
        if any_case or "*" in first or "?" in first:
            matches = cached_glob(first, any_case=any_case).matches
            names = [name for name in listing if name[0] != "." and matches(name)]
        else:
            names = [first] if first in listing else []
        paths = [folder.child(name) for name in names]
        if not rest:
            return paths
        return [found for path in paths for found in self.find(path, rest, any_case=any_case)]

    def _folders_from(self, top: FilePath) -> list[FilePath]:
        """A folder and all below it, without hidden ones and links, which could form a loop."""
        folders = [top]
        for folder in folders:
            listing = self.listing(folder)
            folders += [folder.child(name) for name in listing if listing[name] == _FOLDER and name[0] != "."]
        return folders

    def set_unsaved(self, path: FilePath, content: bytes | None) -> None:
        """Put text over a file, or take it away with None."""
        appears_or_goes = content is None or path not in self.unsaved
        if content is None:
            self.unsaved.pop(path, None)
        else:
            self.unsaved[path] = content
        self._mark_changed(path)
        if appears_or_goes:
            for folder in path.parents:
                self._list_again(folder)

    def depend_on(self, path: FilePath) -> None:
        """Note that the work in progress depends on a file or a folder, so that a change to it is noticed."""
        if self.is_tracking:
            self._inputs.add(path)
            if path not in self._stamps:
                self._stamps[path] = _stamp(path)

    @contextmanager
    def recording(self) -> Iterator[set[FilePath]]:
        """Collect the paths that the enclosed work depends on."""
        outer_inputs, self._inputs = self._inputs, set()
        try:
            yield self._inputs
        finally:
            outer_inputs |= self._inputs
            self._inputs = outer_inputs

    def remember(self, question: Hashable, answer: Callable[[], _Answer]) -> _Answer:
        """Answer a question that many files ask only once, until something changes."""
        if question not in self._answers:
            with self.recording() as inputs:
                self._answers[question] = answer(), inputs
        result: _Answer
        result, inputs = self._answers[question]
        self._inputs |= inputs
        return result

    @property
    def tracked_paths(self) -> list[FilePath]:
        return list(self._stamps)

    def refresh(self) -> bool:
        """Catch up with the disk. Returns whether anything that was read has changed."""
        revision = self.revision
        for path, old_stamp in list(self._stamps.items()):
            stamp = _stamp(path)
            if stamp == old_stamp:
                continue
            self._stamps[path] = stamp
            self._saved.pop(path, None)
            self._real_paths.clear()
            self._list_again(path)
            # Saving a file by renaming touches its folder too, which matters only if the names in it have changed.
            is_listed_folder = path in self._listings and old_stamp is not None and os.path.isdir(path)
            if not is_listed_folder:
                self._mark_changed(path)
        return self.revision != revision

    def changed_since(self, revision: int) -> set[FilePath]:
        return {path for path, changed_in in self._changed_in.items() if changed_in > revision}

    def _list_again(self, folder: FilePath) -> None:
        if folder not in self._listings:
            return
        was_unlistable = folder in self.unlistable
        listing = self._list(folder)
        if listing != self._listings[folder] or was_unlistable != (folder in self.unlistable):
            self._listings[folder] = listing
            self._mark_changed(folder)

    def _mark_changed(self, path: FilePath) -> None:
        self.revision += 1
        self._answers.clear()
        self._changed_in[path] = self.revision


def _file_type(entry: os.DirEntry[str]) -> FileType:
    if entry.is_symlink():
        return FileType(is_folder=os.path.isdir(entry.path), is_link=True)
    return _FOLDER if entry.is_dir() else _FILE


def _stamp(path: FilePath) -> object:
    """A value that changes whenever the file does."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns


def _read_from_disk(path: FilePath, max_size: float) -> bytes:
    try:
        status = os.stat(path)
        if stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for a writer.
            with open(path, "rb", buffering=0) as file:
                return file.read(int(min(status.st_size, max_size)) + 1)
        reason = "it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not a regular file"
    except OSError as error:
        if isinstance(error, FileNotFoundError) and os.path.islink(path):
            reason = f"it links to {os.readlink(path)}, which is not there"
        else:
            reason = str(error.strerror).lower()
    raise ReadError("unreadable", Diagnostic(f"the file cannot be read: {reason}"))


def _decode(path: FilePath, content: bytes) -> Source:
    if len(content) > limits.FILE_BYTES:
        raise limits.too_large()
    try:
        return Source.decoded(path, content)
    except UnicodeDecodeError as error:
        raise _encoding_error(path, content, error.start) from None


def _encoding_error(path: FilePath, content: bytes, offset: int) -> ReadError:
    readable = Source(path, content[:offset].decode()).text
    message = f"the file is not UTF-8: byte 0x{content[offset]:02X} is not valid here"
    span = Span(len(readable), len(readable) + 1)
    return ReadError("encoding", Diagnostic(message, span, source=Source(path, readable + "\ufffd")))
