"""Printing a run in the output format that was asked for."""

import sys
from argparse import Namespace
from typing import TextIO

from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.cli import console
from advisorlint.engine.run import Run
from advisorlint.output import machine, text
from advisorlint.output.escaping import one_line
from advisorlint.setup.settings import Settings


def print_report(result: Run, arguments: Namespace, settings: Settings, stream: TextIO) -> None:
    colour = console.has_colour(stream)
    if not arguments.statistics:
        stream.write(_render(result, arguments.format, settings, colour=colour))
    elif arguments.format == "json":
        stream.write(machine.json_statistics(result))
    else:
        stream.write(text.statistics(result, colour=colour))


def print_stale_entries(
    result: Run, asked_for: list[FilePath], arguments: Namespace, settings: Settings, files: Files, stream: TextIO
) -> None:
    if settings.baseline is None:
        return
    from advisorlint.cli.baselines import stale_entries_note

    if note := stale_entries_note(result, asked_for, settings, files):
        is_for_people = arguments.format in ("text", "concise")
        print(one_line(note), file=stream if is_for_people else sys.stderr)


def _render(result: Run, output_format: str, settings: Settings, *, colour: bool) -> str:
    match output_format:
        case "concise":
            return text.concise_report(result, colour=colour)
        case "json":
            return machine.json_report(result)
        case "github":
            return machine.github_report(result)
        case "junit":
            return machine.junit_report(result, settings.fail_on)
        case "sarif":
            from advisorlint.output.sarif import sarif_report

            return sarif_report(result.diagnostics, settings.catalogue.rules)
        case _:
            return text.full_report(result, colour=colour)
