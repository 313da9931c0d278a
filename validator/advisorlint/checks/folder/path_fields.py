"""Checks on fields that hold paths of other files."""

import os
import re
from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.folder.path_lookup import RelativePaths
from advisorlint.checks.options import (
    Field,
    Regex,
    Table,
    Text,
)
from advisorlint.checks.registry import check
from advisorlint.readers.document import Notation, read_document, syntax_of

_URL = lazy_regex(r"[a-z][a-z0-9+.-]*://")


def _paths_in(context: FileContext, field: str) -> Iterator[tuple[DataPath, str]]:
    """A field holds one path or a list of them. A map in its place holds something else."""
    in_list = [(path, text) for path, text in context.texts(f"{field}/*") if isinstance(path[-1], int)]
    return ((path, text) for path, text in (*context.texts(field), *in_list) if not _URL.match(text))


@check("folder", public=True)
def existing_paths(
    context: FileContext, *, fields: Sequence[Field], root: Text = ".", prefix_field: Field | None = None
) -> Iterator[Diagnostic]:
    """Each path in the given fields must exist, in exact letter case, and stay inside the root folder. URLs are
    skipped.

    Options:
        fields: Fields that contain a path or a list of paths.
        root: The folder that the paths are relative to, given relative to this file's folder.
        prefix_field: A field that names a folder under `root`. If the file has this field, the paths are relative to
            that folder.
    """
    root_folder = context.folder.resolve(root)
    prefix = context.text(prefix_field) if prefix_field else None
    start = root_folder.resolve(prefix or ".")
    for field in fields:
        for path, text in _paths_in(context, field):
            target = start.resolve(text)
            if not target.is_within(root_folder):
                help_text = f"move what it names into {root_folder.display}"
                yield Diagnostic(f"{format_value(text)} is outside the folder", DataLocation(path), help_text)
            elif missing := _first_missing(context, root_folder, target):
                nearest = Names(context.files.listing(missing.parent)).nearest(missing.name)
                suggestion = nearest and nearest.join(text.rsplit(missing.name, 1))
                help_text = did_you_mean(suggestion) or f"create {target.display}, or correct the path"
                yield Diagnostic(f"{format_value(text)} does not exist", DataLocation(path), help_text)


def _first_missing(context: FileContext, root: FilePath, target: FilePath) -> FilePath | None:
    return RelativePaths(context.files, root).first_missing(target.relative_to(root))


class _Refusal(Table):
    """
    Options:
        field: A field that contains a path or a list of paths.
        is_folder: The path is a folder.
        same_as: The path resolves to this path.
        pattern: The path, as written, contains a match for this regular expression.
        reason: The end of the message, after the path.
        help: The help text, which says how to fix it.
    """

    field: Field
    is_folder: bool = False
    same_as: Text | None = None
    pattern: Regex | None = None
    reason: Text
    help: Text | None = None


@check("folder", public=True)
def refused_paths(context: FileContext, *, refused: Sequence[_Refusal], root: Text = ".") -> Iterator[Diagnostic]:
    """Reports paths that exist but are not allowed. A path is reported if it meets all the conditions of one entry.

    Options:
        refused: The kinds of path that are not allowed.
        root: As for `existing-paths`.
    """
    root_folder = context.folder.resolve(root)
    for refusal in refused:
        for path, text in _paths_in(context, refusal.field):
            target = root_folder.resolve(text)
            if not target.is_within(root_folder) or _first_missing(context, root_folder, target):
                continue
            if refusal.is_folder and not context.files.is_folder(target):
                continue
            if refusal.same_as and target != root_folder.resolve(refusal.same_as):
                continue
            if re.search(refusal.pattern or "", text):
                yield Diagnostic(f"{format_value(text)} {refusal.reason}", DataLocation(path), refusal.help)


def is_listed_in(context: FileContext, file: str, field: str) -> bool:
    """Whether a field of another file holds this file's path, from that file's folder."""
    path = context.folder.resolve(file)
    document = read_document(context.files, path, Notation(syntax_of(path) or "yaml"))
    listed = [value for _, value in select(document.data, field) if isinstance(value, str)]
    return any(path.parent.resolve(os.path.expanduser(value)) == context.path for value in listed)
