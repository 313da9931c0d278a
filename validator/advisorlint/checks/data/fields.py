"""Checks on the values of fields."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import (
    Field,
    NonEmpty,
    Part,
    Table,
    Text,
    TextField,
)
from advisorlint.checks.registry import check
from advisorlint.schema import fixes
from advisorlint.schema.messages.type_names import describe_value

_PYTHON_TYPES: dict[str, set[type]] = {"boolean": {bool}, "number": {int, float}, "array": {list}, "object": {dict}}


class _Expectation(Table):
    """
    Options:
        schema: The part to match.
        at: The key that the finding points at.
        message: What is wrong.
        help: The help text, which says how to fix it.
    """

    schema: Part
    at: Field | None = None
    message: Text
    help: Text | None = None


@check(public=True)
def satisfies(context: FileContext, *, expect: NonEmpty[_Expectation]) -> Iterator[Diagnostic]:
    """The data must also match other parts of the schema. Use this for advice that needs its own severity.

    Options:
        expect: The expectations. Each one that fails is a finding.
    """
    for expectation in expect:
        schema = expectation.schema
        schema_pointer = schema.uris[0].partition("#")[2]
        for base, record in context.document.records():
            if not schema.accepts(record):
                location = DataLocation(_first_path(context, expectation.at or "", base), key=True)
                yield Diagnostic(expectation.message, location, expectation.help, fingerprint_parts=[schema_pointer])


def _first_path(context: FileContext, pointer: str, base: DataPath) -> DataPath:
    """Return the first valid value that a pointer names in the record at `base`, or else the record."""
    for path, _ in context.values(pointer):
        if path[: len(base)] == base:
            return path
    return base


class _Exemption(Table):
    """
    Options:
        field: The field.
        type: The type that it may have.
    """

    field: Field
    type: Literal["boolean", "number", "array", "object"]


@check(public=True)
def text_values(
    context: FileContext, *, fields: NonEmpty[Field], exempt: Sequence[_Exemption] = ()
) -> Iterator[Diagnostic]:
    """The fields must be strings.

    Options:
        fields: The fields.
        exempt: Fields that may also have one other type.
    """
    document = context.document
    for field in fields:
        for path, value in context.values(field):
            if value is None or isinstance(value, str) or _is_exempt(context, path, exempt):
                continue
            message = f"{document.name(path)} is read as {describe_value(value, document)}, not as text"
            yield Diagnostic(message, DataLocation(path), *fixes.quote_value(document, path, value))


def _is_exempt(context: FileContext, path: DataPath, exemptions: Sequence[_Exemption]) -> bool:
    for exemption in exemptions:
        for exempt_path, value in context.values(exemption.field):
            if exempt_path == path and type(value) in _PYTHON_TYPES[exemption.type]:
                return True
    return False


@check(public=True)
def has_token(context: FileContext, *, field: TextField, token: Text) -> Iterator[Diagnostic]:
    """A field must contain a given whole word, such as a slash command.

    Options:
        field: The field.
        token: The word, as a template.
    """
    wanted = context.fill_template(token)
    if wanted is None:
        return
    for path, text in context.texts(field):
        if not re.search(rf"(?<![\w/-]){re.escape(wanted)}(?![\w/-]|\.\w)", text):
            message = f"{context.document.name(path)} does not mention {format_value(wanted)}"
            yield Diagnostic(message, DataLocation(path), f"add {format_value(wanted)} to it, as a word of its own")
