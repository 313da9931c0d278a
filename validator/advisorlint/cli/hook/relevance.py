"""Whether an edit needs checking at all. Most do not, so this is decided before the rules are imported."""

from advisorlint.base.paths import FilePath
from advisorlint.config.loading import load_settings
from advisorlint.config.locating import find_config
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.discovery.chosen_formats import chosen_format
from advisorlint.engine.discovery.detection import detect_format, find_owner
from advisorlint.engine.discovery.misplaced import find_misplaced
from advisorlint.engine.neighbours import Neighbours

EditedFiles = dict[FilePath, Neighbours]


def edits_to_check(paths: list[FilePath], files: Files) -> list[tuple[Settings, EditedFiles]]:
    """The files that may be advisors or belong to one, grouped by the configuration that is nearest to them."""
    paths_by_config: dict[FilePath | None, list[FilePath]] = {}
    for path in paths:
        if not files.is_folder(path):
            paths_by_config.setdefault(find_config(path.parent, files), []).append(path)
    groups = []
    for config_file, own_paths in paths_by_config.items():
        settings = hook_settings(config_file, files)
        edited = {path: Neighbours(path, settings.catalogue, files) for path in own_paths}
        if any(_may_matter(path, neighbours, settings, files) for path, neighbours in edited.items()):
            groups.append((settings, edited))
    return groups


def hook_settings(config_file: FilePath | None, files: Files) -> Settings:
    return load_settings(config_file, files).replace(allow_empty=True, exclude_named=True)


def _may_matter(path: FilePath, neighbours: Neighbours, settings: Settings, files: Files) -> bool:
    catalogue = settings.catalogue
    return bool(
        not files.is_file(path)  # Others may have needed it.
        or detect_format(path, catalogue, files, chosen_format(path, settings, files))
        or find_owner(path, catalogue, files)
        or find_misplaced(path, None, settings, files)
        or neighbours.other_paths_to_it()
    )
