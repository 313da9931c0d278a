"""`check --git-tracked`: which files git tracks."""

import os
import subprocess

from advisorlint.base.errors import CheckError
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath


def hide_untracked_files(files: Files) -> None:
    """Staged files count as tracked. Folders outside the working folder's repository are left as they are."""
    top = FilePath.working_folder().resolve(_git("rev-parse", "--show-cdup").strip())
    tracked: dict[FilePath, set[str]] = {top: {".git"}}
    for relative_path in filter(None, _git("-C", top, "ls-files", "-z").split("\0")):
        path = top.resolve(relative_path)
        while path != top and path.name not in tracked.setdefault(path.parent, set()):
            tracked[path.parent].add(path.name)
            path = path.parent
    files.limit_listings(tracked)


def _git(*arguments: str) -> str:
    # A repository's own configuration could name a program for git to run as its file system monitor.
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    try:
        return os.fsdecode(subprocess.run(command, capture_output=True, check=True).stdout)
    except FileNotFoundError:
        raise CheckError("--git-tracked needs git, which is not installed") from None
    except subprocess.CalledProcessError as error:
        raise CheckError(f"--git-tracked needs a git repository: {os.fsdecode(error.stderr).strip()}") from None
