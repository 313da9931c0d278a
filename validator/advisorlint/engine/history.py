"""Checking the files as an earlier commit has them."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress

from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Settings
from advisorlint.disk.commit import Commit
from advisorlint.disk.files import Files
from advisorlint.disk.files_at_commit import FilesAtCommit
from advisorlint.engine.filters.earlier import EarlierFindings
from advisorlint.engine.run import run


def findings_at(
    commit: Commit,
    paths: Sequence[FilePath],
    settings: Settings,
    load_settings: Callable[[Files], Settings],
    jobs: int = 1,
) -> EarlierFindings:
    """`settings` are today's, and `load_settings` finds those of the commit among its files. Raises `CheckError`."""
    files = FilesAtCommit(commit, lists_ignored=settings.use_gitignore)
    settings = _settings_at_commit(files, settings, load_settings)
    removed_paths = _removed_files(commit)
    # A file may have come from a path that was not asked for.
    elsewhere = [path for path in removed_paths if not _is_among(path, paths) and not settings.excludes(path)]
    if jobs > 1 and commit.is_in_partial_clone:
        jobs = 1  # A worker could not say that it has met a file which the clone lacks.
    result = run([*filter(files.is_taken, paths), *elsewhere], settings, files, jobs=jobs)

    def in_commit(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        at_real_paths = (_at_real_path(diagnostic, files) for diagnostic in diagnostics)
        return [diagnostic for diagnostic in at_real_paths if _was_committed(diagnostic, files)]

    found = in_commit([*result.all_diagnostics, *result.needless])
    reported = in_commit([diagnostic for diagnostic in result.diagnostics if _is_among(diagnostic.owner, paths)])
    removed = {}
    for path in removed_paths & {diagnostic.region.path for diagnostic in found}:
        with suppress(ReadError):
            removed[path] = files.read_bytes(path)
    if commit.is_incomplete:
        raise CheckError(
            "this partial clone lacks the earlier text of some files: run `git fetch --refetch --no-filter`"
        )
    return EarlierFindings(found=found, reported=reported, paths=set(commit.entries), removed=removed)


def _settings_at_commit(files: Files, current: Settings, load_settings: Callable[[Files], Settings]) -> Settings:
    """A change to the configuration can cause findings too. Its first version is taken to have applied before."""
    settings = current
    with suppress(CheckError):
        earlier = load_settings(files)
        if earlier.config_file or not current.config_file:
            settings = earlier
    return settings.replace(baseline=None, allow_empty=True, piped_path=None)


def _removed_files(commit: Commit) -> set[FilePath]:
    paths = (path for path, entry in commit.entries.items() if not entry.is_folder)
    return {path for path in paths if not os.path.lexists(path) or path not in commit.current_paths}


def _is_among(path: FilePath, asked_for: Sequence[FilePath]) -> bool:
    return any(map(path.is_within, asked_for))


def _at_real_path(diagnostic: Diagnostic, files: Files) -> Diagnostic:
    return diagnostic._replace(region=diagnostic.region._replace(path=files.real_path(diagnostic.region.path)))


def _was_committed(diagnostic: Diagnostic, files: FilesAtCommit) -> bool:
    """There is no telling what a file held if git ignores it. A dangling link counts as itself."""
    owner = diagnostic.owner
    own_entry = files.real_path(owner.parent).child(owner.name)
    is_dangling = own_entry in files.commit.entries and not files.exists(owner)
    return is_dangling or diagnostic.region.path in files.commit.entries
