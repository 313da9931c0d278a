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
from advisorlint.engine.discovery.detection import find_owner, format_of_dangling_link
from advisorlint.engine.discovery.misplaced import may_be_misplaced
from advisorlint.formats.format import Format

_NAMED_FOLDER = FileType(is_folder=True, is_link=False)


class Targets(Record):
    asked_for: Sequence[FilePath]
    paths: list[FilePath]  # Judged by name alone. Detection decides whether each is in a format.
    named: set[FilePath]  # Those that were asked for themselves, and not found in a folder.
    diagnostics: list[Diagnostic]  # For folders that could not be listed.


def discover(asked_for: Sequence[FilePath], settings: Settings, files: Files) -> Targets:
    """Raises `CheckError` for a path that does not exist."""
    is_candidate = partial(_is_candidate, settings, files)
    walk = Walk(files, is_candidate)
    paths: dict[FilePath, None] = {}  # An ordered set.
    named = set()
    for path in asked_for:
        if not files.is_taken(path):
            raise CheckError(f"there is no file or folder {path.display}")
        is_folder = files.is_folder(path)
        if is_folder:
            found = _paths_in_folder(path, walk, files) if settings.use_gitignore else walk.paths_under(path, None)
            paths |= dict.fromkeys(found)
        if not is_folder or is_candidate(path, _NAMED_FOLDER):
            owner = None if settings.options_for(path).format else find_owner(path, settings.catalogue, files)
            paths[owner or path] = None
            named.add(owner or path)
    diagnostics = [_unlistable_folder(folder) for folder in dict.fromkeys(walk.unlistable)]
    return Targets(asked_for=asked_for, paths=list(paths), named=named, diagnostics=diagnostics)


def _paths_in_folder(folder: FilePath, walk: Walk, files: Files) -> list[FilePath]:
    outer_rules = GitIgnore.above(folder, files)
    paths = list(walk.paths_under(folder, outer_rules))
    if not paths and outer_rules.pattern_files:  # A folder that is ignored as a whole is checked when it is named.
        paths = list(walk.paths_under(folder, GitIgnore()))
    return paths


def _is_candidate(settings: Settings, files: Files, path: FilePath, file_type: FileType) -> bool:
    catalogue, forced = settings.catalogue, settings.flags.format
    if catalogue.file_glob.matches(path):
        formats = [catalogue.formats[forced], *catalogue.with_locks] if forced else catalogue.by_precedence
        matches = Format.takes_folder_for_file if file_type.is_folder else Format.matches_path
        if any(matches(format, path) for format in formats):
            return True
    if settings.overrides and not file_type.is_folder and (configured := settings.configured_options_for(path).format):
        return not forced or bool(catalogue.formats[configured].locks)
    if forced:
        return False
    if not file_type.is_folder and may_be_misplaced(path, settings, files):
        return True
    return file_type.is_link and format_of_dangling_link(path, catalogue, files) is not None


def _unlistable_folder(path: FilePath) -> Diagnostic:
    message = "the folder cannot be listed, so nothing in it was checked"
    return whole_file_error(path, "unreadable", message, "give it read permission")
