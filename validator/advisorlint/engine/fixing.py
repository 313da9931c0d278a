"""Applying fixes in memory until there are no more. Nothing is written here."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, Fix
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Edit, Source
from advisorlint.engine.detection import detect_format
from advisorlint.engine.run import Run, run
from advisorlint.setup.settings import Settings

_MAX_PASSES = 100  # A syntax error hides the next one, so each needs a pass of its own.


class Change(NamedTuple):
    path: FilePath
    before: bytes | None  # None for a file that does not exist yet.
    after: bytes
    fix_count: int
    parses: bool


def plan_fixes(
    paths: Sequence[FilePath], settings: Settings, files: Files, *, unsafe: bool
) -> tuple[list[Change], Run]:
    """Leave the fixed texts in `files` as unsaved text. If it has unsaved text already, only that is fixed.

    `files` must be tracking: it then reads each file once, so that an edit meets the very text that it was made for.
    """
    given_texts = dict(files.unsaved)
    originals: dict[FilePath, bytes | None] = {}
    fix_counts: Counter[FilePath] = Counter()
    result = run(paths, settings, files)
    for _ in range(_MAX_PASSES):
        count_before = fix_counts.total()
        for path, fixes in _fixes_by_path(result.diagnostics, settings, unsafe=unsafe).items():
            if given_texts and path not in given_texts:
                continue
            exists = files.exists(path)
            source = files.read(path) if exists else Source(path, "")
            edits, fix_count = _compatible_edits(fixes)
            text = source.edited(edits)
            if text != source.raw:
                originals.setdefault(path, source.raw.encode() if exists else None)
                files.set_unsaved(path, text.encode())
                fix_counts[path] += fix_count
        if fix_counts.total() == count_before:
            break
        result = run(paths, settings, files, previous=result)
    checked_paths = {file.path for file in result.checked}
    changes = [
        Change(path, originals[path], files.unsaved[path], fix_count, _parses(path, checked_paths, settings, files))
        for path, fix_count in sorted(fix_counts.items())
    ]
    return changes, result


def _parses(path: FilePath, checked_paths: set[FilePath], settings: Settings, files: Files) -> bool:
    # --as names the format of the checked files, not that of their companions.
    options = settings.options_for(path) if path in checked_paths else settings.configured_options_for(path)
    detection = detect_format(path, settings.catalogue, files, options.format)
    return detection is None or detection.document.failure is None


def _fixes_by_path(
    diagnostics: Iterable[Diagnostic], settings: Settings, *, unsafe: bool
) -> Mapping[FilePath, list[Fix]]:
    fixes: dict[FilePath, list[Fix]] = {}
    for diagnostic in diagnostics:
        fix = diagnostic.fix
        if fix is None or fix.path is None or not (fix.safe or unsafe):
            continue
        is_in_another_file = fix.path != diagnostic.region.path
        if not (is_in_another_file and settings.excludes(fix.path)):
            fixes.setdefault(fix.path, []).append(fix)
    return fixes


def _compatible_edits(fixes: list[Fix]) -> tuple[list[Edit], int]:
    """The edits of the fixes that do not conflict with an earlier one, and how many fixes those are. The rest wait."""
    accepted: list[Edit] = []
    fix_count = 0
    for fix in fixes:
        if not any(_conflicts(edit, accepted) for edit in fix.edits):
            fix_count += 1
            for edit in fix.edits:
                insort(accepted, edit)
    return accepted, fix_count


def _conflicts(edit: Edit, sorted_edits: list[Edit]) -> bool:
    index = bisect_left(sorted_edits, edit)
    adjacent = sorted_edits[max(index - 1, 0) : index + 1]
    return any(other == edit or other.span.overlaps(edit.span) for other in adjacent)
