"""What is wrong after an edit: in the edited files, and in others because of them."""

from collections.abc import Iterator
from functools import partial

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.cli import console
from advisorlint.config.loading import load_settings
from advisorlint.config.locating import find_config
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.disk.projects import repository_top
from advisorlint.engine.checking.run_rule import INTERNAL_ERROR
from advisorlint.engine.discovery.detection import find_owner
from advisorlint.engine.neighbours import depends_on_other_files, find_neighbours
from advisorlint.engine.run import Run, run


def findings_after_edit(paths: list[FilePath]) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """Those of the edited files, and the new ones elsewhere. Each file has the configuration that is nearest to it."""
    files = Files()
    paths_by_config: dict[FilePath | None, list[FilePath]] = {}
    for path in paths:
        if not files.is_folder(path):
            paths_by_config.setdefault(find_config(path.parent, files), []).append(path)
    own: list[Diagnostic] = []
    elsewhere: list[Diagnostic] = []
    for config_file, edited in paths_by_config.items():
        settings = _as_for_a_hook(load_settings(config_file, files))
        result = run(list(_paths_to_check(edited, settings, files)), settings, files)
        broken = _broken_elsewhere(edited, result)
        if console.exit_status(result.diagnostics + broken, settings.fail_on) != console.PASS:
            own += result.diagnostics
            elsewhere += broken
    for diagnostic in (*own, *elsewhere):
        if diagnostic.rule == INTERNAL_ERROR:  # The agent could do nothing about it.
            raise CheckError(f"{diagnostic.owner.display}: {diagnostic.message}; {diagnostic.help}")
    return own, elsewhere


def _as_for_a_hook(settings: Settings) -> Settings:
    return settings.replace(allow_empty=True, exclude_named=True)


def _paths_to_check(edited: list[FilePath], settings: Settings, files: Files) -> Iterator[FilePath]:
    for path in edited:
        if files.is_taken(path):
            yield path
        elif owner := find_owner(path, settings.catalogue, files):  # A patch has deleted its companion.
            yield owner


def _broken_elsewhere(edited: list[FilePath], own_result: Run) -> list[Diagnostic]:
    settings, files = own_result.settings, own_result.files
    advisors = [*(file.path for file in own_result.checked), *_deleted_advisors(edited, settings, files)]
    own_paths = {files.real_path(path) for path in advisors}
    neighbours = [path for path in find_neighbours(advisors, own_result) if files.real_path(path) not in own_paths]
    result = run(neighbours, settings, files)
    if not _about_other_files(result):
        return []
    new = _since_head(result, advisors[0])
    if new is None:  # Without git, only a finding that blames an edited file is known to be the edit's.
        return [diagnostic for diagnostic in result.diagnostics if diagnostic.caused_by in edited]
    own_findings = {(files.real_path(own.region.path), own.region.start, own.rule) for own in own_result.diagnostics}
    has_errors = {own.owner for own in own_result.diagnostics if own.severity == "error"}
    return [
        diagnostic
        for diagnostic in new
        if diagnostic.held_back_by not in has_errors  # It would only say that the edited file is broken.
        and (files.real_path(diagnostic.region.path), diagnostic.region.start, diagnostic.rule) not in own_findings
    ]


def _deleted_advisors(edited: list[FilePath], settings: Settings, files: Files) -> Iterator[FilePath]:
    for path in edited:
        if not files.is_taken(path) and settings.catalogue.file_glob.matches(path):
            yield path


def _about_other_files(result: Run) -> list[Diagnostic]:
    """An edit cannot cause the findings that another file has by itself."""
    owners = {file.path: file for file in result.checked}
    return [
        diagnostic
        for diagnostic in result.diagnostics
        if diagnostic.owner in owners and depends_on_other_files(diagnostic, owners[diagnostic.owner], result.settings)
    ]


def _since_head(result: Run, edited: FilePath) -> list[Diagnostic] | None:
    """The findings about other files that HEAD did not have. None if there is no commit to compare with."""
    top = repository_top(edited.parent, result.files)
    if top is None:
        return None
    from advisorlint.disk.commit import Commit
    from advisorlint.disk.git import GitError
    from advisorlint.engine.history import findings_at

    suspects = _about_other_files(result)
    owners = list(dict.fromkeys(diagnostic.owner for diagnostic in suspects))
    try:
        with Commit(result.files.real_path(top), "HEAD") as commit:
            earlier = findings_at(commit, owners, result.settings, partial(_settings_for, edited))
    except GitError:
        return None
    return earlier.compare(suspects, result.files).new


def _settings_for(path: FilePath, files: Files) -> Settings:
    return _as_for_a_hook(load_settings(find_config(path.parent, files), files))
