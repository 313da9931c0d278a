"""From parsed arguments to paths and settings."""

from argparse import Namespace

from advisorlint.base.paths import FilePath
from advisorlint.cli import console
from advisorlint.config.loading import load_settings
from advisorlint.config.locating import find_config, misnamed_config_notes
from advisorlint.config.settings import STAGES_AFTER_THE_SCHEMA, STAGES_THAT_NEED_A_PATH, Options, Settings
from advisorlint.disk.files import Files
from advisorlint.formats.manifest import BARE

_NO_FLAGS = Options()


def paths_from(arguments: Namespace) -> list[FilePath]:
    return [FilePath.from_argument(path) for path in arguments.paths or ["."]]


def nearest_settings(
    config: str | None, files: Files, flags: Options = _NO_FLAGS, bare_schema: FilePath | None = None
) -> Settings:
    """The settings in the file that `--config` names, or else in the nearest one from the working folder upward."""
    config_file = FilePath.from_argument(config) if config else find_config(FilePath.absolute("."), files)
    return load_settings(config_file, files, flags, bare_schema)


def rule_flags(arguments: Namespace) -> Options:
    """The flags that `check` and `load` share."""
    return Options(
        level=arguments.level,
        select=arguments.select and tuple(arguments.select),
        ignore=tuple(arguments.ignore),
        format=arguments.forced,
        skipped_stages=STAGES_AFTER_THE_SCHEMA if arguments.schema_only else frozenset(),
    )


def check_settings(arguments: Namespace, files: Files) -> Settings:
    """The settings for the flags of `advisorlint check`."""
    flags = rule_flags(arguments)
    if arguments.schema:
        flags = flags._replace(format=BARE)
    if not arguments.schema_only and arguments.paths == ["-"] and not arguments.stdin_filename:
        flags = flags._replace(skipped_stages=STAGES_THAT_NEED_A_PATH)
    bare_schema = FilePath.from_argument(arguments.schema) if arguments.schema else None
    settings = nearest_settings(arguments.config, files, flags, bare_schema)
    settings = settings.replace(allow_empty=arguments.allow_empty, use_gitignore=not arguments.git_tracked)
    if arguments.fail_on:
        settings = settings.replace(fail_on=arguments.fail_on)
    if arguments.write_baseline or arguments.no_baseline:
        return settings.replace(baseline=None)
    if arguments.baseline:
        return settings.replace(baseline=FilePath.from_argument(arguments.baseline))
    return settings


def note_unused_configurations(arguments: Namespace, paths: list[FilePath], settings: Settings, files: Files) -> None:
    """The working folder decides the configuration, which is easy to miss when checking another project."""
    if arguments.config:
        return
    note_misnamed_configurations(settings.config_file, files)
    folders = dict.fromkeys(path if files.is_folder(path) else path.parent for path in paths)
    configurations = dict.fromkeys(find_config(folder, files) for folder in folders)
    for path in configurations:
        if path and path != settings.config_file:
            console.note(f"{path.display} is not used from this folder; to use it, add --config {path.display}")


def note_misnamed_configurations(config_file: FilePath | None, files: Files) -> None:
    for note in misnamed_config_notes(FilePath.working_folder(), config_file, files):
        console.note(note)
