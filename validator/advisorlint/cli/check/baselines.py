"""Writing a baseline, and telling when it has stale entries."""

import math
from contextlib import suppress

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count
from advisorlint.cli import console, writing
from advisorlint.config.settings import Options, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.filters.baseline import Baseline, EntryKey, read_baseline
from advisorlint.engine.filters.baseline_conflicts import recover_baseline
from advisorlint.engine.filters.held_back import split_off_needless
from advisorlint.engine.run import Run, run


def write_baseline(path: FilePath, result: Run, settings: Settings, files: Files) -> Run:
    """Accept a run's findings. Returns the run with only those that no baseline can accept."""
    earlier = _earlier_baseline(path, files)
    stale = _stale_entries(earlier, result, settings, files)
    found = _found_by(result)
    kept = [key for key in earlier.unmatched(found, files) if key not in stale]
    baseline = earlier.updated(found, kept, files)
    writing.overwrite(path, baseline.to_json().encode())
    diagnostics, baselined = baseline.apply(found, files)
    diagnostics, _ = split_off_needless(diagnostics, files)
    also_kept = f", and kept {format_count(len(kept), 'other entry', 'other entries')}" if kept else ""
    count = format_count(result.count_as_reported(baselined), "finding")
    console.note(f"Wrote {count} to {path.display}{also_kept}.")
    return result.replace(diagnostics=diagnostics, repeated=[], baselined=baselined)


def stale_entries_note(result: Run, asked_for: list[FilePath], settings: Settings, files: Files) -> str | None:
    baseline = result.baseline
    checked_paths = _owners(result)
    paths = map(baseline.path_of, _stale_entries(baseline, result, settings, files))
    count = sum(path in checked_paths or any(map(path.is_within, asked_for)) for path in paths)
    if not count or settings.baseline is None:
        return None
    entries = "1 baseline entry no longer matches" if count == 1 else f"{count:,} baseline entries no longer match"
    command = f"advisorlint check --write-baseline {settings.baseline.display}"
    when = " once the new findings are fixed" if result.diagnostics else ""
    return f"{entries} a finding. To remove {'it' if count == 1 else 'them'}, run `{command}`{when}."


def _stale_entries(baseline: Baseline, result: Run, settings: Settings, files: Files) -> set[EntryKey]:
    """The entries whose finding is known to be gone. A run says nothing of the files and rules that it left out."""
    owners = _owners(result)
    stale = set()
    doubtful: dict[EntryKey, FilePath] = {}
    for key in _not_found(baseline, result, files):
        path = baseline.path_of(key)
        if not files.is_taken(path):
            stale.add(key)
        elif (owner := owners.get(path)) and result.has_run(key.rule, owner):
            doubtful[key] = owner.path
    if doubtful:
        # A rule that has run may still find more at the strict level, or beside the files that git does not track.
        widest = settings.replace(flags=Options(level="strict"), baseline=None, allow_empty=True, piped_path=None)
        widest_result = run(list(dict.fromkeys(doubtful.values())), widest, Files(files.unsaved))
        stale |= doubtful.keys() & _not_found(baseline, widest_result, files)
    return stale


def _not_found(baseline: Baseline, result: Run, files: Files) -> list[EntryKey]:
    return baseline.unmatched([*_found_by(result), *result.in_skipped_files], files)


def _owners(result: Run) -> dict[FilePath, CheckedFile]:
    return {path: file for file in result.linked.under_every_path for path in (*file.other_files_read, file.path)}


def _found_by(result: Run) -> list[Diagnostic]:
    """With the `unchecked` diagnostics that will be reported once the baseline accepts their cause."""
    old = result.comparison.old if result.comparison else []
    return [*result.all_diagnostics, *result.needless, *result.baselined, *old]


def _earlier_baseline(path: FilePath, files: Files) -> Baseline:
    """Raises `CheckError` if replacing the file could lose what is in it."""
    with suppress(CheckError):
        return read_baseline(path, files)
    try:
        content = files.read_bytes(path, math.inf) if files.is_file(path) else b""
    except ReadError as error:
        raise CheckError(f"{path.display} is left as it is: {error.diagnostic.message}") from None
    if not content.strip():
        return Baseline(path.parent)
    if baseline := recover_baseline(path, content.decode("utf-8-sig", "replace")):
        return baseline
    raise CheckError(f"{path.display} is no baseline, or is a damaged one: name another file, or delete it first")
