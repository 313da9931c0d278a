"""Printing a run in the output format that was asked for."""

import sys
from argparse import Namespace
from typing import TextIO

from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count
from advisorlint.cli import console
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.run import Run
from advisorlint.output import machine, text

_FOR_PEOPLE = ("text", "concise")


def print_report(result: Run, arguments: Namespace, settings: Settings, stream: TextIO) -> None:
    colour = console.has_colour(stream)
    if arguments.format == "github":  # Its lines are meant as commands, and it escapes what is in them.
        stream.write(machine.github_report(result))
    elif not arguments.statistics:
        console.write(_render(result, arguments.format, settings, colour=colour), stream)
    elif arguments.format == "json":
        console.write(machine.json_statistics(result), stream)
    else:
        console.write(text.statistics(result, colour=colour), stream)
    if arguments.format not in _FOR_PEOPLE and not arguments.statistics:
        for note in result.listing.notes:
            console.note(note)


def print_stale_entries(
    result: Run, asked_for: list[FilePath], arguments: Namespace, settings: Settings, files: Files, stream: TextIO
) -> None:
    if settings.baseline is None:
        return
    from advisorlint.cli.check.baselines import stale_entries_note

    if note := stale_entries_note(result, asked_for, settings, files):
        _print_after_report(note, arguments, stream)


def print_change_counts(result: Run, arguments: Namespace, stream: TextIO) -> None:
    if counts := result.change_counts():
        fixed = format_count(counts.fixed, "finding")
        _print_after_report(f"Since {arguments.since}: {fixed} fixed, {counts.old:,} old.", arguments, stream)


def _print_after_report(line: str, arguments: Namespace, stream: TextIO) -> None:
    console.print_line(line, stream if arguments.format in _FOR_PEOPLE else sys.stderr)


def _render(result: Run, output_format: str, settings: Settings, *, colour: bool) -> str:
    match output_format:
        case "concise":
            return text.concise_report(result, colour=colour)
        case "json":
            return machine.json_report(result)
        case "junit":
            return machine.junit_report(result, settings.fail_on)
        case "sarif":
            from advisorlint.output.sarif import sarif_report

            return sarif_report(result)
        case _:
            return text.full_report(result, colour=colour)
