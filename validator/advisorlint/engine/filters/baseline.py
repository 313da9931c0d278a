"""Findings that were accepted, so that only new ones fail."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, ReadError, split_off
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files
from advisorlint.readers.document import Notation, read_document
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.loading.files import BUNDLED, uri_of
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import schema_diagnostics

BASELINE_SCHEMA = Schema(uri_of(BUNDLED.child("baseline.schema.json")))
_FINGERPRINT_DIGITS = 16


class EntryKey(NamedTuple):
    path: str  # From the baseline's own folder.
    rule: str
    fingerprint: str


class Baseline:
    """How often each finding is accepted."""

    def __init__(self, folder: FilePath, counts: Counter[EntryKey] | None = None) -> None:
        self._folder = folder
        self._counts = counts or Counter()

    def apply(
        self, diagnostics: list[Diagnostic], files: Files, after: Iterable[Diagnostic] = ()
    ) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """The diagnostics that are new, and those that are accepted. `after` are others that use up entries first."""
        if not self._counts:
            return diagnostics, []
        keys_of = self._key_finder(files)
        seen = Counter(key for diagnostic in after for key in keys_of(diagnostic))

        def is_accepted(diagnostic: Diagnostic) -> bool:
            keys = keys_of(diagnostic)
            seen.update(keys)
            return not diagnostic.locked and all(seen[key] <= self._counts[key] for key in keys)

        return split_off(is_accepted, diagnostics)

    def unmatched(self, diagnostics: Iterable[Diagnostic], files: Files) -> list[EntryKey]:
        """The entries that match none of these diagnostics."""
        if not self._counts:
            return []
        keys_of = self._key_finder(files)
        matched = {key for diagnostic in diagnostics for key in keys_of(diagnostic)}
        return [key for key in self._counts if key not in matched]

    def path_of(self, key: EntryKey) -> FilePath:
        return self._folder.resolve(key.path)

    def updated(self, diagnostics: Iterable[Diagnostic], kept: Iterable[EntryKey], files: Files) -> "Baseline":
        """Accept these diagnostics, and keep these of the old entries."""
        keys_of = self._key_finder(files)
        counts = Counter(key for diagnostic in diagnostics if not diagnostic.locked for key in keys_of(diagnostic))
        return Baseline(self._folder, counts | Counter({key: self._counts[key] for key in kept}))

    def to_json(self) -> str:
        """One entry to a line, which keeps diffs small."""
        entries = [json.dumps({**key._asdict(), "count": count}) for key, count in sorted(self._counts.items())]
        findings = "[\n    " + ",\n    ".join(entries) + "\n  ]" if entries else "[]"
        return f'{{\n  "version": 1,\n  "findings": {findings}\n}}\n'

    def _key_finder(self, files: Files) -> Callable[[Diagnostic], list[EntryKey]]:
        """Gives a diagnostic's keys. An entry under another path to the same file counts as its own."""

        @cache  # Thousands of files may have the same finding.
        def entries_by_real_path(rule: str, fingerprint: str) -> dict[FilePath, EntryKey]:
            entries = self._entries_by_finding.get((rule, fingerprint), ())
            return {files.real_path(self.path_of(entry)): entry for entry in entries}

        def as_stored(key: EntryKey, path: FilePath) -> EntryKey:
            if key in self._counts:
                return key
            return entries_by_real_path(key.rule, key.fingerprint).get(files.real_path(path), key)

        return lambda diagnostic: [as_stored(key, diagnostic.region.path) for key in self._keys(diagnostic)]

    @cached_property
    def _entries_by_finding(self) -> dict[tuple[str, str], list[EntryKey]]:
        entries: dict[tuple[str, str], list[EntryKey]] = {}
        for key in self._counts:
            entries.setdefault((key.rule, key.fingerprint), []).append(key)
        return entries

    def _keys(self, diagnostic: Diagnostic) -> list[EntryKey]:
        """One key for each part of a diagnostic, so that fixing one part does not make the rest a new finding."""
        path = diagnostic.region.path.relative_to(self._folder)
        parts = diagnostic.fingerprint_parts or [""]
        return [EntryKey(path, diagnostic.rule, fingerprint(diagnostic, part)) for part in parts]


def fingerprint(diagnostic: Diagnostic, part: str) -> str:
    """Stored baselines hold these, so the computation must never change."""
    from hashlib import sha256

    text = f"{diagnostic.rule}\n{diagnostic.region.fingerprint_text}\n{part}"
    return sha256(text.encode(errors="replace")).hexdigest()[:_FINGERPRINT_DIGITS]


def read_baseline(path: FilePath | None, files: Files) -> Baseline:
    """Without a path, the baseline is empty. Raises `CheckError`."""
    if path is None:
        return Baseline(FilePath(""))
    if not files.is_file(path):
        raise CheckError(f"there is no baseline {path.display}: write one with --write-baseline")
    # A large project's baseline is over the limits on checked files, which apply only in explaining a broken one.
    try:
        data = json.loads(files.read_bytes(path, math.inf).decode("utf-8-sig"))
    except (ReadError, ValueError, RecursionError):
        data = None
    if not BASELINE_SCHEMA.accepts(data):
        document = read_document(files, path, Notation("json"))
        reject_if_invalid(document)
        reject_if_invalid(document, schema_diagnostics(document, BASELINE_SCHEMA))
    counts: Counter[EntryKey] = Counter()
    for entry in data["findings"]:
        counts[EntryKey(entry["path"], entry["rule"], entry["fingerprint"])] += int(entry["count"])
    return Baseline(path.parent, counts)
