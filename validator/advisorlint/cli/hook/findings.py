"""What is wrong after an edit: in the edited files, and in others because of them."""

from collections.abc import Iterator
from functools import partial

from advisorlint.base.diagnostics import INTERNAL_ERROR, Diagnostic
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.cli import console
from advisorlint.cli.hook.relevance import EditedFiles, hook_settings
from advisorlint.config.locating import find_config
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.disk.projects import repository_top
from advisorlint.engine.discovery.detection import find_owner
from advisorlint.engine.filters.earlier import EarlierFindings
from advisorlint.engine.run import Run, run
from advisorlint.engine.side_effects import possible_side_effects


def findings_after_edit(
    groups: list[tuple[Settings, EditedFiles]], files: Files
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The findings in the edited files, and those that the edit has caused elsewhere."""
    own: list[Diagnostic] = []
    elsewhere: list[Diagnostic] = []
    for settings, neighbours in groups:
        result = run(list(_paths_to_check(neighbours, settings, files)), settings, files)
        broken = _broken_elsewhere(neighbours, result)
        if console.exit_status(result.diagnostics + broken, settings.fail_on) != console.PASS:
            own += result.diagnostics
            elsewhere += broken
    for diagnostic in (*own, *elsewhere):
        if diagnostic.rule == INTERNAL_ERROR:  # The agent could do nothing about it.
            raise CheckError(f"{diagnostic.owner.display}: {diagnostic.message}; {diagnostic.help}")
    return own, elsewhere


def _paths_to_check(neighbours: EditedFiles, settings: Settings, files: Files) -> Iterator[FilePath]:
    for path in neighbours:
        if files.is_taken(path):
            yield path
            yield from neighbours[path].other_paths_to_it()
        elif owner := find_owner(path, settings.catalogue, files):  # A patch has deleted its companion.
            yield owner


def _broken_elsewhere(neighbours: EditedFiles, own_result: Run) -> list[Diagnostic]:
    edited = list(neighbours)
    if not own_result.checked and all(map(own_result.files.is_taken, edited)):
        return []
    nearby = (path for around in neighbours.values() for path in around.paths)
    suspects = possible_side_effects(edited, own_result, nearby)
    if not suspects:
        return []
    earlier = _findings_at_head(suspects, edited[0], own_result)
    if earlier is None:  # Then only a finding that blames an edited file is known to be the edit's.
        return [diagnostic for diagnostic in suspects if diagnostic.caused_by in edited]
    return earlier.compare(suspects, own_result.files).new


def _findings_at_head(suspects: list[Diagnostic], edited: FilePath, result: Run) -> EarlierFindings | None:
    """Those of the files that have the suspects. None if there is no commit to compare with."""
    top = repository_top(edited.parent, result.files)
    if top is None:
        return None
    from advisorlint.disk.commit import Commit
    from advisorlint.disk.git import GitError
    from advisorlint.engine.history import findings_at

    owners = list(dict.fromkeys(diagnostic.owner for diagnostic in suspects))
    try:
        with Commit(result.files.real_path(top), "HEAD") as commit:
            return findings_at(commit, owners, result.settings, partial(_settings_for, edited))
    except GitError:
        return None


def _settings_for(path: FilePath, files: Files) -> Settings:
    return hook_settings(find_config(path.parent, files), files)
