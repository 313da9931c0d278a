"""Stopping a run because of a file that steers it, such as a configuration, a manifest or a schema."""

from collections.abc import Iterable

from advisorlint.base.diagnostics import Diagnostic, in_report_order
from advisorlint.base.errors import InvalidFileError
from advisorlint.readers.document import Document


def reject_if_invalid(document: Document, diagnostics: Iterable[Diagnostic] = ()) -> None:
    """Raise `CheckError` if the document could not be read, or if there are any diagnostics."""
    problems = [document.failure.diagnostic] if document.failure else diagnostics
    located = [document.locate(diagnostic._replace(rule="setup")) for diagnostic in problems]
    if located:
        raise InvalidFileError(f"{document.source.path.display} cannot be used", in_report_order(located))
