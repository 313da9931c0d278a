"""Checks that depend on the bundle, such as a plugin, that a file is part of."""

from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import select, to_pointer
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.data.known_names import entries_of
from advisorlint.checks.options import Field, NonEmpty, Table, Text
from advisorlint.checks.registry import check
from advisorlint.readers.document import read_data_file


class _Bundle(Table):
    """
    Options:
        marker: A bundle's folder contains a file or folder of this name.
        own_folder: The name of a folder whose files belong to the project itself, even inside a bundle.
        manifest: The file that has the bundle's `name`, relative to its folder.
    """

    marker: Text
    own_folder: Text
    manifest: Text | None = None


def _top_folder(context: FileContext, bundle: _Bundle) -> FilePath | None:
    """The nearest folder above the file that is a bundle's, or the project's own."""
    for folder in context.path.parents:
        if folder.name == bundle.own_folder or context.files.exists(folder.child(bundle.marker)):
            return folder
    return None


@check("folder")
def keys_outside_bundles(context: FileContext, *, fields: NonEmpty[Field], bundle: _Bundle) -> Iterator[Diagnostic]:
    """A file in a bundle must not have the given fields.

    Options:
        fields: The fields.
        bundle: How to recognise a bundle.
    """
    paths = [path for field in fields for path, value in context.values(field) if value]
    top = _top_folder(context, bundle) if paths else None
    if top and top.name != bundle.own_folder:
        for path in paths:
            yield Diagnostic(f"{context.document.name(path)} has no effect", DataLocation(path, key=True))


@check("folder")
def named_files_lack_switch(
    context: FileContext, *, field: Field, files: Text, switch: Text, bundle: _Bundle
) -> Iterator[Diagnostic]:
    """No file of the same bundle or project that a field names may have a certain switch turned on.

    Options:
        field: A list of names, or a text with commas between them. A name may have its bundle's and a colon before it.
        files: A path from the bundle's folder or the project's own, in which `*` stands for the name.
        switch: The key that must not be true.
        bundle: How to recognise a bundle.
    """
    entries = entries_of(context, field)
    top = _top_folder(context, bundle) if entries else None
    if top is None:
        return
    prefixes = ["", *_bundle_names(context, top, bundle)]
    for entry in entries:
        prefix, _, name = entry.name.rpartition(":")
        if prefix not in prefixes or not name.isprintable() or "/" in name:
            continue
        path = top.resolve(files.replace("*", name))
        if any(value is True for _, value in select(read_data_file(context.files, path).data, to_pointer((switch,)))):
            message = f"{format_value(entry.name)} has {switch}: true in {path.display}"
            yield Diagnostic(message, entry.location(context.document), caused_by=path)


def _bundle_names(context: FileContext, top: FilePath, bundle: _Bundle) -> Sequence[str]:
    if bundle.manifest is None:
        return []
    return [name for _, name in select(read_data_file(context.files, top.resolve(bundle.manifest)).data, "/name")]
