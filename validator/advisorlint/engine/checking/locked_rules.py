"""Locked rules apply to what a file really is, whatever its path, its settings and its other mistakes."""

from collections.abc import Iterator

from advisorlint.base.diagnostics import INTERNAL_ERROR, Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, segments
from advisorlint.base.wording import add_sentence
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import OwnPart
from advisorlint.config.settings import NO_RULES, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile, check_document
from advisorlint.engine.checking.guards import has_guarded_value
from advisorlint.engine.checking.run_rule import finish_diagnostic
from advisorlint.engine.discovery.chosen_formats import configured_format
from advisorlint.engine.discovery.conditions import is_true_of_document, is_true_of_path
from advisorlint.engine.discovery.detection import Detection, first_match
from advisorlint.formats.format import Format, Guard
from advisorlint.formats.rule import Rule
from advisorlint.readers.document import Document, Notation, read_document, syntax_of


def with_locked_rules(
    path: FilePath, checked: CheckedFile | None, checked_as: Detection | None, settings: Settings, files: Files
) -> CheckedFile | None:
    """Add what the locked rules find to a result. `checked` is None for a file that no other rule has run on."""
    for rule, detection in _find_locks(path, checked_as, settings, files):
        format, document = detection
        locked = list(_blocking_errors(rule, format, format.context(document, files, "standard")))
        if checked_as is None or format is not checked_as.format:
            diagnostics = check_document(detection, NO_RULES, settings.catalogue, files).diagnostics
            locked += [diagnostic for diagnostic in diagnostics if diagnostic.rule in (rule.id, INTERNAL_ERROR)]
        for diagnostic in locked:
            checked = checked or CheckedFile(path, format.id, [])
            _add_locked(checked.diagnostics, diagnostic)
    return checked


def _find_locks(
    path: FilePath, checked_as: Detection | None, settings: Settings, files: Files
) -> Iterator[tuple[Rule, Detection]]:
    """Each locked rule that applies to a file, with the file as that rule's format reads it."""
    formats = settings.catalogue.with_locks
    if checked_as and checked_as.format.locks:
        formats = [checked_as.format, *(format for format in formats if format is not checked_as.format)]
    applied: set[str] = set()  # Formats that extend one another share their locked rules.
    for format in formats:
        for rule_id, guard in format.locks.items():
            if rule_id in applied:
                continue
            if document := _read_if_locked(path, format, guard, checked_as, settings, files):
                applied.add(rule_id)
                yield format.rules[rule_id], Detection(format, document)


def _read_if_locked(
    path: FilePath, format: Format, guard: Guard | None, checked_as: Detection | None, settings: Settings, files: Files
) -> Document | None:
    is_parsed_alike = _is_parsed_alike(checked_as, format.notation(path))
    if guard and checked_as and is_parsed_alike and not has_guarded_value(checked_as.document, guard):
        return None  # Nearly every file ends here, without being read again.
    document = _read_if_in_format(path, format, checked_as, settings, files)
    if guard is None:
        return document
    document = document or _read_if_recognised(path, format, guard, checked_as, files)
    return document if document and has_guarded_value(document, guard) else None


def _read_if_in_format(
    path: FilePath, format: Format, checked_as: Detection | None, settings: Settings, files: Files
) -> Document | None:
    if checked_as and checked_as.format is format:
        return checked_as.document
    if configured_format(path, settings, files) == format.id:
        return read_document(files, path, format.notation(path))
    detection = first_match(path, [format], files)
    return detection.document if detection else None


def _read_if_recognised(
    path: FilePath, format: Format, guard: Guard, checked_as: Detection | None, files: Files
) -> Document | None:
    """For a file that has another name, as a link to it or standard input does."""
    notation = format.notation(path)
    is_parsed_alike = _is_parsed_alike(checked_as, notation)
    conditions = [condition for condition in guard.detect if is_true_of_path(condition, path, files)]
    if not conditions or not (is_parsed_alike or syntax_of(path) in (None, notation.syntax)):
        return None
    document = read_document(files, path, notation)
    if checked_as is None and document.is_markdown and not is_true_of_document({"frontmatter": "first"}, document):
        return None  # A page that only shows an example.
    if checked_as and checked_as.document.data and document.failure and not is_parsed_alike:
        return None  # It is in another syntax, and is not broken.
    return document if any(is_true_of_document(condition, document) for condition in conditions) else None


def _is_parsed_alike(checked_as: Detection | None, notation: Notation) -> bool:
    return checked_as is not None and checked_as.document.notation.syntax == notation.syntax


def _blocking_errors(rule: Rule, format: Format, context: FileContext) -> Iterator[Diagnostic]:
    """The errors that keep a locked rule from being decided, locked themselves."""
    guard = format.locks[rule.id]
    document = context.document
    if document.failure:
        errors = [document.failure.diagnostic]
    elif guard:
        invalid_paths = context.validation.invalid_paths
        needed = [path for path in invalid_paths if _touches(path[1:] if document.has_records else path, guard.fields)]
        errors = list({id(invalid_paths[path]): invalid_paths[path] for path in needed}.values())
    else:
        errors = []
    for error in errors:
        reporting_rule = _rule_that_reports(error, format)
        if not reporting_rule.locked:
            finished = finish_diagnostic(error, reporting_rule, "error", format, document)
            reason = f"this error cannot be ignored, as it keeps {rule.id} from being checked"
            yield finished._replace(locked=True, help=add_sentence(finished.help, reason))


def _touches(path: DataPath, fields: list[str]) -> bool:
    """Whether a path leads to one of the fields, to a map that holds one, or into one."""
    return any(
        all(wanted in ("*", str(segment)) for wanted, segment in zip(segments(field), path, strict=False))
        for field in fields
    )


def _rule_that_reports(error: Diagnostic, format: Format) -> Rule:
    """An error's kind is the id of a common rule, or the URI of a part of the schema."""
    for rule in format.clauses:
        if any(part.uris[0] == error.kind for part in rule.option_values(OwnPart)):
            return rule
    return format.rules.get(error.kind) or format.rules["schema"]


def _add_locked(diagnostics: list[Diagnostic], locked: Diagnostic) -> None:
    """Put a locked diagnostic in place of the same one, if that is there. Only that one's fix may be applied."""
    for index, diagnostic in enumerate(diagnostics):
        is_same_place = (diagnostic.region.path, diagnostic.region.start) == (locked.region.path, locked.region.start)
        if is_same_place and diagnostic.rule == locked.rule and _is_same_mistake(diagnostic, locked):
            diagnostics[index] = locked._replace(fix=diagnostic.fix)
            return
    diagnostics.append(locked._replace(fix=None))


def _is_same_mistake(first: Diagnostic, second: Diagnostic) -> bool:
    """Each format words a syntax error by its own keys, and a file has only one."""
    return first.message == second.message or first.kind == second.kind == "syntax"
