"""`check --fix` and `check --diff`."""

import sys
from argparse import Namespace

from advisorlint.base.files import display
from advisorlint.base.wording import format_count
from advisorlint.cli import console, writing
from advisorlint.engine import fixing
from advisorlint.output.diff import unified
from advisorlint.setup.settings import Settings


def run(options: Namespace, settings: Settings, paths: list[str], buffers: dict[str, bytes]) -> bool:
    """Fixed standard input goes to standard output, and into `buffers`. False if a file could not be written."""
    done, all_written = [], True
    for change in fixing.plan(settings, paths, buffers, options.unsafe_fixes):
        if not change.parses:
            console.note(f"{display(change.path)} is left as it is: it would still not parse after its fixes")
            continue
        if options.diff:
            sys.stdout.write(unified(display(change.path), change.before, change.after))
        elif buffers:
            buffers[change.path] = change.after
        elif problem := _save(change):
            console.note(f"advisorlint: {display(change.path)} is left as it is: {problem}")
            all_written = False
            continue
        done.append(change.fixes)
    if options.fix:
        sys.stdout.buffer.writelines(buffers.values())
    if done or options.diff:
        verb = "Would make" if options.diff else "Made"
        console.note(f"{verb} {format_count(sum(done), 'fix', 'fixes')} in {format_count(len(done), 'file')}.")
    return all_written


def _save(change: fixing.Change) -> str | None:
    try:
        if change.before is None:
            writing.create(change.path, change.after)
        else:
            writing.overwrite(change.path, change.after, expected=change.before)
    except OSError as error:
        return (error.strerror or str(error)).lower()
    return None
