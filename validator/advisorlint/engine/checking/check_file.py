"""Checking one file on its own: whether it is checked, in which format, and with which rules."""

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile, check_document
from advisorlint.engine.checking.locked_rules import with_locked_rules
from advisorlint.engine.checking.privacy import is_private, without_values
from advisorlint.engine.checking.run_rule import internal_error
from advisorlint.engine.checking.suppression_comments import read_suppressions
from advisorlint.engine.discovery.chosen_formats import chosen_format
from advisorlint.engine.discovery.detection import Detection, detect_format
from advisorlint.engine.discovery.misplaced import find_misplaced
from advisorlint.readers.document import read_document

_LONGEST_KEPT_TEXT = 100_000  # A document takes many times the memory of its text.


def check_file(
    path: FilePath, settings: Settings, files: Files, *, is_left_out: bool, keep_document: bool = False
) -> CheckedFile | None:
    """None when the file is in no format, or is left out and breaks no locked rule."""
    try:
        if is_left_out:
            return with_locked_rules(path, None, None, settings, files)
        options = settings.options_for(path)
        chosen = chosen_format(path, settings, files)
        detection = detect_format(path, settings.catalogue, files, chosen)
        if detection is None:
            return _check_if_misplaced(path, settings, files)
        checked = check_document(detection, options, settings.catalogue, files, keep_contents=settings.keeps_contents)
        if keep_document and len(detection.document.source.text) <= _LONGEST_KEPT_TEXT:
            checked = checked._replace(document=detection.document)
        misplaced = find_misplaced(path, checked.format, settings, files)
        if misplaced and misplaced.diagnostic:
            checked.diagnostics.append(misplaced.diagnostic)
        if checked.summary:
            checked.summary.matches_exclude = settings.excludes(path)  # A named file is checked all the same.
        if is_private(path, detection.format, settings.catalogue, files, is_chosen=chosen is not None):
            checked = _as_private(checked, detection)
        return with_locked_rules(path, checked, detection, settings, files)
    except Exception as error:
        return CheckedFile(path, "unknown", [internal_error(path, "reading", error)])


def _as_private(checked: CheckedFile, detection: Detection) -> CheckedFile:
    format, document = detection
    if format.private:  # Its rules have hidden the values already.
        return checked._replace(is_private=True)

    def hide_values(diagnostic: Diagnostic) -> Diagnostic:
        return without_values(diagnostic, format.rules[diagnostic.rule], format, document)

    contents = checked.contents
    if contents:
        contents = contents._replace(rejections=tuple(map(hide_values, contents.rejections)))
    return checked._replace(is_private=True, diagnostics=list(map(hide_values, checked.diagnostics)), contents=contents)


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
    return with_locked_rules(path, checked, None, settings, files)
