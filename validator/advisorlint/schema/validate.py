"""Apply a schema to a document."""

from collections.abc import Sequence

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.readers.document import Document
from advisorlint.schema.schema import Schema
from advisorlint.schema.validators.failures import Validation


def validate(document: Document, schema: Schema, parts: Sequence[Schema] = ()) -> Validation:
    """Apply a schema to each record of a document.

    `parts` are pieces of the schema that have a rule of their own. A diagnostic's `kind` is the URI of the part that
    it comes from, or else `SCHEMA_KIND`.
    """
    diagnostics = []
    invalid_paths: dict[DataPath, Diagnostic] = {}
    for base, _ in document.records():
        validation = _validate_value(document, schema, base, parts)
        diagnostics += validation.diagnostics
        invalid_paths |= validation.invalid_paths
    return Validation(diagnostics=diagnostics, invalid_paths=invalid_paths)


def schema_diagnostics(document: Document, schema: Schema, base: DataPath = ()) -> list[Diagnostic]:
    """Apply a schema to the value at `base`."""
    return _validate_value(document, schema, base).diagnostics


def _validate_value(document: Document, schema: Schema, base: DataPath, parts: Sequence[Schema] = ()) -> Validation:
    failures = schema.errors(document.value(base))
    if not failures:
        return Validation(diagnostics=[], invalid_paths={})
    from advisorlint.schema.messages.describe import describe_failures  # A run on valid files does without the wording.

    return describe_failures(document, failures, schema, base, parts)
