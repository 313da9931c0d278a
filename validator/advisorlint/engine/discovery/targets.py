"""From the paths that were asked for to the files that may be advisors."""

from collections.abc import Sequence
from functools import partial

from advisorlint.base.diagnostics import Diagnostic, whole_file_error
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files, FileType
from advisorlint.disk.gitignore import GitIgnore
from advisorlint.disk.walk import Walk
from advisorlint.engine.discovery.chosen_formats import (
    chosen_format,
    configured_format,
    is_taken_by_extension,
    is_taken_by_name,
)
from advisorlint.engine.discovery.detection import find_owner, format_of_dangling_link
from advisorlint.engine.discovery.listings import listed_format
from advisorlint.engine.discovery.misplaced import may_be_misplaced
from advisorlint.formats.format import Format

_NAMED_FOLDER = FileType(is_folder=True, is_link=False)


class Targets(Record):
    asked_for: Sequence[FilePath]
    paths: list[FilePath]  # Judged by name alone. Detection decides whether each is in a format.
    named: set[FilePath]  # Those that were asked for themselves, and not found in a folder.
    passed_over: set[FilePath]  # Those that `--as` does not take. Only locked rules apply to them.
    diagnostics: list[Diagnostic]  # For folders that could not be listed.

    def leaves_out(self, path: FilePath, settings: Settings) -> bool:
        """Whether only locked rules apply, because of `exclude` or because the flags ask for another format's files."""
        may_be_excluded = settings.exclude_named or path not in self.named
        return path in self.passed_over or (may_be_excluded and settings.excludes(path))


def discover(asked_for: Sequence[FilePath], settings: Settings, files: Files) -> Targets:
    """Raises `CheckError` for a path that does not exist."""
    is_candidate = partial(_is_candidate, settings, files)
    walk = Walk(files, is_candidate)
    paths: dict[FilePath, None] = {}  # An ordered set.
    named = set()
    taken = set()
    for path in asked_for:
        if not files.is_taken(path):
            raise CheckError(f"there is no file or folder {path.display}")
        is_folder = files.is_folder(path)
        if is_folder:
            found = _paths_in_folder(path, walk, settings, files)
            of_forced_format = _paths_of_forced_format(path, found, settings, files)
            paths |= dict.fromkeys(found + of_forced_format)
            taken.update(of_forced_format)
        if not is_folder or is_candidate(path, _NAMED_FOLDER):
            owner = None if chosen_format(path, settings, files) else find_owner(path, settings.catalogue, files)
            paths[owner or path] = None
            named.add(owner or path)
    diagnostics = [_unlistable_folder(folder) for folder in dict.fromkeys(walk.unlistable)]
    passed_over = paths.keys() - taken - named if settings.flags.format else set()
    return Targets(
        asked_for=asked_for, paths=list(paths), named=named, passed_over=passed_over, diagnostics=diagnostics
    )


def _paths_of_forced_format(
    folder: FilePath, found: list[FilePath], settings: Settings, files: Files
) -> list[FilePath]:
    """The files that `--as` takes: those with the format's usual paths, or if there are none, with its extension."""
    if settings.flags.format is None:
        return []
    format = settings.catalogue.formats[settings.flags.format]
    if any(map(format.matches_path, found)):
        return [path for path in found if is_taken_by_name(path, format, files)]
    walk = Walk(files, lambda path, file_type: not file_type.is_folder and format.matches_extension(path))
    paths = _paths_in_folder(folder, walk, settings, files)
    return [path for path in paths if is_taken_by_extension(path, format, settings.catalogue, files)]


def _paths_in_folder(folder: FilePath, walk: Walk, settings: Settings, files: Files) -> list[FilePath]:
    if not settings.use_gitignore:
        return list(walk.paths_under(folder, None))
    outer_rules = GitIgnore.above(folder, files)
    paths = list(walk.paths_under(folder, outer_rules))
    if not paths and outer_rules.pattern_files:  # A folder that is ignored as a whole is checked when it is named.
        paths = list(walk.paths_under(folder, GitIgnore()))
    return paths


def _is_candidate(settings: Settings, files: Files, path: FilePath, file_type: FileType) -> bool:
    catalogue, forced = settings.catalogue, settings.flags.format
    if formats := catalogue.formats_by_path.candidates(path):
        if forced:
            formats = [catalogue.formats[forced], *catalogue.with_locks]
        matches = Format.takes_folder_for_file if file_type.is_folder else Format.matches_path
        if any(matches(format, path) for format in formats):
            return True
    if settings.overrides and not file_type.is_folder and (configured := configured_format(path, settings, files)):
        return not forced or bool(catalogue.formats[configured].locks)
    if forced:
        return False
    if not file_type.is_folder and (may_be_misplaced(path, settings, files) or listed_format(path, catalogue, files)):
        return True
    return file_type.is_link and format_of_dangling_link(path, catalogue, files) is not None


def _unlistable_folder(path: FilePath) -> Diagnostic:
    message = "the folder cannot be listed, so nothing in it was checked"
    return whole_file_error(path, "unreadable", message, "give it read permission")
