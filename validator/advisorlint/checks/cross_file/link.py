"""How one file names another. These are a manifest's `links`, and have nothing to do with Markdown links."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from advisorlint.base.diagnostics import DataLocation
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Span
from advisorlint.checks.context import FileContext
from advisorlint.readers.markdown.labels import labelled

FOLDER = "folder"  # In place of a pointer: the name of the file's folder.


class Lookup(NamedTuple):
    """One way to find a file by a name: an entry of a link's `to`."""

    field: str
    match: str = "exact"
    shared: bool = False  # Whether several files may have one such name, as they may a job title.

    def key(self, text: str) -> str:
        """The form in which names are compared."""
        if self.match == "exact":
            return text
        return " ".join(normalize("NFC", text).casefold().split())


class Mark(NamedTuple):
    """How a graph draws the references that have one label: an entry of a link's `marks`."""

    label: str
    symbol: str
    colour: str = "#555555"


class Link(NamedTuple):
    """A kind of reference. They are in a `field`, or on the lines with a `label` in a `file` beside this one."""

    name: str
    noun: str
    to: tuple[Lookup, ...]
    field: str | None = None
    file: str | None = None
    label: str = ""
    labelled_by: str | None = None  # Another field, or another label, that says what a reference is about.
    marks: tuple[Mark, ...] = ()
    external: str | None = None
    format: str | None = None
    search_project: bool = True  # Whether files of another format may lie anywhere in the project.
    roots: tuple[str, ...] = ()  # Folders of one project whose files may all name each other.
    lender: str | None = None  # For a link that came with a borrowed rule: the lender's files are targets too.

    def is_external(self, text: str) -> bool:
        prefix = self.external
        return prefix is not None and text.lower().startswith(prefix) and bool(text[len(prefix) :].strip())


class Reference(NamedTuple):
    text: str
    location: DataLocation | Span
    path: FilePath


def read_references(context: FileContext, link: Link) -> Iterator[Reference]:
    if link.field:
        for path, text in context.texts(link.field):
            yield Reference(text, DataLocation(path), context.path)
    for document in context.beside(link.file) if link.file else ():
        if document.failure:
            continue
        for span in labelled(document, link.label):
            if span.start < span.end:
                yield Reference(document.source[span], span, document.source.path)
