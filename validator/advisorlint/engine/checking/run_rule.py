"""Running one rule: calling its check, and finishing the diagnostics that the check yields."""

from collections.abc import Callable

from advisorlint.base.diagnostics import INTERNAL_ERROR, Diagnostic, Severity, whole_file_error
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import segments
from advisorlint.base.wording import add_sentence
from advisorlint.checks.registry import CheckFunction, Deferred
from advisorlint.engine.checking.privacy import without_values
from advisorlint.formats.format import Format
from advisorlint.formats.rule import Rule
from advisorlint.readers.document import Document


def run_rule(
    rule: Rule,
    severity: Severity,
    format: Format,
    function: CheckFunction,
    arguments: tuple[object, ...],
    path: FilePath,
    get_document: Callable[[], Document],
) -> list[Diagnostic | Deferred]:
    """Call a check with its arguments and the rule's options. The document is read only for a diagnostic."""
    try:
        results = []
        for result in function(*arguments, **rule.options):
            if isinstance(result, Diagnostic):
                result = finish_diagnostic(result, rule, severity, format, get_document())
            results.append(result)
        return results
    except Exception as error:
        return [internal_error(path, rule.id, error)]


def finish_diagnostic(
    diagnostic: Diagnostic, rule: Rule, severity: Severity, format: Format, document: Document
) -> Diagnostic:
    """Add what a check does not know: the rule, its severity and wording, and the position."""
    message = rule.message or diagnostic.message
    help_text = _help_text(diagnostic, rule)
    forbidden_by = _forbidden_by(diagnostic, format, document)
    if forbidden_by and forbidden_by in format.permissions:
        name = _field_name(forbidden_by, document)
        reason = format.permissions[forbidden_by]
        help_text = add_sentence(help_text, f"there is no automatic fix, because {name} {reason}")
    labelled = diagnostic._replace(
        rule=rule.id,
        code=rule.code,
        severity=severity,
        locked=rule.locked,
        message=f"{message}, {rule.effect}" if rule.effect else message,
        help=help_text,
        fix=None if forbidden_by else diagnostic.fix,
    )
    located = document.locate(labelled, private=format.private)
    return without_values(located, rule, format, document) if format.private else located


def internal_error(path: FilePath, step: str, error: Exception) -> Diagnostic:
    """It names the line of code and not the error's text, which may quote a private file."""
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    message = f"{step} failed on this file: {type(error).__name__} in {FilePath(frame.filename).name}:{frame.lineno}"
    help_text = "this is a bug in advisorlint or in a format, not in the file; please report it"
    return whole_file_error(path, INTERNAL_ERROR, message, help_text, locked=True)


def _help_text(diagnostic: Diagnostic, rule: Rule) -> str | None:
    """A rule knows its format, so its help replaces the check's general one. A suggestion is kept."""
    if rule.help and diagnostic.help and diagnostic.help.endswith("?"):
        return f"{diagnostic.help} Otherwise {rule.help}"
    return rule.help or diagnostic.help


def _field_name(pointer: str, document: Document) -> str:
    """As the author writes it. A pointer with `*` names many fields, which share only the last key."""
    *parent, key = segments(pointer)
    if "*" in (*parent, key):
        return document.spelling(tuple(parent), key)
    return document.name((*parent, key))


def _forbidden_by(diagnostic: Diagnostic, format: Format, document: Document) -> str | None:
    """The field for which a fix is dropped: only an author may change a protected value, or grant a permission."""
    fix = diagnostic.fix
    if fix is None or fix.path or diagnostic.source not in (None, document.source):
        return None
    for pointer in (*format.protected, *format.permissions):
        if document.is_changed_by(fix, pointer):
            return pointer
    for pointer in format.permissions:
        *parent, key = segments(pointer)
        if any(edit.text == document.spelling(tuple(parent), key) for edit in fix.edits):
            return pointer
    return None
