"""What either validator reports, and the diagnostics that are made of it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.pointers import DataPath

SCHEMA_KIND = "schema"


class Failure(NamedTuple):
    """A value that fails one keyword of one subschema."""

    path: DataPath  # From the value that was validated.
    value: Any  # For `propertyNames`, the key.
    keyword: str
    subschema: dict[str, Any]
    branches: Sequence[list["Failure"]] = ()  # For `anyOf` and `oneOf`: why each alternative fails.


class Validation(NamedTuple):
    """The result of applying a schema to a document."""

    diagnostics: list[Diagnostic]
    # The diagnostic for each. Other rules skip these values, so that one mistake gives one finding.
    invalid_paths: Mapping[DataPath, Diagnostic]


class UndecidedError(Exception):
    """The fast validator cannot answer for this data, so the full one must."""
