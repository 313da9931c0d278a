"""The only code that writes files. A failure raises `OSError`, and leaves the file as it was."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from advisorlint.base.paths import FilePath
from advisorlint.base.permissions import write_problem


def create(path: FilePath, content: bytes) -> None:
    """Never replaces anything, a dangling link included."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "xb", buffering=0) as file:
        try:
            if file.write(content) != len(content):
                raise OSError("the disk is full")
        except OSError:
            os.unlink(path)
            raise


def overwrite(path: FilePath, content: bytes, expected: bytes | None = None) -> None:
    """In one step, through any symbolic link, and only while the file still holds `expected`."""
    real = Path(os.path.realpath(path))
    if expected is None and not real.exists():
        return create(FilePath(real), content)
    if problem := write_problem(path):
        raise OSError(problem)
    status = real.stat()
    handle, temporary = tempfile.mkstemp(prefix=".advisorlint-", dir=real.parent)
    try:
        with open(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        with suppress(AttributeError, PermissionError):  # Windows has no owners, and only root may give a file away.
            os.chown(temporary, status.st_uid, status.st_gid)
        shutil.copymode(real, temporary)
        if expected is not None and real.read_bytes() != expected:
            raise OSError("it has changed since it was read")
        os.replace(temporary, real)
    finally:
        Path(temporary).unlink(missing_ok=True)
    return None
