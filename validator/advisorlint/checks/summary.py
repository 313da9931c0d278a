"""Files that are checked against each other, as small summaries with an index."""

import os
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple, Protocol
from unicodedata import normalize

from advisorlint.base.diagnostics import DataLocation
from advisorlint.base.files import Folder
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.similarity import Names
from advisorlint.base.source import Source, Span
from advisorlint.checks.context import FileContext
from advisorlint.checks.debates import labelled
from advisorlint.readers.document import Document

FOLDER = "folder"  # In place of a pointer: the name of the file's folder.


class Step(NamedTuple):
    """One way to find a member by a name."""

    field: str
    match: str = "exact"

    def key(self, text: str) -> str:
        return text if self.match == "exact" else " ".join(normalize("NFC", text).casefold().split())


class Link(NamedTuple):
    """How files name other files: in a field, or on the labelled lines of a file beside them."""

    name: str
    noun: str
    to: tuple[Step, ...]
    field: str | None = None
    file: str | None = None
    label: str = ""
    external: str | None = None
    format: str | None = None

    def is_external(self, text: str) -> bool:
        prefix = self.external
        return prefix is not None and text.lower().startswith(prefix) and bool(text[len(prefix) :].strip())


class Reference(NamedTuple):
    text: str
    at: DataLocation | Span
    path: str


class FileSummary:
    """What is kept of a file once its document is gone."""

    __slots__ = ("flawed", "format", "path", "references", "values")

    def __init__(self, document: Document, format: str, pointers: Iterable[str]) -> None:
        self.path = document.source.path
        self.format = format
        self.values: dict[str, list[tuple[DataPath, str]]] = {
            pointer: [(path, str(one)) for path, one in select(document.data, pointer) if type(one) in (str, int)]
            for pointer in pointers
        }
        # Only a checked file has these two.
        self.references: dict[str, list[Reference]] = {}
        self.flawed: frozenset[DataPath] = frozenset()

    def texts(self, field: str) -> list[str]:
        if field == FOLDER:
            return [os.path.basename(os.path.dirname(self.path))]
        return [text for _, text in self.values.get(field, ()) if text]

    def name(self, link: Link) -> str | None:
        """What the link's first step knows it by."""
        return next(iter(self.texts(link.to[0].field)), None)


def references(context: FileContext, link: Link) -> Iterator[Reference]:
    if link.field and not context.document.failure:
        yield from (Reference(text, DataLocation(path), context.path) for path, text in context.texts(link.field))
    for document in context.beside(link.file) if link.file else ():
        for span in () if document.failure else labelled(document, link.label):
            if span.start < span.end:
                yield Reference(document.source[span], span, document.source.path)


class Collection:
    def __init__(self, folder: Folder, members: list[FileSummary]) -> None:
        self.folder = folder
        self.members = members
        self._indices: dict[Step, dict[str, list[FileSummary]]] = {}
        self._suggestions: dict[Link, Names] = {}
        self._namers: dict[Link, dict[tuple[Step, str, str], list[FileSummary]]] = {}
        self._blind: dict[Link, bool] = {}

    def index(self, step: Step) -> dict[str, list[FileSummary]]:
        if step not in self._indices:
            index = self._indices[step] = {}
            for member in self.members:
                for key in dict.fromkeys(map(step.key, member.texts(step.field))):
                    index.setdefault(key, []).append(member)
        return self._indices[step]

    def resolve(self, link: Link, text: str) -> tuple[Step, list[FileSummary]]:
        """The first step that matches decides. With no match, the list is empty."""
        for step in link.to:
            key, index = step.key(text), self.index(step)
            if step.match == "part" and key:
                found = list(dict.fromkeys(one for name, holders in index.items() if key in name for one in holders))
            else:
                found = index.get(key, [])
            if found:
                return step, found
        return link.to[-1], []

    def names(self, link: Link) -> set[str]:
        """Everything that a reference may say."""
        return {text for step in link.to for one in self.members for text in one.texts(step.field)}

    def suggestions(self, link: Link) -> Names:
        if link not in self._suggestions:
            self._suggestions[link] = Names(self.names(link))
        return self._suggestions[link]

    def is_blind(self, link: Link) -> bool:
        """Whether some member's name is not known, because its file is broken. It might be the one that is meant."""
        if link not in self._blind:
            self._blind[link] = any(member.name(link) is None for member in self.members)
        return self._blind[link]

    def answering(self, link: Link, member: FileSummary, text: str) -> Iterator[FileSummary]:
        """The other members that `text` means and that name `member` in turn."""
        if link not in self._namers:
            namers = self._namers[link] = {}
            for one in self.members:
                said = one.texts(link.field) if link.field else [r.text for r in one.references.get(link.name, ())]
                for step in link.to:
                    for key in one.texts(step.field):
                        for target in said:
                            namers.setdefault((step, step.key(key), link.to[0].key(target)), []).append(one)
        step, _ = self.resolve(link, text)
        own = [name for one in link.to for name in member.texts(one.field)]
        keys = ((step, step.key(text), link.to[0].key(name)) for name in own)
        return (other for key in keys for other in self._namers[link].get(key, ()) if other is not member)


class Neighbourhood(Protocol):
    """Where a collection check gets other files from."""

    def collection(self, member: FileSummary) -> Collection: ...
    def targets(self, member: FileSummary, link: Link) -> Collection: ...
    def open(self, member: FileSummary) -> Document: ...
    def read(self, path: str) -> Source: ...


class Peer:
    """A checked file among the others of its collection."""

    def __init__(self, member: FileSummary, around: Neighbourhood) -> None:
        self.member = member
        self.path = member.path
        self.around = around
        self.read = cache(around.read)

    @cached_property
    def document(self) -> Document:
        """Read again, so ask for it only once there is a fault."""
        return self.around.open(self.member)
