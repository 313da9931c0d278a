"""The error that stops a run."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.escaping import for_log, one_line

if TYPE_CHECKING:
    from advisorlint.base.results import Finding


class CheckError(Exception):
    """Nothing could be checked: a missing path, a bad option, or a mistake in the configuration or in a format."""

    message: str
    findings: tuple["Finding", ...]  # The mistakes in a configuration or a format.

    def __init__(self, message: str, findings: tuple["Finding", ...] = ()) -> None:
        super().__init__(message, findings)
        self.message = message
        self.findings = findings

    def __str__(self) -> str:
        """A traceback prints this, so the text of a file is escaped."""
        lines = [f"{finding.path}:{finding.line}:{finding.column}: {finding.message}" for finding in self.findings]
        return for_log("\n".join(map(one_line, [self.message, *lines])))


class InvalidFileError(CheckError):
    """A `CheckError` that still has its diagnostics, so that they can be shown with excerpts."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic]) -> None:
        from advisorlint.base.results import to_finding

        super().__init__(message, tuple(map(to_finding, diagnostics)))
        self.args = (message, diagnostics)
        self.diagnostics = diagnostics
