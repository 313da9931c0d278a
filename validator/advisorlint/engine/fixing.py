"""Applying fixes in memory until there are no more. Nothing is written here."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, Fix, apply_fixes
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Source
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.filters.earlier import EarlierFindings
from advisorlint.engine.filters.fix_review import MAX_PASSES
from advisorlint.engine.run import Run, run


class Change(NamedTuple):
    path: FilePath
    before: bytes | None  # None for a file that does not exist yet.
    after: bytes
    fix_count: int


def plan_fixes(
    paths: Sequence[FilePath],
    settings: Settings,
    files: Files,
    *,
    unsafe: bool,
    previous: Run | None = None,
    earlier: EarlierFindings | None = None,
) -> tuple[list[Change], Run]:
    """Returns the changes, and the run that checked their result. They stay in `files` as unsaved text.

    `files` must be tracking: it then reads each file once, so that an edit meets the very text that it was made for.
    """
    originals: dict[FilePath, bytes | None] = {}
    first_paths: dict[FilePath, FilePath] = {}  # By real path. A file with several paths gets one change.
    fix_counts: Counter[FilePath] = Counter()
    result = run(paths, settings, files, previous=previous, earlier=earlier)
    for _ in range(2 * MAX_PASSES):
        count_before = fix_counts.total()
        fixes_by_real_path = _next_fixes(result, files, unsafe=unsafe)
        paths_by_real_path = _paths_by_real_path(files) if fixes_by_real_path else {}
        for real_path, fixes in fixes_by_real_path.items():
            path = first_paths.setdefault(real_path, fixes[0].path or real_path)
            exists = files.exists(path)
            source = files.read(path) if exists else Source(path, "")
            text, fix_count = apply_fixes(source, fixes)
            if text != source.raw:
                originals.setdefault(path, source.raw.encode() if exists else None)
                for same_file in {path, *paths_by_real_path.get(real_path, ())}:
                    files.set_unsaved(same_file, text.encode())
                fix_counts[path] += fix_count
        if fix_counts.total() == count_before:
            break
        result = run(paths, settings, files, previous=result, earlier=earlier)
    changes = [Change(path, originals[path], files.unsaved[path], count) for path, count in sorted(fix_counts.items())]
    return changes, result


def _paths_by_real_path(files: Files) -> dict[FilePath, list[FilePath]]:
    paths: dict[FilePath, list[FilePath]] = {}
    for path in files.tracked_paths:
        paths.setdefault(files.real_path(path), []).append(path)
    return paths


def _next_fixes(result: Run, files: Files, *, unsafe: bool) -> dict[FilePath, list[Fix]]:
    """The fixes for one pass, by real path. Causes are fixed first, as that often removes their effects."""
    checked = {file.path: file for file in result.checked}
    by_order: dict[int, dict[FilePath, list[Fix]]] = {}
    for diagnostic in result.all_diagnostics:
        fix = diagnostic.fix
        if fix and fix.path and not fix.is_blocked and (fix.safe or unsafe):
            by_real_path = by_order.setdefault(_order(diagnostic, fix, checked[diagnostic.owner]), {})
            for part in fix.parts:
                by_real_path.setdefault(files.real_path(part.path or fix.path), []).append(part)
    return by_order[min(by_order)] if by_order else {}


def _order(diagnostic: Diagnostic, fix: Fix, owner: CheckedFile) -> int:
    """First a file's own mistakes, then its references to other files, then edits to those other files."""
    if fix.path != diagnostic.region.path:
        return 2
    return 1 if diagnostic.rule in owner.cross_file_rules else 0
