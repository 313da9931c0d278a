"""From a configuration file to settings."""

import os
from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.wording import format_value
from advisorlint.config.locating import SHARED_FILE, SHARED_TABLE
from advisorlint.config.settings import Options, Override, Settings
from advisorlint.disk.files import Files
from advisorlint.disk.ignore_patterns import parse_ignore_pattern
from advisorlint.disk.path_patterns import PathPatterns
from advisorlint.formats.catalogue import Catalogue, find_manifests, load_catalogue
from advisorlint.formats.extra_values import invalid_fields
from advisorlint.readers.document import Notation, read_document
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.loading.files import BUNDLED, uri_of
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import schema_diagnostics

CONFIG_SCHEMA = Schema(uri_of(BUNDLED.child("config.schema.json")))


def read_config(path: FilePath, files: Files, bare_schema: FilePath | None) -> Settings:
    if not files.is_taken(path):
        raise CheckError(f"there is no configuration file {path.display}")
    document = read_document(files, path, Notation("toml"))
    reject_if_invalid(document)
    is_shared = path.name == SHARED_FILE or select(document.data, SHARED_TABLE)
    tables = select(document.data, SHARED_TABLE if is_shared else "")
    if not tables:
        raise CheckError(f"{path.display} has no [tool.advisorlint] table")
    base, table = tables[0]
    root = path.parent
    reject_if_invalid(document, schema_diagnostics(document, CONFIG_SCHEMA, base))
    reject_if_invalid(document, [*_empty_format_folders(table, base, root, files), *_bad_patterns(table, base)])
    catalogue = load_catalogue(files, _resolve_all(root, table.get("formats", ())), bare_schema)
    reject_if_invalid(document, _unknown_names(table, base, catalogue))
    extra_values = table.get("extra-values", {})
    for format_id, fields in extra_values.items():
        format = catalogue.formats[format_id]
        reject_if_invalid(document, invalid_fields(fields, (*base, "extra-values", format_id), format))
    return Settings(
        config_file=path,
        catalogue=catalogue.with_extra_values(extra_values),
        configured=_options(table),
        overrides=tuple(_override(entry, root) for entry in table.get("overrides", ())),
        exclude=PathPatterns(root, table["exclude"]) if table.get("exclude") else None,
        peers={format_id: _resolve_all(root, folders) for format_id, folders in table.get("peers", {}).items()},
        baseline=_resolve(root, table["baseline"]) if "baseline" in table else None,
        fail_on=table.get("fail-on", "warning"),
    )


def _resolve(root: FilePath, path: str) -> FilePath:
    return root.resolve(os.path.expanduser(path))


def _resolve_all(root: FilePath, paths: list[str]) -> tuple[FilePath, ...]:
    return tuple(_resolve(root, path) for path in paths)


def _override(table: dict[str, Any], root: FilePath) -> Override:
    return Override(paths=PathPatterns(root, table["paths"]), options=_options(table), format=table.get("format"))


def _options(table: dict[str, Any]) -> Options:
    return Options(
        level=table.get("level"),
        select=tuple(table["select"]) if "select" in table else None,
        ignore=tuple(table.get("ignore", ())),
        severity_tables=(tuple(table.get("severity", {}).items()),),
    )


def _empty_format_folders(table: dict[str, Any], base: DataPath, root: FilePath, files: Files) -> Iterator[Diagnostic]:
    for path, folder in select(table, "/formats/*", base):
        if not find_manifests(_resolve(root, folder), files):
            help_text = "name a folder that contains <name>/format.toml, by its path from this file"
            yield Diagnostic(f"there is no format in {format_value(folder)}", DataLocation(path), help_text)


def _bad_patterns(table: dict[str, Any], base: DataPath) -> Iterator[Diagnostic]:
    for path, pattern in [*select(table, "/exclude/*", base), *select(table, "/overrides/*/paths/*", base)]:
        if pattern.lstrip("!").startswith(("./", "../")):
            help_text = "write it as in .gitignore, where a leading / stands for this file's folder"
            yield Diagnostic(f"{format_value(pattern)} can match nothing", DataLocation(path), help_text)
        if _is_malformed(pattern):
            message = f"{format_value(pattern)} is not a valid pattern"
            yield Diagnostic(message, DataLocation(path), "write it as in .gitignore")


def _is_malformed(pattern: str) -> bool:
    """Git passes over these in silence, but in a configuration they are a mistake."""
    is_blank_or_comment = not pattern.strip() or pattern.startswith("#")
    return pattern == "!" or (parse_ignore_pattern(pattern) is None and not is_blank_or_comment)


def _unknown_names(table: dict[str, Any], base: DataPath, catalogue: Catalogue) -> Iterator[Diagnostic]:
    def entries(pointer: str) -> list[tuple[DataPath, Any]]:
        return [*select(table, pointer, base), *select(table, f"/overrides/*{pointer}", base)]

    def values(pointer: str) -> list[tuple[DataLocation, str]]:
        return [(DataLocation(path), value) for path, value in entries(pointer)]

    def keys(pointer: str) -> list[tuple[DataLocation, str]]:
        return [(DataLocation(path, key=True), str(path[-1])) for path, _ in entries(pointer)]

    for location, selector in [*values("/select/*"), *values("/ignore/*"), *keys("/severity/*")]:
        if help_text := catalogue.unknown_rule_help(selector):
            yield Diagnostic(f"there is no rule {format_value(selector)}", location, help_text)
    for location, name in [*values("/format"), *keys("/peers/*"), *keys("/extra-values/*")]:
        if help_text := catalogue.unknown_format_help(name):
            yield Diagnostic(f"there is no format {format_value(name)}", location, help_text)
