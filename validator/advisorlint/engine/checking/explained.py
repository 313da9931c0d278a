"""Dropping the diagnostics that only follow from another one, whichever rule ran first."""

from collections.abc import Iterable

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.formats.format import Format


def without_explained(diagnostics: list[Diagnostic], found: Iterable[Diagnostic], format: Format) -> list[Diagnostic]:
    """`found` has what a file's rules have found. A cause that no active rule reports explains nothing."""
    if not any(diagnostic.explained_by for diagnostic in diagnostics):
        return diagnostics
    causes = {
        (clause.check_name, other.region.path, other.location)
        for other in found
        if other.rule in format.rules
        for clause in format.rules[other.rule].clauses
    }

    def is_explained(diagnostic: Diagnostic) -> bool:
        cause = diagnostic.explained_by
        return cause is not None and (cause.check_name, diagnostic.region.path, cause.span) in causes

    return [diagnostic for diagnostic in diagnostics if diagnostic.locked or not is_explained(diagnostic)]
