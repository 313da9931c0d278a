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
from advisorlint.engine.locked_rules import add_locked, blocking_errors, find_locks
from advisorlint.engine.misplaced import find_misplaced
from advisorlint.engine.privacy import without_values
from advisorlint.engine.rules import INTERNAL_ERROR, internal_error, run_rule
from advisorlint.engine.suppression_comments import Suppression, read_suppressions
from advisorlint.readers.document import Document, read_document
from advisorlint.setup.catalogue import Catalogue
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
    is_private: bool = False
    document: Document | None = None  # Only a small run keeps it, to save the cross-file checks a second parse.

    @property
    def was_parsed(self) -> bool:
        return self.summary is not None and not self.summary.is_unreadable


def check_file(
    path: FilePath, settings: Settings, files: Files, *, is_named: bool, keep_document: bool = False
) -> CheckedFile | None:
    """None when the file is in no format, or is left out and breaks no locked rule.

    `is_named` says that the user asked for this very file, and not for a folder that holds it.
    """
    try:
        if _is_left_out(path, settings, is_named=is_named):
            return _with_locked_rules(path, None, None, settings, files)
        options = settings.options_for(path)
        detection = detect_format(path, settings.catalogue, files, options.format)
        if detection is None:
            return _check_if_misplaced(path, settings, files)
        checked = check_document(detection, options, settings.catalogue, files)
        if keep_document and len(detection.document.source.text) <= _LONGEST_KEPT_TEXT:
            checked = checked._replace(document=detection.document)
        misplaced = find_misplaced(path, checked.format, settings, files)
        if misplaced and misplaced.diagnostic:
            checked.diagnostics.append(misplaced.diagnostic)
        if checked.summary:
            checked.summary.matches_exclude = settings.excludes(path)  # A named file is checked all the same.
        if _is_private(path, detection.format, options, settings.catalogue, files):
            checked = _as_private(checked, detection)
        return _with_locked_rules(path, checked, detection, settings, files)
    except Exception as error:
        return CheckedFile(path, "unknown", [internal_error(path, "reading", error)])


def _is_left_out(path: FilePath, settings: Settings, *, is_named: bool) -> bool:
    """Whether only locked rules apply, because of `exclude` or because the flags ask for another format's files."""
    if (settings.exclude_named or not is_named) and settings.excludes(path):
        return True
    forced = settings.flags.format
    return forced is not None and not is_named and not settings.catalogue.formats[forced].matches_path(path)


def _is_private(path: FilePath, format: Format, options: Options, catalogue: Catalogue, files: Files) -> bool:
    """A file stays private when a link or a setting gives it another format."""
    real_path = files.real_path(path)
    if format.private or not (options.format or real_path != path):
        return format.private
    private_formats = [other for other in catalogue.by_precedence if other.private]
    return any(first_match(spelling, private_formats, files) for spelling in {path, real_path})


def _as_private(checked: CheckedFile, detection: Detection) -> CheckedFile:
    format, document = detection
    if format.private:  # Its rules have hidden the values already.
        return checked._replace(is_private=True)
    diagnostics = [
        without_values(diagnostic, format.rules[diagnostic.rule], format, document)
        for diagnostic in checked.diagnostics
    ]
    return checked._replace(is_private=True, diagnostics=diagnostics)


def _check_if_misplaced(path: FilePath, settings: Settings, files: Files) -> CheckedFile | None:
    """For a file in no format. If it is misplaced, its other rules do not run, as they depend on where it lies."""
    misplaced = find_misplaced(path, None, settings, files)
    if misplaced is None:
        return None
    format = settings.catalogue.formats[misplaced.format_id]
    checked = None
    if diagnostic := misplaced.diagnostic:
        context = format.context(read_document(files, path, format.notation(path)), files, "standard")
        severities = {format.rules[diagnostic.rule]: diagnostic.severity}
        suppressions = read_suppressions(context, format, severities, settings.catalogue)
        checked = CheckedFile(path, format.id, [diagnostic], suppressions=suppressions)
    return _with_locked_rules(path, checked, None, settings, files)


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
        summary.invalid_paths = frozenset(context.validation.invalid_paths)
        summary.references = {name: list(read_references(context, link)) for name, link in format.links.items()}
        summary.facts = context.facts
    return summary


def _with_locked_rules(
    path: FilePath, checked: CheckedFile | None, checked_as: Detection | None, settings: Settings, files: Files
) -> CheckedFile | None:
    for rule, detection in find_locks(path, checked_as, settings, files):
        format, document = detection
        locked = list(blocking_errors(rule, format, format.context(document, files, "standard")))
        if checked_as is None or format is not checked_as.format:
            diagnostics = check_document(detection, _LOCKED_RULES_ONLY, settings.catalogue, files).diagnostics
            locked += [diagnostic for diagnostic in diagnostics if diagnostic.rule in (rule.id, INTERNAL_ERROR)]
        for diagnostic in locked:
            checked = checked or CheckedFile(path, format.id, [])
            add_locked(checked.diagnostics, diagnostic)
    return checked
