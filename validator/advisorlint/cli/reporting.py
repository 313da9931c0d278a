"""Printing a run in the output format that was asked for."""

from argparse import Namespace
from typing import TextIO

from advisorlint.cli import console
from advisorlint.engine.run import Run
from advisorlint.output import machine, text
from advisorlint.setup.settings import Settings


def print_report(result: Run, arguments: Namespace, settings: Settings, stream: TextIO) -> None:
    stream.write(_render(result, arguments.format, settings, colour=console.has_colour(stream)))


def _render(result: Run, output_format: str, settings: Settings, *, colour: bool) -> str:
    match output_format:
        case "concise":
            return text.concise_report(result, colour=colour)
        case "json":
            return machine.json_report(result.report())
        case "github":
            return machine.github_report(result)
        case "junit":
            return machine.junit_report(result, settings.fail_on)
        case "sarif":
            from advisorlint.output.sarif import sarif_report

            return sarif_report(result.diagnostics, settings.catalogue.rules)
        case _:
            return text.full_report(result, colour=colour)
