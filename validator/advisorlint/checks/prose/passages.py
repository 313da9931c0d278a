"""The text that a rule's `scope` option names: a Markdown body, whole files or the text of a field."""

from typing import NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.source import Span, as_ascii
from advisorlint.checks.context import FileContext
from advisorlint.readers.document import Document


class Passage(NamedTuple):
    """The part of `text` in `span`. It is the document's own text unless it is a field's."""

    document: Document
    text: str
    span: Span
    field: DataLocation | None = None

    @property
    def name(self) -> str:
        """What a message calls it."""
        if self.field:
            return self.document.name(self.field.path)
        return "the body" if self.span.start else "the file"

    def earliest_start(self, phrase: str) -> int:
        """Return an offset before which the phrase does not start, in any letter case."""
        if self.field:
            return 0
        first_word = phrase.strip().partition(" ")[0]
        return max(0, self.document.source.lower_ascii.find(as_ascii(first_word).lower()))

    def diagnostic(self, message: str, span: Span | None = None) -> Diagnostic:
        """Return a diagnostic about a span of `text`, or about the whole passage."""
        return Diagnostic(message, self._locate(span), source=self.document.source)

    def _locate(self, span: Span | None) -> Span | DataLocation | None:
        if not span or not self.field:
            return span or self.field
        start = self.document.source.text.find(self.text, *self.document.span(self.field))
        if start < 0:  # Escapes and folded lines leave only the whole value to point at.
            return self.field
        return Span(start + span.start, start + span.end)


def passages(context: FileContext, scope: str) -> list[Passage]:
    """Return the passages in a scope, leaving out files that cannot be read."""
    document = context.document
    if scope.startswith("/"):
        return [Passage(document, text, Span(0, len(text)), DataLocation(path)) for path, text in context.texts(scope)]
    if scope == "unquoted-prose" or (scope == "body" and document.is_markdown):
        return [Passage(document, document.source.text, document.body)]
    if scope in ("body", "file"):
        documents = [document]
    elif scope == "all-files":
        documents = context.readable_files
    else:
        documents = context.beside(scope)
    return [_whole_file(document) for document in documents if not document.failure]


def _whole_file(document: Document) -> Passage:
    text = document.source.text
    return Passage(document, text, Span(0, len(text)))
