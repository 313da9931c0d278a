"""From a fault in a document to a finding that no longer needs the document."""

from collections.abc import Iterable
from typing import NamedTuple

from advisorlint.base.diagnostics import CheckError, DataLocation, Diagnostic, Excerpt, Finding, Severity
from advisorlint.base.files import display
from advisorlint.base.pointers import to_pointer
from advisorlint.base.source import Source, Span
from advisorlint.readers.document import Document

_CONTEXT = 60


class Label(NamedTuple):
    """What a rule adds to the faults of its check."""

    rule: str
    severity: Severity = "error"
    code: str | None = None
    locked: bool = False
    private: bool = False  # The file's text stays out of excerpts and baselines.


def locate(document: Document, diagnostic: Diagnostic, label: Label) -> Finding:
    source = diagnostic.source or document.source
    span = source.line(1) if diagnostic.location is None else document.span(diagnostic.location)
    start, end = source.position(span.start), source.position(span.end)
    path = diagnostic.location.path if isinstance(diagnostic.location, DataLocation) else None
    quoted = diagnostic.location is not None and not label.private
    # Positions and list indices stay out of a finding's identity, so that it outlasts edits around it.
    steps = [step for step in path or () if isinstance(step, str)]
    text = source[span].partition("\n")[0][:200] if quoted else ""
    return Finding(
        path=display(source.path),
        line=start.line,
        column=start.column,
        end_line=end.line,
        end_column=end.column,
        rule=label.rule,
        code=label.code,
        severity=label.severity,
        message=diagnostic.message,
        help=diagnostic.help,
        pointer=None if path is None else to_pointer(path),
        _fix=diagnostic.fix and diagnostic.fix._replace(path=diagnostic.fix.path or source.path),
        _excerpt=_excerpt(source, span) if quoted else None,
        _identities=tuple("\n".join([*steps, text, part]) for part in diagnostic.fingerprint_parts or [""]),
        _locked=label.locked,
        _owner=display(document.source.path),
    )


def _excerpt(source: Source, span: Span) -> Excerpt:
    line = source.line_at(span.start)
    first, stop = max(line.start, span.start - _CONTEXT), min(line.end, span.end, span.start + 2 * _CONTEXT)
    last = min(line.end, stop + _CONTEXT)
    before = "..." * (first > line.start) + source[Span(first, span.start)]
    return Excerpt(before, source[Span(span.start, stop)], source[Span(stop, last)] + "..." * (last < line.end))


def refuse(document: Document, diagnostics: Iterable[Diagnostic] = ()) -> None:
    """Raise `CheckError` if a file that steers the run, such as a schema, has faults or could not be read."""
    found = [document.failure.diagnostic] if document.failure else diagnostics
    findings = sorted(
        (locate(document, diagnostic, Label("setup")) for diagnostic in found), key=lambda f: (f.line, f.column)
    )
    if findings:
        raise CheckError(f"{display(document.source.path)} cannot be used", tuple(findings))
