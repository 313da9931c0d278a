"""Checks on the values of fields."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.registry import check
from advisorlint.schema import fixes
from advisorlint.schema.messages.type_names import describe_value

_PYTHON_TYPES: dict[str, set[type]] = {"boolean": {bool}, "number": {int, float}, "array": {list}, "object": {dict}}


@check()
def satisfies(context: FileContext, expect: list[dict[str, Any]]) -> Iterator[Diagnostic]:
    for expectation in expect:
        schema = expectation["schema"]
        schema_pointer = schema.uris[0].partition("#")[2]
        for base, record in context.document.records():
            if not schema.accepts(record, known_json=context.document.is_json):
                location = DataLocation(_first_path(context, expectation.get("at", ""), base), key=True)
                message, help_text = expectation["message"], expectation.get("help")
                yield Diagnostic(message, location, help_text, fingerprint_parts=[schema_pointer])


def _first_path(context: FileContext, pointer: str, base: DataPath) -> DataPath:
    """Return the first valid value that a pointer names in the record at `base`, or else the record."""
    for path, _ in context.values(pointer):
        if path[: len(base)] == base:
            return path
    return base


@check()
def text_values(context: FileContext, fields: list[str], exempt: Sequence[dict[str, str]] = ()) -> Iterator[Diagnostic]:
    document = context.document
    for field in fields:
        for path, value in context.values(field):
            if value is None or isinstance(value, str) or _is_exempt(context, path, exempt):
                continue
            message = f"{document.name(path)} is read as {describe_value(value, document)}, not as text"
            yield Diagnostic(message, DataLocation(path), *fixes.quote_value(document, path, value))


def _is_exempt(context: FileContext, path: DataPath, exemptions: Sequence[dict[str, str]]) -> bool:
    for exemption in exemptions:
        for exempt_path, value in context.values(exemption["field"]):
            if exempt_path == path and type(value) in _PYTHON_TYPES[exemption["type"]]:
                return True
    return False


@check()
def has_token(context: FileContext, field: str, token: str) -> Iterator[Diagnostic]:
    wanted = context.fill_template(token)
    if wanted is None:
        return
    for path, text in context.texts(field):
        if not re.search(rf"(?<![\w/-]){re.escape(wanted)}(?![\w/-]|\.\w)", text):
            message = f"{context.document.name(path)} does not mention {format_value(wanted)}"
            yield Diagnostic(message, DataLocation(path), f"add {format_value(wanted)} to it, as a word of its own")
