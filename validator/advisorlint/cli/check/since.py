"""`check --since`."""

import os
from argparse import Namespace
from functools import partial

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.cli.flags import check_settings
from advisorlint.config.settings import Settings
from advisorlint.disk.commit import Commit
from advisorlint.disk.git import GitError, merge_base, top_of_repository
from advisorlint.engine.filters.earlier import EarlierFindings
from advisorlint.engine.history import findings_at


def findings_at_merge_base(
    arguments: Namespace, paths: list[FilePath], settings: Settings, jobs: int
) -> EarlierFindings:
    try:
        top = top_of_repository(_folder_above(paths))
    except GitError as error:
        raise CheckError(f"--since needs a git repository: {error.message}") from None
    with Commit(top, merge_base(top, arguments.since)) as commit:
        return findings_at(commit, paths, settings, partial(check_settings, arguments), jobs)


def _folder_above(paths: list[FilePath]) -> FilePath:
    """The nearest one that is on disk and holds all the paths."""
    first = paths[0]
    folders = [folder for folder in (first, *first.parents) if os.path.isdir(folder)]
    return next((folder for folder in folders if all(path.is_within(folder) for path in paths)), folders[0])
