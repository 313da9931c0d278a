"""Applying fixes in memory until there are no more. Nothing is written here."""

import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from advisorlint.base.diagnostics import Finding, Fix
from advisorlint.base.files import Workspace
from advisorlint.base.source import Edit, Source
from advisorlint.engine.run import Linter
from advisorlint.setup.settings import Settings

_PASSES = 100  # A syntax error hides the next one, so each needs a pass of its own.


class Change(NamedTuple):
    path: str
    before: bytes | None  # None for a file that is not there yet.
    after: bytes
    fixes: int
    parses: bool


class _Snapshot(Workspace):
    """Each file is read once, so that an edit meets the very text that it was made for."""

    def __init__(self, buffers: dict[str, bytes]) -> None:
        super().__init__(dict(buffers))
        self.originals = dict(buffers)

    def _from_disk(self, path: str) -> bytes:
        if path not in self.originals:
            self.originals[path] = super()._from_disk(path)
        return self.originals[path]


def plan(settings: Settings, paths: list[str], buffers: dict[str, bytes], unsafe: bool) -> list[Change]:
    """With `buffers`, only those are changed."""
    workspace, counts = _Snapshot(buffers), Counter[str]()
    for _ in range(_PASSES):
        linter = Linter(settings, workspace)
        by_path = _fixes(linter.lint(paths).findings, settings, unsafe)
        by_path = {path: fixes for path, fixes in by_path.items() if not buffers or path in buffers}
        made = counts.total()
        for path, fixes in by_path.items():
            source = workspace.read(path) if workspace.exists(path) else Source(path, "")
            edits, applied = _compatible(fixes)
            if (text := source.edited(edits)) != source.raw:
                workspace.buffers[path] = text.encode()
                counts[path] += applied
        if counts.total() == made:
            break

    def parses(path: str) -> bool:
        identified = linter.inspector.identify(path, settings.choices(path).format)
        return identified is None or identified[1].failure is None

    return [
        Change(path, workspace.originals.get(path), workspace.buffers[path], count, parses(path))
        for path, count in sorted(counts.items())
    ]


def _fixes(findings: Iterable[Finding], settings: Settings, unsafe: bool) -> dict[str, list[Fix]]:
    by_path: dict[str, list[Fix]] = {}
    for finding in findings:
        if (fix := finding._fix) and fix.path and (fix.safe or unsafe):
            is_elsewhere = fix.path != os.path.abspath(finding.path)
            if not (is_elsewhere and settings.excludes(fix.path)):
                by_path.setdefault(fix.path, []).append(fix)
    return by_path


def _compatible(fixes: list[Fix]) -> tuple[list[Edit], int]:
    """The edits of the fixes that do not overlap an earlier one, and how many fixes those are. The rest wait."""
    taken: list[Edit] = []

    def clashes(edit: Edit) -> bool:
        index = bisect_left(taken, edit)
        near = taken[max(index - 1, 0) : index + 1]
        return any(one == edit or (one.span.start < edit.span.end and edit.span.start < one.span.end) for one in near)

    applied = 0
    for fix in fixes:
        if not any(map(clashes, fix.edits)):
            applied += 1
            for edit in fix.edits:
                taken.insert(bisect_left(taken, edit), edit)
    return taken, applied
