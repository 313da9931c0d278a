"""The public results of a run, and the conversion of a diagnostic into a finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Severity
from advisorlint.base.pointers import to_pointer

Status = Literal["pass", "warn", "fail"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One problem at one place. Lines and columns start at 1, columns count code points, and the end is excluded."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    code: str | None
    severity: Severity
    message: str
    help: str | None
    pointer: str | None
    fixable: bool = False  # Whether `--fix` fixes it, with or without `--unsafe-fixes`.


def to_finding(diagnostic: Diagnostic) -> Finding:
    region, location = diagnostic.region, diagnostic.location
    return Finding(
        path=region.path.display,
        line=region.start.line,
        column=region.start.column,
        end_line=region.end.line,
        end_column=region.end.column,
        rule=diagnostic.rule,
        code=diagnostic.code,
        severity=diagnostic.severity,
        message=diagnostic.message,
        help=diagnostic.help,
        pointer=to_pointer(location.path) if isinstance(location, DataLocation) else None,
        fixable=diagnostic.is_fixable,
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class FileResult:
    """A checked file. Its status also covers its companions, the files that belong to it."""

    path: str
    format: str
    status: Status


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """Files by path, and findings by path, line, column and rule."""

    files: tuple[FileResult, ...]
    findings: tuple[Finding, ...]

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)


class CheckError(Exception):
    """Nothing could be checked: a missing path, a bad option, or a mistake in the configuration or in a format."""

    message: str
    findings: tuple[Finding, ...]  # The mistakes in a configuration or a format.

    def __init__(self, message: str, findings: tuple[Finding, ...] = ()) -> None:
        super().__init__(message, findings)
        self.message = message
        self.findings = findings

    def __str__(self) -> str:
        lines = [f"{finding.path}:{finding.line}:{finding.column}: {finding.message}" for finding in self.findings]
        return "\n".join([self.message, *lines])


class InvalidFileError(CheckError):
    """A `CheckError` that still has its diagnostics, so that they can be shown with excerpts."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(message, tuple(map(to_finding, diagnostics)))
        self.args = (message, diagnostics)
        self.diagnostics = diagnostics
