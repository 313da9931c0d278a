"""Applying suppression comments to a run's diagnostics."""

from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Position
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.checking.suppression_comments import UNUSED_SUPPRESSION, Suppression


class _Key(NamedTuple):
    owner: FilePath
    path: FilePath
    line: int | None
    rule_id: str


def apply_suppressions(diagnostics: list[Diagnostic], checked: list[CheckedFile], files: Files) -> list[Diagnostic]:
    """The diagnostics that are not suppressed, and one for each suppression that is unused."""
    suppressions = [suppression for file in checked for suppression in file.suppressions]
    if not suppressions:
        return diagnostics
    index = _index(checked)
    # A locked diagnostic says itself that the comment has no effect on it.
    matched = filter(None, (_suppression_for(diagnostic, index) for diagnostic in diagnostics))
    used = {_location(suppression.if_unused, files) for suppression in matched if suppression.if_unused}
    unused = [
        suppression.if_unused
        for suppression in suppressions
        if suppression.if_unused
        and _location(suppression.if_unused, files) not in used
        and UNUSED_SUPPRESSION not in suppression.rule_ids
    ]
    return [
        diagnostic
        for diagnostic in (*diagnostics, *unused)
        if diagnostic.locked or _suppression_for(diagnostic, index) is None
    ]


def _location(diagnostic: Diagnostic, files: Files) -> tuple[FilePath, Position]:
    """A comment is in use if it is needed under any of its file's paths."""
    return files.real_path(diagnostic.region.path), diagnostic.region.start


def _index(checked: list[CheckedFile]) -> dict[_Key, Suppression]:
    """Of two suppressions for the same thing, the first is the one that is used."""
    index: dict[_Key, Suppression] = {}
    for file in checked:
        for suppression in file.suppressions:
            for rule_id in suppression.rule_ids:
                index.setdefault(_Key(file.path, suppression.path, suppression.line, rule_id), suppression)
    return index


def _suppression_for(diagnostic: Diagnostic, index: dict[_Key, Suppression]) -> Suppression | None:
    for_line = _Key(diagnostic.owner, diagnostic.region.path, diagnostic.region.start.line, diagnostic.rule)
    return index.get(for_line) or index.get(for_line._replace(line=None))
