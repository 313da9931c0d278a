"""Whether a user's manifest makes sense. The bundled ones are vetted by the tests, not at each start."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.files import Folder, Workspace
from advisorlint.base.pointers import DataPath, children, select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks import CHECKS
from advisorlint.findings import refuse
from advisorlint.readers.document import Document, Notation
from advisorlint.schema.documents import BUNDLED, path_of, uri_of
from advisorlint.schema.loading import Schema
from advisorlint.schema.validate import schema_diagnostics
from advisorlint.schema.verification import resolves, verify
from advisorlint.setup import unreachable_fields
from advisorlint.setup.formats import Format
from advisorlint.setup.manifest import BASE, SCHEMA_OPTIONS, schema_uri

MANIFEST_SCHEMA = Schema(uri_of(os.path.join(BUNDLED, "manifest.schema.json")))


def options_schema(check: str) -> Schema:
    return Schema(f"{MANIFEST_SCHEMA.uris[0]}#/definitions/options/properties/{check}")


def vet(document: Document, names: Collection[str], find: Callable[[str], Format]) -> None:
    """Raises `CheckError`. Each step may rely on those before it."""
    refuse(document)
    data, folder = document.data, os.path.dirname(document.source.path)
    refuse(document, schema_diagnostics(document, MANIFEST_SCHEMA))
    named = [*select(data, "/extends"), *select(data, "/links/*/format")]
    refuse(document, _unknown([*named, *((("uses", other), other) for other in data.get("uses", ()))], names, "format"))
    parent = find(data.get("extends", BASE))
    for other in data.get("uses", ()):
        refuse(document, _unknown(select(data, f"/uses/{other}/*"), find(other).rules, f"rule of {other}"))
    uri = schema_uri(folder, data)
    if uri and not path_of(uri):
        refuse(
            document,
            [
                Diagnostic(
                    f"there is no file {format_value(data.get('schema'))} beside this one", DataLocation(("schema",))
                )
            ],
        )
    refuse(document, () if uri else _unused_schemas(folder))
    schema = Schema(*filter(None, [uri]), *parent.schema.uris)
    verify(schema)
    refuse(document, _incomplete(data, parent))
    refuse(
        document,
        (diagnostic for id in data.get("rules", ()) for diagnostic in _rule_faults(document, id, parent, find)),
    )
    refuse(document, _unknown(select(data, "/rules/*/options/link"), [*parent.links, *data.get("links", ())], "link"))
    refuse(document, _dead_parts(data.get("rules", {}), ("rules",), schema))
    refuse(document, _unanswerable(data))
    notation = Notation(
        "toml", data.get("convert-keys", parent.convert_keys), frozenset(data.get("free-form", parent.free_form))
    )
    for file in schema.files.values():
        refuse(file.document, () if file.is_bundled else unreachable_fields.unconverted_keys(file.contents, notation))
    refuse(document, unreachable_fields.dead_pointers(data, schema.shape, notation))


def _unknown(found: Iterable[tuple[DataPath, Any]], known: Collection[str], noun: str) -> Iterator[Diagnostic]:
    for path, name in found:
        if name not in known:
            help_text = did_you_mean(
                Names(known).nearest(name), f"the choices are: {join_words(known, most=40) or 'none'}"
            )
            yield Diagnostic(
                f"{format_value(name)} names no {noun}", DataLocation(path, key=path[-1] == name), help_text
            )


def _unused_schemas(folder: str) -> Iterator[Diagnostic]:
    for name in Folder(Workspace(), folder).names:
        if name.endswith(".json") or name.lower().startswith("schema."):
            help_text = f"name the format's schema schema.json, or write schema = {format_value(name)} here"
            yield Diagnostic(f"the format has no schema, and {format_value(name)} is not used", help=help_text)


def _incomplete(data: dict[str, Any], parent: Format) -> Iterator[Diagnostic]:
    if not data.get("files", parent.files):
        yield Diagnostic("the format has no files", help='add files = ["*.yaml"] or the like, or extend a format')
    if data.get("syntax", parent.syntax) == "lines" and "line" not in data and not parent.line.pattern:
        yield Diagnostic(
            "the lines have no grammar", DataLocation(("syntax",)), "add a [line] table with pattern and shape"
        )
    for path, pattern in select(data, "/line/pattern"):
        if not re.compile(pattern).groupindex:
            yield Diagnostic("the pattern has no named group", DataLocation(path), "write each field as (?P<name>...)")


def _rule_faults(document: Document, id: str, parent: Format, find: Callable[[str], Format]) -> Iterator[Diagnostic]:
    table, at = document.data["rules"][id], ("rules", id)
    used = (find(other).rules[id] for other, ids in document.data.get("uses", {}).items() if id in ids)
    earlier = next(used, parent.rules.get(id))
    check = table.get("check") or (earlier and earlier.check and earlier.check.name)
    offered = sorted(name for name in CHECKS if CHECKS[name].public or document.source.path.startswith(BUNDLED))
    if earlier and earlier.locked:
        yield Diagnostic(f"{id} is locked, so no format can change it", DataLocation(at, key=True), "remove this table")
    elif not earlier and not check:
        help_text = did_you_mean(Names(parent.rules).nearest(id), 'a new rule needs check = "..."')
        yield Diagnostic(f"{id} has no check", DataLocation(at, key=True), help_text)
    elif check not in offered and ("check" in table or "options" in table):
        yield from _unknown([((*at, "check"), str(check))], offered, "check that a manifest can set up")
    elif "options" in table:
        yield from schema_diagnostics(document, options_schema(str(check)), (*at, "options"))
    elif "check" in table and not options_schema(str(check)).accepts({}):
        keys = join_words(options_schema(str(check)).shape.keys)
        yield Diagnostic(
            f"{check} needs options", DataLocation((*at, "check")), f"add options = {{ ... }}. It takes {keys}"
        )


def _unanswerable(data: dict[str, Any]) -> Iterator[Diagnostic]:
    """Of a file that is not being checked, only fields are read."""
    for path, link in select(data, "/rules/*/options/link"):
        if data["rules"][path[1]].get("check") == "reference-answered" and "file" in data.get("links", {}).get(
            link, ()
        ):
            yield Diagnostic(
                "reference-answered needs a link with a field", DataLocation(path), "use field in place of file"
            )


def _dead_parts(node: Any, path: DataPath, schema: Schema) -> Iterator[Diagnostic]:
    for key, child in children(node):
        if key in SCHEMA_OPTIONS and isinstance(child, str) and not {"answer", "bad", "good"} & set(path[2:]):
            if not (schema.uris and resolves(schema, schema.uris[0] + child)):
                yield Diagnostic(
                    f"{format_value(child)} leads to no part of the format's schema", DataLocation((*path, key))
                )
        else:
            yield from _dead_parts(child, (*path, key), schema)
