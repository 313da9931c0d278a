"""Which files get a format that the user has named for a folder, with `--as` or in an override."""

from functools import partial

from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Override, Settings
from advisorlint.disk.files import Files
from advisorlint.disk.gitignore import GitIgnore
from advisorlint.disk.walk import Walk
from advisorlint.engine.discovery.conditions import is_true_of_document
from advisorlint.engine.discovery.detection import first_match
from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format
from advisorlint.readers.document import read_document

_HAS_FRONTMATTER = {"frontmatter": "anywhere"}


def chosen_format(path: FilePath, settings: Settings, files: Files) -> str | None:
    return settings.flags.format or configured_format(path, settings, files)


def configured_format(path: FilePath, settings: Settings, files: Files) -> str | None:
    """That of the last override which gives the file one."""
    for override in reversed(settings.overrides):
        if override.format and override.paths.matches(path):
            format = settings.catalogue.formats[override.format]
            if _override_applies(override, format, path, settings.catalogue, files):
                return format.id
    return None


def _override_applies(override: Override, format: Format, path: FilePath, catalogue: Catalogue, files: Files) -> bool:
    """A format for a folder means the files of that format in it, not its READMEs too."""
    if override.paths.names_file(path):
        return True
    if format.matches_path(path):
        return is_taken_by_name(path, format, files)
    if not format.matches_extension(path):
        return False
    folder = override.paths.folder_of(path)
    has_usual_paths = files.remember((folder, format), partial(_has_usual_paths, folder, format, files))
    return not has_usual_paths and is_taken_by_extension(path, format, catalogue, files)


def _has_usual_paths(folder: FilePath, format: Format, files: Files) -> bool:
    walk = Walk(files, lambda path, _: format.matches_path(path))
    return any(walk.paths_under(folder, GitIgnore.above(folder, files)))


def is_taken_by_name(path: FilePath, format: Format, files: Files) -> bool:
    """A format that asks for frontmatter to detect its files allows notes among them."""
    allows_notes = any("frontmatter" in condition for condition in format.detect)
    return format.matches_path(path) and not (allows_notes and _is_note(path, format, files))


def is_taken_by_extension(path: FilePath, format: Format, catalogue: Catalogue, files: Files) -> bool:
    """For a folder in which no path matches the format. Notes, and files that plainly have another format, stay out."""
    if not format.matches_extension(path) or _is_note(path, format, files):
        return False
    ordinary_formats = (other for other in catalogue.by_precedence if not other.fallback)
    return first_match(path, ordinary_formats, files) is None


def _is_note(path: FilePath, format: Format, files: Files) -> bool:
    """Whether it is Markdown with no sign of frontmatter."""
    notation = format.notation(path)
    if notation.syntax != "frontmatter":
        return False
    document = read_document(files, path, notation)
    signs = [_HAS_FRONTMATTER, *(condition for condition in format.detect if "top-keys" in condition)]
    return not any(is_true_of_document(sign, document) for sign in signs)
