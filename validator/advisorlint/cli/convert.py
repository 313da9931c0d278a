"""`advisorlint convert`."""

import json
import os
import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any

import tomli_w

from advisorlint.base import limits
from advisorlint.base.diagnostics import CheckError
from advisorlint.base.files import Workspace
from advisorlint.cli import console
from advisorlint.engine.check_file import Inspector
from advisorlint.engine.discovery import Found
from advisorlint.output import escaping, text
from advisorlint.readers.document import syntax_of
from advisorlint.readers.keys import to_snake
from advisorlint.schema.runtime_data import with_defaults, without_unknown_keys
from advisorlint.setup import config
from advisorlint.setup.formats import Format
from advisorlint.setup.settings import BEYOND_THE_SCHEMA, Choices, Settings


def run(options: Namespace) -> int:
    """No setting, comment or baseline applies to the findings: the output is valid, or there is none."""
    settings = config.nearest(options.config, flags=Choices(format=options.forced))
    path, buffers = os.path.abspath(options.file), {}
    if options.file == "-":
        path = os.path.abspath("<stdin>.json")
        buffers[path] = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    inspector = Inspector(settings, Workspace(buffers))
    if not buffers and not os.path.lexists(path):
        raise CheckError(f"there is no file {options.file}")
    identified = inspector.identify(path, settings.choices(path).format)
    format = identified[0] if identified else _first_toml_format(settings) if syntax_of(path) == "json" else None
    if format is None:
        raise CheckError(f"{options.file} is in no known format; to name its format, use --as")
    is_exported = syntax_of(path) == "json" and not format.takes(path)
    reading = replace(format, syntax="json", convert_keys=False) if is_exported else format
    document = inspector.workspace.open(path, reading.notation(path))
    findings = inspector.apply(Found(path, path), reading, document, Choices(skipped_stages=BEYOND_THE_SCHEMA)).findings
    for finding in sorted(findings, key=lambda one: (one.path, one.line, one.column)):
        sys.stderr.write(text.excerpted(finding, console.has_colour(sys.stderr)))
    if any(finding.severity == "error" for finding in findings):
        return console.ERRORS
    shape, records = format.schema.shape, [record for _, record in document.records()]
    if options.to == "json":
        records = [without_unknown_keys(record, shape, format.open_top_level) for record in records]
    records = [with_defaults(record, shape) if options.defaults else record for record in records]
    data = records if reading.syntax == "lines" else records[0]
    sys.stdout.write(escaping.lines(_as_json(data) if options.to == "json" else _as_toml(data, format)))
    return console.PASS


def _first_toml_format(settings: Settings) -> Format:
    """What exported JSON is taken for. A bundled format comes first, so adding one of your own changes nothing."""
    return next(format for format in settings.catalogue.formats.values() if format.syntax == "toml")


def _as_json(data: Any) -> str:
    try:
        return (
            json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False, default=lambda date: date.isoformat())
            + "\n"
        )
    except ValueError:
        raise CheckError("the file holds nan or inf, which JSON cannot; put it in quotes") from None


def _as_toml(data: Any, format: Format) -> str:
    if not isinstance(data, dict):
        raise CheckError(f"a {format.id} file is not one table, so TOML cannot hold it")
    return tomli_w.dumps(_without_nulls(to_snake(data, frozenset(format.free_form)) if format.convert_keys else data))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(child) for key, child in value.items() if child is not None}
    return [_without_nulls(item) for item in value if item is not None] if isinstance(value, list) else value
