"""Checking one file on its own."""

from collections.abc import Mapping
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.checks.context import FileContext
from advisorlint.checks.links import read_references
from advisorlint.checks.summary import FileSummary
from advisorlint.engine.conditions import Applicability, applicability
from advisorlint.engine.detection import Detection, detect_format, first_match
from advisorlint.engine.misplaced import find_misplaced
from advisorlint.engine.rules import internal_error, run_rule
from advisorlint.engine.suppression_comments import Suppression, read_suppressions
from advisorlint.readers.document import Document, read_document
from advisorlint.setup.catalogue import Catalogue, bundled
from advisorlint.setup.formats import Format
from advisorlint.setup.settings import Options, Settings, active_rules

_LOCKED_RULES_ONLY = Options(select=())  # Locked rules run even when nothing is selected.
_STAGES_WITHOUT_DATA = ("reading", "path")
_LONGEST_KEPT_TEXT = 100_000  # A document takes many times the memory of its text.


class CheckedFile(NamedTuple):
    """All that is kept of a checked file. It is small, as it may come from a worker process."""

    path: FilePath
    format: str
    diagnostics: list[Diagnostic]
    summary: FileSummary | None = None
    cross_file_rules: Mapping[str, Applicability] = {}  # The rules that are still to run on it, by id.
    suppressions: tuple[Suppression, ...] = ()
    other_files_read: tuple[FilePath, ...] = ()
    document: Document | None = None  # Only a small run keeps it, to save the cross-file checks a second parse.


def check_file(
    path: FilePath, settings: Settings, files: Files, *, is_named: bool, keep_document: bool = False
) -> CheckedFile | None:
    """None when the file is in no format, or is excluded and breaks no locked rule.

    `is_named` says that the user asked for this very file, and not for a folder that holds it.
    """
    try:
        if (settings.exclude_named or not is_named) and settings.excludes(path):
            return _with_locked_rules(path, None, settings, files)
        options = settings.options_for(path)
        detection = detect_format(path, settings.catalogue, files, options.format)
        if detection is None:
            return _check_if_misplaced(path, settings, files)
        checked = check_document(detection, options, settings.catalogue, files)
        if keep_document and len(detection.document.source.text) <= _LONGEST_KEPT_TEXT:
            checked = checked._replace(document=detection.document)
        if misplaced := find_misplaced(path, checked.format, settings, files):
            checked.diagnostics.append(misplaced.diagnostic)
        if checked.summary:
            checked.summary.is_excluded = settings.excludes(path)  # A named file is checked all the same.
        is_bundled_format = detection.format is bundled().formats.get(checked.format)
        if options.format or not is_bundled_format:
            return _with_locked_rules(path, checked, settings, files)
        return checked
    except Exception as error:
        return CheckedFile(path, "unknown", [internal_error(path, "reading", error)])


def _check_if_misplaced(path: FilePath, settings: Settings, files: Files) -> CheckedFile | None:
    """For a file in no format. If it is misplaced, only that is reported: its other rules depend on where it lies."""
    misplaced = find_misplaced(path, None, settings, files)
    if misplaced is None:
        return None
    format = settings.catalogue.formats[misplaced.format_id]
    context = format.context(read_document(files, path, format.notation(path)), files, "standard")
    severities = {format.rules[misplaced.diagnostic.rule]: misplaced.diagnostic.severity}
    suppressions = read_suppressions(context, format, severities, settings.catalogue)
    return CheckedFile(path, format.id, [misplaced.diagnostic], suppressions=suppressions)


def check_document(detection: Detection, options: Options, catalogue: Catalogue, files: Files) -> CheckedFile:
    """Run a format's rules on a file that has been read."""
    format, document = detection
    context = format.context(document, files, options.level or "standard")
    severities = active_rules(format, options, unreadable=document.failure is not None)
    diagnostics: list[Diagnostic] = []
    cross_file_rules = {}
    for rule, severity in severities.items():
        check = rule.check
        if check is None:  # The engine reports this rule itself.
            continue
        if document.failure and check.stage not in _STAGES_WITHOUT_DATA:
            continue
        extent = applicability(rule, document)
        if extent is None:  # The rule's `when` is false for the whole file.
            continue
        if check.stage != "collection":
            results = run_rule(rule, severity, format, check.run, (context,), context.path, lambda: document)
            diagnostics += filter(extent.keeps, results)
        if check.stage == "collection" or (check.cross_file_part and "collection" not in options.skipped_stages):
            cross_file_rules[rule.id] = extent
    summary = _summarise(context, format, catalogue)
    suppressions = read_suppressions(context, format, severities, catalogue)
    other_files = tuple(context.documents_read)
    return CheckedFile(context.path, format.id, diagnostics, summary, cross_file_rules, suppressions, other_files)


def _summarise(context: FileContext, format: Format, catalogue: Catalogue) -> FileSummary:
    summary = catalogue.summarise(context.document, format)
    if not context.document.failure:
        summary.invalid_paths = context.validation.invalid_paths
        summary.references = {name: list(read_references(context, link)) for name, link in format.links.items()}
        summary.facts = context.facts
    return summary


def _with_locked_rules(
    path: FilePath, checked: CheckedFile | None, settings: Settings, files: Files
) -> CheckedFile | None:
    """Locked rules apply to what a file really is, even if the settings exclude it or give it another format."""
    # The bundled formats are tried on their own too, as a user's format or extra values could hide what a file is.
    for catalogue in dict.fromkeys([bundled(), settings.catalogue]):
        formats = [format for format in catalogue.by_precedence if _has_locked_check(format)]
        detection = first_match(path, formats, files)
        if detection is None or detection.document.failure:
            continue
        diagnostics = check_document(detection, _LOCKED_RULES_ONLY, settings.catalogue, files).diagnostics
        if diagnostics:
            checked = checked or CheckedFile(path, detection.format.id, [])
            reported = {diagnostic.rule for diagnostic in checked.diagnostics}
            checked.diagnostics.extend(diagnostic for diagnostic in diagnostics if diagnostic.rule not in reported)
    return checked


def _has_locked_check(format: Format) -> bool:
    return any(rule.locked and rule.check_name for rule in format.rules.values())
