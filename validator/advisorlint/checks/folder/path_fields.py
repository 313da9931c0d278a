"""Checks on fields that hold paths of other files."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.folder.path_lookup import RelativePaths
from advisorlint.checks.folder.written_paths import Entries, WrittenPath, WrittenPaths
from advisorlint.checks.options import (
    Field,
    Regex,
    Table,
    Text,
)
from advisorlint.checks.registry import check
from advisorlint.readers.document import read_data_file


def _valid_paths(
    context: FileContext, field: str, root: str, entries: Entries | None, prefix: str = "."
) -> Iterator[WrittenPath]:
    """The paths in a field, except those that the schema has rejected."""
    for base, record in context.document.records():
        if not select(record, field):  # Most fields are not there.
            continue
        root_folder = context.folder.resolve(root)
        paths = WrittenPaths(record, context.files, root_folder, entries, root_folder.resolve(prefix))
        for path in paths.in_field(field, base):
            if not context.is_invalid(path.at) and not (path.root_at and context.is_invalid(path.root_at)):
                yield path


@check("folder", public=True)
def existing_paths(
    context: FileContext,
    *,
    fields: Sequence[Field],
    root: Text = ".",
    start: Text = ".",
    prefix_field: Field | None = None,
    entries: Entries | None = None,
) -> Iterator[Diagnostic]:
    """Each path in the given fields must exist, in exact letter case, and stay inside the root folder. URLs are
    skipped.

    Options:
        fields: Fields that contain a path or a list of paths.
        root: The folder that the paths are relative to, given relative to this file's folder.
        start: A folder under `root` that the paths are relative to instead. They may still lead anywhere in `root`.
        prefix_field: A field that names a folder under `root`. If the file has this field, the paths are relative to
            that folder.
        entries: For a file with entries that each name a folder. An entry's other paths are relative to its folder,
            and are skipped if that is not there.
    """
    prefix = context.text(prefix_field) if prefix_field else None
    for field in fields:
        for path in _valid_paths(context, field, root, entries, prefix or start):
            written = format_value(path.text)
            if not path.target.is_within(path.root):
                help_text = f"move what it names into {path.root.display}"
                yield Diagnostic(f"{written} is outside the folder", DataLocation(path.at), help_text)
            elif missing := _first_missing(context, path):
                nearest = Names(context.files.listing(missing.parent)).nearest(missing.name)
                suggestion = nearest and nearest.join(path.text.rsplit(missing.name, 1))
                help_text = did_you_mean(suggestion) or f"create {path.target.display}, or correct the path"
                yield Diagnostic(f"{written} does not exist", DataLocation(path.at), help_text)


def _first_missing(context: FileContext, path: WrittenPath) -> FilePath | None:
    return RelativePaths(context.files, path.root).first_missing(path.target.relative_to(path.root))


class _Refusal(Table):
    """
    Options:
        field: A field that contains a path or a list of paths.
        is_folder: The path is a folder.
        is_file: The path is a file.
        same_as: The path resolves to this path.
        pattern: The path, as written, contains a match for this regular expression.
        reason: The end of the message, after the path.
        help: The help text, which says how to fix it.
    """

    field: Field
    is_folder: bool = False
    is_file: bool = False
    same_as: Text | None = None
    pattern: Regex | None = None
    reason: Text
    help: Text | None = None


@check("folder", public=True)
def refused_paths(
    context: FileContext, *, refused: Sequence[_Refusal], root: Text = ".", entries: Entries | None = None
) -> Iterator[Diagnostic]:
    """Reports paths that exist but are not allowed. A path is reported if it meets all the conditions of one entry.

    Options:
        refused: The kinds of path that are not allowed.
        root: As for `existing-paths`.
        entries: As for `existing-paths`.
    """
    for refusal in refused:
        for path in _valid_paths(context, refusal.field, root, entries):
            if path.target.is_within(path.root) and _is_refused(context, path, refusal):
                yield Diagnostic(f"{format_value(path.text)} {refusal.reason}", DataLocation(path.at), refusal.help)


def _is_refused(context: FileContext, path: WrittenPath, refusal: _Refusal) -> bool:
    if not re.search(refusal.pattern or "", path.text) or _first_missing(context, path):
        return False
    if refusal.is_folder and not context.files.is_folder(path.target):
        return False
    if refusal.is_file and not context.files.is_file(path.target):
        return False
    return not refusal.same_as or path.target == path.root.resolve(refusal.same_as)


def maps_that_list(context: FileContext, file: str, field: str) -> list[Any]:
    """The maps or lists in which a field of another file holds this file's path, from that file's folder."""
    path = context.folder.resolve(file)
    document = read_data_file(context.files, path)
    return [
        document.value(at[:-1])
        for at, value in select(document.data, field)
        if isinstance(value, str) and path.parent.resolve(os.path.expanduser(value)) == context.path
    ]
