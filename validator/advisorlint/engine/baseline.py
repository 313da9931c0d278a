"""Findings that were accepted, so that only new ones fail."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.errors import CheckError
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.readers.document import Notation, read_document
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.documents import BUNDLED, uri_of
from advisorlint.schema.loading import Schema
from advisorlint.schema.validate import schema_diagnostics

BASELINE_SCHEMA = Schema(uri_of(BUNDLED.child("baseline.schema.json")))
_FINGERPRINT_DIGITS = 16


class _Key(NamedTuple):
    path: str  # From the baseline's own folder.
    rule: str
    fingerprint: str


class Baseline:
    """How often each finding is accepted."""

    def __init__(self, folder: FilePath, counts: Counter[_Key] | None = None) -> None:
        self._folder = folder
        self._counts = counts or Counter()

    def apply(self, diagnostics: list[Diagnostic]) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """The diagnostics that are new, and those that are accepted."""
        if not self._counts:
            return diagnostics, []
        seen: Counter[_Key] = Counter()
        new: list[Diagnostic] = []
        accepted: list[Diagnostic] = []
        for diagnostic in diagnostics:
            keys = self._keys(diagnostic)
            seen.update(keys)
            if diagnostic.locked or any(seen[key] > self._counts[key] for key in keys):
                new.append(diagnostic)
            else:
                accepted.append(diagnostic)
        return new, accepted

    def unmatched(self, diagnostics: Iterable[Diagnostic]) -> list[tuple[FilePath, str]]:
        """The path and rule of each entry that matches none of these diagnostics."""
        matched = {key for diagnostic in diagnostics for key in self._keys(diagnostic)} if self._counts else set()
        return [(self._folder.resolve(key.path), key.rule) for key in self._counts if key not in matched]

    def updated(self, diagnostics: Iterable[Diagnostic], is_still_open: Callable[[FilePath, str], bool]) -> "Baseline":
        """Accept these diagnostics. An old entry stays if `is_still_open` is true of its path and rule."""
        counts = Counter(key for diagnostic in diagnostics if not diagnostic.locked for key in self._keys(diagnostic))
        for key, count in self._counts.items():
            if is_still_open(self._folder.resolve(key.path), key.rule):
                counts[key] = count
        return Baseline(self._folder, counts)

    def to_json(self) -> str:
        """One entry to a line, which keeps diffs small."""
        entries = [json.dumps({**key._asdict(), "count": count}) for key, count in sorted(self._counts.items())]
        findings = "[\n    " + ",\n    ".join(entries) + "\n  ]" if entries else "[]"
        return f'{{\n  "version": 1,\n  "findings": {findings}\n}}\n'

    def _keys(self, diagnostic: Diagnostic) -> list[_Key]:
        """One key for each part of a diagnostic, so that fixing one part does not make the rest a new finding."""
        path = diagnostic.region.path.relative_to(self._folder)
        parts = diagnostic.fingerprint_parts or [""]
        return [_Key(path, diagnostic.rule, fingerprint(diagnostic, part)) for part in parts]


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
    counts: Counter[_Key] = Counter()
    for entry in data["findings"]:
        counts[_Key(entry["path"], entry["rule"], entry["fingerprint"])] += int(entry["count"])
    return Baseline(path.parent, counts)
