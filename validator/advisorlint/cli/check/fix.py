"""`check --fix` and `check --diff`."""

import sys
from argparse import Namespace

from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count
from advisorlint.cli import console, writing
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.disk.permissions import write_problem
from advisorlint.engine.filters.earlier import EarlierFindings
from advisorlint.engine.fixing import Change, plan_fixes
from advisorlint.engine.run import Run
from advisorlint.output.diff import format_diff


def fix(
    arguments: Namespace, paths: list[FilePath], settings: Settings, files: Files, earlier: EarlierFindings | None
) -> tuple[Run, bool]:
    """Write or show the fixes, and leave `files` as the files now are. Fixed standard input goes to standard output.

    Returns the last run, for reuse, and whether every file could be written.
    """
    piped_texts = dict(files.unsaved)
    changes, last_run = plan_fixes(paths, settings, files, unsafe=arguments.unsafe_fixes, earlier=earlier)
    made: list[Change] = []
    private_paths = last_run.private_paths() if arguments.diff else set()
    all_written = _report_blocked_fixes(last_run, unsafe=arguments.unsafe_fixes) or arguments.diff
    for path in list(files.unsaved):
        files.set_unsaved(path, piped_texts.get(path))
    for change in changes:
        if arguments.diff and files.real_path(change.path) in private_paths:
            console.note(f"The changes to {change.path.display} are not shown, as it holds personal data.")
        elif arguments.diff:
            console.write(format_diff(change.path.display, change.before, change.after))
        elif piped_texts:
            files.set_unsaved(change.path, change.after)
        elif problem := _save(change):
            console.note(f"advisorlint: {change.path.display} is left as it is: {problem}")
            all_written = False
            continue
        made.append(change)
    files.refresh()
    if arguments.fix:
        sys.stdout.buffer.writelines(files.unsaved.values())
    if made or arguments.diff:
        fix_count = format_count(sum(change.fix_count for change in made), "fix", "fixes")
        verb = "Would make" if arguments.diff else "Made"
        console.note(f"{verb} {fix_count} in {format_count(len(made), 'file')}.")
    return last_run, all_written


def _report_blocked_fixes(result: Run, *, unsafe: bool) -> bool:
    """Say why fixes were not made. Returns False if the reason is a file that may not be written."""
    fixes = (part for diagnostic in result.diagnostics if diagnostic.fix for part in diagnostic.fix.parts)
    reasons = {fix.path: fix.blocked_by for fix in fixes if fix.path and (fix.safe or unsafe)}
    for path, reason in reasons.items():
        if reason == "syntax":
            console.note(f"{path.display} is left as it is: it would still not parse after its fixes")
        elif reason == "link":
            console.note(f"{path.display} is left as it is: a symbolic link leads to it, out of the project")
        elif reason == "permissions":
            console.note(f"advisorlint: {path.display} is left as it is: {write_problem(path)}")
    return "permissions" not in reasons.values()


def _save(change: Change) -> str | None:
    """Returns what went wrong, if anything did."""
    try:
        if change.before is None:
            writing.create(change.path, change.after)
        else:
            writing.overwrite(change.path, change.after, expected=change.before)
    except OSError as error:
        return writing.describe(error)
    return None
