"""The check that private files stay out of version control."""

from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import NonEmpty, Text
from advisorlint.checks.registry import check
from advisorlint.disk.gitignore import IgnoredPaths
from advisorlint.disk.projects import repository_top


@check("folder")
def ignored_by_git(context: FileContext, *, files: NonEmpty[Text]) -> Iterator[Diagnostic]:
    """Git must ignore the given files, if they exist. They are never read.

    Options:
        files: Globs relative to this file's folder.
    """
    for glob in files:
        for path in context.files.find(context.folder, glob):
            if not _is_ignored(context.files.real_path(path.parent).child(path.name), context):
                name = path.relative_to(context.folder)
                yield Diagnostic(f"{name} is private, and git does not ignore it", fingerprint_parts=[name])


def _is_ignored(path: FilePath, context: FileContext) -> bool:
    """Outside a repository, any folder above may become the top of one."""
    *_, file_system_root = path.parents
    top = repository_top(path.parent, context.files) or file_system_root
    return path in IgnoredPaths(top, context.files)
