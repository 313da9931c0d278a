"""`check --watch`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator

import watchfiles

from advisorlint.base.diagnostics import CheckError
from advisorlint.cli import console
from advisorlint.cli.check import render, settings_from
from advisorlint.engine.run import Linter, NothingToCheckError
from advisorlint.recorder import Recorder
from advisorlint.setup import config


def watch(options: Namespace) -> int:
    """Watch exactly what a run looked at, so peers, mirror copies and the configuration count too."""
    paths = options.paths or ["."]
    watched: set[str] = set()
    events: Iterator[object] = iter(())
    while True:
        recorder = Recorder()
        for path in (*map(os.path.abspath, paths), *config.candidates(os.getcwd()), *filter(None, [options.config])):
            recorder.note(os.path.abspath(path))
        try:
            settings = settings_from(options)
            for path in settings.sources():
                recorder.note(path)
            report = Linter(settings, recorder).lint(paths)
            sys.stdout.write(
                "\x1b[H\x1b[2J" * console.has_colour(sys.stdout) + render(report, options.format, settings, sys.stdout)
            )
            sys.stdout.flush()
        except CheckError as error:
            if not watched and not isinstance(error, NothingToCheckError):
                raise
            console.complain(error)
            for finding in error.findings:
                recorder.note(os.path.abspath(finding.path))
        console.note("Watching for changes. Press Ctrl-C to stop.")
        folders = {_folder_of(one) for path in recorder.seen for one in (path, os.path.realpath(path))}
        if folders != watched:
            watched = folders
            events = watchfiles.watch(
                *folders,
                watch_filter=None,
                recursive=False,
                rust_timeout=100,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            )
            next(events)  # Now it is listening, and the recorder knows of anything before.
        while not recorder.changed():
            next(filter(None, events))


def _folder_of(path: str) -> str:
    return path if os.path.isdir(path) else _folder_of(os.path.dirname(path))
