"""`check --fix` and `check --diff`."""

import sys
from argparse import Namespace

from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count
from advisorlint.cli import console, writing
from advisorlint.engine.fixing import Change, plan_fixes
from advisorlint.engine.run import Run
from advisorlint.output.diff import format_diff
from advisorlint.setup.settings import Settings


def fix(arguments: Namespace, paths: list[FilePath], settings: Settings, files: Files) -> tuple[Run, bool]:
    """Write or show the fixes, and leave `files` as the files now are. Fixed standard input goes to standard output.

    Returns the last run, for reuse, and whether every file could be written.
    """
    piped_texts = dict(files.unsaved)
    changes, last_run = plan_fixes(paths, settings, files, unsafe=arguments.unsafe_fixes)
    made: list[Change] = []
    all_written = True
    for change in changes:
        files.set_unsaved(change.path, piped_texts.get(change.path))
        if not change.parses:
            console.note(f"{change.path.display} is left as it is: it would still not parse after its fixes")
            continue
        if arguments.diff:
            sys.stdout.write(format_diff(change.path.display, change.before, change.after))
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


def _save(change: Change) -> str | None:
    """Returns what went wrong, if anything did."""
    try:
        if change.before is None:
            writing.create(change.path, change.after)
        else:
            writing.overwrite(change.path, change.after, expected=change.before)
    except OSError as error:
        return error.strerror.lower() if error.strerror else str(error)
    return None
