"""Deciding which of the fixes that checks offer can really be applied."""

from collections.abc import Sequence

from advisorlint.base.diagnostics import Blocker, Diagnostic, Fix, ReadError, apply_fixes
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Source
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.disk.permissions import write_problem
from advisorlint.disk.projects import leaves_the_project, project_tops
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.readers.document import Document, Notation, read_document

MAX_PASSES = 100  # A syntax error hides the next one, so each may need a pass of its own.
_MOST_TRIED_SINGLY = 50


def review_fixes(
    diagnostics: list[Diagnostic],
    checked: list[CheckedFile],
    asked_for: Sequence[FilePath],
    settings: Settings,
    files: Files,
) -> list[Diagnostic]:
    """Drop the fixes that would do harm, and mark those that `--fix` could not apply as blocked."""
    parts_by_path = _parts_by_path(diagnostics)
    if not parts_by_path:
        return diagnostics
    checked_by_path = {file.path: file for file in checked}
    projects = project_tops(asked_for, settings.config_file, files)
    kept_parts: dict[int, list[Fix]] = {}
    for path, parts in parts_by_path.items():
        is_outside = path not in files.unsaved and leaves_the_project(path, projects, files)
        fixes: list[Fix | None] = list(parts.values())
        if is_outside or settings.excludes(path):  # Such a file gets only the fixes of its own findings.
            fixes = [part if diagnostics[index].region.path == path else None for index, part in parts.items()]
        if file := checked_by_path.get(path):
            notation = settings.catalogue.formats[file.format].notation(path)
            fixes = _keeping_it_parsable(fixes, file, notation, files)
        if reason := _blocked_by(path, settings, is_outside=is_outside):
            fixes = [fix and fix._replace(blocked_by=reason) for fix in fixes]
        for index, fix in zip(parts, fixes, strict=True):
            kept_parts.setdefault(index, []).extend(filter(None, [fix]))
    reviewed = list(diagnostics)
    for index, kept in kept_parts.items():
        whole_fix = kept[0]._replace(in_other_files=tuple(kept[1:])) if kept else None
        reviewed[index] = diagnostics[index]._replace(fix=whole_fix)
    return reviewed


def _parts_by_path(diagnostics: list[Diagnostic]) -> dict[FilePath, dict[int, Fix]]:
    """The parts of fixes that change each file, by the index of their diagnostic."""
    parts_by_path: dict[FilePath, dict[int, Fix]] = {}
    for index, diagnostic in enumerate(diagnostics):
        for part in diagnostic.fix.parts if diagnostic.fix else ():
            if part.path:
                parts_by_path.setdefault(part.path, {})[index] = part
    return parts_by_path


def _blocked_by(path: FilePath, settings: Settings, *, is_outside: bool) -> Blocker:
    if settings.piped_path:
        return "" if path == settings.piped_path else "input"
    if is_outside:
        return "link"
    return "permissions" if write_problem(path) else ""


def _keeping_it_parsable(
    fixes: list[Fix | None], file: CheckedFile, notation: Notation, files: Files
) -> list[Fix | None]:
    """A file is written only if it parses after its fixes."""
    if file.summary and file.summary.is_unreadable:
        document = read_document(files, file.path, notation)
        if _parses_after_syntax_fixes(document, unsafe=False):
            return fixes
        if _parses_after_syntax_fixes(document, unsafe=True):
            return [fix and fix._replace(safe=False) for fix in fixes]
        return [fix and fix._replace(blocked_by="syntax") for fix in fixes]
    try:
        source = files.read(file.path)
    except ReadError:  # It has gone since it was checked.
        return [None] * len(fixes)
    if _after(source, notation, fixes).failure is None:
        return fixes
    # Some fixes exclude each other, as when two misspelt keys would get the same name.
    kept: list[Fix | None] = []
    for fix in fixes:
        fits = len(kept) < _MOST_TRIED_SINGLY and _after(source, notation, [*kept, fix]).failure is None
        kept.append(fix if fits else None)
    return kept


def _parses_after_syntax_fixes(document: Document, *, unsafe: bool) -> bool:
    for _ in range(MAX_PASSES):
        if document.failure is None:
            return True
        fix = document.failure.diagnostic.fix
        if fix is None or not (fix.safe or unsafe):
            return False
        document = _after(document.source, document.notation, [fix])
    return False


def _after(source: Source, notation: Notation, fixes: list[Fix | None]) -> Document:
    text, _ = apply_fixes(source, filter(None, fixes))
    return Document(Source(source.path, text), notation)
