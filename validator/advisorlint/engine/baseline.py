"""Findings that were accepted, so that only new ones fail."""

import json
import os
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import replace
from hashlib import sha256

from advisorlint.base.diagnostics import CheckError, Finding, Report, rated
from advisorlint.base.files import Workspace, display
from advisorlint.findings import refuse
from advisorlint.readers.document import Notation
from advisorlint.schema.documents import BUNDLED, uri_of
from advisorlint.schema.loading import Schema
from advisorlint.schema.validate import schema_diagnostics

BASELINE_SCHEMA = Schema(uri_of(os.path.join(BUNDLED, "baseline.schema.json")))
_Key = tuple[str, str, str]


class Baseline:
    """How often each fingerprint was seen, by rule and by path from the baseline's own folder."""

    def __init__(self, path: str, counts: Counter[_Key] | None = None) -> None:
        self._folder = os.path.dirname(path)
        self._counts = counts or Counter()

    @classmethod
    def read(cls, path: str) -> "Baseline":
        if not os.path.isfile(path):
            raise CheckError(f"there is no baseline {display(path)}: write one with --write-baseline")
        # A large project's baseline is over the limits on checked files, which apply only in explaining a broken one.
        try:
            with open(path, encoding="utf-8-sig") as file:
                data = json.load(file)
        except (OSError, ValueError, RecursionError):
            data = None
        if not BASELINE_SCHEMA.accepts(data):
            document = Workspace().open(path, Notation("json"))
            refuse(document)
            refuse(document, schema_diagnostics(document, BASELINE_SCHEMA))
        counts: Counter[_Key] = Counter()
        for entry in data["findings"]:
            counts[entry["path"], entry["rule"], entry["fingerprint"]] += int(entry["count"])
        return cls(path, counts)

    def _relative(self, path: str) -> str:
        return os.path.relpath(path, self._folder).replace(os.sep, "/")

    def _keys(self, finding: Finding) -> list[_Key]:
        """One for each part of its fault, so that mending a part is no new finding. They must never change."""
        digests = (sha256(f"{finding.rule}\n{one}".encode(errors="replace")) for one in finding._identities)
        return [(self._relative(finding.path), finding.rule, digest.hexdigest()[:16]) for digest in digests]

    def apply(self, report: Report) -> Report:
        """The report without the findings that are accepted."""
        seen: Counter[_Key] = Counter()
        fresh = []
        for finding in report.findings:
            seen.update(keys := self._keys(finding))
            if finding._locked or any(seen[key] > self._counts[key] for key in keys):
                fresh.append(finding)
        files = rated(((file.path, file.format) for file in report.files), fresh)
        return replace(report, files=files, findings=tuple(fresh), _baselined=len(report.findings) - len(fresh))

    def updated(self, report: Report, checked: Iterable[str] = (), idle_rules: Container[str] = ()) -> str:
        """The text of a baseline that accepts this report, and keeps its entries for what the run did not look at."""
        owners = {self._relative(file.path) for file in report.files}
        covered = tuple(os.path.join(os.path.abspath(path), "") for path in checked)
        counts = Counter(key for finding in report.findings if not finding._locked for key in self._keys(finding))
        owners |= {path for path, _, _ in counts}
        for key, count in self._counts.items():
            path = os.path.normpath(os.path.join(self._folder, key[0]))
            was_checked = key[0] in owners or (path + os.sep).startswith(covered)
            if os.path.lexists(path) and (key[1] in idle_rules or not was_checked):
                counts[key] = count
        entries = [
            json.dumps({"path": path, "rule": rule, "fingerprint": fingerprint, "count": count})
            for (path, rule, fingerprint), count in sorted(counts.items())
        ]
        listing = "[\n    " + ",\n    ".join(entries) + "\n  ]" if entries else "[]"
        return f'{{\n  "version": 1,\n  "findings": {listing}\n}}\n'
