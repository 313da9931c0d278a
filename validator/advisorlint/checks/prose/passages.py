"""The text that a rule's `scope` option names: a Markdown body or its sections, whole files or the text of a field."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from advisorlint.base.diagnostics import Cause, DataLocation, Diagnostic
from advisorlint.base.source import Source, Span, as_ascii
from advisorlint.base.wording import shorten
from advisorlint.checks.context import FileContext
from advisorlint.readers.document import Document, Notation
from advisorlint.readers.markdown.outline import Section

_SECTION_PREFIX = "## "


class Passage(NamedTuple):
    """The part of `text` in `span`. It is the document's own text unless it is a field's."""

    document: Document
    text: str
    span: Span
    field: DataLocation | None = None
    section: Section | None = None
    skips_quotations: bool = False

    @property
    def name(self) -> str:
        """What a message calls it."""
        if self.field:
            return self.document.name(self.field.path)
        if self.section:
            return f"the {shorten(self.section.title)} section"
        return "the body" if self.span.start else "the file"

    def as_markdown(self) -> Document:
        """Return a document whose offsets are those of `text`."""
        if self.document.is_markdown and not self.field:
            return self.document
        return Document(Source(self.document.source.path, self.text.replace("\r", " ")), Notation("markdown"))

    def earliest_start(self, phrase: str) -> int:
        """Return an offset before which the phrase does not start, in any letter case."""
        if self.field:
            return 0
        first_word = phrase.strip().partition(" ")[0]
        return max(0, self.document.source.lower_ascii.find(as_ascii(first_word).lower()))

    def diagnostic(self, message: str, span: Span | None = None) -> Diagnostic:
        """Return a diagnostic about a span of `text`, or about the whole passage."""
        cause = None if span else no_text(self.section)
        return Diagnostic(message, self._locate(span), source=self.document.source, explained_by=cause)

    def narrowed(self, diagnostic: Diagnostic, span: Span) -> Diagnostic:
        """Point at the words of a field also if its lines are folded, as long as those words are on one line.

        `diagnostic` does not do this itself, as stored baselines know some findings by the whole value.
        """
        if not isinstance(diagnostic.location, DataLocation):
            return diagnostic
        words = re.compile(re.escape(self.text[span.start : span.end]))
        starts = [match.start() for match in words.finditer(self.text)]
        written = list(words.finditer(self.document.source.text, *self.document.span(diagnostic.location)))
        if len(written) != len(starts) or span.start not in starts:
            return diagnostic
        return diagnostic._replace(location=Span(*written[starts.index(span.start)].span()))

    def _locate(self, span: Span | None) -> Span | DataLocation | None:
        if not span:
            return self.section.heading if self.section else self.field
        if not self.field:
            return span
        start = self.document.source.text.find(self.text, *self.document.span(self.field))
        if start < 0:  # Escapes and folded lines leave only the whole value to point at.
            return self.field
        return Span(start + span.start, start + span.end)


def no_text(section: Section | None) -> Cause:
    """Return the cause of a diagnostic about a whole section, or else a whole file, in case that has no text at all."""
    return Cause(check_name="has-text", span=section.heading if section else None)


def passages(context: FileContext, scope: str | Sequence[str]) -> list[Passage]:
    """Return the passages in one scope or in several, leaving out files that cannot be read."""
    if not isinstance(scope, str):
        return [passage for item in dict.fromkeys(scope) for passage in passages(context, item)]
    document = context.document
    whole_text = document.source.text
    if scope.startswith("/"):
        return [Passage(document, text, Span(0, len(text)), DataLocation(path)) for path, text in context.texts(scope)]
    if scope.startswith(_SECTION_PREFIX):
        sections = context.sections(scope.removeprefix(_SECTION_PREFIX))
        return [Passage(document, whole_text, section.body, section=section) for section in sections]
    if scope == "unquoted-prose" or (scope == "body" and document.is_markdown):
        return [Passage(document, whole_text, document.body, skips_quotations=scope == "unquoted-prose")]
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
