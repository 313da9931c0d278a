"""Diagnostics that a broken file might prove wrong. They are dropped, and a finding says so."""

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.engine.check_document import CheckedFile
from advisorlint.setup.settings import UNCHECKED, Settings, active_rules


def replace_held_back(
    diagnostics: list[Diagnostic], checked: list[CheckedFile], settings: Settings
) -> list[Diagnostic]:
    """If the run does not report the broken file, each file that it holds back gets one `unchecked` diagnostic."""
    kept = [diagnostic for diagnostic in diagnostics if diagnostic.held_back_by is None]
    if len(kept) == len(diagnostics):
        return kept
    files = {file.path: file for file in checked}
    # A file that parses only lacks a name. Whether that is reported is the user's choice of rules.
    accounted_for = {file.path for file in checked if file.was_parsed or _reports_why_it_is_broken(file)}
    first_held_back: dict[tuple[FilePath, FilePath], Diagnostic] = {}
    for diagnostic in diagnostics:
        if diagnostic.held_back_by and diagnostic.held_back_by not in accounted_for:
            first_held_back.setdefault((diagnostic.owner, diagnostic.held_back_by), diagnostic)
    for (owner, broken_path), diagnostic in first_held_back.items():
        format = settings.catalogue.formats[files[owner].format]
        rule = format.rules[UNCHECKED]
        if severity := active_rules(format, settings.options_for(owner), unreadable=False).get(rule):
            unchecked = _unchecked(diagnostic, broken_path)
            kept.append(unchecked._replace(rule=rule.id, code=rule.code, severity=severity, locked=rule.locked))
    return kept


def _reports_why_it_is_broken(file: CheckedFile) -> bool:
    """Only diagnostics from a reader have these kinds."""
    kinds = {diagnostic.kind for diagnostic in file.diagnostics if diagnostic.region.path == file.path}
    return not kinds.isdisjoint(("syntax", "encoding", "unreadable", "limit"))


def _unchecked(held_back: Diagnostic, broken_path: FilePath) -> Diagnostic:
    return held_back._replace(
        message=f"this reference could not be checked, because {broken_path.display} has errors",
        help=f"fix that file; `advisorlint check {broken_path.display}` shows what is wrong",
        fix=None,
        fingerprint_parts=[broken_path.name],
    )
