"""`check --write-baseline`."""

import math

from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.base.results import CheckError
from advisorlint.base.wording import format_count
from advisorlint.cli import console, writing
from advisorlint.engine.baseline import Baseline, read_baseline
from advisorlint.engine.run import Run
from advisorlint.setup.settings import Settings


def write_baseline(path: FilePath, result: Run, asked_for: list[FilePath], settings: Settings, files: Files) -> Run:
    """Accept a run's findings. Returns the run with only those that no baseline can accept."""
    checked_paths = {path for file in result.checked for path in (file.path, *file.companions)}
    checked_paths |= {diagnostic.region.path for diagnostic in result.diagnostics if not diagnostic.locked}
    rules_left_out = settings.rules_left_out_by_flags()

    def is_still_open(entry_path: FilePath, rule_id: str) -> bool:
        was_checked = entry_path in checked_paths or any(map(entry_path.is_within, asked_for))
        return files.is_taken(entry_path) and (rule_id in rules_left_out or not was_checked)

    baseline = _earlier_baseline(path, files).updated(result.diagnostics, is_still_open)
    writing.overwrite(path, baseline.to_json().encode())
    diagnostics, baselined = baseline.apply(result.diagnostics)
    console.note(f"Wrote {format_count(baselined, 'finding')} to {path.display}.")
    return result._replace(diagnostics=diagnostics, baselined=baselined)


def _earlier_baseline(path: FilePath, files: Files) -> Baseline:
    try:
        return read_baseline(path, files)
    except CheckError:  # Writing it again is how a broken one is repaired, but another kind of file must survive.
        content = files.read_bytes(path, math.inf) if files.is_file(path) else b""
        if content.strip() and b'"findings"' not in content:
            raise CheckError(f"{path.display} is no baseline: name another file, or delete it first") from None
        return Baseline(path.parent)
