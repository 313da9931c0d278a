"""Where the paths that are written in a file's fields lead."""

from collections.abc import Iterator
from typing import Any

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.records import Record
from advisorlint.checks.options import Field, Table
from advisorlint.disk.files import Files

_URL = lazy_regex(r"[a-z][a-z0-9+.-]*://")
_BARE_NAME = lazy_regex(r"[^./][^/]*")


class Entries(Table):
    """
    Options:
        folder: The field of each entry that names its folder, such as `/parts/*/folder`.
        bare_names_in: A field that names a folder under `root`. An entry's folder is in there if it has no slash and no
            dot at its start.
    """

    folder: Field
    bare_names_in: Field | None = None


class WrittenPath(Record):
    at: DataPath
    text: str
    root: FilePath  # The folder that it must stay in.
    target: FilePath
    root_at: DataPath | None = None  # Where that folder is written, if it is an entry's.


class WrittenPaths:
    """The paths in one file's data. They start from `start`, which is `root` or lies in it."""

    def __init__(
        self, data: Any, files: Files, root: FilePath, entries: Entries | None = None, start: FilePath | None = None
    ) -> None:
        self._data = data
        self._files = files
        self._root = root
        self._entries = entries
        self._start = start or root

    def in_field(self, field: str, base: DataPath = ()) -> Iterator[WrittenPath]:
        """`base` is where the data lies in its document."""
        if self._entries is None:
            for at, text in self._texts(field):
                yield WrittenPath(at=(*base, *at), text=text, root=self._root, target=self._start.resolve(text))
        elif field == self._entries.folder:
            yield from (path.replace(at=(*base, *path.at)) for path in self._entry_folders(self._entries))
        else:
            yield from self._within_entries(field, base, self._entries)

    def _within_entries(self, field: str, base: DataPath, entries: Entries) -> Iterator[WrittenPath]:
        """An entry that has no folder here gives no paths."""
        texts = list(self._texts(field))
        folders = {path.at[:-1]: path for path in self._entry_folders(entries)} if texts else {}
        entry_depth = entries.folder.count("/") - 1
        for at, text in texts:
            folder = folders.get(at[:entry_depth])
            if folder and folder.target.is_within(self._root) and self._files.is_folder(folder.target):
                root = folder.target
                yield WrittenPath(
                    at=(*base, *at), text=text, root=root, target=root.resolve(text), root_at=(*base, *folder.at)
                )

    def _entry_folders(self, entries: Entries) -> Iterator[WrittenPath]:
        prefixes = self._texts(entries.bare_names_in) if entries.bare_names_in else ()
        start_of_bare_names = next((self._start.resolve(text) for _, text in prefixes), self._start)
        for at, text in self._texts(entries.folder):
            start = start_of_bare_names if _BARE_NAME.fullmatch(text) else self._start
            yield WrittenPath(at=at, text=text, root=self._root, target=start.resolve(text))

    def _texts(self, field: str) -> Iterator[tuple[DataPath, str]]:
        """A field holds one path or a list of them. A map in its place holds something else."""
        for at, value in select(self._data, field):
            items = select(value, "/*", at) if isinstance(value, list) else [(at, value)]
            for item_at, item in items:
                if isinstance(item, str) and "\0" not in item and not _URL.match(item):
                    yield item_at, item
