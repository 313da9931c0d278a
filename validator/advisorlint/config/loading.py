"""The settings of a run, from its configuration file and its flags."""

from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Options, Settings
from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import load_catalogue

_NO_FLAGS = Options()


def load_settings(
    config_file: FilePath | None, files: Files, flags: Options = _NO_FLAGS, bare_schema: FilePath | None = None
) -> Settings:
    """The settings in a file, or the defaults, with the flags over them. Raises `CheckError`."""
    if config_file is None:
        settings = Settings(catalogue=load_catalogue(files, (), bare_schema))
    else:
        from advisorlint.config.config_file import read_config

        settings = read_config(config_file, files, bare_schema)
    settings = settings.replace(flags=flags)
    settings.validate_flags()
    return settings
