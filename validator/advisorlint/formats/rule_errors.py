"""Mistakes in the rules of a manifest."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks.options import AnyLink, Argument, Arguments, FieldLink, Part, of_type
from advisorlint.checks.registry import all_checks
from advisorlint.formats.format import Format
from advisorlint.formats.manifest import MANIFEST_SCHEMA, FindFormat
from advisorlint.formats.option_schemas import options_schema
from advisorlint.formats.rule import Rule
from advisorlint.readers.document import Document
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import schema_diagnostics
from advisorlint.schema.verification import resolves

_FURTHER_CHECKS = "/rules/*/also/*"
_WHERE_CHECKS_ARE = "a check is a function under @check(), in a module in one of the folders of checks/"


def validate_rules(
    manifest: Document, parent: Format, schema: Schema, find_format: FindFormat, *, allow_private: bool
) -> list[Argument]:
    """Raises `CheckError`. Returns the values of the rules' options as written, with their paths in the manifest."""
    data = manifest.data
    inherited_rules = dict(parent.rules)
    for lender, rule_ids in reversed(data.get("uses", {}).items()):
        inherited_rules |= {rule_id: find_format(lender).rules[rule_id] for rule_id in rule_ids}
    reject_if_invalid(manifest, _rule_errors(manifest, parent, inherited_rules, allow_private=allow_private))
    arguments = list(_written_arguments(data, inherited_rules))
    reject_if_invalid(
        manifest, unknown_names(_uses_of(arguments, AnyLink), [*parent.links, *data.get("links", ())], "link")
    )
    parts = [*select(data, "/rules/*/when"), *select(data, "/rules/*/also/*/when"), *_uses_of(arguments, Part)]
    reject_if_invalid(manifest, _unknown_parts(parts, schema))
    reject_if_invalid(manifest, _links_without_field(_uses_of(arguments, FieldLink), data))
    return arguments


def unknown_names(
    uses: Iterable[tuple[DataPath, Any]], known: Collection[str], noun: str, otherwise: str | None = None
) -> Iterator[Diagnostic]:
    """`otherwise` is the help for a name that is near no known one. The default lists them."""
    for path, name in uses:
        if name not in known:
            choices = f"the choices are: {join_words(known, most=40) or 'none'}"
            help_text = did_you_mean(Names(known).nearest(name), otherwise or choices)
            yield Diagnostic(f"{format_value(name)} names no {noun}", DataLocation(path, path[-1] == name), help_text)


def _rule_errors(
    manifest: Document, parent: Format, inherited_rules: dict[str, Rule], *, allow_private: bool
) -> Iterator[Diagnostic]:
    for rule_id, table in manifest.data.get("rules", {}).items():
        inherited = inherited_rules.get(rule_id)
        at_rule = DataLocation(("rules", rule_id), key=True)
        check_name = _check_name(table, inherited)
        if inherited and inherited.locked:
            yield Diagnostic(f"{rule_id} is locked, so no format can change it", at_rule, "remove this table")
        elif not inherited and not check_name and parent.id:  # The base format has those that the engine reports.
            help_text = did_you_mean(Names(parent.rules).nearest(rule_id), 'a new rule needs check = "..."')
            yield Diagnostic(f"{rule_id} has no check", at_rule, help_text)
        elif "options" in table and not check_name:
            yield Diagnostic(f"{rule_id} has no options", at_rule, "remove them")
        elif check_name and ("check" in table or "options" in table):
            yield from _check_errors(manifest, ("rules", rule_id), check_name, allow_private=allow_private)
    for path, table in select(manifest.data, _FURTHER_CHECKS):
        yield from _check_errors(manifest, path, table["check"], allow_private=allow_private)


def _check_name(table: dict[str, Any], inherited: Rule | None) -> str | None:
    name: str | None = table.get("check", inherited and inherited.check_name)
    return name


def _check_errors(manifest: Document, path: DataPath, check_name: str, *, allow_private: bool) -> Iterator[Diagnostic]:
    """`path` leads to the table that sets up the check."""
    check_path = (*path, "check")
    offered = sorted(name for name, check in all_checks().items() if check.public or allow_private)
    if check_name not in all_checks():
        otherwise = _WHERE_CHECKS_ARE if allow_private else None
        yield from unknown_names([(check_path, check_name)], offered, "check", otherwise)
        return
    if check_name not in offered:
        message = f"{format_value(check_name)} is an internal check, which only the bundled formats can set up"
        help_text = "remove check and options; to have a bundled rule as it is, name its format in extends or uses"
        yield Diagnostic(message, DataLocation(check_path), help_text)
        return
    schema = MANIFEST_SCHEMA.with_root(options_schema(all_checks()[check_name], MANIFEST_SCHEMA.uris[0]))
    if "options" in manifest.value(path):
        yield from schema_diagnostics(manifest, schema, (*path, "options"))
    elif not schema.accepts({}):
        help_text = f"add options = {{ ... }}. It takes {join_words(schema.shape.keys)}"
        yield Diagnostic(f"{check_name} needs options", DataLocation(check_path), help_text)


def _written_arguments(data: dict[str, Any], inherited_rules: dict[str, Rule]) -> Iterator[Argument]:
    for path, table in (*select(data, "/rules/*"), *select(data, _FURTHER_CHECKS)):
        check_name = _check_name(table, inherited_rules.get(str(path[1])))
        if check_name and "options" in table:
            arguments = Arguments(all_checks()[check_name].options, table["options"], resolvers={})
            for argument in arguments.values:
                yield argument.replace(path=(*path, "options", *argument.path))


def _uses_of(arguments: list[Argument], option_type: object) -> list[tuple[DataPath, Any]]:
    return [(argument.path, argument.value) for argument in of_type(arguments, option_type)]


def _unknown_parts(parts: list[tuple[DataPath, Any]], schema: Schema) -> Iterator[Diagnostic]:
    for path, fragment in parts:
        if not (schema.uris and resolves(schema, schema.uris[0] + fragment)):
            yield Diagnostic(f"{format_value(fragment)} is not a part of the format's schema", DataLocation(path))


def _links_without_field(uses: list[tuple[DataPath, Any]], data: dict[str, Any]) -> Iterator[Diagnostic]:
    """Of a file that is not being checked, only fields are read."""
    for path, link_name in uses:
        table = data["rules"][path[1]]
        check_name = (table["also"][path[3]] if path[2] == "also" else table).get("check")
        if check_name and "file" in data.get("links", {}).get(link_name, {}):
            yield Diagnostic(
                f"{check_name} needs a link with a field", DataLocation(path), "use field in place of file"
            )
