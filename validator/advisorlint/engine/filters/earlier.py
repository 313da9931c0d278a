"""Findings that an earlier commit had too, so that only those of a change are reported."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, ReadError, split_off
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.disk.files import Files
from advisorlint.engine.filters.moves import Contents, find_moves


class _Key(NamedTuple):
    """What stays the same while a finding does. A finding has one for each of its parts."""

    real_path: FilePath  # At the earlier commit.
    rule: str
    severity: str
    fingerprint_text: str
    part: str


class Comparison(Record):
    new: list[Diagnostic]
    old: list[Diagnostic]
    gone: list[Diagnostic]  # Reported at the earlier commit, and not found now.


class EarlierFindings(Record):
    """In these diagnostics, `region.path` is a real path."""

    found: list[Diagnostic]
    reported: list[Diagnostic]  # Those of `found` that a report on the same paths would have shown.
    paths: set[FilePath]  # The real path of every file that the commit has.
    removed: Contents  # The files that had findings, and are no longer there.

    def compare(self, diagnostics: list[Diagnostic], files: Files) -> Comparison:
        earlier_paths = self._earlier_paths({diagnostic.region.path for diagnostic in diagnostics}, files)

        def keys_now(diagnostic: Diagnostic) -> list[_Key]:
            path = earlier_paths[diagnostic.region.path]
            return _keys(diagnostic, path, self._earlier_text(diagnostic, path))

        # Of several findings with one key, the new one is that whose line has changed.
        same_lines = _Counts(_with_line(diagnostic, _keys_then) for diagnostic in self.found)
        changed, unchanged = split_off(lambda now: same_lines.take(_with_line(now, keys_now)), diagnostics)
        counts = _Counts(map(_keys_then, self.found))
        old_ids = {id(now) for now in (*unchanged, *changed) if counts.take(keys_now(now)) and not now.locked}
        new, old = split_off(lambda now: id(now) in old_ids, diagnostics)

        remaining = _Counts(map(keys_now, diagnostics))
        gone = [then for then in self.reported if not remaining.take_any(_keys_then(then))]
        return Comparison(new=new, old=old, gone=gone)

    def _earlier_text(self, diagnostic: Diagnostic, path: FilePath) -> str:
        """A reference that has been renamed still names the same files."""
        text = diagnostic.region.fingerprint_text
        texts = self._texts_of_references.get((path, diagnostic.rule, diagnostic.named_files), [text])
        return text if text in texts else texts[0]

    @cached_property
    def _texts_of_references(self) -> dict[Hashable, list[str]]:
        texts: dict[Hashable, list[str]] = {}
        for then in self.found:
            if then.named_files:
                key = (then.region.path, then.rule, then.named_files)
                texts.setdefault(key, []).append(then.region.fingerprint_text)
        return texts

    def _earlier_paths(self, paths: set[FilePath], files: Files) -> dict[FilePath, FilePath]:
        real_paths = {path: files.real_path(path) for path in paths}
        added = {}
        for real_path in set(real_paths.values()) - self.paths if self.removed else ():
            with suppress(ReadError):
                added[real_path] = files.read_bytes(real_path)
        moves = find_moves(added, self.removed)
        earlier_paths = {}
        for path, real_path in real_paths.items():
            has_become_a_link = real_path not in self.paths and path in self.paths
            earlier_paths[path] = moves.get(real_path, path if has_become_a_link else real_path)
        return earlier_paths


def _keys(diagnostic: Diagnostic, real_path: FilePath, text: str) -> list[_Key]:
    parts = diagnostic.fingerprint_parts or [""]
    return [_Key(real_path, diagnostic.rule, diagnostic.severity, text, part) for part in parts]


def _keys_then(diagnostic: Diagnostic) -> list[_Key]:
    return _keys(diagnostic, diagnostic.region.path, diagnostic.region.fingerprint_text)


def _with_line(diagnostic: Diagnostic, keys_of: Callable[[Diagnostic], list[_Key]]) -> list[Hashable]:
    return [(key, diagnostic.region.excerpt) for key in keys_of(diagnostic)]


class _Counts:
    """How often each key is still to be matched."""

    def __init__(self, key_lists: Iterable[Iterable[Hashable]]) -> None:
        self._counts = Counter(key for keys in key_lists for key in keys)

    def take(self, keys: Iterable[Hashable]) -> bool:
        """Use up some keys, and say whether all of them were left."""
        return all(self._use_up(keys))

    def take_any(self, keys: Iterable[Hashable]) -> bool:
        return any(self._use_up(keys))

    def _use_up(self, keys: Iterable[Hashable]) -> list[bool]:
        were_left = []
        for key in keys:
            were_left.append(self._counts[key] > 0)
            self._counts[key] -= 1
        return were_left
