"""A companion or a copy that is excluded, or that git ignores, causes no finding."""

from collections.abc import Sequence
from functools import cache

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.engine.gitignore import IgnoredPaths, ignore_top
from advisorlint.setup.settings import Settings


def without_skipped_files(
    diagnostics: list[Diagnostic], asked_for: Sequence[FilePath], settings: Settings, files: Files
) -> list[Diagnostic]:
    """A file that is checked although it is skipped keeps its diagnostics, and so does a companion that is named."""

    @cache
    def is_skipped(path: FilePath) -> bool:
        if settings.excludes(path):
            return True
        return settings.use_gitignore and path in ignored_below(ignore_top(path.parent, asked_for, files))

    @cache
    def ignored_below(top: FilePath) -> IgnoredPaths:
        return IgnoredPaths(top, files)

    def is_kept(diagnostic: Diagnostic) -> bool:
        at_fault = diagnostic.caused_by or diagnostic.region.path
        if at_fault == diagnostic.owner or diagnostic.locked or not is_skipped(at_fault):
            return True
        return is_skipped(diagnostic.owner) or (at_fault in asked_for and not settings.exclude_named)

    return list(filter(is_kept, diagnostics))
