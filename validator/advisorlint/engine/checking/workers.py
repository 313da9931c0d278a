"""Checking many files in several processes."""

import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.checking.check_file import check_file
from advisorlint.engine.discovery.targets import Targets

if TYPE_CHECKING:
    from multiprocessing.context import BaseContext

_FILES_PER_WORKER = 100  # Below this, starting a process costs more than it saves.
_BATCH_SIZE = 25


class _Job(Record):
    targets: Targets
    settings: Settings
    files: Files

    def check(self, path: FilePath) -> CheckedFile | None:
        return check_file(path, self.settings, self.files, is_left_out=self.targets.leaves_out(path, self.settings))


_job: _Job  # Set in each worker process as it starts.


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def useful_count(jobs: int, file_count: int) -> int:
    return min(jobs, file_count // _FILES_PER_WORKER)


def check_in_parallel(targets: Targets, settings: Settings, files: Files, count: int) -> Iterator[CheckedFile | None]:
    """The results come in the order of the targets."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    job = _Job(targets=targets, settings=settings, files=files)
    first, *rest = targets.paths
    yield job.check(first)  # Forked workers start with what this has imported and compiled.
    pool = ProcessPoolExecutor(count, _process_context(), initializer=_start_worker, initargs=(job,))
    try:
        yield from pool.map(_check_in_worker, rest, chunksize=_BATCH_SIZE)
    except BrokenProcessPool:
        raise CheckError("a worker process died, so not every file was checked; try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _process_context() -> "BaseContext":
    """From Python 3.14, workers start afresh by default. Forking is safe on Linux, as no thread is running yet."""
    import multiprocessing

    chosen_method = multiprocessing.get_start_method(allow_none=True)
    return multiprocessing.get_context(chosen_method or ("fork" if sys.platform == "linux" else None))


def _start_worker(job: _Job) -> None:
    import signal
    from threading import Thread

    global _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    Thread(target=_exit_with_parent, daemon=True).start()
    _job = job


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers, and whoever reads its output would wait for them."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _check_in_worker(path: FilePath) -> CheckedFile | None:
    return _job.check(path)
