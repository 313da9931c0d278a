"""Standard output, standard error and the exit status."""

import os
import sys
import time
from collections.abc import Iterator
from io import TextIOWrapper
from typing import TextIO, TypeVar

from advisorlint.base.diagnostics import CheckError, Report
from advisorlint.engine.rules import INTERNAL_ERROR
from advisorlint.output import text
from advisorlint.output.escaping import one_line

PASS, WARNINGS, ERRORS, COULD_NOT_CHECK = range(4)
_PATIENCE = 0.5  # Seconds before a run counts as long.
_Item = TypeVar("_Item")


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def note(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def complain(error: CheckError) -> None:
    for finding in error.findings:
        sys.stderr.write(text.excerpted(finding, has_colour(sys.stderr)))
    note(f"advisorlint: {error.message}")


def exit_status(report: Report, fail_on: str) -> int:
    if any(finding.rule == INTERNAL_ERROR for finding in report.findings):
        return COULD_NOT_CHECK
    return ERRORS if report.count("error") else WARNINGS if report.count("warning") and fail_on == "warning" else PASS


def progress(work: Iterator[_Item], total: int) -> Iterator[_Item]:
    """A bar on a terminal, once the work has proved long."""
    deadline = time.monotonic() + _PATIENCE
    for done, item in enumerate(work, 1):
        yield item
        if time.monotonic() > deadline and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            with Progress(console=Console(stderr=True), transient=True) as bar:
                task = bar.add_task("Checking", total=total, completed=done)
                for item in work:
                    yield item
                    bar.advance(task)
