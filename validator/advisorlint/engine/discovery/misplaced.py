"""Advisors that no host will load, because of their name or their folder."""

from collections.abc import Iterable, Iterator

from advisorlint.base.diagnostics import Diagnostic, Region
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.config.settings import Options, Settings, active_rules
from advisorlint.disk.files import Files
from advisorlint.engine.discovery.chosen_formats import chosen_format
from advisorlint.engine.discovery.conditions import (
    Condition,
    is_true_of_document,
    is_true_of_path,
    without_suffix_like,
)
from advisorlint.engine.discovery.listings import may_be_listed
from advisorlint.formats.format import Format, Misplacement
from advisorlint.readers.document import read_document, syntax_of

_RULE = "misplaced-file"


class Misplaced(Record):
    format_id: str
    diagnostic: Diagnostic | None  # None if the rule is off, or a link puts the file in the right place too.


def may_be_misplaced(path: FilePath, settings: Settings, files: Files) -> bool:
    """Judged without reading the file."""
    return any(_conditions_met_by_path(path, settings.catalogue.misplacements_by_path.candidates(path), files))


def find_misplaced(path: FilePath, format_id: str | None, settings: Settings, files: Files) -> Misplaced | None:
    """A file that has a format can be misplaced only as one of that format."""
    catalogue = settings.catalogue
    options = settings.options_for(path)
    entries = catalogue.formats[format_id].misplaced if format_id else catalogue.misplacements_by_path.candidates(path)
    for entry, condition in _conditions_met_by_path(path, entries, files):
        format = catalogue.formats[format_id or entry.format_id]
        if is_true_of_document(condition, read_document(files, path, format.notation(path))):
            # Either the user has said what this file is, or its host is told to load it from here.
            if chosen_format(path, settings, files) or may_be_listed(path, catalogue, files):
                return None
            return Misplaced(format_id=format.id, diagnostic=_report(path, entry, format, options, files))
    return None


def _report(path: FilePath, entry: Misplacement, format: Format, options: Options, files: Files) -> Diagnostic | None:
    rule = format.rules[_RULE]
    severity = active_rules(format, options, unreadable=False).get(rule)
    right_path = _right_path(path, entry)
    is_linked_into_place = files.exists(right_path) and files.real_path(right_path) == files.real_path(path)
    if severity is None or "folder" in options.skipped_stages or is_linked_into_place:
        return None
    return Diagnostic(
        f"this {format.title} will not be loaded from here",
        help=_help(path, right_path, format),
        rule=rule.id,
        code=rule.code,
        severity=severity,
        locked=rule.locked,
        region=Region(path),
        owner=path,
    )


def _help(path: FilePath, right_path: FilePath, format: Format) -> str:
    if format.syntax and syntax_of(path) not in (None, format.syntax):
        return f"rewrite it as {right_path.display}; `advisorlint new {format.id} NAME` shows the form"
    return f"move it to {right_path.display}"


def _conditions_met_by_path(
    path: FilePath, entries: Iterable[Misplacement], files: Files
) -> Iterator[tuple[Misplacement, Condition]]:
    for entry in entries:
        # The cheapest tests come first. The last may go through every name in the folder.
        if entry.files.matches(path) and not entry.not_files.matches(path) and not _is_in_place(path, entry):
            yield from ((entry, condition) for condition in entry.detect if is_true_of_path(condition, path, files))


def _is_in_place(path: FilePath, entry: Misplacement) -> bool:
    fixed_ending = entry.belongs_at.rpartition("}")[2].rpartition("/")[2]
    return path.endswith(fixed_ending) and _right_path(path, entry) == path


def _right_path(path: FilePath, entry: Misplacement) -> FilePath:
    suffix = entry.belongs_at.partition("{stem}")[2]
    stem = without_suffix_like(path.name, suffix) or path.name.rpartition(".")[0]
    relative_path = entry.belongs_at.replace("{stem}", stem).replace("{folder}", path.parent.name)
    return next(entry.files.roots(path)).resolve(relative_path)
