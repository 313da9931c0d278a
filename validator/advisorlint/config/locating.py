"""Finding the configuration file."""

from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import select
from advisorlint.disk.files import Files
from advisorlint.readers.document import Notation, read_document

OWN_FILE = "advisorlint.toml"
SHARED_FILE = "pyproject.toml"
SHARED_TABLE = "/tool/advisorlint"


def find_config(folder: FilePath, files: Files) -> FilePath | None:
    """The nearest configuration, from a folder upward."""
    for candidate_folder in (folder, *folder.parents):
        own_file, shared_file = candidate_folder.child(OWN_FILE), candidate_folder.child(SHARED_FILE)
        if files.is_taken(own_file):
            return own_file
        if files.is_taken(shared_file) and _may_have_our_table(shared_file, files):
            return shared_file
    return None


def _may_have_our_table(path: FilePath, files: Files) -> bool:
    document = read_document(files, path, Notation("toml"))
    if document.failure is None:
        return bool(select(document.data, SHARED_TABLE))
    # If pyproject.toml does not parse, search its text, so that we fail only when it may hold our configuration.
    return document.failure.kind == "unreadable" or "tool.advisorlint" in document.data_text
