"""Asking git. Every command here only reads, and none runs a filter or uses the network."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_value

SUBMODULE_MODE = "160000"
# A repository's own configuration could name a program for git to run as its file system monitor.
COMMAND = ("git", "-c", "core.fsmonitor=false")
# In a hook of git's, these point at the repository and the index that it was started for.
_LOCAL_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_UNSHALLOW = "run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`"


class GitError(CheckError):
    """git is not installed, or has failed."""


def environment_for_any_repository() -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name not in _LOCAL_VARIABLES}
    return variables | {"GIT_ALLOW_PROTOCOL": ""}  # A partial clone would otherwise fetch what it lacks.


def git(folder: FilePath, *arguments: str, environment: Mapping[str, str] | None = None) -> str:
    """What a command prints. Raises `GitError`."""
    command = [*COMMAND, "-C", folder, *arguments]
    try:
        done = subprocess.run(
            command, capture_output=True, check=True, env=environment or environment_for_any_repository()
        )
    except FileNotFoundError:
        raise GitError("git is not installed") from None
    except subprocess.CalledProcessError as error:
        raise GitError(" ".join(os.fsdecode(error.stderr).split())) from None
    return os.fsdecode(done.stdout)


def top_of_repository(folder: FilePath) -> FilePath:
    """Its real path. Raises `GitError`."""
    return FilePath.absolute(git(folder, "rev-parse", "--show-toplevel").removesuffix("\n"))


def find_commit(top: FilePath, revision: str) -> str | None:
    try:
        return git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}").strip()
    except GitError:
        return None


def merge_base(top: FilePath, revision: str) -> str:
    """The last commit that HEAD shares with a revision. Raises `CheckError`, which says what to run."""
    if find_commit(top, "HEAD") is None:
        raise CheckError("this branch has no commit yet, so every finding is new: check it without --since")
    commit = find_commit(top, revision)
    if commit is None:
        raise CheckError(f"git does not know the revision {format_value(revision)}: {_how_to_get(top, revision)}")
    merged = filter(None, [find_commit(top, "MERGE_HEAD")])  # During a merge, the files have two parents.
    try:
        return git(top, "merge-base", commit, "HEAD", *merged).strip()
    except GitError:
        name = format_value(revision)
        if _is_shallow(top):
            raise CheckError(f"this clone is too shallow to show where HEAD left {name}: {_UNSHALLOW}") from None
        raise CheckError(f"HEAD shares no commit with {name}: run `git log` to find one to compare with") from None


def _how_to_get(top: FilePath, revision: str) -> str:
    remotes = git(top, "remote").split()
    for remote in remotes:
        if find_commit(top, f"{remote}/{revision}"):
            return f"use --since {shlex.quote(f'{remote}/{revision}')}"
    remote, _, branch = revision.partition("/")
    if remote not in remotes:
        remote, branch = "origin", revision
    is_branch_name = re.fullmatch(r"\w[\w/-]*(?:\.[\w/-]+)*", branch) is not None
    # A clone of one branch fetches no other unless it is told where to put it.
    refspec = f"{branch}:refs/remotes/{remote}/{branch}"
    if _is_shallow(top) and is_branch_name:
        command = f"git fetch --unshallow {remote} {refspec}"
        return f"this clone is shallow, so run `{command}`, or give actions/checkout `fetch-depth: 0`"
    if _is_shallow(top):
        return f"this clone is shallow, so {_UNSHALLOW}"
    listing = "`git branch --all` to list the branches"
    if remote in remotes and is_branch_name:
        return f"run `git fetch {remote} {refspec}`, or {listing}"
    return f"give one branch, tag or commit; run {listing}, or `git log` for the commits"


def is_partial_clone(top: FilePath) -> bool:
    names = git(top, "config", "--list", "--name-only").split()
    return any(name.endswith((".promisor", ".partialclone")) for name in names)


def _is_shallow(top: FilePath) -> bool:
    return git(top, "rev-parse", "--is-shallow-repository").strip() == "true"
