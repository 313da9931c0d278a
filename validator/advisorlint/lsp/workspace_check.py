"""Checking every file of the workspace.

It runs in a process of its own, so that no size of workspace can delay the answer to an edit. For each `EditorState`
on standard input, it writes a `FileDiagnostics` for every file whose diagnostics have changed, and then `Finished`.
"""

import os
import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.config.locating import OWN_FILE, SHARED_FILE
from advisorlint.disk.files import FileType
from advisorlint.disk.gitignore import GitIgnore
from advisorlint.disk.walk import Walk
from advisorlint.lsp.session import Session

_NICENESS = 10  # On a busy machine, the editor and the server come first.


class FileDiagnostics(NamedTuple):
    path: FilePath
    diagnostics: list[Diagnostic]


class Finished(NamedTuple):
    project_folders: list[FilePath]
    scan_seconds: float  # The processor time that it took to look for changes on disk.


def main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # The server has ended.
        _serve()


def _serve() -> None:
    session = Session()
    reported: dict[FilePath, list[Diagnostic]] = {}
    folders: list[FilePath] = []
    while True:
        state = pickle.load(sys.stdin.buffer)
        start = time.process_time()
        has_changed = session.catch_up(state)
        scan_seconds = time.process_time() - start
        if has_changed:
            folders = list(dict.fromkeys(_project_folders(session)))
            current = _diagnostics_by_path(folders, session)
            for path in sorted({*reported, *current}):
                if reported.get(path) != current.get(path):
                    pickle.dump(FileDiagnostics(path, current.get(path, [])), sys.stdout.buffer)
            reported = current
        pickle.dump(Finished(folders, scan_seconds), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _project_folders(session: Session) -> Iterator[FilePath]:
    """Yield the workspace's folders, and those in them that have a configuration and are not excluded."""
    for top in session.workspace_folders:
        yield top
        walk = Walk(session.files, _may_be_config)
        for path in walk.paths_under(top, GitIgnore.above(top, session.files)):
            is_config = session.settings_for(path).config_file == path
            if is_config and path.parent != top and not session.settings_for(path.parent).excludes(path):
                yield path.parent


def _may_be_config(path: FilePath, file_type: FileType) -> bool:
    return path.name in (OWN_FILE, SHARED_FILE)


def _diagnostics_by_path(folders: list[FilePath], session: Session) -> dict[FilePath, list[Diagnostic]]:
    by_path: dict[FilePath, list[Diagnostic]] = {}
    for folder in folders:
        by_path |= _check_project(folder, session)
    return by_path


def _check_project(folder: FilePath, session: Session) -> dict[FilePath, list[Diagnostic]]:
    """Leave out the files that have a nearer configuration, as that is the one that applies when they are open."""
    settings, mistakes = session.setup_in(folder)
    if mistakes:  # With the defaults, everything that the configuration excludes would be reported.
        return {}
    result = session.check_with(folder, settings)
    by_path: dict[FilePath, list[Diagnostic]] = {}
    for diagnostic in result.all_diagnostics if result else ():
        if session.settings_for(diagnostic.region.path).config_file == settings.config_file:
            by_path.setdefault(diagnostic.region.path, []).append(diagnostic)
    return by_path
