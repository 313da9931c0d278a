"""Checks on running text: a Markdown body, a whole file or the text of a field."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix, replacement
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.phrases import any_of, as_words, earliest, quotations
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown import Outline, overlapping

_SINGLE_QUOTED = re.compile(r"(?<![^\s(])['‘](?:[^'‘’]|(?<=\w)['’](?=\w))++['’](?!\w)")
_UNITS: dict[str, Callable[[str], int]] = {
    "character": len,
    "line": lambda text: text.count("\n") + (text[-1:] not in ("", "\n")),
    "token": lambda text: len(text) // 4,
    "word": lambda text: len(text.split()),
}


class Passage(NamedTuple):
    """The part of `text` in `span`. It is the document's own text unless it is a field's."""

    document: Document
    text: str
    span: Span
    field: DataLocation | None = None

    @property
    def name(self) -> str:
        return self.document.name(self.field.path) if self.field else "the body" if self.span.start else "the file"

    def diagnostic(self, message: str, span: Span | None = None) -> Diagnostic:
        at: Span | DataLocation | None = span or self.field
        if span and self.field:  # Escapes and folded lines leave only the whole value to point at.
            value = self.document.span(self.field)
            start = self.document.source.text.find(self.text, *value)
            at = Span(start + span.start, start + span.end) if start >= 0 else self.field
        return Diagnostic(message, at, source=self.document.source)


def passages(context: FileContext, scope: str) -> list[Passage]:
    document = context.document
    if scope.startswith("/"):
        return [Passage(document, text, Span(0, len(text)), DataLocation(path)) for path, text in context.texts(scope)]
    if scope == "unquoted-prose" or (scope == "body" and document.is_markdown):
        return [Passage(document, document.source.text, document.body)]
    whole = {"body": [document], "file": [document], "all-files": [document, *context.companions]}
    named = whole.get(scope) or context.beside(scope)
    return [Passage(one, one.source.text, Span(0, len(one.source.text))) for one in named if not one.failure]


def unquoted(document: Document, matches: Iterator[re.Match[str]]) -> Iterator[re.Match[str]]:
    """The matches that are the author's own words: in one paragraph, and outside code, block quotes and quotes."""
    quoted: dict[Span, list[Span]] = {}
    for match in matches:
        outline, span = document.outline, Span(*match.span())
        block = outline.block_at(span.start)
        if span.end > block.end or overlapping(outline.code, span) or overlapping(outline.quotes, span):
            continue
        if block not in quoted:
            quoted[block] = quotations(document.source.text, block, outline.in_code)
        if not overlapping(quoted[block], span):
            yield match


@check()
def forbidden_phrases(
    context: FileContext,
    phrases: Sequence[str] = (),
    patterns: Sequence[str] = (),
    scope: str = "body",
    any_case: bool = False,
    once: bool = False,
    reason: str = "is not allowed",
) -> Iterator[Diagnostic]:
    searches = [re.compile(pattern, re.IGNORECASE if any_case else 0) for pattern in patterns]
    searches += [any_of(tuple(phrases), any_case)] if phrases else []
    starts = [""] if patterns or any_case else [word for phrase in phrases for word in phrase.split()[:1]]
    for passage in passages(context, scope):
        if not any(map(passage.text.__contains__, starts)):  # Far quicker than a pattern.
            continue
        matches = (match for search in searches for match in search.finditer(passage.text, *passage.span) if match[0])
        found = list(unquoted(passage.document, matches) if scope == "unquoted-prose" else matches)
        uses = Counter(as_words(match[0]) for match in found)
        for match in found:
            words = as_words(match[0])
            if not once:
                yield passage.diagnostic(f"{format_value(words or match[0])} {reason}", Span(*match.span()))
            elif count := uses.pop(words, 0):
                yield passage.diagnostic(
                    f"{format_value(words)} {reason} ({format_count(count, 'use')})", Span(*match.span())
                )


@check()
def required_phrases(
    context: FileContext,
    phrases: Sequence[str] = (),
    patterns: Sequence[str] = (),
    scope: str = "body",
    any_case: bool = False,
    append: str | None = None,
) -> Iterator[Diagnostic]:
    searches = [any_of((phrase,), any_case) for phrase in phrases]
    searches += [re.compile(pattern, re.IGNORECASE if any_case else 0) for pattern in patterns]
    for passage in passages(context, scope):
        paragraphs = _paragraphs_with(passage, searches[0], earliest(passage.text, phrases[0]) if phrases else 0)
        if not any(all(search.search(passage.text, *span) for search in searches[1:]) for span in paragraphs):
            diagnostic = passage.diagnostic(
                f"{passage.name} lacks {join_words(map(format_value, [*phrases, *patterns]))}"
            )
            paragraph = (
                context.fill_template(append) if append and scope == "body" and context.document.is_markdown else None
            )
            yield diagnostic._replace(fix=_appending(context.document, paragraph) if paragraph else None)


def _appending(document: Document, paragraph: str) -> Fix | None:
    text = document.source.text
    addition = "\n" * (2 - len(text[-2:]) + len(text[-2:].rstrip("\n"))) + " ".join(paragraph.split()) + "\n"
    if Outline(Source(document.source.path, text + addition), document.body.start).in_code(len(text + addition) - 2):
        return None  # A fence that is never closed would swallow it.
    return replacement("Add it at the end", Span(len(text), len(text)), addition, safe=False)


def _paragraphs_with(passage: Passage, search: re.Pattern[str], start: int) -> Iterator[Span]:
    at, end = max(start, passage.span.start), passage.span.end
    while at <= end and (match := search.search(passage.text, at, end)):
        if passage.field or not passage.document.is_markdown:
            yield passage.span
            return
        outline = passage.document.outline
        block = outline.block_at(match.start())
        if outline.in_prose(match.start()):
            yield block
        at = max(block.end, match.start() + 1)


@check()
def length(
    context: FileContext, unit: str, scope: str = "file", min: int = 0, max: int | None = None
) -> Iterator[Diagnostic]:
    for passage in passages(context, scope):
        size = _UNITS[unit](passage.text[slice(*passage.span)])
        if size < min or (max is not None and size > max):
            wanted = f"at least {min:,}" if max is None else f"{min:,} to {max:,}" if min else f"at most {max:,}"
            about = "about " * (unit == "token")
            yield passage.diagnostic(f"{passage.name} has {about}{format_count(size, unit)}; it should have {wanted}")


@check(public=False)
def short_quotations(context: FileContext, field: str, max: int) -> Iterator[Diagnostic]:
    for passage in passages(context, field):
        double = quotations(passage.text, passage.span)
        single = (Span(*match.span()) for match in _SINGLE_QUOTED.finditer(passage.text))
        for span in [*double, *(span for span in single if not overlapping(double, span))]:
            if (size := len(passage.text[span.start + 1 : span.end - 1].split())) > max:
                yield passage.diagnostic(f"this quotation has {format_count(size, 'word')}; the most is {max}", span)
