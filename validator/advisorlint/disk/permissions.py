"""Whether a file may be replaced."""

import os
import stat

from advisorlint.base.paths import FilePath

_ANY_WRITE_BIT = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_problem(path: FilePath) -> str | None:
    """Why a file cannot be created or replaced in one step, or None if it can."""
    real_path = FilePath(os.path.realpath(path))
    folder = next(filter(os.path.lexists, real_path.parents), real_path.parent)
    if os.path.lexists(real_path):
        status = os.stat(real_path)
        if not stat.S_ISREG(status.st_mode):
            return f"{real_path.name} is not a regular file"
        # Root may write to any file, so the mode is what says that one is read-only.
        if not (status.st_mode & _ANY_WRITE_BIT and os.access(real_path, os.W_OK)):
            return f"{real_path.name} is read-only"
        if status.st_nlink > 1:
            return f"replacing {real_path.name} would separate it from its other hard links"
    if not os.path.isdir(folder):
        return f"{folder.name} is not a folder"
    if not os.access(folder, os.W_OK):
        return f"the folder {folder.name} is read-only"
    return None
