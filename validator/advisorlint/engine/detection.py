"""Which format a file is in."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath, Glob
from advisorlint.base.pointers import select
from advisorlint.base.similarity import Names
from advisorlint.readers.document import Document, Notation, read_document
from advisorlint.setup.catalogue import Catalogue
from advisorlint.setup.formats import Format

_KEY_LINE = re.compile(r"""^[ \t\[]*+["']?([\w-]{1,80})["']?[ \t]*+[:=\]]""", re.MULTILINE)

Condition = Mapping[str, Any]  # One `[[detect]]` table of a manifest.


class Detection(NamedTuple):
    format: Format
    document: Document


def detect_format(path: FilePath, catalogue: Catalogue, files: Files, forced: str | None = None) -> Detection | None:
    """Find a file's format, and read the file in it. `forced` is a format that the user has named."""
    if not forced and (detection := first_match(path, catalogue.by_precedence, files)):
        return detection
    format = catalogue.formats[forced] if forced else format_of_dangling_link(path, catalogue, files)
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
            if "beside" in condition and not _has_any_beside(path, condition["beside"], files):
                continue
            if shared_notation not in documents:
                documents[shared_notation] = read_document(files, path, shared_notation)
            document = documents[shared_notation]
            if _is_true(condition, document):
                return Detection(format, _in_notation(document, notation))
    return None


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
    any_companion = Glob(*(pattern for format in formats for pattern in format.companions))
    for folder in sorted(any_companion.roots(path)):
        for candidate in files.find(folder, "*"):
            detection = first_match(candidate, formats, files)
            if detection and folder in Glob(*detection.format.companions).roots(path):
                return candidate
    return None


def _has_any_beside(path: FilePath, relative_paths: list[str], files: Files) -> bool:
    return any(files.exists(path.parent.resolve(relative_path)) for relative_path in relative_paths)


def _is_true(condition: Condition, document: Document) -> bool:
    if "key" in condition and not _has_key(document, condition["key"]):
        return False
    if "field" in condition and not _has_field(document, condition):
        return False
    if document.failure and document.failure.kind != "syntax":  # With no text to go by, the files beside it decide.
        return "sections" not in condition or "beside" in condition
    return all(_has_section(document, name) for name in condition.get("sections", ()))


def _has_field(document: Document, condition: Condition) -> bool:
    values = [value for _, value in select(document.data, condition["field"])]
    if "like" in condition:
        return any(isinstance(value, str) and _is_like(value, condition["like"]) for value in values)
    if "equals" in condition:
        return condition["equals"] in values
    return bool(values)


def _is_like(text: str, name: str) -> bool:
    """Whether a text is the name, or a typo of it."""
    return _names(name).correct_typo(text) is not None


@cache
def _names(name: str) -> Names:
    return Names([name])


def _has_key(document: Document, key: str) -> bool:
    """A typo in the key, or in the syntax around it, must not let a file pass as something with fewer rules."""
    written = _KEY_LINE.findall(document.source.text) if document.failure else document.written
    if not isinstance(written, dict | list):
        return False
    return key in written or any(_is_like(str(written_key), key) for written_key in written)


def _has_section(document: Document, name: str) -> bool:
    text = document.source.text.lower()
    if not all(word in text for word in name.lower().split()):  # Far quicker than parsing the Markdown.
        return False
    try:
        return bool(document.outline.named(name))
    except ReadError:
        return False
