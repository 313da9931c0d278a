"""`advisorlint check`."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any, TextIO

from advisorlint.base import limits
from advisorlint.base.diagnostics import CheckError, Report
from advisorlint.base.files import Workspace, display
from advisorlint.base.wording import format_count
from advisorlint.cli import console
from advisorlint.engine.baseline import Baseline
from advisorlint.engine.run import Linter
from advisorlint.engine.workers import usable_cores
from advisorlint.output import text
from advisorlint.setup import config
from advisorlint.setup.catalogue import BARE
from advisorlint.setup.settings import BEYOND_THE_SCHEMA, NEEDS_A_PLACE, Choices, Settings

_NAMELESS = "<stdin>"


def run(options: Namespace) -> int:
    _vet(options)
    if options.watch:
        from advisorlint.cli.watch import watch

        return watch(options)
    settings, paths, buffers = settings_from(options), options.paths or ["."], {}
    if paths == ["-"]:
        paths = [os.path.abspath(options.stdin_filename or _NAMELESS)]
        # With --fix the text is passed on, so all of it is read.
        buffers = {paths[0]: sys.stdin.buffer.read(-1 if options.fix else limits.FILE_BYTES + 1)}
    all_written = True
    if options.fix or options.diff:
        from advisorlint.cli import fix

        all_written = fix.run(options, settings, paths, buffers)
    report = Linter(settings, Workspace(buffers)).lint(paths, options.jobs or usable_cores(), console.progress)
    for path in report._skipped:
        console.note(f"{path} is in no known format, so it was not checked")
    if options.write_baseline:
        report = _write_baseline(os.path.abspath(options.write_baseline), report, paths, settings)
    if not options.diff:
        stream = sys.stderr if options.fix and buffers else sys.stdout
        stream.write(render(report, options.format, settings, stream))
    return console.exit_status(report, settings.fail_on) if all_written else console.COULD_NOT_CHECK


def _vet(options: Namespace) -> None:
    piped = "-" in options.paths
    if options.stdin_filename and not options.paths:
        options.paths, piped = ["-"], True
    problems = {
        'standard input ("-") cannot be checked together with paths': piped and len(options.paths) > 1,
        "standard input needs --stdin-filename or --as": piped
        and not (options.stdin_filename or options.forced or options.schema),
        '--stdin-filename is for standard input, which is "-"': options.stdin_filename and not piped,
        "--watch cannot watch standard input": options.watch and piped,
        "--unsafe-fixes needs --fix or --diff": options.unsafe_fixes and not (options.fix or options.diff),
        "--schema and --as exclude each other": options.schema and options.forced,
    }
    for problem, holds in problems.items():
        if holds:
            raise CheckError(problem)


def settings_from(options: Namespace) -> Settings:
    nameless = options.paths == ["-"] and not options.stdin_filename
    flags = Choices(
        level=options.level,
        select=options.select and tuple(options.select),
        ignore=tuple(options.ignore),
        format=BARE if options.schema else options.forced,
        skipped_stages=BEYOND_THE_SCHEMA if options.schema_only else NEEDS_A_PLACE if nameless else frozenset(),
    )
    given: dict[str, Any] = {"flags": flags, "bare_schema": options.schema and os.path.abspath(options.schema)}
    if options.fail_on:
        given["fail_on"] = options.fail_on
    if options.baseline or options.write_baseline:
        given["baseline"] = None if options.write_baseline else os.path.abspath(options.baseline)
    return config.nearest(options.config, **given)


def _write_baseline(path: str, report: Report, checked: list[str], settings: Settings) -> Report:
    """What is left of the report is what no baseline can accept."""
    from advisorlint.cli.writing import overwrite

    try:
        earlier = Baseline.read(path)
    except CheckError:  # Writing it anew is the cure for a broken one.
        content = Path(path).read_bytes() if os.path.isfile(path) else b""
        if content.strip() and b'"findings"' not in content:
            raise CheckError(f"{display(path)} is no baseline: name another file, or delete it first") from None
        earlier = Baseline(path)
    overwrite(path, earlier.updated(report, checked, settings.rules_left_out_by_flags()).encode())
    left = Baseline.read(path).apply(report)
    console.note(f"Wrote {format_count(left._baselined, 'finding')} to {display(path)}.")
    return left


def render(report: Report, format: str, settings: Settings, stream: TextIO) -> str:
    if format in ("text", "concise"):
        return (text.full if format == "text" else text.concise)(report, console.has_colour(stream))
    from advisorlint.output import machine

    if format == "sarif":
        return machine.as_sarif(report, settings.catalogue.rules)
    if format == "junit":
        return machine.as_junit(report, settings.fail_on)
    return (machine.as_json if format == "json" else machine.as_github)(report)
