"""`check --watch`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator

import watchfiles

from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.base.results import CheckError
from advisorlint.cli import console
from advisorlint.cli.flags import check_settings, paths_from
from advisorlint.cli.reporting import print_report
from advisorlint.engine.check_files import NothingToCheckError
from advisorlint.engine.reuse import ResultCache
from advisorlint.engine.run import Run, run

_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def watch(arguments: Namespace) -> int:
    """Watch exactly what a run has read, so that collections, copies and the configuration count too."""
    paths = paths_from(arguments)
    files = Files(tracking=True)
    settings_cache = ResultCache(files)
    result: Run | None = None
    watched_folders: set[str] = set()
    events: Iterator[object] = iter(())
    while True:
        try:
            settings = settings_cache.get("settings", lambda: check_settings(arguments, files))
            result = run(paths, settings, files, previous=result)
            if console.has_colour(sys.stdout):
                sys.stdout.write(_CLEAR_SCREEN)
            print_report(result, arguments, settings, sys.stdout)
            sys.stdout.flush()
        except CheckError as error:
            if not watched_folders and not isinstance(error, NothingToCheckError):
                raise
            console.print_error(error)
        console.note("Watching for changes. Press Ctrl-C to stop.")
        folders = _folders_to_watch(files)
        if folders != watched_folders:
            watched_folders = folders
            events = _listen(folders)
        while not files.refresh():
            next(filter(None, events))


def _folders_to_watch(files: Files) -> set[str]:
    paths = {spelling for path in files.tracked_paths for spelling in (path, files.real_path(path))}
    return set(map(_nearest_folder, paths))


def _nearest_folder(path: FilePath) -> FilePath:
    return next(filter(os.path.isdir, (path, *path.parents)))


def _listen(folders: set[str]) -> Iterator[object]:
    events = watchfiles.watch(
        *folders,
        watch_filter=None,
        recursive=False,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    next(events)  # Now it is listening, and `Files.refresh` finds anything that changed before.
    return events
