"""The only code that writes files. A failure raises `OSError`, and leaves the file as it was."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from advisorlint.base.paths import FilePath
from advisorlint.disk.permissions import write_problem

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def create(path: FilePath, content: bytes) -> None:
    """Never replaces anything, a dangling link included."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "xb", buffering=0) as file, _removed_unless_finished(Path(path)):
        if file.write(content) != len(content):
            raise OSError("the disk is full")


def overwrite(path: FilePath, content: bytes, expected: bytes | None = None) -> None:
    """In one step, through any symbolic link, and only while the file still holds `expected`."""
    real = Path(os.path.realpath(path))
    if expected is None and not real.exists():
        return create(FilePath(real), content)
    if problem := write_problem(path):
        raise OSError(problem)
    status = real.stat()
    temporary = real.with_name(f".advisorlint-{os.urandom(8).hex()}")
    with _removed_unless_finished(temporary):
        with open(temporary, "xb", opener=_open_for_owner_only) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(AttributeError, PermissionError):  # Windows has no owners, and only root may give a file away.
            os.chown(temporary, status.st_uid, status.st_gid)
        shutil.copymode(real, temporary)
        if expected is not None and real.read_bytes() != expected:
            raise OSError("it has changed since it was read")
        os.replace(temporary, real)
    return None


def describe(error: OSError) -> str:
    return error.strerror.lower() if error.strerror else str(error)


def _open_for_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


@contextmanager
def _removed_unless_finished(path: Path) -> Iterator[None]:
    """Remove a file if the work on it fails, or if a signal ends the process meanwhile."""

    def remove_and_end(number: int, frame: object) -> None:
        with suppress(OSError):
            path.unlink()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    ending = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    for number in ending:
        signal.signal(number, remove_and_end)
    try:
        yield
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    finally:
        for number in ending:
            signal.signal(number, signal.SIG_DFL)
