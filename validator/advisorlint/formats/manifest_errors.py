"""Mistakes in a user's manifest. The bundled ones are validated by the tests, not at each start."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, children, select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks import all_checks
from advisorlint.disk.files import Files
from advisorlint.formats import unreachable_fields
from advisorlint.formats.format import Format, Rule
from advisorlint.formats.manifest import BASE, SCHEMA_OPTIONS, FindFormat, own_schema_uri
from advisorlint.readers.document import Document, Notation
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.loading.files import BUNDLED, path_of, uri_of
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import schema_diagnostics
from advisorlint.schema.verification import resolves, verify

MANIFEST_SCHEMA = Schema(uri_of(BUNDLED.child("manifest.schema.json")))
_FREE_TEXT_KEYS = {"answer", "bad", "good"}


def options_schema(check_name: str) -> Schema:
    return Schema(f"{MANIFEST_SCHEMA.uris[0]}#/definitions/options/properties/{check_name}")


def validate_manifest(manifest: Document, format_names: Collection[str], files: Files, find_format: FindFormat) -> None:
    """Raises `CheckError`. Each step may rely on those before it."""
    reject_if_invalid(manifest)
    reject_if_invalid(manifest, schema_diagnostics(manifest, MANIFEST_SCHEMA))
    data = manifest.data
    reject_if_invalid(manifest, _unknown_formats(data, format_names))
    parent = find_format(data.get("extends", BASE))
    for lender in data.get("uses", ()):
        borrowed = select(data, f"/uses/{lender}/*")
        reject_if_invalid(manifest, _unknown_names(borrowed, find_format(lender).rules, f"rule of {lender}"))
    schema = _validated_schema(manifest, parent, files)
    reject_if_invalid(manifest, _borrowed_schema_parts(data, schema, find_format))
    reject_if_invalid(manifest, _missing_parts(data, parent))
    reject_if_invalid(manifest, _rule_errors(manifest, parent, find_format))
    link_names = [*parent.links, *data.get("links", ())]
    reject_if_invalid(manifest, _unknown_names(select(data, "/rules/*/options/link"), link_names, "link"))
    reject_if_invalid(manifest, _unknown_schema_parts(data.get("rules", {}), ("rules",), schema))
    reject_if_invalid(manifest, _back_references_without_field(data))
    convert_keys = data.get("convert-keys", parent.convert_keys)
    notation = Notation("toml", convert_keys, frozenset(data.get("free-form", parent.free_form)))
    for schema_file in schema.files.values():
        if not schema_file.is_bundled:
            reject_if_invalid(schema_file.document, unreachable_fields.unconverted_keys(schema_file.contents, notation))
    reject_if_invalid(manifest, unreachable_fields.dead_pointers(data, schema.shape, notation))


def _unknown_names(uses: Iterable[tuple[DataPath, Any]], known: Collection[str], noun: str) -> Iterator[Diagnostic]:
    for path, name in uses:
        if name not in known:
            choices = f"the choices are: {join_words(known, most=40) or 'none'}"
            help_text = did_you_mean(Names(known).nearest(name), choices)
            yield Diagnostic(f"{format_value(name)} names no {noun}", DataLocation(path, path[-1] == name), help_text)


def _unknown_formats(data: dict[str, Any], format_names: Collection[str]) -> Iterator[Diagnostic]:
    lenders = [(("uses", lender), lender) for lender in data.get("uses", ())]
    uses = [*select(data, "/extends"), *select(data, "/links/*/format"), *lenders]
    return _unknown_names(uses, format_names, "format")


def _validated_schema(manifest: Document, parent: Format, files: Files) -> Schema:
    folder = manifest.source.path.parent
    uri = own_schema_uri(folder, manifest.data, files)
    if uri is None:
        reject_if_invalid(manifest, _unused_schemas(files.listing(folder)))
    elif not path_of(uri, files):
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
    """A rule that reports a part of its format's schema finds nothing unless that schema is applied."""
    own_paths = {schema_file.document.source.path for schema_file in schema.files.values()}
    for path, rule_id in select(data, "/uses/*/*"):
        lender = find_format(str(path[1]))
        if "part" in lender.rules[rule_id].options and not any(own.parent == lender.folder for own in own_paths):
            message = f"{rule_id} reports a part of the schema of {lender.id}, which this format does not use"
            yield Diagnostic(message, DataLocation(path), f"write extends = {format_value(lender.id)}, or remove it")


def _missing_parts(data: dict[str, Any], parent: Format) -> Iterator[Diagnostic]:
    if not data.get("files", parent.files):
        yield Diagnostic("the format has no files", help='add files = ["*.yaml"] or the like, or extend a format')
    if data.get("syntax", parent.syntax) == "lines" and "line" not in data and not parent.line.pattern:
        help_text = "add a [line] table with pattern and shape"
        yield Diagnostic("the lines have no grammar", DataLocation(("syntax",)), help_text)
    for path, pattern in select(data, "/line/pattern"):
        if not re.compile(pattern).groupindex:
            yield Diagnostic("the pattern has no named group", DataLocation(path), "write each field as (?P<name>...)")


def _rule_errors(manifest: Document, parent: Format, find_format: FindFormat) -> Iterator[Diagnostic]:
    inherited_rules = dict(parent.rules)
    for lender, rule_ids in reversed(manifest.data.get("uses", {}).items()):
        inherited_rules |= {rule_id: find_format(lender).rules[rule_id] for rule_id in rule_ids}
    for rule_id, table in manifest.data.get("rules", {}).items():
        inherited = inherited_rules.get(rule_id)
        at_rule = DataLocation(("rules", rule_id), key=True)
        if inherited and inherited.locked:
            yield Diagnostic(f"{rule_id} is locked, so no format can change it", at_rule, "remove this table")
        elif not inherited and "check" not in table:
            help_text = did_you_mean(Names(parent.rules).nearest(rule_id), 'a new rule needs check = "..."')
            yield Diagnostic(f"{rule_id} has no check", at_rule, help_text)
        elif "check" in table or "options" in table:
            yield from _check_errors(manifest, rule_id, inherited)


def _check_errors(manifest: Document, rule_id: str, inherited: Rule | None) -> Iterator[Diagnostic]:
    table = manifest.data["rules"][rule_id]
    check_name = str(table.get("check") or (inherited and inherited.check_name))
    check_path = ("rules", rule_id, "check")
    is_bundled = manifest.source.path.is_within(BUNDLED)
    offered = sorted(name for name, check in all_checks().items() if check.public or is_bundled)
    if check_name not in offered:
        yield from _unknown_names([(check_path, check_name)], offered, "check that a manifest can set up")
    elif "options" in table:
        yield from schema_diagnostics(manifest, options_schema(check_name), ("rules", rule_id, "options"))
    elif not options_schema(check_name).accepts({}):
        help_text = f"add options = {{ ... }}. It takes {join_words(options_schema(check_name).shape.keys)}"
        yield Diagnostic(f"{check_name} needs options", DataLocation(check_path), help_text)


def _back_references_without_field(data: dict[str, Any]) -> Iterator[Diagnostic]:
    """Of a file that is not being checked, only fields are read."""
    for path, link_name in select(data, "/rules/*/options/link"):
        rule = data["rules"][path[1]]
        link = data.get("links", {}).get(link_name, {})
        if rule.get("check") == "reference-answered" and "file" in link:
            message = "reference-answered needs a link with a field"
            yield Diagnostic(message, DataLocation(path), "use field in place of file")


def _unknown_schema_parts(node: Any, path: DataPath, schema: Schema) -> Iterator[Diagnostic]:
    for key, child in children(node):
        names_a_part = key in SCHEMA_OPTIONS and isinstance(child, str) and _FREE_TEXT_KEYS.isdisjoint(path[2:])
        if not names_a_part:
            yield from _unknown_schema_parts(child, (*path, key), schema)
        elif not (schema.uris and resolves(schema, schema.uris[0] + child)):
            message = f"{format_value(child)} is not a part of the format's schema"
            yield Diagnostic(message, DataLocation((*path, key)))
