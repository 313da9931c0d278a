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
        # Root may write to any file, so the mode is what says that one is read-only.
        if not (stat.S_ISREG(status.st_mode) and status.st_mode & _ANY_WRITE_BIT and os.access(real_path, os.W_OK)):
            return f"{real_path.name} is not a file that may be written"
        if status.st_nlink > 1:
            return f"replacing {real_path.name} would part it from its other hard links"
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
        return f"{folder.name} is not a folder that may be written"
    return None
