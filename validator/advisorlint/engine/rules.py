"""Running one rule: a check's faults become findings."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from advisorlint.base.diagnostics import Fault, Finding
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
        faults: Iterable[Fault] = rule.check.run(target, **rule.options) if rule.check else ()
        return [locate(document(), _worded(_guarded(fault, format, document()), rule), label) for fault in faults]
    except Exception as error:
        return [crash(target.path, rule.id, error)]


def crash(path: str, step: str, error: Exception) -> Finding:
    message = f"{step} failed on this file: {type(error).__name__}: {shorten(str(error), 200)}"
    fault = Fault(message, help="this is a fault in advisorlint or in a format, not in the file; please report it")
    return locate(Document(Source(path, ""), Notation("markdown")), fault, Label(INTERNAL_ERROR, locked=True))


def _worded(fault: Fault, rule: Rule) -> Fault:
    """A rule knows its format, so its words replace the check's general ones. A suggestion is kept."""
    if not rule.message and not rule.help:
        return fault
    remedy = rule.help or fault.help
    if rule.help and fault.help and fault.help.endswith("?"):
        remedy = f"{fault.help} Otherwise {rule.help}"
    return fault._replace(message=rule.message or fault.message, help=remedy)


def _guarded(fault: Fault, format: Format, document: Document) -> Fault:
    """No fix may touch a value that only its author can decide, or follow a link out of the project."""
    if fault.fix and fault.fix.path and _leaves_the_project(fault.fix.path, document.source.path):
        return fault._replace(fix=None)
    if fault.fix is None or fault.fix.path or (fault.source or document.source) is not document.source:
        return fault
    entries = (document.entry(path) for pointer in format.protected for path, _ in select(document.data, pointer))
    spans = [entry.value for entry in entries if entry]
    touches = any(
        edit.span.start < span.end and span.start < edit.span.end for span in spans for edit in fault.fix.edits
    )
    return fault._replace(fix=None) if touches else fault


def _leaves_the_project(target: str, checked: str) -> bool:
    real, shared = Path(os.path.realpath(target)), os.path.commonpath([target, checked])
    return not (real.is_relative_to(os.path.realpath(shared)) or real.is_relative_to(os.getcwd()))
