"""Standard output, standard error and the exit status."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from io import RawIOBase, StringIO, TextIOWrapper
from typing import TextIO, TypeVar

from advisorlint.base.diagnostics import INTERNAL_ERROR, Diagnostic
from advisorlint.base.errors import CheckError, InvalidFileError
from advisorlint.base.escaping import for_log, one_line

PASS, WARNINGS, ERRORS, COULD_NOT_CHECK = range(4)
_SECONDS_BEFORE_PROGRESS = 0.5
_Item = TypeVar("_Item")


def set_up_streams() -> None:
    """Make both streams UTF-8, and make every failed write raise `OSError`, at the latest when they are flushed."""
    if sys.stdout is None:  # It was closed. A descriptor that cannot be written to fails in the usual way.
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    sys.stdout, sys.stderr = _set_up(sys.stdout), _set_up(sys.stderr)


def _set_up(stream: TextIO) -> TextIO:
    if not isinstance(stream, TextIOWrapper):
        return stream
    if isinstance(stream.buffer, RawIOBase):  # With PYTHONUNBUFFERED, a write that is cut short would go unnoticed.
        stream = TextIOWrapper(open(stream.fileno(), "wb", closefd=False), line_buffering=True)  # noqa: SIM115
    stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    return stream


def discard_unwritten_output() -> None:
    """Python flushes once more as it exits, and a failure there would replace the exit status with 120."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def output_deferred() -> Iterator[None]:
    """Hold standard output back until the end, so that a failure to print cannot stop work half-way."""
    held = StringIO()
    try:
        with redirect_stdout(held):
            yield
    finally:
        sys.stdout.write(held.getvalue())


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def write(output: str, stream: TextIO | None = None) -> None:
    """To standard output by default. Any output may end up in a CI log."""
    (stream or sys.stdout).write(for_log(output))


def print_line(message: str, stream: TextIO | None = None) -> None:
    write(f"{one_line(message)}\n", stream)


def note(message: str) -> None:
    print_line(message, sys.stderr)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """To standard error, for commands whose output is something else."""
    from advisorlint.output import text  # It imports the engine.

    for diagnostic in diagnostics:
        write(text.with_excerpt(diagnostic, colour=has_colour(sys.stderr)), sys.stderr)


def print_error(error: CheckError) -> None:
    if isinstance(error, InvalidFileError):
        print_diagnostics(error.diagnostics)
    note(f"advisorlint: {error.message}")


def exit_status(diagnostics: list[Diagnostic], fail_on: str) -> int:
    if any(diagnostic.rule == INTERNAL_ERROR for diagnostic in diagnostics):
        return COULD_NOT_CHECK
    severities = {diagnostic.severity for diagnostic in diagnostics}
    if "error" in severities:
        return ERRORS
    return WARNINGS if "warning" in severities and fail_on == "warning" else PASS


def with_progress(work: Iterator[_Item], total: int) -> Iterator[_Item]:
    """Show a bar on a terminal, once the work has proved long."""
    deadline = time.monotonic() + _SECONDS_BEFORE_PROGRESS
    for completed, item in enumerate(work, 1):
        yield item
        if time.monotonic() > deadline and sys.stderr.isatty():
            yield from _with_bar(work, completed, total)


def _with_bar(work: Iterator[_Item], completed: int, total: int) -> Iterator[_Item]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Checking", total=total, completed=completed)
        for item in work:
            yield item
            bar.advance(task)
