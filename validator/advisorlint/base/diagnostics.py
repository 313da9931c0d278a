"""What is wrong with a file, as the engine passes it around. Users get each one as a `Finding`."""

from bisect import insort
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, to_pointer
from advisorlint.base.records import Record
from advisorlint.base.source import Edit, Position, Source, Span, conflicts

Severity = Literal["error", "warning", "info"]
Status = Literal["pass", "warn", "fail"]
Level = Literal["standard", "strict"]
Blocker = Literal["", "syntax", "permissions", "input", "link"]

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")  # The most severe comes first.
INTERNAL_ERROR = "internal-error"  # The rule that reports a bug in advisorlint or in a format.

_EXCERPT_CONTEXT = 60  # Characters on either side of the marked text.


class DataLocation(NamedTuple):
    """A value in a document's data, or the key that holds it."""

    path: DataPath
    key: bool = False


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]
    safe: bool
    path: FilePath | None = None  # The file to edit. A check sets it only to edit another file.
    blocked_by: Blocker = ""  # Why `--fix` cannot apply it. An editor still can.
    purpose: Hashable = None  # Of the fixes to one file that have the same, only the first is needed.
    in_other_files: tuple["Fix", ...] = ()  # Its further parts, if it changes several files.

    @property
    def parts(self) -> tuple["Fix", ...]:
        """One for each file that it changes."""
        return (self._replace(in_other_files=()), *self.in_other_files)

    @property
    def is_blocked(self) -> bool:
        return any(part.blocked_by for part in (self, *self.in_other_files))


def replacement(title: str, span: Span, text: str, *, safe: bool) -> Fix:
    return Fix(title, (Edit(span, text),), safe)


def apply_fixes(source: Source, fixes: Iterable[Fix]) -> tuple[str, int]:
    """The text as saved with the fixes applied, and how many were. One that conflicts with an earlier one is left."""
    edits: list[Edit] = []
    fix_count = 0
    purposes = set()
    for fix in fixes:
        is_needed = fix.purpose is None or fix.purpose not in purposes
        if is_needed and not any(conflicts(edit, edits) for edit in fix.edits):
            fix_count += 1
            purposes.add(fix.purpose)
            for edit in fix.edits:
                insort(edits, edit)
    return source.edited(edits), fix_count


class Excerpt(NamedTuple):
    """The first line of a diagnostic in three parts, each cut to a length that a terminal can show."""

    before: str
    marked: str
    after: str

    @classmethod
    def of(cls, source: Source, span: Span) -> "Excerpt":
        line = source.line_at(span.start)
        start = max(line.start, span.start - _EXCERPT_CONTEXT)
        marked_end = min(line.end, span.end, span.start + 2 * _EXCERPT_CONTEXT)
        end = min(line.end, marked_end + _EXCERPT_CONTEXT)
        before = source[Span(start, span.start)]
        after = source[Span(marked_end, end)]
        return cls(
            before="..." + before if start > line.start else before,
            marked=source[Span(span.start, marked_end)],
            after=after + "..." if end < line.end else after,
        )


class Region(NamedTuple):
    """Where a diagnostic is, in a form that no longer needs the file's text."""

    path: FilePath
    start: Position = Position(1, 1)
    end: Position = Position(1, 1)
    excerpt: Excerpt | None = None
    fingerprint_text: str = ""  # The keys and the marked text, which stay the same when lines move.


class Cause(Record):
    """What another check would report in the same file, and where."""

    check_name: str
    span: Span | None  # None is the file as a whole.


class Diagnostic(NamedTuple):
    """One thing that is wrong. A check or a reader sets the first fields, and the engine sets the rest."""

    message: str
    location: Span | DataLocation | None = None  # None is the file as a whole.
    help: str | None = None
    fix: Fix | None = None
    fingerprint_parts: Sequence[str] = ()  # What is wrong, such as each missing file. Baselines hash these.
    source: Source | None = None  # The file with the problem, when it is a companion of the checked one.
    kind: str = ""  # What sort it is. For one from a reader or the schema, it decides which rule's check picks it up.
    once_per_folder: bool = False  # Of the files in one folder that have it, only the first is reported.
    held_back_by: FilePath | None = None  # A broken file that might prove it wrong. It is then not reported itself.
    caused_by: FilePath | None = None  # Another file that is at fault. If that is excluded or ignored, it is dropped.
    explained_by: Cause | None = None  # If a rule reports that, this only follows from it, and is dropped.
    named_files: tuple[FilePath, ...] = ()  # For one about a reference: what it names, which outlasts a rename.
    rejected_choice: str | None = None  # The value, if an enum lacks it and it is no typo of one that it has.

    rule: str = ""
    code: str | None = None
    severity: Severity = "error"
    locked: bool = False  # Nothing can suppress it.
    region: Region = Region(FilePath(""))
    owner: FilePath = FilePath("")  # The checked file that it counts against.

    @property
    def is_fixable(self) -> bool:
        return self.fix is not None and not self.fix.is_blocked

    def finding_fields(self) -> dict[str, Any]:
        """What users get of it: the fields of a `Finding`, which are also the keys of the JSON report."""
        return {
            "path": self.region.path.display,
            "line": self.region.start.line,
            "column": self.region.start.column,
            "end_line": self.region.end.line,
            "end_column": self.region.end.column,
            "rule": self.rule,
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "help": self.help,
            "pointer": to_pointer(self.location.path) if isinstance(self.location, DataLocation) else None,
            "fixable": self.is_fixable,
        }


def whole_file_error(path: FilePath, rule: str, message: str, help_text: str, *, locked: bool = False) -> Diagnostic:
    """A finished diagnostic for a file or folder whose text is not at hand."""
    return Diagnostic(message, help=help_text, rule=rule, locked=locked, region=Region(path), owner=path)


def in_report_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Sort by path, line, column and rule."""
    displayed = {path: path.display for path in {diagnostic.region.path for diagnostic in diagnostics}}
    return sorted(
        diagnostics,
        key=lambda diagnostic: (displayed[diagnostic.region.path], diagnostic.region.start, diagnostic.rule),
    )


def split_off(
    is_split_off: Callable[[Diagnostic], bool], diagnostics: list[Diagnostic]
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The diagnostics that stay, and those that are split off."""
    staying: list[Diagnostic] = []
    leaving: list[Diagnostic] = []
    for diagnostic in diagnostics:
        (leaving if is_split_off(diagnostic) else staying).append(diagnostic)
    return staying, leaving


class ReadError(Exception):
    """A file gives no data. `kind` is `syntax`, `encoding`, `unreadable` or `limit`."""

    content = b""  # What was read of a file that is too large or is not UTF-8.

    def __init__(self, kind: str, diagnostic: Diagnostic) -> None:
        super().__init__(kind, diagnostic)
        self.kind = kind
        self.diagnostic = diagnostic._replace(kind=kind)
