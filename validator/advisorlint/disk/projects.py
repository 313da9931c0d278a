"""Where a project starts and ends."""

from collections.abc import Sequence

from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files


def repository_top(folder: FilePath, files: Files) -> FilePath | None:
    """The top of the nearest repository that a folder is in."""
    return next((top for top in (folder, *folder.parents) if files.exists(top.child(".git"))), None)


def project_tops(asked_for: Sequence[FilePath], config_file: FilePath | None, files: Files) -> list[FilePath]:
    """The top folder of the project that the user works in, and of each other one that they have named."""
    own_top = _own_top(config_file, files)
    elsewhere = [path for path in asked_for if not path.is_within(own_top)]
    folders = {path if files.is_folder(path) else path.parent for path in elsewhere}
    return [own_top, *sorted({repository_top(folder, files) or folder for folder in folders})]


def _own_top(config_file: FilePath | None, files: Files) -> FilePath:
    working_folder = FilePath.working_folder()
    if top := repository_top(working_folder, files):
        return top
    if config_file and working_folder.is_within(config_file.parent):
        return config_file.parent
    return working_folder


def leaves_the_project(path: FilePath, tops: list[FilePath], files: Files) -> bool:
    """Whether a symbolic link on the way to a file leads out of its project, and into no other that was named."""
    other_tops = [top for top in tops if not path.is_within(top)]
    real_path = files.real_path(path)
    return not any(real_path.is_within(files.real_path(top)) for top in (_top_of(path, tops, files), *other_tops))


def _top_of(path: FilePath, tops: list[FilePath], files: Files) -> FilePath:
    top = next(filter(path.is_within, tops), None)
    if top is None:  # It lies beside what was named, so only the way from there counts.
        return max(filter(None, map(path.shared_folder, tops)), key=len, default=path.parent)
    # A folder such as the user's home is no project, but may hold some.
    for folder in sorted(path.parents):
        is_inside = folder.is_within(top) and files.real_path(folder).is_within(files.real_path(top))
        if is_inside and files.exists(folder.child(".git")):
            return folder
    return top
