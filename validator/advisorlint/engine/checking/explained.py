"""Dropping the diagnostics that only follow from another one, whichever rule ran first."""

from collections.abc import Iterable

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.formats.format import Format


def without_explained(diagnostics: list[Diagnostic], found: Iterable[Diagnostic], format: Format) -> list[Diagnostic]:
    """`found` has what a file's rules have found. A cause that no active rule reports explains nothing."""
    if not any(diagnostic.explained_by for diagnostic in diagnostics):
        return diagnostics
    check_names = {rule.id: rule.check_name for rule in format.rules.values()}
    causes = {(check_names.get(other.rule), other.region.path, other.location) for other in found}

    def is_explained(diagnostic: Diagnostic) -> bool:
        cause = diagnostic.explained_by
        return cause is not None and (cause.check_name, diagnostic.region.path, cause.span) in causes

    return [diagnostic for diagnostic in diagnostics if diagnostic.locked or not is_explained(diagnostic)]
