"""What checks say (faults), and what users get (findings in a report)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Edit, Source, Span

Severity = Literal["error", "warning", "info"]
Level = Literal["standard", "strict"]
Status = Literal["pass", "warn", "fail"]


class DataLocation(NamedTuple):
    """A value in a document's data, or the key that holds it."""

    path: DataPath
    key: bool = False


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]
    safe: bool
    path: str | None = None  # The file to edit, when it is not the one with the fault.


def replacement(title: str, span: Span, text: str, *, safe: bool) -> Fix:
    return Fix(title, (Edit(span, text),), safe)


class Diagnostic(NamedTuple):
    """Something wrong, before it is given a rule and a severity."""

    message: str
    location: Span | DataLocation | None = None  # None is the file as a whole.
    help: str | None = None
    fix: Fix | None = None
    fingerprint_parts: Sequence[
        str
    ] = ()  # What is at fault, such as each missing file. Baselines hash it, so it is no prose.
    source: Source | None = None  # The file with the fault, when it is a companion of the checked one.
    kind: str = ""  # Which rule's check reports it, for one that comes from a reader or from the schema.


class ReadError(Exception):
    """A file gives no data. `kind` is `syntax`, `encoding`, `unreadable` or `limit`."""

    def __init__(self, kind: str, diagnostic: Diagnostic) -> None:
        super().__init__(kind, diagnostic)
        self.kind = kind
        self.diagnostic = diagnostic._replace(kind=kind)


class Excerpt(NamedTuple):
    """A finding's first line, in three parts, each cut to a length that a terminal can show."""

    before: str
    marked: str
    after: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One fault at one place. Lines and columns start at 1, columns count code points, and the end is excluded."""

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
    _fix: Fix | None = field(default=None, repr=False)
    _excerpt: Excerpt | None = field(default=None, repr=False)
    _identities: tuple[str, ...] = field(default=("",), repr=False)
    _locked: bool = field(default=False, repr=False)
    _owner: str = field(default="", repr=False)

    @property
    def fixable(self) -> bool:
        """Whether `--fix` mends it, with or without `--unsafe-fixes`."""
        return self._fix is not None


@dataclass(frozen=True, slots=True, kw_only=True)
class FileResult:
    """A checked file. Its status also covers its companions, the files that belong to it."""

    path: str
    format: str
    status: Status


def rated(formats: Iterable[tuple[str, str]], findings: list[Finding]) -> tuple[FileResult, ...]:
    """A result for each pair of a path and its format."""
    statuses: dict[str, Status] = {one._owner: "warn" for one in findings if one.severity == "warning"}
    statuses |= {one._owner: "fail" for one in findings if one.severity == "error"}
    return tuple(
        FileResult(path=path, format=name, status=statuses.get(path, "pass")) for path, name in sorted(formats)
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """Files by path, and findings by path, line, column and rule."""

    files: tuple[FileResult, ...]
    findings: tuple[Finding, ...]
    _skipped: tuple[str, ...] = field(default=(), repr=False)
    _baselined: int = field(default=0, repr=False)

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)


class CheckError(Exception):
    """Nothing could be checked: a missing path, a bad option, or a fault in the configuration or in a format."""

    message: str
    findings: tuple[Finding, ...]  # Where a configuration or a format is at fault.

    def __init__(self, message: str, findings: tuple[Finding, ...] = ()) -> None:
        super().__init__(message, findings)
        self.message = message
        self.findings = findings

    def __str__(self) -> str:
        places = [f"{found.path}:{found.line}:{found.column}: {found.message}" for found in self.findings]
        return "\n".join([self.message, *places])
