"""The results that the Python API returns. The command line does without them, which saves it their import."""

from dataclasses import dataclass

from advisorlint.base.diagnostics import Diagnostic, Severity, Status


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
    fixable: bool  # Whether `--fix` fixes it, with or without `--unsafe-fixes`.


def to_finding(diagnostic: Diagnostic) -> Finding:
    return Finding(**diagnostic.finding_fields())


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
