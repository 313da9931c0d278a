"""Files that are checked against each other, as small summaries with an index."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.similarity import Names
from advisorlint.checks.context import FileContext
from advisorlint.checks.links import FOLDER, Link, Lookup, Reference
from advisorlint.readers.document import Document


class FileSummary:
    """What is kept of a file once its document is gone: the fields that cross-file checks ask for."""

    __slots__ = ("facts", "format", "invalid_paths", "path", "references", "values")

    def __init__(self, document: Document, format: str, pointers: Iterable[str]) -> None:
        self.path = document.source.path
        self.format = format
        self.values = {pointer: _names_at(document, pointer) for pointer in pointers}
        # Only the summary of a checked file has these three.
        self.references: dict[str, list[Reference]] = {}
        self.invalid_paths: frozenset[DataPath] = frozenset()
        self.facts: dict[str, Any] = {}

    def texts(self, field: str) -> list[str]:
        if field == FOLDER:
            return [self.path.parent.name]
        return [text for _, text in self.values.get(field, ()) if text]

    def name(self, link: Link) -> str | None:
        """The name that the link's first lookup knows this file by."""
        return next(iter(self.texts(link.to[0].field)), None)

    def names(self, link: Link) -> list[str]:
        """Every name that the link may know this file by."""
        return [text for lookup in link.to for text in self.texts(lookup.field)]

    def referenced_names(self, link: Link) -> list[str]:
        if link.field:
            return self.texts(link.field)
        return [reference.text for reference in self.references.get(link.name, ())]


def _names_at(document: Document, pointer: str) -> list[tuple[DataPath, str]]:
    """The texts and whole numbers that a pointer names."""
    matches = []
    if document.has_records and not document.failure:
        matches = [match for base, record in document.records() for match in select(record, pointer, base)]
    # In a file of records, a pointer may also start from the list of them, as `/*/tag` does.
    matches = matches or select(document.data, pointer)
    return [(path, str(value)) for path, value in matches if type(value) in (str, int)]


class Resolution(NamedTuple):
    """The files that a name means, and the lookup that found them."""

    lookup: Lookup
    targets: list[FileSummary]


class _BackReference(NamedTuple):
    """A file that a lookup finds under `name` has a reference to `referenced_name`."""

    lookup: Lookup
    name: str
    referenced_name: str


class Collection:
    """The files of one kind under one root, with indexes that are built as they are needed.

    `targets_of(link)` gives the collection in which a link's references are looked up. `context(summary)` reads a file
    again, so call it only once there is something to report.
    """

    def __init__(
        self,
        root: FilePath,
        summaries: list[FileSummary],
        files: Files,
        *,
        targets_of: Callable[[Link], "Collection"],
        context: Callable[[FileSummary], FileContext],
    ) -> None:
        self.root = root
        self.summaries = summaries
        self.files = files
        self.targets_of = targets_of
        self.context = context
        self._indexes: dict[Lookup, dict[str, list[FileSummary]]] = {}
        self._suggestions: dict[Link, Names] = {}
        self._back_references: dict[Link, dict[_BackReference, list[FileSummary]]] = {}
        self._has_unknown_name: dict[Link, bool] = {}

    def index(self, lookup: Lookup) -> dict[str, list[FileSummary]]:
        if lookup not in self._indexes:
            index = self._indexes[lookup] = {}
            for summary in self.summaries:
                for key in dict.fromkeys(map(lookup.key, summary.texts(lookup.field))):
                    index.setdefault(key, []).append(summary)
        return self._indexes[lookup]

    def resolve(self, link: Link, text: str) -> Resolution:
        """The first lookup that matches decides. With no match, there are no targets."""
        for lookup in link.to:
            if targets := self._look_up(lookup, text):
                return Resolution(lookup, targets)
        return Resolution(link.to[-1], [])

    def _look_up(self, lookup: Lookup, text: str) -> list[FileSummary]:
        key, index = lookup.key(text), self.index(lookup)
        if lookup.match != "part" or not key:
            return index.get(key, [])
        containing = (summary for name, summaries in index.items() if key in name for summary in summaries)
        return list(dict.fromkeys(containing))

    def names(self, link: Link) -> set[str]:
        """Everything that a reference may say."""
        return {name for summary in self.summaries for name in summary.names(link)}

    def suggestions(self, link: Link) -> Names:
        if link not in self._suggestions:
            self._suggestions[link] = Names(self.names(link))
        return self._suggestions[link]

    def has_unknown_name(self, link: Link) -> bool:
        """Whether some file's name is not known, because that file is broken. It might be the one that is meant."""
        if link not in self._has_unknown_name:
            self._has_unknown_name[link] = any(summary.name(link) is None for summary in self.summaries)
        return self._has_unknown_name[link]

    def referring_back(self, link: Link, summary: FileSummary, text: str) -> Iterator[FileSummary]:
        """The other files that `text` means and that refer to `summary` in turn."""
        if link not in self._back_references:
            self._back_references[link] = self._index_back_references(link)
        lookup = self.resolve(link, text).lookup
        for name in summary.names(link):
            key = _BackReference(lookup, lookup.key(text), link.to[0].key(name))
            yield from (other for other in self._back_references[link].get(key, ()) if other is not summary)

    def _index_back_references(self, link: Link) -> dict[_BackReference, list[FileSummary]]:
        index: dict[_BackReference, list[FileSummary]] = {}
        for summary in self.summaries:
            referenced_names = [link.to[0].key(name) for name in summary.referenced_names(link)]
            for lookup in link.to:
                for name in map(lookup.key, summary.texts(lookup.field)):
                    for referenced_name in referenced_names:
                        index.setdefault(_BackReference(lookup, name, referenced_name), []).append(summary)
        return index
