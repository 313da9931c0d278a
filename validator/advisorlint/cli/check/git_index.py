"""`check --git-tracked`: which files git tracks."""

import os
import subprocess

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files

_SUBMODULE_MODE = "160000"


def hide_untracked_files(files: Files) -> None:
    """Staged files count as tracked. Folders outside the working folder's repository are left as they are."""
    top = FilePath.working_folder().resolve(_git("rev-parse", "--show-cdup").strip())
    files.limit_listings(_tracked_names(top))


def _tracked_names(top: FilePath, environment: dict[str, str] | None = None) -> dict[FilePath, set[str]]:
    """The names in each folder of a repository and of its submodules."""
    tracked: dict[FilePath, set[str]] = {top: {".git"}}
    for entry in filter(None, _git("-C", top, "ls-files", "--stage", "-z", environment=environment).split("\0")):
        path = top.resolve(entry.partition("\t")[2])
        if entry.startswith(_SUBMODULE_MODE):
            is_checked_out = os.path.exists(path.child(".git"))
            tracked |= _tracked_names(path, _submodule_environment()) if is_checked_out else {path: set()}
        while path != top and path.name not in tracked.setdefault(path.parent, set()):
            tracked[path.parent].add(path.name)
            path = path.parent
    return tracked


def _submodule_environment() -> dict[str, str]:
    """In a hook, git's variables point at the outer repository and its index."""
    local_names = _git("rev-parse", "--local-env-vars").split()
    return {name: value for name, value in os.environ.items() if name not in local_names}


def _git(*arguments: str, environment: dict[str, str] | None = None) -> str:
    # A repository's own configuration could name a program for git to run as its file system monitor.
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    try:
        return os.fsdecode(subprocess.run(command, capture_output=True, check=True, env=environment).stdout)
    except FileNotFoundError:
        raise CheckError("--git-tracked needs git, which is not installed") from None
    except subprocess.CalledProcessError as error:
        raise CheckError(f"--git-tracked needs a git repository: {os.fsdecode(error.stderr).strip()}") from None
