"""Running one rule: a check's faults become findings."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from advisorlint.base.diagnostics import Diagnostic, Finding
from advisorlint.base.pointers import select
from advisorlint.base.source import Source
from advisorlint.base.wording import shorten
from advisorlint.findings import Label, locate
from advisorlint.readers.document import Document, Notation
from advisorlint.setup.formats import Format, Rule

INTERNAL_ERROR = "internal-error"


def run(rule: Rule, label: Label, format: Format, target: Any, document: Callable[[], Document]) -> list[Finding]:
    """`target` is the `Subject` or the `Peer` that the rule's check takes."""
    try:
        diagnostics: Iterable[Diagnostic] = rule.check.run(target, **rule.options) if rule.check else ()
        return [
            locate(document(), _worded(_guarded(diagnostic, format, document()), rule), label)
            for diagnostic in diagnostics
        ]
    except Exception as error:
        return [crash(target.path, rule.id, error)]


def crash(path: str, step: str, error: Exception) -> Finding:
    message = f"{step} failed on this file: {type(error).__name__}: {shorten(str(error), 200)}"
    diagnostic = Diagnostic(
        message, help="this is a fault in advisorlint or in a format, not in the file; please report it"
    )
    return locate(Document(Source(path, ""), Notation("markdown")), diagnostic, Label(INTERNAL_ERROR, locked=True))


def _worded(diagnostic: Diagnostic, rule: Rule) -> Diagnostic:
    """A rule knows its format, so its words replace the check's general ones. A suggestion is kept."""
    if not rule.message and not rule.help:
        return diagnostic
    help_text = rule.help or diagnostic.help
    if rule.help and diagnostic.help and diagnostic.help.endswith("?"):
        help_text = f"{diagnostic.help} Otherwise {rule.help}"
    return diagnostic._replace(message=rule.message or diagnostic.message, help=help_text)


def _guarded(diagnostic: Diagnostic, format: Format, document: Document) -> Diagnostic:
    """No fix may touch a value that only its author can decide, or follow a link out of the project."""
    if diagnostic.fix and diagnostic.fix.path and _leaves_the_project(diagnostic.fix.path, document.source.path):
        return diagnostic._replace(fix=None)
    if diagnostic.fix is None or diagnostic.fix.path or (diagnostic.source or document.source) is not document.source:
        return diagnostic
    entries = (document.entry(path) for pointer in format.protected for path, _ in select(document.data, pointer))
    spans = [entry.value for entry in entries if entry]
    touches = any(
        edit.span.start < span.end and span.start < edit.span.end for span in spans for edit in diagnostic.fix.edits
    )
    return diagnostic._replace(fix=None) if touches else diagnostic


def _leaves_the_project(target: str, checked: str) -> bool:
    real, shared = Path(os.path.realpath(target)), os.path.commonpath([target, checked])
    return not (real.is_relative_to(os.path.realpath(shared)) or real.is_relative_to(os.getcwd()))
