"""`check --git-tracked`: which files git tracks."""

import os
from collections.abc import Mapping

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files
from advisorlint.disk.git import SUBMODULE_MODE, GitError, git
from advisorlint.disk.projects import repository_top


def hide_untracked_files(files: Files) -> None:
    """Staged files count as tracked. Folders outside the working folder's repository are left as they are."""
    folder = FilePath.working_folder()
    environment = dict(os.environ)  # In a hook of git's, it names the index that is being committed.
    if "GIT_WORK_TREE" not in environment and repository_top(folder, files):
        environment.pop("GIT_DIR", None)  # With only that, git takes any working folder for the top.
    try:
        top = folder.resolve(git(folder, "rev-parse", "--show-cdup", environment=environment).strip())
        files.limit_listings(_tracked_names(top, environment))
    except GitError as error:
        raise CheckError(f"--git-tracked needs a git repository: {error.message}") from None


def _tracked_names(top: FilePath, environment: Mapping[str, str] | None = None) -> dict[FilePath, set[str]]:
    """The names in each folder of a repository and of its submodules."""
    tracked: dict[FilePath, set[str]] = {top: {".git"}}
    for entry in filter(None, git(top, "ls-files", "--stage", "-z", environment=environment).split("\0")):
        path = top.resolve(entry.partition("\t")[2])
        if entry.startswith(SUBMODULE_MODE):
            is_checked_out = os.path.exists(path.child(".git"))
            tracked |= _tracked_names(path) if is_checked_out else {path: set()}
        while path != top and path.name not in tracked.setdefault(path.parent, set()):
            tracked[path.parent].add(path.name)
            path = path.parent
    return tracked
