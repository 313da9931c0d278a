"""What is at a cursor, in terms of the file's format. Completion, hover and navigation all start from it."""

from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import segments
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.config.settings import Settings
from advisorlint.engine.uses import Surroundings
from advisorlint.formats.format import Format
from advisorlint.lsp.cursor.locate import Cursor, cursor_at
from advisorlint.lsp.cursor.words import Keys, Word
from advisorlint.lsp.session import Session
from advisorlint.readers.document import Document, Notation, read_document
from advisorlint.readers.markdown.labels import labelled
from advisorlint.schema.shape import Shape


class Focus(NamedTuple):
    settings: Settings
    format: Format
    summary: FileSummary  # Of the checked file. The cursor may be in a companion of it.
    collection: Collection
    document: Document  # The one that the cursor is in.
    cursor: Cursor
    link: Link | None  # Set if the word is a reference to another file.

    @property
    def word(self) -> Word:
        return self.cursor.word

    @property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.settings, self.collection)

    def shape_at(self, written_keys: Keys) -> Shape:
        shape = self.format.schema.shape
        for key in self.document.notation.converted(written_keys):
            shape = item_shape(shape).child(key)
        return shape


def focus_at(session: Session, path: FilePath, offset: int) -> Focus | None:
    """Return None if the file is in no format, or if the offset is at neither data nor a reference."""
    result = session.check(path)
    summary = result.checked[0].summary if result and result.checked else None
    if result is None or summary is None:
        return None
    settings = session.settings_for(path)
    format = settings.catalogue.formats[summary.format]
    if path == summary.path:
        document = read_document(session.files, path, format.notation(path))
        cursor, link = _in_data(document, format, offset)
    else:
        document = read_document(session.files, path, Notation("markdown"))
        cursor, link = _on_labelled_line(document, format, offset)
    if cursor is None:
        return None
    return Focus(settings, format, summary, result.collections.around(summary), document, cursor, link)


def item_shape(shape: Shape) -> Shape:
    """Let a list stand for its items, because a word's keys have no list indices."""
    return shape.child(0) if shape.keyword_values("items") else shape


def is_value_of(field: str, word: Word, document: Document) -> bool:
    """Return whether a word is a value that a manifest's pointer names."""
    field_keys = tuple(segment for segment in segments(field) if segment != "*")
    return word.role in ("value", "item") and document.notation.converted(word.parents) == field_keys


def _in_data(document: Document, format: Format, offset: int) -> tuple[Cursor | None, Link | None]:
    cursor = cursor_at(document, offset)
    for link in format.links.values():
        if cursor and link.field and is_value_of(link.field, cursor.word, document):
            return cursor, link
    return cursor, None


def _on_labelled_line(document: Document, format: Format, offset: int) -> tuple[Cursor | None, Link | None]:
    source = document.source
    for link in format.links.values():
        if document.failure or not link.file or not source.path.endswith(link.file):
            continue
        for span in labelled(document, link.label, source.line_at(offset)):
            if span.start <= offset <= span.end:
                return Cursor(Word("value", (), span, source[span])), link
    return None, None
