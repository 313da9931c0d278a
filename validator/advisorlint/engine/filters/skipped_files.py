"""A companion or a copy that is excluded, or that git ignores, causes no finding."""

from collections.abc import Sequence
from functools import cache

from advisorlint.base.diagnostics import Diagnostic, split_off
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.disk.gitignore import IgnoredPaths, ignore_top


def split_off_skipped(
    diagnostics: list[Diagnostic], asked_for: Sequence[FilePath], settings: Settings, files: Files
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The diagnostics to report, and those that a skipped file causes.

    A file that is checked although it is skipped keeps its diagnostics, and so does a companion that is named.
    """

    @cache
    def is_skipped(path: FilePath) -> bool:
        if settings.excludes(path):
            return True
        return settings.use_gitignore and path in ignored_below(ignore_top(path.parent, asked_for, files))

    @cache
    def ignored_below(top: FilePath) -> IgnoredPaths:
        return IgnoredPaths(top, files)

    def is_due_to_skipped_file(diagnostic: Diagnostic) -> bool:
        at_fault = diagnostic.caused_by or diagnostic.region.path
        if at_fault == diagnostic.owner or diagnostic.locked or not is_skipped(at_fault):
            return False
        is_named = at_fault in asked_for and not settings.exclude_named
        return not (is_skipped(diagnostic.owner) or is_named)

    return split_off(is_due_to_skipped_file, diagnostics)
