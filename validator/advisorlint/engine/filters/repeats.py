"""Reporting once what a file has in common with its mirror copy, or with the other files in its folder."""

from collections import Counter

from advisorlint.base.diagnostics import Diagnostic, split_off
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Settings
from advisorlint.engine.checking.check_document import CheckedFile


def split_off_repeats(
    diagnostics: list[Diagnostic], checked: list[CheckedFile], settings: Settings
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The diagnostics to report, and those that repeat one of them."""
    copies = _copies(checked, {diagnostic.owner for diagnostic in diagnostics}, settings)
    in_originals = Counter(
        _identity(diagnostic, copies[diagnostic.owner]) for diagnostic in diagnostics if diagnostic.owner in copies
    )
    first_in_folder: dict[tuple[str, ...], Diagnostic] = {}

    def is_repeat(diagnostic: Diagnostic) -> bool:
        if diagnostic.once_per_folder:
            first = first_in_folder.setdefault(_identity(diagnostic, diagnostic.owner.parent), diagnostic)
            return first is not diagnostic
        identity = _identity(diagnostic, diagnostic.owner)
        if in_originals[identity] == 0:
            return False
        in_originals[identity] -= 1
        return True

    return split_off(is_repeat, diagnostics)


def _copies(checked: list[CheckedFile], with_findings: set[FilePath], settings: Settings) -> dict[FilePath, FilePath]:
    """The path of each original's copy, whether or not the rule that compares the two is selected."""
    copies = {}
    for file in checked:
        format = settings.catalogue.formats.get(file.format) if file.path in with_findings else None
        for rule in format.clauses if format else ():
            if rule.check and rule.check.copy_of and (copy := rule.check.copy_of(file.path, **rule.options)):
                copies[file.path] = copy
    return copies


def _identity(diagnostic: Diagnostic, path: FilePath) -> tuple[str, ...]:
    """It leaves out the line, as the two files may differ above it."""
    return (
        path,
        diagnostic.rule,
        diagnostic.severity,
        diagnostic.region.fingerprint_text,
        *diagnostic.fingerprint_parts,
    )
