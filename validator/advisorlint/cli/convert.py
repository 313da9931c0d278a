"""`advisorlint convert`."""

import sys
from argparse import Namespace
from typing import Any

import tomli_w

from advisorlint.base import escaping, limits
from advisorlint.base.diagnostics import Diagnostic, in_report_order
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.cli import console
from advisorlint.cli.flags import nearest_settings, note_unused_configurations
from advisorlint.config.settings import STAGES_AFTER_THE_SCHEMA, Options, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import check_document
from advisorlint.engine.checking.locked_rules import with_locked_rules
from advisorlint.engine.discovery.chosen_formats import chosen_format
from advisorlint.engine.discovery.detection import Detection, detect_format
from advisorlint.formats.format import Format
from advisorlint.readers.document import read_document, syntax_of
from advisorlint.readers.keys import to_snake
from advisorlint.schema.runtime_data import to_json

_SCHEMA_ONLY = Options(skipped_stages=STAGES_AFTER_THE_SCHEMA)


def main(arguments: Namespace) -> int:
    """No setting, comment or baseline applies to the findings: the output is valid, or there is none."""
    files = Files()
    settings = nearest_settings(arguments.config, files, Options(format=arguments.forced))
    path = _input_path(arguments.file, files)
    note_unused_configurations(arguments, [path], settings, files)
    format = _format_of(path, settings, files)
    if format is None:
        raise CheckError(f"{arguments.file} is in no known format; to name its format, use --as")
    is_exported_json = syntax_of(path) == "json" and not format.matches_path(path)
    input_format = format.replace(syntax="json", convert_keys=False) if is_exported_json else format
    document = read_document(files, path, input_format.notation(path))
    diagnostics = _validate(path, Detection(input_format, document), settings, files)
    console.print_diagnostics(diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        return console.ERRORS
    data = format.runtime_data(document, drop_unknown_keys=arguments.to == "json", fill_defaults=arguments.defaults)
    console.write(escaping.lines(_to_json(data) if arguments.to == "json" else _to_toml(data, format)))
    return console.PASS


def _input_path(argument: str, files: Files) -> FilePath:
    if argument == "-":
        path = FilePath.absolute("<stdin>.json")
        files.set_unsaved(path, sys.stdin.buffer.read(limits.FILE_BYTES + 1))
        return path
    path = FilePath.from_argument(argument)
    if not files.is_taken(path):
        raise CheckError(f"there is no file {argument}")
    return path


def _format_of(path: FilePath, settings: Settings, files: Files) -> Format | None:
    if detection := detect_format(path, settings.catalogue, files, chosen_format(path, settings, files)):
        return detection.format
    if syntax_of(path) != "json":
        return None
    return next((format for format in settings.catalogue.by_precedence if format.default_for_json), None)


def _validate(path: FilePath, detection: Detection, settings: Settings, files: Files) -> list[Diagnostic]:
    checked = check_document(detection, _SCHEMA_ONLY, settings.catalogue, files)
    checked = with_locked_rules(path, checked, detection, settings, files) or checked
    return in_report_order(checked.diagnostics)


def _to_json(data: Any) -> str:
    try:
        text = to_json(data, indent=2)
    except ValueError:
        raise CheckError("the file contains nan or inf, which JSON does not have; put it in quotes") from None
    return text + "\n"


def _to_toml(data: Any, format: Format) -> str:
    if not isinstance(data, dict):
        raise CheckError(f"a {format.id} file is not one table, so TOML cannot hold it")
    if format.convert_keys:
        data = to_snake(data, frozenset(format.free_form))
    return tomli_w.dumps(_without_nulls(data))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(child) for key, child in value.items() if child is not None}
    if isinstance(value, list):
        return [_without_nulls(item) for item in value if item is not None]
    return value
