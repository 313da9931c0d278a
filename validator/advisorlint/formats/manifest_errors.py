"""Mistakes in a manifest."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import select
from advisorlint.base.wording import format_value
from advisorlint.checks.options import OwnPart
from advisorlint.disk.files import Files
from advisorlint.formats import unreachable_fields
from advisorlint.formats.format import Format
from advisorlint.formats.manifest import MANIFEST_SCHEMA, FindFormat, own_schema_uri, parent_format
from advisorlint.formats.rule_errors import unknown_names, validate_rules
from advisorlint.readers.document import Document, Notation
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.loading.files import path_of
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import schema_diagnostics
from advisorlint.schema.verification import verify


def validate_manifest(
    manifest: Document, format_names: Collection[str], files: Files, find_format: FindFormat, *, allow_private: bool
) -> None:
    """Raises `CheckError`. Each step may rely on those before it. `allow_private` is about checks."""
    reject_if_invalid(manifest)
    reject_if_invalid(manifest, schema_diagnostics(manifest, MANIFEST_SCHEMA))
    data = manifest.data
    reject_if_invalid(manifest, _unknown_formats(data, format_names))
    parent = parent_format(manifest.source.path.parent.name, data, find_format)
    for lender in data.get("uses", ()):
        borrowed = select(data, f"/uses/{lender}/*")
        reject_if_invalid(manifest, unknown_names(borrowed, find_format(lender).rules, f"rule of {lender}"))
    schema = _validated_schema(manifest, parent, files)
    reject_if_invalid(manifest, _borrowed_schema_parts(data, schema, find_format))
    reject_if_invalid(manifest, _missing_parts(data, parent))
    arguments = validate_rules(manifest, parent, schema, find_format, allow_private=allow_private)
    convert_keys = data.get("convert-keys", parent.convert_keys)
    notation = Notation("toml", convert_keys, frozenset(data.get("free-form", parent.free_form)))
    for schema_file in schema.files.values():
        if not schema_file.is_bundled:
            reject_if_invalid(schema_file.document, unreachable_fields.unconverted_keys(schema_file.contents, notation))
    reject_if_invalid(manifest, unreachable_fields.dead_pointers(data, arguments, schema.shape, notation))


def _unknown_formats(data: dict[str, Any], format_names: Collection[str]) -> Iterator[Diagnostic]:
    lenders = [(("uses", lender), lender) for lender in data.get("uses", ())]
    uses = [*select(data, "/extends"), *select(data, "/links/*/format"), *select(data, "/lists/*/format"), *lenders]
    return unknown_names(uses, format_names, "format")


def _validated_schema(manifest: Document, parent: Format, files: Files) -> Schema:
    folder = manifest.source.path.parent
    uri = own_schema_uri(folder, manifest.data, files)
    if uri is None and parent.id:  # The base format has only definitions for the others.
        reject_if_invalid(manifest, _unused_schemas(files.listing(folder)))
    elif uri and not path_of(uri, files):
        message = f"there is no file {format_value(manifest.data.get('schema'))} beside this one"
        reject_if_invalid(manifest, [Diagnostic(message, DataLocation(("schema",)))])
    schema = Schema(*filter(None, [uri]), *parent.schema.uris, read_from=files)
    verify(schema)
    return schema


def _unused_schemas(file_names: Iterable[str]) -> Iterator[Diagnostic]:
    for name in file_names:
        if name.endswith(".json") or name.lower().startswith("schema."):
            help_text = f"name the format's schema schema.json, or write schema = {format_value(name)} here"
            yield Diagnostic(f"the format has no schema, and {format_value(name)} is not used", help=help_text)


def _borrowed_schema_parts(data: dict[str, Any], schema: Schema, find_format: FindFormat) -> Iterator[Diagnostic]:
    """A rule that only reports parts of its format's schema finds nothing unless that schema is applied."""
    own_paths = {schema_file.document.source.path for schema_file in schema.files.values()}
    for path, rule_id in select(data, "/uses/*/*"):
        lender = find_format(str(path[1]))
        reports_a_part = all(clause.option_values(OwnPart) for clause in lender.rules[rule_id].clauses)
        if reports_a_part and not any(own.parent == lender.folder for own in own_paths):
            message = f"{rule_id} reports a part of the schema of {lender.id}, which this format does not use"
            yield Diagnostic(message, DataLocation(path), f"write extends = {format_value(lender.id)}, or remove it")


def _missing_parts(data: dict[str, Any], parent: Format) -> Iterator[Diagnostic]:
    if parent.id and not data.get("files", parent.files):  # The base format has no parent, and no files.
        yield Diagnostic("the format has no files", help='add files = ["*.yaml"] or the like, or extend a format')
    if data.get("syntax", parent.syntax) == "lines" and "line" not in data and not parent.line.pattern:
        help_text = "add a [line] table with pattern and shape"
        yield Diagnostic("the lines have no grammar", DataLocation(("syntax",)), help_text)
    for path, pattern in select(data, "/line/pattern"):
        if not re.compile(pattern).groupindex:
            yield Diagnostic("the pattern has no named group", DataLocation(path), "write each field as (?P<name>...)")
