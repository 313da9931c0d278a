"""Which format a file is in."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files
from advisorlint.disk.globs import cached_glob
from advisorlint.engine.discovery.conditions import Condition, is_true_of_document, is_true_of_path
from advisorlint.engine.discovery.listings import listed_format
from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format
from advisorlint.readers.document import Document, Notation, read_document


class Detection(NamedTuple):
    format: Format
    document: Document


def detect_format(path: FilePath, catalogue: Catalogue, files: Files, forced: str | None = None) -> Detection | None:
    """Find a file's format, and read the file in it. `forced` is a format that the user has named."""
    detection = None if forced else first_match(path, catalogue.formats_by_path.candidates(path), files)
    if detection and not detection.format.fallback:
        return detection
    name = forced or listed_format(path, catalogue, files)
    if detection and name in (None, *(format.id for format in detection.format.lineage)):
        return detection
    format = catalogue.formats[name] if name else format_of_dangling_link(path, catalogue, files)
    return Detection(format, read_document(files, path, format.notation(path))) if format else None


def first_match(path: FilePath, formats: Iterable[Format], files: Files) -> Detection | None:
    """The first format whose globs match, and that has a true detection condition or needs none."""
    documents: dict[Notation, Document] = {}  # Formats that are written alike share one parse.
    for format in formats:
        if not format.matches_path(path):
            continue
        notation = format.notation(path)
        shared_notation = notation._replace(schema_lists=None)
        for condition in format.detect or ({},):
            if not is_true_of_path(condition, path, files):
                continue
            if shared_notation not in documents:
                documents[shared_notation] = read_document(files, path, shared_notation)
            document = documents[shared_notation]
            if is_true_of_document(condition, document) or _is_true_in_folder(condition, path.parent, format, files):
                return Detection(format, _in_notation(document, notation))
    return None


def _is_true_in_folder(condition: Condition, folder: FilePath, format: Format, files: Files) -> bool:
    if not condition.get("any-in-folder"):
        return False
    key = (folder, format, format.detect.index(condition))
    return files.remember(key, partial(_is_true_of_any_file, condition, folder, format, files))


def _is_true_of_any_file(condition: Condition, folder: FilePath, format: Format, files: Files) -> bool:
    paths = filter(format.matches_path, files.find(folder, "*"))
    return any(is_true_of_document(condition, read_document(files, path, format.notation(path))) for path in paths)


def _in_notation(document: Document, notation: Notation) -> Document:
    if document.failure and document.failure.kind == "syntax":
        return Document(document.source, notation)  # The format's keys help to explain a syntax error.
    document.notation = notation
    return document


def format_of_dangling_link(path: FilePath, catalogue: Catalogue, files: Files) -> Format | None:
    """The format that a dangling link would have led to, going by the folder that it lies in."""
    folder_name = path.parent.name
    formats = [format for format in catalogue.by_precedence if folder_name in format.installed_in]
    return formats[-1] if formats and files.is_link(path) and not files.exists(path) else None


def find_owner(path: FilePath, catalogue: Catalogue, files: Files) -> FilePath | None:
    """The file that this one is a companion of."""
    formats = catalogue.by_precedence
    any_companion = cached_glob(*(pattern for format in formats for pattern in format.companions))
    for folder in sorted(any_companion.roots(path)):
        for candidate in files.find(folder, "*"):
            detection = first_match(candidate, formats, files)
            if detection and folder in cached_glob(*detection.format.companions).roots(path):
                return candidate
    return None
