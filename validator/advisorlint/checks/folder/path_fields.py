"""Checks on fields that hold paths of other files."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.folder.path_lookup import RelativePaths
from advisorlint.checks.registry import check
from advisorlint.readers.document import Notation, read_document, syntax_of

_URL = lazy_regex(r"[a-z][a-z0-9+.-]*://")


def _paths_in(context: FileContext, field: str) -> Iterator[tuple[DataPath, str]]:
    """A field holds one path or a list of them. A map in its place holds something else."""
    in_list = [(path, text) for path, text in context.texts(f"{field}/*") if isinstance(path[-1], int)]
    return ((path, text) for path, text in (*context.texts(field), *in_list) if not _URL.match(text))


@check("folder")
def existing_paths(
    context: FileContext, fields: Sequence[str], root: str = ".", prefix_field: str | None = None
) -> Iterator[Diagnostic]:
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


@check("folder")
def refused_paths(context: FileContext, refused: list[dict[str, Any]], root: str = ".") -> Iterator[Diagnostic]:
    root_folder = context.folder.resolve(root)
    for refusal in refused:
        for path, text in _paths_in(context, refusal["field"]):
            target = root_folder.resolve(text)
            if not target.is_within(root_folder) or _first_missing(context, root_folder, target):
                continue
            if refusal.get("is_folder") and not context.files.is_folder(target):
                continue
            if "same_as" in refusal and target != root_folder.resolve(refusal["same_as"]):
                continue
            if re.search(refusal.get("pattern", ""), text):
                yield Diagnostic(f"{format_value(text)} {refusal['reason']}", DataLocation(path), refusal.get("help"))


def is_listed_in(context: FileContext, file: str, field: str) -> bool:
    """Whether a field of another file holds this file's path, from that file's folder."""
    path = context.folder.resolve(file)
    document = read_document(context.files, path, Notation(syntax_of(path) or "yaml"))
    listed = [value for _, value in select(document.data, field) if isinstance(value, str)]
    return any(path.parent.resolve(os.path.expanduser(value)) == context.path for value in listed)
