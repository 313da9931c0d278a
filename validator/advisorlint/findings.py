"""From a fault in a document to a finding that no longer needs the document."""

from collections.abc import Iterable
from typing import NamedTuple

from advisorlint.base.diagnostics import CheckError, Excerpt, Fault, Finding, Place, Severity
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


def locate(document: Document, fault: Fault, label: Label) -> Finding:
    source = fault.source or document.source
    span = source.line(1) if fault.at is None else document.span(fault.at)
    start, end = source.position(span.start), source.position(span.end)
    path = fault.at.path if isinstance(fault.at, Place) else None
    quoted = fault.at is not None and not label.private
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
        message=fault.message,
        help=fault.help,
        pointer=None if path is None else to_pointer(path),
        _fix=fault.fix and fault.fix._replace(path=fault.fix.path or source.path),
        _excerpt=_excerpt(source, span) if quoted else None,
        _identities=tuple("\n".join([*steps, text, part]) for part in fault.about or [""]),
        _locked=label.locked,
        _owner=display(document.source.path),
    )


def _excerpt(source: Source, span: Span) -> Excerpt:
    line = source.line_at(span.start)
    first, stop = max(line.start, span.start - _CONTEXT), min(line.end, span.end, span.start + 2 * _CONTEXT)
    last = min(line.end, stop + _CONTEXT)
    before = "..." * (first > line.start) + source[Span(first, span.start)]
    return Excerpt(before, source[Span(span.start, stop)], source[Span(stop, last)] + "..." * (last < line.end))


def refuse(document: Document, faults: Iterable[Fault] = ()) -> None:
    """Raise `CheckError` if a file that steers the run, such as a schema, has faults or could not be read."""
    found = [document.failure.fault] if document.failure else faults
    findings = sorted((locate(document, fault, Label("setup")) for fault in found), key=lambda f: (f.line, f.column))
    if findings:
        raise CheckError(f"{display(document.source.path)} cannot be used", tuple(findings))
