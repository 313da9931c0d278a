"""A validator's error, together with the document that has it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.readers.document import Document
from advisorlint.schema.shape import Shape

_SENTENCE_CAPITAL = lazy_regex(r"^[A-Z](?=[a-z ])")


class SchemaError(NamedTuple):
    """A value that fails one keyword."""

    document: Document
    path: DataPath
    value: Any
    keyword: str
    expected: Any  # The keyword's value.
    subschema: dict[str, Any]  # The object that has the keyword.
    shape: Shape  # Everything that the schema says about this path.
    outer_shapes: Sequence[Shape]  # The same for each map or list that the value is in.
    other_types: Sequence[str] = ()  # For an enum: the types that are allowed besides its values.

    def diagnostic(self, predicate: str, help_text: str | None = None, fix: Fix | None = None) -> Diagnostic:
        """Make a diagnostic whose message is the value's name followed by `predicate`."""
        # A map or a list may cover many lines, so its key is the better thing to point at.
        points_at_key = isinstance(self.value, dict | list) and self.keyword != "type"
        location = DataLocation(self.path, key=points_at_key)
        message = f"{self.document.name(self.path)} {predicate}"
        return Diagnostic(message, location, help_text, fix, fingerprint_parts=[self.keyword])

    @property
    def description(self) -> str | None:
        """The first line of the schema's description of this value, in the form of help text."""
        text = self.subschema.get("description") or self.shape.description
        if not isinstance(text, str):
            return None
        first_line = text.partition("\n")[0].rstrip(".")
        return _SENTENCE_CAPITAL.sub(lambda letter: letter[0].lower(), first_line) or None

    @property
    def reason(self) -> str | None:
        """The description of a constraint that applies only at times, and so has another than the value itself."""
        return self.description if self.subschema.get("description") not in (None, self.shape.description) else None
