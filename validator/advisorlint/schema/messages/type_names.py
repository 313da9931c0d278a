"""What messages call the types of values."""

from datetime import date, time
from typing import Any

from advisorlint.base.wording import format_value
from advisorlint.readers.document import Document

_TYPE_NAMES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
}
_OBJECT_NAMES = {"toml": "a table", "json": "an object"}


def type_name(json_type: str, document: Document) -> str:
    if json_type == "object":
        return _OBJECT_NAMES.get(document.notation.syntax, "a map")
    return _TYPE_NAMES.get(json_type, json_type)


def describe_value(value: Any, document: Document) -> str:
    """Say what a value was read as, in the terms of its file's syntax."""
    if value is None:
        return "null"
    if isinstance(value, dict):
        return type_name("object", document)
    if isinstance(value, list):
        return type_name("array", document)
    if isinstance(value, date | time):
        return "a TOML date or time"
    if isinstance(value, str):
        return f"the text {format_value(value)}"
    if isinstance(value, bool):
        return f"the boolean {format_value(value)}"
    return f"the number {format_value(value)}"
