"""Reusing results from one run to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.disk.files import Files

_Result = TypeVar("_Result")


class _Entry(Record):
    result: Any
    inputs: set[FilePath]


class ResultCache:
    """Keeps each result until a file or folder that it read has changed. It lives in memory only."""

    def __init__(self, files: Files, settings: object = None) -> None:
        self._files = files
        self._settings = settings
        self._revision = files.revision
        self._entries: dict[Hashable, _Entry] = {}

    @classmethod
    def continuing(cls, previous: "ResultCache | None", settings: object, files: Files) -> "ResultCache":
        """The previous cache if its results can be trusted for these settings and files, or else an empty one."""
        if previous and previous._settings is settings and previous._files is files and files.is_tracking:
            return previous
        return cls(files, settings)

    def get(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        if self._revision != self._files.revision:
            self._drop_stale_entries()
        if key not in self._entries:
            with self._files.recording() as inputs:
                self._entries[key] = _Entry(result=compute(), inputs=inputs)
        result: _Result = self._entries[key].result
        return result

    def _drop_stale_entries(self) -> None:
        changed = self._files.changed_since(self._revision)
        self._revision = self._files.revision
        self._entries = {key: entry for key, entry in self._entries.items() if changed.isdisjoint(entry.inputs)}
