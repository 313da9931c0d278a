"""Finding the configuration file."""

from collections.abc import Iterator

from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import select
from advisorlint.disk.files import Files
from advisorlint.readers.document import Notation, read_document

OWN_FILE = "advisorlint.toml"
SHARED_FILE = "pyproject.toml"
SHARED_TABLE = "/tool/advisorlint"
# What other linters call their configuration.
_LIKELY_NAMES = (
    ".advisorlint.toml",
    ".advisorlint.yaml",
    ".advisorlint.yml",
    ".advisorlint.json",
    ".advisorlintrc",
    "advisorlint.yaml",
    "advisorlint.yml",
    ".advisorlint/advisorlint.toml",
    ".advisorlint/config.toml",
)


def find_config(folder: FilePath, files: Files) -> FilePath | None:
    """The nearest configuration, from a folder upward."""
    for candidate_folder in (folder, *folder.parents):
        own_file, shared_file = candidate_folder.child(OWN_FILE), candidate_folder.child(SHARED_FILE)
        if files.is_taken(own_file):
            return own_file
        if files.is_taken(shared_file) and _may_have_our_table(shared_file, files):
            return shared_file
    return None


def misnamed_config_notes(folder: FilePath, config_file: FilePath | None, files: Files) -> Iterator[str]:
    """A note on each file that looks like a configuration and is not read, from a folder up to the one that is."""
    for candidate_folder in (folder, *folder.parents):
        has_config = config_file is not None and config_file.parent == candidate_folder
        for path in filter(files.is_file, map(candidate_folder.resolve, _LIKELY_NAMES)):
            if config_file and has_config:
                yield f"{path.display} is not read; put its settings in {config_file.display}"
            else:
                verb = "rename it to" if path.endswith(".toml") else "rewrite it as"
                yield f"{path.display} is not read; {verb} {candidate_folder.child(OWN_FILE).display}"
        if has_config:
            return


def _may_have_our_table(path: FilePath, files: Files) -> bool:
    document = read_document(files, path, Notation("toml"))
    if document.failure is None:
        return bool(select(document.data, SHARED_TABLE))
    # If pyproject.toml does not parse, search its text, so that we fail only when it may hold our configuration.
    return document.failure.kind == "unreadable" or "tool.advisorlint" in document.data_text
