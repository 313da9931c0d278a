"""A validator's error, in the terms of the file that has it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix
from advisorlint.base.pointers import DataPath
from advisorlint.readers.document import Document
from advisorlint.schema.shape import Shape


class SchemaError(NamedTuple):
    """A value that fails one keyword."""

    document: Document
    path: DataPath
    value: Any
    keyword: str
    limit: Any  # The keyword's value.
    schema: dict[str, Any]  # The object that holds the keyword.
    shape: Shape  # All that the schema says of this place.
    other_types: Sequence[str] = ()  # What the value may also be, besides one of some choices.

    def diagnostic(self, predicate: str, help_text: str | None = None, fix: Fix | None = None) -> Diagnostic:
        # A block of many lines is better shown by its key.
        at = DataLocation(self.path, key=isinstance(self.value, dict | list) and self.keyword != "type")
        return Diagnostic(
            f"{self.document.name(self.path)} {predicate}", at, help_text, fix, fingerprint_parts=[self.keyword]
        )

    @property
    def described(self) -> str | None:
        """The schema's own first paragraph on this value."""
        text = self.schema.get("description") or self.shape.description
        first = text.partition("\n")[0].rstrip(".") if isinstance(text, str) else ""
        return re.sub(r"^[A-Z](?=[a-z ])", lambda letter: letter[0].lower(), first) or None
