"""What either validator reports."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from advisorlint.base.pointers import DataPath


class Failure(NamedTuple):
    """A value that fails one keyword of one subschema."""

    path: DataPath  # From the value that was validated.
    value: Any  # For `propertyNames`, the key.
    keyword: str
    subschema: dict[str, Any]
    branches: "Sequence[list[Failure]]" = ()  # For `anyOf` and `oneOf`: why each alternative fails.


class UndecidedError(Exception):
    """The fast validator cannot answer for this data, so the full one must."""
