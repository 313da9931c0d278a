"""What is kept of a file for cross-file checks, once its document is gone."""

from collections.abc import Iterable

from advisorlint.base.pointers import DataPath, segments, select
from advisorlint.base.similarity import Names
from advisorlint.base.source import has_words
from advisorlint.checks.cross_file.link import FOLDER, Link, Lookup, Reference
from advisorlint.readers.document import Document
from advisorlint.schema.shape import Shape


class FileSummary:
    __slots__ = (
        "_keys",
        "_texts",
        "format",
        "invalid_paths",
        "is_ignored",
        "is_unreadable",
        "matches_exclude",
        "missing_fields",
        "path",
        "references",
        "unparsed_text",
        "values",
    )

    def __init__(self, document: Document, format: str, shape: Shape, pointers: Iterable[str]) -> None:
        self.path = document.source.path
        self.format = format
        self.matches_exclude = False
        self.is_ignored = False  # By git.
        self.is_unreadable = document.failure is not None
        self.unparsed_text = _unparsed_text(document)
        self.values = {pointer: _names_at(document, pointer) for pointer in pointers}
        self.missing_fields: tuple[str, ...] = ()  # Those that the schema requires, and that have no text.
        # The language server keeps a summary for many runs, and each run asks every summary for these.
        self._texts: dict[str, list[str]] = {}
        self._keys: dict[Lookup, tuple[str, ...]] = {}
        for pointer in self.values:
            if not self.is_unreadable and not self._read_texts(pointer) and _is_required(pointer, shape):
                self._recover(pointer, document, shape)
        # Only the summary of a checked file has these two.
        self.references: dict[str, list[Reference]] = {}
        self.invalid_paths: frozenset[DataPath] = frozenset()

    @property
    def is_excluded(self) -> bool:
        """Such a file may be the target of a reference, and never causes a finding in another."""
        return self.matches_exclude or self.is_ignored

    def _recover(self, pointer: str, document: Document, shape: Shape) -> None:
        """Take a required field from a misspelt key, so that the typo causes no finding in other files."""
        *parent, key = segments(pointer)
        known_keys = shape.at(tuple(parent)).keys
        known_names = Names(known_keys)
        for path, text in _names_at(document, pointer.rpartition("/")[0] + "/*"):
            if text and path[-1] not in known_keys and known_names.nearest(str(path[-1])) == key:
                self.values[pointer] = [(path, text)]
                return
        self.missing_fields += (pointer,)

    def texts(self, field: str) -> list[str]:
        if field not in self._texts:
            self._texts[field] = self._read_texts(field)
        return self._texts[field]

    def keys(self, lookup: Lookup) -> tuple[str, ...]:
        """The keys under which a lookup finds this file, without repeats."""
        if lookup not in self._keys:
            self._keys[lookup] = tuple(dict.fromkeys(map(lookup.key, self.texts(lookup.field))))
        return self._keys[lookup]

    def _read_texts(self, field: str) -> list[str]:
        if field == FOLDER:
            return [self.path.parent.name]
        return [text for _, text in self.values.get(field, ()) if text]

    def name(self, link: Link) -> str | None:
        """The name that the link's first lookup knows this file by."""
        return next(iter(self.texts(link.to[0].field)), None)

    def names(self, link: Link) -> list[str]:
        """Every name that the link may know this file by."""
        return [text for lookup in link.to for text in self.texts(lookup.field)]

    def lacks_a_name(self, link: Link) -> bool:
        return any(lookup.field in self.missing_fields for lookup in link.to)

    def is_blank(self, link: Link) -> bool:
        """Whether it parses, and has nothing to tell which names it should have."""
        return self.lacks_a_name(link) and not self.names(link) and not self.referenced_names(link)

    def referenced_names(self, link: Link) -> list[str]:
        if link.field:
            return self.texts(link.field)
        return [reference.text for reference in self.references.get(link.name, ())]

    def may_mention(self, link: Link, name: str) -> bool:
        """For a file that gave no data: whether the name is in its text. With no text to go by, it may be."""
        text = self.unparsed_text
        return text is None or any(lookup.key(name) in lookup.key(text) for lookup in link.to)


def _unparsed_text(document: Document) -> str | None:
    """The text that should have been data, of a file with a syntax error. None if there is none to go by."""
    if not document.failure or document.failure.kind != "syntax":
        return None
    return document.data_text if has_words(document.data_text) else None


def _names_at(document: Document, pointer: str) -> list[tuple[DataPath, str]]:
    """The texts and whole numbers that a pointer names."""
    matches = []
    if document.has_records and not document.failure:
        matches = [match for base, record in document.records() for match in select(record, pointer, base)]
    # In a file of records, a pointer may also start from the list of them, as `/*/tag` does.
    matches = matches or select(document.data, pointer)
    return [(path, str(value)) for path, value in matches if type(value) in (str, int)]


def without_excluded(summaries: Iterable[FileSummary]) -> list[FileSummary]:
    return [summary for summary in summaries if not summary.is_excluded]


def _is_required(pointer: str, shape: Shape) -> bool:
    for key in segments(pointer):
        if not any(key in keys for keys in shape.keyword_values("required")):
            return False
        shape = shape.child(key)
    return True
