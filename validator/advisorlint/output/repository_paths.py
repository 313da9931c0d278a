"""Paths as a code host knows them, whichever folder the run started in."""

from collections.abc import Iterable

from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files
from advisorlint.disk.projects import repository_top


def repository_paths(paths: Iterable[FilePath]) -> dict[FilePath, str]:
    """Each path from the top of the working folder's repository, or of its own, or else from the working folder."""
    files = Files()
    working_folder = FilePath.working_folder()
    working_top = repository_top(working_folder, files)
    displayed = {}
    for path in set(paths):
        top = working_top if working_top and path.is_within(working_top) else repository_top(path.parent, files)
        displayed[path] = path.display_from(top or working_folder)
    return displayed
