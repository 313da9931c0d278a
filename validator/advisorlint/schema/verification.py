"""Check that a user's schema can be applied at all."""

from collections.abc import Iterator

from referencing import Registry

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.base.wording import format_value
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.loading.dialects import stock_class
from advisorlint.schema.loading.files import DRAFT_7, DRAFT_2020, SchemaFile
from advisorlint.schema.messages.describe import describe_failures
from advisorlint.schema.schema import Schema
from advisorlint.schema.validators import patterns
from advisorlint.schema.validators.full import FullValidator


def verify(schema: Schema) -> None:
    """Raise `CheckError` with the locations where its files are not valid schemas."""
    user_files = [file for file in schema.files.values() if not file.is_bundled]
    for file in user_files:
        reject_if_invalid(file.document, _unknown_dialect(file))
    for file in user_files:
        reject_if_invalid(file.document, _malformed(file, schema.dialect))
    for file in user_files:
        reject_if_invalid(file.document, _broken_references(file, schema))
    if user_files:
        reject_if_invalid(user_files[0].document, _circular_references(user_files[0], schema))


def resolves(schema: Schema, uri: str) -> bool:
    """Return whether there is a subschema at an absolute URI."""
    try:
        return isinstance(schema.resolve(uri), dict | bool)
    except LookupError:
        return False


def _unknown_dialect(file: SchemaFile) -> Iterator[Diagnostic]:
    if stock_class(file.declared("$schema")) is None:
        help_text = f"write {DRAFT_7} or {DRAFT_2020}"
        yield Diagnostic("this is not a known JSON Schema dialect", DataLocation(("$schema",)), help_text)


def _malformed(file: SchemaFile, default_dialect: str | None) -> list[Diagnostic]:
    dialect = file.declared("$schema") or default_dialect
    diagnostics = _metaschema_errors(file, dialect)
    if diagnostics and dialect is None and not _metaschema_errors(file, DRAFT_7):
        help_text = f'this is draft-07, so add "$schema": "{DRAFT_7}"'
        return [diagnostic._replace(help=help_text) for diagnostic in diagnostics]
    return diagnostics


def _metaschema_errors(file: SchemaFile, dialect: str | None) -> list[Diagnostic]:
    """Validate the file in this dialect, and each subschema that has a `$schema` in its own."""
    known_dialects = {path: name for path, name in file.index.dialects.items() if stock_class(name)}
    dialects = {**known_dialects, (): dialect}
    diagnostics = []
    for base, own_dialect in dialects.items():
        validator = FullValidator(stock_class(own_dialect).META_SCHEMA, Registry(), own_dialect, _is_usable)
        failures = validator.failures(file.document.value(base))
        for diagnostic in describe_failures(file.document, failures, Schema(), base).diagnostics:
            if _innermost(list(dialects), diagnostic) == base:
                diagnostics.append(diagnostic)
    return diagnostics


def _is_usable(format_name: str, text: str) -> bool:
    """Of the formats in a metaschema, only a pattern has to be right for the schema to work."""
    return format_name != "regex" or patterns.is_valid(text)


def _innermost(bases: list[DataPath], diagnostic: Diagnostic) -> DataPath:
    path = diagnostic.location.path if isinstance(diagnostic.location, DataLocation) else ()
    return max((base for base in bases if path[: len(base)] == base), key=len)


def _broken_references(file: SchemaFile, schema: Schema) -> Iterator[Diagnostic]:
    for reference in file.index.references:
        if resolves(schema, file.targets[reference.path]):
            continue
        written, location = format_value(reference.written), DataLocation(reference.path)
        file_uri = reference.by_location.partition("#")[0]
        if "//" in file_uri and not file_uri.startswith("file:///") and not resolves(schema, file_uri):
            help_text = "save a copy beside this file, and refer to it by a relative path"
            yield Diagnostic(f"{written} is remote, and nothing is fetched", location, help_text)
        else:
            help_text = "name a file by its path from this one, and a part of it after #"
            yield Diagnostic(f"{written} does not point to a schema", location, help_text)


def _circular_references(file: SchemaFile, schema: Schema) -> Iterator[Diagnostic]:
    try:
        schema.errors({})
    except RecursionError:
        references = file.index.references
        location = DataLocation(references[0].path) if references else None
        yield Diagnostic("the references are circular", location, "replace one of them with a schema")
