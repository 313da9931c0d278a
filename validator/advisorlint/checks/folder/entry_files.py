"""Checks that compare each entry of a catalogue with a file in the entry's folder."""

from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, select, to_pointer
from advisorlint.base.wording import format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.folder.written_paths import Entries, WrittenPaths
from advisorlint.checks.options import NonEmpty, Text
from advisorlint.checks.registry import check
from advisorlint.readers.document import read_data_file


def _entries_with_file(
    context: FileContext, root: str, entries: Entries, file: str
) -> Iterator[tuple[DataPath, dict[str, Any], FilePath]]:
    """Each entry whose folder has the file: where the entry is, its data, and the file's path."""
    paths = WrittenPaths(context.document.data, context.files, context.folder.resolve(root), entries)
    for folder in paths.in_field(entries.folder):
        path = folder.target.resolve(file)
        if not context.is_invalid(folder.at) and path.is_within(folder.root) and context.files.is_file(path):
            yield folder.at[:-1], context.document.value(folder.at[:-1]), path


@check("folder")
def entries_stand_alone(
    context: FileContext, *, root: Text, entries: Entries, file: Text, switch: Text, keys: NonEmpty[Text]
) -> Iterator[Diagnostic]:
    """An entry that turns a switch off, and has some keys, must not have a certain file in its folder.

    Options:
        root: As for `existing-paths`.
        entries: As for `existing-paths`.
        file: The file, relative to the entry's folder.
        switch: The entry's key that is false.
        keys: Keys of the entry, with a slash before an inner key. It has at least one of them.
    """
    for at, entry, path in _entries_with_file(context, root, entries, file):
        present = [key.replace("/", ".") for key in keys if select(entry, f"/{key}")]
        if present and entry.get(switch) is False:
            names = join_words(present)
            message = f"{context.document.name(at)} has {names} and {switch} is false, but {path.display} exists"
            help_text = f"remove {switch}, or move {names} into that file"
            yield Diagnostic(message, DataLocation((*at, switch), key=True), help_text)


@check("folder")
def entries_agree(context: FileContext, *, root: Text, entries: Entries, file: Text, key: Text) -> Iterator[Diagnostic]:
    """If both an entry and a file in its folder have a text under some key, it must be the same.

    Options:
        root: As for `existing-paths`.
        entries: As for `existing-paths`.
        file: The file, relative to the entry's folder.
        key: The key.
    """
    document = context.document
    for at, entry, path in _entries_with_file(context, root, entries, file):
        own = entry.get(key)
        if not isinstance(own, str):
            continue
        for _, other in select(read_data_file(context.files, path).data, to_pointer((key,))):
            if isinstance(other, str) and other and other != own:
                name = document.name((*at, key))
                message = f"{name} is {format_value(own)}, but {path.display} has {format_value(other)}"
                yield Diagnostic(message, DataLocation((*at, key)), caused_by=path)
