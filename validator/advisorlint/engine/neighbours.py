"""The files around an edited one, found without walking the whole project."""

from collections.abc import Iterator
from functools import cached_property

from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files
from advisorlint.disk.gitignore import IgnoredPaths
from advisorlint.disk.projects import repository_top
from advisorlint.formats.catalogue import Catalogue

_LEVELS_OUTSIDE_A_REPOSITORY = 4  # From an advisor's own folder up to the one that holds its host's.


class Neighbours:
    """The files that a format's globs lead to from a folder above a path, or from a host's hidden folder in one."""

    def __init__(self, path: FilePath, catalogue: Catalogue, files: Files) -> None:
        self._path = path
        self._catalogue = catalogue
        self._files = files

    @cached_property
    def paths(self) -> list[FilePath]:
        """Without those that git ignores."""
        top = repository_top(self._path.parent, self._files)
        folders = list(self._path.parents)
        folders = folders[: folders.index(top) + 1 if top else _LEVELS_OUTSIDE_A_REPOSITORY]
        ignored = IgnoredPaths(folders[-1], self._files)
        return sorted(path for path in set(self._at_usual_places(folders)) if path not in ignored)

    def other_paths_to_it(self) -> list[FilePath]:
        """Those that lead to the same file through a symbolic link."""
        extensions = tuple(extension for format in self._catalogue.by_precedence for extension in format.extensions)
        if not self._path.endswith(extensions):
            return []
        real_path = self._files.real_path(self._path)
        return [path for path in self.paths if path != self._path and self._files.real_path(path) == real_path]

    def _at_usual_places(self, folders: list[FilePath]) -> Iterator[FilePath]:
        files = self._files
        globs = _usual_places(self._catalogue)
        for folder in folders:
            listing = files.listing(folder)
            hidden_names = [name for name in listing if name[0] == "." and name != ".git" and listing[name].is_folder]
            for start in (folder, *map(folder.child, hidden_names)):
                for glob in globs:
                    yield from filter(files.is_file, files.find(start, glob))


def _usual_places(catalogue: Catalogue) -> set[str]:
    globs: set[str] = set()
    for format in catalogue.by_precedence:
        globs.update(glob for glob in format.files if not glob.startswith("**"))
        globs.update(f"{folder}/*/{glob}" for folder in format.installed_in for glob in format.files)
        if format.collection and format.collection.under:
            globs.add(f"{format.collection.under}/**/{format.collection.members}")
        elif format.collection:
            globs.add(format.collection.members)
    return globs
