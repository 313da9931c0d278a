"""Whether a user's schema can be applied at all."""

from collections.abc import Iterator
from urllib.parse import urljoin

from referencing.exceptions import Unresolvable

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.wording import format_value
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.documents import DRAFT_7, DRAFT_2020, SchemaFile
from advisorlint.schema.full_validator import PATTERNS_ONLY, stock_class
from advisorlint.schema.loading import Schema
from advisorlint.schema.shape import Shape
from advisorlint.schema.validate import describe_errors

_ADD_DRAFT_7 = f'this is draft-07, so add "$schema": "{DRAFT_7}"'


def verify(schema: Schema) -> None:
    """Raises `CheckError` with the places where its files are not valid schemas."""
    own = {uri: file for uri, file in schema.files.items() if not file.is_bundled}
    for file in own.values():
        reject_if_invalid(file.document, _unknown_dialect(file))
    for file in own.values():
        diagnostics = _malformed(file, schema.dialect)
        if diagnostics and schema.dialect is None and not _malformed(file, DRAFT_7):
            diagnostics = [diagnostic._replace(help=_ADD_DRAFT_7) for diagnostic in diagnostics]
        reject_if_invalid(file.document, diagnostics)
    for uri, file in own.items():
        reject_if_invalid(file.document, _broken_references(schema, uri, file))
    for file in list(own.values())[:1]:
        try:
            schema.errors({})
        except RecursionError:
            at = DataLocation(file.references[0][0]) if file.references else None
            reject_if_invalid(
                file.document,
                [Diagnostic("the references go round in a circle", at, "let one of them end in a schema")],
            )


def resolves(schema: Schema, uri: str) -> bool:
    try:
        return isinstance(schema.registry.resolver().lookup(uri).contents, dict | bool)
    except (Unresolvable, ValueError, TypeError):
        return False


def _malformed(file: SchemaFile, dialect: str | None) -> list[Diagnostic]:
    validator_class = stock_class(dialect)
    errors = validator_class(validator_class.META_SCHEMA, format_checker=PATTERNS_ONLY).iter_errors(file.document.data)
    return describe_errors(file.document, errors, Shape([])).diagnostics


def _unknown_dialect(file: SchemaFile) -> Iterator[Diagnostic]:
    if stock_class(file.declared("$schema")) is None:
        yield Diagnostic(
            "this is not a known JSON Schema dialect", DataLocation(("$schema",)), f"write {DRAFT_7} or {DRAFT_2020}"
        )


def _broken_references(schema: Schema, uri: str, file: SchemaFile) -> Iterator[Diagnostic]:
    for path, target in file.references:
        if resolves(schema, urljoin(uri, target)):
            continue
        if "//" in target and not target.startswith("file:///"):
            help_text = "save a copy beside this file, and refer to it by a relative path"
            yield Diagnostic(f"{format_value(target)} is remote, and nothing is fetched", DataLocation(path), help_text)
        else:
            help_text = "name a file by its path from this one, and a part of it after #"
            yield Diagnostic(f"{format_value(target)} leads to no schema", DataLocation(path), help_text)
