"""The check that a file exists when the body tells the model to read or run it."""

import posixpath
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.checks.context import FileContext
from advisorlint.checks.folder.markdown_links import outside_links, paths_in_code, report_missing
from advisorlint.checks.folder.path_lookup import RelativePaths
from advisorlint.checks.options import NonEmpty, Text
from advisorlint.checks.prose.file_mentions import use_of_path
from advisorlint.checks.registry import check
from advisorlint.readers.markdown.links import MarkdownLink, read_links
from advisorlint.readers.markdown.outline import covers

_FILE_NAME = lazy_regex(r"[\w-][\w.-]*\.\w+")
_STAND_IN = lazy_regex(r"(?i)(?:foo|bar|x+|xyz|file|file-?name|name|topic|(?:my|your|some)[_-].*)\.\w+")


@check("folder")
def files_to_read_exist(
    context: FileContext, *, folders: NonEmpty[Text], top_markers: NonEmpty[Text]
) -> Iterator[Diagnostic]:
    """A path in a code span must exist, if the words around it say to read or run it.

    Options:
        folders: Only paths under one of these are checked.
        top_markers: A path may also start from a folder above the file, up to the first that has one of these.
    """
    document = context.document
    own_folder = RelativePaths(context.files, context.folder)
    mentions = [mention for mention in paths_in_code(document, folders) if _is_missing(context, mention, top_markers)]
    if not mentions:
        return
    links = read_links(document.source, document.body.start, document.outline)
    uses = {mention: use_of_path(document, mention.span) for mention in outside_links(document, mentions, links)}
    written = {_path(mention) for mention, use in uses.items() if use == "write"}
    for mention, use in uses.items():
        if (
            use == "read"
            and _path(mention) not in written
            and not covers(document.outline.comments, mention.span.start)
        ):
            diagnostic = report_missing(document, mention, _path(mention), [own_folder])
            yield (
                diagnostic
                if diagnostic.fix
                else diagnostic._replace(help="add the file, or correct or remove the path")
            )


def _path(mention: MarkdownLink) -> str:
    return posixpath.normpath(mention.target.partition("#")[0])


def _is_missing(context: FileContext, mention: MarkdownLink, top_markers: NonEmpty[Text]) -> bool:
    path = _path(mention)
    name = posixpath.basename(path)
    if not _FILE_NAME.fullmatch(name) or _STAND_IN.fullmatch(name) or "..." in path:
        return False
    if RelativePaths(context.files, context.folder).exists(path):
        return False
    real_folder = context.files.real_path(context.path).parent
    others = {*_folders_up(context, context.folder, top_markers), *_folders_up(context, real_folder, top_markers)}
    return not any(context.files.exists(folder.resolve(path)) for folder in others - {context.folder})


def _folders_up(context: FileContext, start: FilePath, top_markers: NonEmpty[Text]) -> list[FilePath]:
    """With no marker above the file, its project is not known, so only the folders up to the working one count."""
    folders = []
    for folder in (start, *start.parents):
        folders.append(folder)
        if any(context.files.exists(folder.child(marker)) for marker in top_markers):
            return folders
    return [start, *(folder for folder in folders if folder.is_within(FilePath.working_folder()))]
