"""Making all of a rename's changes on disk, or none."""

import os
from collections.abc import Callable
from functools import partial

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import join_words
from advisorlint.cli import writing
from advisorlint.disk.files import Files
from advisorlint.disk.permissions import write_problem
from advisorlint.disk.projects import leaves_the_project, project_tops
from advisorlint.engine.fixing import Change
from advisorlint.engine.renaming import Move, RenameError, Renaming
from advisorlint.engine.run import Run


def changes_for(renaming: Renaming, files: Files) -> list[Change]:
    """One for each real file."""
    changes: dict[FilePath, Change] = {}
    for path, edits in renaming.edits.items():
        source = files.read(path)
        change = Change(path, source.content, source.edited(edits).encode(), len(edits))
        if changes.setdefault(files.real_path(path), change).after != change.after:
            raise RenameError(f"{path.display} is shared through a symbolic link by advisors that need different edits")
    return list(changes.values())


def reject_unwritable(changes: list[Change], moves: list[Move], asked_for: FilePath, result: Run) -> None:
    tops = project_tops([asked_for], result.settings.config_file, result.files)
    for path in (*(change.path for change in changes), *(move.old.parent for move in moves)):
        if leaves_the_project(path, tops, result.files):
            raise RenameError(f"a symbolic link leads to {path.display}, out of the project")
    for change in changes:
        if problem := write_problem(change.path):
            raise RenameError(f"{change.path.display} cannot be changed: {problem}")


def apply_all(changes: list[Change], moves: list[Move]) -> None:
    """If a step fails or is interrupted, those before it are undone."""
    undo_steps: list[tuple[FilePath, Callable[[], None]]] = []
    path = FilePath("")
    try:
        for path, before, after, _ in changes:
            writing.overwrite(path, after, expected=before)
            undo_steps.append((path, partial(writing.overwrite, path, before or b"", expected=after)))
        for path, new_path in moves:
            os.rename(path, new_path)
            undo_steps.append((new_path, partial(os.rename, new_path, path)))
    except BaseException as error:
        not_undone = _undo(undo_steps)
        if not isinstance(error, OSError):
            raise
        reason = f"{path.display} cannot be changed: {writing.describe(error)}"
        if not_undone:
            raise CheckError(f"{reason}. The rename could not be undone in {join_words(not_undone)}") from None
        raise CheckError(f"nothing was renamed: {reason}") from None


def _undo(steps: list[tuple[FilePath, Callable[[], None]]]) -> list[str]:
    """Returns the paths for which that failed too."""
    failed = []
    for path, undo in reversed(steps):
        try:
            undo()
        except OSError:
            failed.append(path.display)
    return failed
