"""Diagnostics that a broken file might prove wrong. They are dropped, and a finding says so."""

from advisorlint.base.diagnostics import SEVERITIES, Diagnostic, split_off
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import UNCHECKED, Options, Settings, active_rules
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.formats.rule import Rule


def replace_held_back(
    diagnostics: list[Diagnostic], checked: list[CheckedFile], settings: Settings
) -> list[Diagnostic]:
    """Give each file one `unchecked` diagnostic in place of all that one broken file holds back."""
    kept = []
    held_back: dict[tuple[FilePath, FilePath], list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        if diagnostic.held_back_by:
            held_back.setdefault((diagnostic.owner, diagnostic.held_back_by), []).append(diagnostic)
        else:
            kept.append(diagnostic)
    checked_by_path = {file.path: file for file in checked} if held_back else {}
    for (owner, broken_path), replaced in held_back.items():
        format = settings.catalogue.formats[checked_by_path[owner].format]
        rule = format.rules[UNCHECKED]
        options = settings.options_for(owner)
        if _is_left_out_by_select(rule, options, checked_by_path.get(broken_path)):
            continue
        if severity := active_rules(format, options, unreadable=False).get(rule):
            unchecked = _unchecked(replaced, broken_path)
            kept.append(unchecked._replace(rule=rule.id, code=rule.code, severity=severity, locked=rule.locked))
    return kept


def _is_left_out_by_select(rule: Rule, options: Options, broken: CheckedFile | None) -> bool:
    """A checked file that parses only lacks a name. Someone who selects other rules has not asked about that."""
    if options.select is None or broken is None or not broken.was_parsed:
        return False
    return not any(map(rule.is_selected_by, options.select))


def _unchecked(replaced: list[Diagnostic], broken_path: FilePath) -> Diagnostic:
    """It has a fingerprint for each reference, so that a baseline does not accept one that is added later."""
    first, *others = replaced
    other_parts = [f"{broken_path.name} {other.region.fingerprint_text}" for other in others]
    return first._replace(
        message=f"this reference could not be checked, because {broken_path.display} has errors",
        help=f"fix that file; `advisorlint check {broken_path.display}` shows what is wrong",
        fix=None,
        fingerprint_parts=[broken_path.name, *other_parts],
    )


def split_off_needless(diagnostics: list[Diagnostic], files: Files) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The diagnostics to report, and the `unchecked` ones whose broken file has a finding that is as severe."""
    if not any(diagnostic.held_back_by for diagnostic in diagnostics):
        return diagnostics, []
    own_findings = {
        (files.real_path(diagnostic.owner), diagnostic.severity)
        for diagnostic in diagnostics
        if not diagnostic.held_back_by
    }

    def is_needless(diagnostic: Diagnostic) -> bool:
        if diagnostic.held_back_by is None:
            return False
        broken_file = files.real_path(diagnostic.held_back_by)
        as_severe = SEVERITIES[: SEVERITIES.index(diagnostic.severity) + 1]
        return any((broken_file, severity) in own_findings for severity in as_severe)

    return split_off(is_needless, diagnostics)
