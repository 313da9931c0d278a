"""Running one rule: calling its check, and finishing the diagnostics that the check yields."""

import os
from collections.abc import Callable

from advisorlint.base.diagnostics import Diagnostic, Fix, Severity, whole_file_error
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import select
from advisorlint.base.wording import shorten
from advisorlint.checks.registry import CheckFunction
from advisorlint.readers.document import Document
from advisorlint.setup.formats import Format, Rule

INTERNAL_ERROR = "internal-error"


def run_rule(
    rule: Rule,
    severity: Severity,
    format: Format,
    function: CheckFunction,
    arguments: tuple[object, ...],
    path: FilePath,
    get_document: Callable[[], Document],
) -> list[Diagnostic]:
    """Call a check with its arguments and the rule's options. The document is read only for a diagnostic."""
    try:
        finished = []
        for diagnostic in function(*arguments, **rule.options):
            finished.append(finish_diagnostic(diagnostic, rule, severity, format, get_document()))
        return finished
    except Exception as error:
        return [internal_error(path, rule.id, error)]


def finish_diagnostic(
    diagnostic: Diagnostic, rule: Rule, severity: Severity, format: Format, document: Document
) -> Diagnostic:
    """Add what a check does not know: the rule, its severity and wording, and the position."""
    labelled = diagnostic._replace(
        rule=rule.id,
        code=rule.code,
        severity=severity,
        locked=rule.locked,
        message=rule.message or diagnostic.message,
        help=_help_text(diagnostic, rule),
        fix=diagnostic.fix if _is_fix_allowed(diagnostic, format, document) else None,
    )
    return document.locate(labelled, private=format.private)


def internal_error(path: FilePath, step: str, error: Exception) -> Diagnostic:
    message = f"{step} failed on this file: {type(error).__name__}: {shorten(str(error), 200)}"
    help_text = "this is a bug in advisorlint or in a format, not in the file; please report it"
    return whole_file_error(path, INTERNAL_ERROR, message, help_text, locked=True)


def _help_text(diagnostic: Diagnostic, rule: Rule) -> str | None:
    """A rule knows its format, so its help replaces the check's general one. A suggestion is kept."""
    if rule.help and diagnostic.help and diagnostic.help.endswith("?"):
        return f"{diagnostic.help} Otherwise {rule.help}"
    return rule.help or diagnostic.help


def _is_fix_allowed(diagnostic: Diagnostic, format: Format, document: Document) -> bool:
    """No fix may change a value that only its author can decide, or follow a link out of the project."""
    fix = diagnostic.fix
    if fix is None:
        return False
    if fix.path:
        return not _leaves_the_project(fix.path, document.source.path)
    is_in_companion = diagnostic.source not in (None, document.source)
    return is_in_companion or not _touches_protected_value(fix, format, document)


def _touches_protected_value(fix: Fix, format: Format, document: Document) -> bool:
    protected_paths = [path for pointer in format.protected for path, _ in select(document.data, pointer)]
    spans = [entry.value for entry in map(document.entry, protected_paths) if entry]
    return any(edit.span.overlaps(span) for span in spans for edit in fix.edits)


def _leaves_the_project(target: FilePath, checked: FilePath) -> bool:
    real_target = FilePath(os.path.realpath(target))
    shared_folder = target.shared_folder(checked)
    if shared_folder and real_target.is_within(FilePath(os.path.realpath(shared_folder))):
        return False
    return not real_target.is_within(FilePath.working_folder())
