"""Checking every target on its own."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking import workers
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.checking.check_file import check_file
from advisorlint.engine.checking.gather import OPEN_FILES
from advisorlint.engine.checking.reuse import ResultCache
from advisorlint.engine.discovery.targets import Targets

# Wraps the results as they come, and is told how many there will be.
Progress = Callable[[Iterator[CheckedFile | None], int], Iterable[CheckedFile | None]]


class NothingToCheckError(CheckError):
    """The paths exist, and hold no file of any format."""


def check_files(
    targets: Targets, settings: Settings, files: Files, cache: ResultCache, jobs: int, progress: Progress | None
) -> tuple[list[CheckedFile], list[FilePath]]:
    """The checked files, and the named files that are in no format. Raises `CheckError` if nothing was checked."""
    # What a worker process reads is not tracked, so its results could not be reused.
    worker_count = 1 if files.is_tracking else workers.useful_count(jobs, len(targets.paths))
    if worker_count > 1:
        pending = workers.check_in_parallel(targets, settings, files, worker_count)
    else:
        pending = _check_in_turn(targets, settings, files, cache)
    results = list(progress(pending, len(targets.paths)) if progress else pending)
    checked = list(filter(None, results))
    if not checked and not targets.diagnostics and not settings.allow_empty:
        from advisorlint.engine.discovery.nothing_found import nothing_found_message

        raise NothingToCheckError(nothing_found_message(targets.asked_for, settings, files))
    unchecked = [path for path, result in zip(targets.paths, results, strict=True) if result is None]
    return checked, [path for path in unchecked if path in targets.named]


def _check_in_turn(
    targets: Targets, settings: Settings, files: Files, cache: ResultCache
) -> Iterator[CheckedFile | None]:
    is_small_run = len(targets.paths) <= OPEN_FILES
    for path in targets.paths:
        is_left_out = targets.leaves_out(path, settings)
        check = partial(check_file, path, settings, files, is_left_out=is_left_out, keep_document=is_small_run)
        yield cache.get(("checked", path, is_left_out), check)
