"""Inspecting many files, in several processes when that pays."""

import os
import signal
from collections.abc import Iterator

from advisorlint.base.diagnostics import CheckError
from advisorlint.base.files import Workspace
from advisorlint.engine.check_file import Inspection, Inspector
from advisorlint.engine.discovery import Found
from advisorlint.setup.settings import Settings

FILES_PER_WORKER = 100  # Below this, starting a process costs more than it saves.
_BATCH = 25
_inspector: Inspector


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def inspect_all(inspector: Inspector, files: list[Found], jobs: int) -> Iterator[Inspection | None]:
    """In the order of `files`, however many jobs there are."""
    workers = min(jobs, len(files) // FILES_PER_WORKER)
    if workers < 2:
        yield from map(inspector.inspect, files)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    yield inspector.inspect(files[0])  # Forked workers start with what this has imported and compiled.
    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(inspector.settings, inspector.workspace))
    try:
        yield from pool.map(_inspect, files[1:], chunksize=_BATCH)
    except BrokenProcessPool:
        raise CheckError("a worker process died, so not every file was checked; try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(settings: Settings, workspace: Workspace) -> None:
    global _inspector
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    _inspector = Inspector(settings, workspace)


def _inspect(found: Found) -> Inspection | None:
    return _inspector.inspect(found)
