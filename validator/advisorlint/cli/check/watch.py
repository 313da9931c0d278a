"""`check --watch`."""

import os
import sys
import time
from argparse import Namespace

import watchfiles

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.cli import console
from advisorlint.cli.check.reporting import print_report
from advisorlint.cli.flags import check_settings, note_unused_configurations, paths_from
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_files import NothingToCheckError
from advisorlint.engine.checking.reuse import ResultCache
from advisorlint.engine.run import Run, run

_POLL_MILLISECONDS = 1000
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def watch(arguments: Namespace) -> int:
    """Watch exactly what a run has read, so that collections, copies and the configuration count too."""
    paths = paths_from(arguments)
    files = Files(tracking=True)
    settings_cache = ResultCache(files)
    result: Run | None = None
    is_first_run = True
    while True:
        try:
            settings = settings_cache.get("settings", lambda: check_settings(arguments, files))
            result = run(paths, settings, files, previous=result)
            if console.has_colour(sys.stdout):
                sys.stdout.write(_CLEAR_SCREEN)
            note_unused_configurations(arguments, paths, settings, Files())
            print_report(result, arguments, settings, sys.stdout)
            sys.stdout.flush()
        except CheckError as error:
            if is_first_run and not isinstance(error, NothingToCheckError):
                raise
            console.print_error(error)
        console.note("Watching for changes. Press Ctrl-C to stop.")
        is_first_run = False
        _wait_for_a_change(files)


def _wait_for_a_change(files: Files) -> None:
    """The folders are watched anew each time, because one that was deleted and created again sends no events."""
    while not files.refresh():
        try:
            events = watchfiles.watch(
                *_folders_to_watch(files),
                watch_filter=None,
                recursive=False,
                rust_timeout=_POLL_MILLISECONDS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            )
            for _ in events:  # The timeout also finds what changed before the watch began.
                if files.refresh():
                    return
        except (OSError, RuntimeError, UnicodeError):
            # A folder went, the system's watches are used up, or a name is not UTF-8. Polling still works.
            time.sleep(_POLL_MILLISECONDS / 1000)


def _folders_to_watch(files: Files) -> set[str]:
    paths = {spelling for path in files.tracked_paths for spelling in (path, files.real_path(path))}
    return set(map(_nearest_folder, paths))


def _nearest_folder(path: FilePath) -> FilePath:
    return next(filter(os.path.isdir, (path, *path.parents)))
