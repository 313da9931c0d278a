"""Writing a baseline, and telling when it has stale entries."""

import math

from advisorlint.base.errors import CheckError
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count
from advisorlint.cli import console, writing
from advisorlint.engine.baseline import Baseline, read_baseline
from advisorlint.engine.run import Run
from advisorlint.setup.settings import Settings, active_rules


class _Coverage:
    """What a run has looked at, and so can say of a baseline's entries."""

    def __init__(self, result: Run, asked_for: list[FilePath], settings: Settings, files: Files) -> None:
        self._asked_for = asked_for
        self._settings = settings
        self._files = files
        self._owners = {path: file for file in result.checked for path in (file.path, *file.other_files_read)}
        self._rules_left_out = settings.rules_left_out_by_flags()

    def is_still_open(self, path: FilePath, rule_id: str) -> bool:
        """Whether an entry is for a file or a rule that the run did not check."""
        return self._files.is_taken(path) and (rule_id in self._rules_left_out or not self._covers(path))

    def is_stale(self, path: FilePath, rule_id: str) -> bool:
        """For an entry that matched nothing: whether it would have, if its finding were still there."""
        if self.is_still_open(path, rule_id) or not self._covers(path):
            return False
        owner = self._owners.get(path)
        format = owner and self._settings.catalogue.formats.get(owner.format)
        if not owner or not format or rule_id not in format.rules:
            return True
        is_broken = owner.summary is not None and owner.summary.is_unreadable
        return not is_broken and format.rules[rule_id] in active_rules(format, self._settings.options_for(owner.path))

    def _covers(self, path: FilePath) -> bool:
        return path in self._owners or any(map(path.is_within, self._asked_for))


def write_baseline(path: FilePath, result: Run, asked_for: list[FilePath], settings: Settings, files: Files) -> Run:
    """Accept a run's findings. Returns the run with only those that no baseline can accept."""
    coverage = _Coverage(result, asked_for, settings, files)
    baseline = _earlier_baseline(path, files).updated(result.all_diagnostics, coverage.is_still_open)
    writing.overwrite(path, baseline.to_json().encode())
    diagnostics, baselined = baseline.apply(result.all_diagnostics)
    console.note(f"Wrote {format_count(len(baselined), 'finding')} to {path.display}.")
    return result.replace(diagnostics=diagnostics, repeated=[], baselined=baselined)


def stale_entries_note(result: Run, asked_for: list[FilePath], settings: Settings, files: Files) -> str | None:
    unmatched = result.baseline.unmatched([*result.all_diagnostics, *result.baselined])
    if not unmatched or settings.baseline is None:
        return None
    coverage = _Coverage(result, asked_for, settings, files)
    count = sum(coverage.is_stale(path, rule_id) for path, rule_id in unmatched)
    if not count:
        return None
    entries = "1 baseline entry no longer matches" if count == 1 else f"{count:,} baseline entries no longer match"
    command = f"advisorlint check --write-baseline {settings.baseline.display}"
    when = " once the new findings are fixed" if result.diagnostics else ""
    return f"{entries} a finding. To remove {'it' if count == 1 else 'them'}, run `{command}`{when}."


def _earlier_baseline(path: FilePath, files: Files) -> Baseline:
    try:
        return read_baseline(path, files)
    except CheckError:  # Writing it again is how a broken one is repaired, but another kind of file must survive.
        content = files.read_bytes(path, math.inf) if files.is_file(path) else b""
        if content.strip() and b'"findings"' not in content:
            raise CheckError(f"{path.display} is no baseline: name another file, or delete it first") from None
        return Baseline(path.parent)
