"""Decoding the messages of a client that may know a later version of the protocol."""

from enum import Enum
from typing import Any

from lsprotocol import types as lsp
from pygls.protocol import default_converter


def lenient_converter() -> Any:
    """The protocol asks that a value which an enumeration does not list is kept, and is not an error."""
    converter = default_converter()  # type: ignore[no-untyped-call]
    for value in vars(lsp).values():
        if isinstance(value, type) and issubclass(value, Enum):
            converter.register_structure_hook(value, _member_or_value)
    return converter


def _member_or_value(value: Any, enumeration: type[Enum]) -> Any:
    return next((member for member in enumeration if member.value == value), value)
