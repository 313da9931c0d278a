"""Standard output, standard error and the exit status."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from typing import TextIO, TypeVar

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.errors import CheckError, InvalidFileError
from advisorlint.engine.rules import INTERNAL_ERROR
from advisorlint.output import text
from advisorlint.output.escaping import one_line

PASS, WARNINGS, ERRORS, COULD_NOT_CHECK = range(4)
_SECONDS_BEFORE_PROGRESS = 0.5
_Item = TypeVar("_Item")


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_line(message: str) -> None:
    print(one_line(message))


def note(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """To standard error, for commands whose output is something else."""
    for diagnostic in diagnostics:
        sys.stderr.write(text.with_excerpt(diagnostic, colour=has_colour(sys.stderr)))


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
