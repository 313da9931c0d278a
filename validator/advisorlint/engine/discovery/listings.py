"""The files that another file has its host load, wherever they lie: a manifest's `[[lists]]`."""

from collections.abc import Iterator, Mapping
from functools import partial

from advisorlint.base.paths import FilePath
from advisorlint.checks.folder.written_paths import WrittenPaths
from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format, Listing
from advisorlint.readers.document import Document, read_document

_FormatsByPath = Mapping[FilePath, str]


def listed_format(path: FilePath, catalogue: Catalogue, files: Files) -> str | None:
    """The format that a file in a folder above gives to this one."""
    if not path.endswith(catalogue.listed_extensions):
        return None
    for formats in _formats_from_above(path.parent, catalogue, files):
        if path in formats:
            return formats[path] if path.endswith(catalogue.formats[formats[path]].extensions) else None
    return None


def may_be_listed(path: FilePath, catalogue: Catalogue, files: Files) -> bool:
    """Whether a file in a folder above lists this one, or does not parse and so might."""
    for root in path.parents:
        for format, document in _listing_files(root, catalogue, files):
            if document.failure:
                return True
            listed = partial(_all_listed, format, document, root, files)
            if path in files.remember(("listed", format, document.source.path), listed):
                return True
    return False


def _all_listed(format: Format, document: Document, root: FilePath, files: Files) -> set[FilePath]:
    return {path for listing in format.lists for path in _paths_of(listing, document, root, files)}


def _formats_from_above(folder: FilePath, catalogue: Catalogue, files: Files) -> tuple[_FormatsByPath, ...]:
    """One table for each folder that has any, the nearest first."""

    def find() -> tuple[_FormatsByPath, ...]:
        own_tables = (_formats_from(root, catalogue, files) for root in (folder, *folder.parents))
        return tuple(filter(None, own_tables))

    return files.remember(("formats from above", catalogue, folder), find)


def _formats_from(root: FilePath, catalogue: Catalogue, files: Files) -> _FormatsByPath:
    def find() -> _FormatsByPath:
        return {
            path: listing.format
            for format, document in _listing_files(root, catalogue, files)
            for listing in format.lists
            if listing.format
            for path in _paths_of(listing, document, root, files)
        }

    return files.remember(("formats from", catalogue, root), find)


def _listing_files(root: FilePath, catalogue: Catalogue, files: Files) -> Iterator[tuple[Format, Document]]:
    for format in catalogue.with_lists:
        paths = (root.resolve(glob) for glob in format.files if not files.is_known_to_lack(root, glob))
        for path in filter(files.is_file, paths):
            yield format, files.remember(("document", format, path), partial(_read, path, format, files))


def _read(path: FilePath, format: Format, files: Files) -> Document:
    return read_document(files, path, format.notation(path))


def _paths_of(listing: Listing, document: Document, root: FilePath, files: Files) -> Iterator[FilePath]:
    targets = [root]
    if listing.field:
        paths = WrittenPaths(document.data, files, root, listing.entries).in_field(listing.field)
        targets = [path.target for path in paths if path.target.is_within(path.root)]
    for target in targets:
        if not listing.files:
            yield target
        for glob in listing.files:
            yield from files.find(target, glob)
