"""The check for text that is still to be written."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, children
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import NonEmpty, Regex, Scope, Text
from advisorlint.checks.prose.phrases import any_of
from advisorlint.checks.prose.text import forbidden_phrases
from advisorlint.checks.registry import check

MARKER = "TODO(advisorlint)"  # What a template has in place of each text that its author must write.
_HELP = "replace the marker and its prompt with your own text"
_COMMENT = "a comment"
_COMMENT_HELP = "do what the comment asks, and then delete it"


def is_unwritten(text: str) -> bool:
    """Return whether a text has the marker, or is a placeholder of the author's own."""
    return MARKER in text or text.lstrip("-*+.)0123456789 \t\n").startswith(("TODO:", "[TODO"))


@check(public=True, needs_one_of=("phrases", "patterns"))
def placeholders(
    context: FileContext,
    *,
    phrases: NonEmpty[Text] = (),
    patterns: NonEmpty[Regex] = (),
    scope: Scope = "body",
    any_case: bool = False,
    once: bool = False,
    reason: Text = "is not allowed",
    word: Text | None = None,
) -> Iterator[Diagnostic]:
    """Like `forbidden-phrases`, but also reports a value that is only a placeholder.

    Options:
        phrases: Whole words or phrases. Emphasis marks and a line break may come between their words.
        patterns: Regular expressions.
        scope: As for `length`, or `unquoted-prose`: the body without code, block quotes and quotations.
        any_case: Whether letter case is ignored.
        once: Report each phrase only at its first use, with a count.
        reason: The end of the message, after the phrase.
        word: A value that is only `[<word>...]` or `<word>: ...` is reported.
    """
    places = _Places(context)
    for diagnostic in forbidden_phrases(
        context, phrases=phrases, patterns=patterns, scope=scope, any_case=any_case, once=once, reason=reason
    ):
        phrase, _, count = diagnostic.message.rpartition(reason)
        place = places.name_of(diagnostic)
        message = f"{phrase}in {place} {reason}{count}" if place else diagnostic.message
        yield diagnostic._replace(message=message, help=_COMMENT_HELP if place == _COMMENT else _HELP)
    document = context.document
    if word is None or word not in document.source.text:
        return
    placeholder = re.compile(rf"\[{re.escape(word)}\b(?:[^\[\]]|\[[^\[\]]*+\])*+\]|{re.escape(word)}:.*", re.DOTALL)
    marker = any_of(tuple(phrases), any_case=any_case)
    reported = set()  # All the values that come through one YAML alias have its location.
    for path, text in _written_values(context):
        if placeholder.fullmatch(text.strip()) and not marker.search(text) and not context.is_invalid(path):
            span = document.span(DataLocation(path))
            if span not in reported:
                reported.add(span)
                message = f"{document.name(path)} is still to be written: {format_value(text.strip())}"
                yield Diagnostic(message, DataLocation(path), _HELP)


class _Places:
    """Names the field or the section that a diagnostic is in."""

    def __init__(self, context: FileContext) -> None:
        self._context = context

    def name_of(self, diagnostic: Diagnostic) -> str | None:
        context, location = self._context, diagnostic.location
        if not isinstance(location, Span):
            return location and self._field_name(location.path)
        document = context.documents_read.get(diagnostic.source.path) if diagnostic.source else None
        document = document or context.document
        if location.start >= document.body.start:
            sections = document.outline.sections
            index = bisect_right(sections, location.start, key=lambda section: section.heading.start) - 1
            is_below_heading = index >= 0 and sections[index].heading.end <= location.start
            return f"the section {format_value(sections[index].title)}" if is_below_heading else None
        index = bisect_right(self._values, location.start, key=lambda value: value[0].start) - 1
        if index >= 0 and location.start < self._values[index][0].end:
            return self._field_name(self._values[index][1])
        return _COMMENT if "#" in document.source[document.source.line_at(location.start)] else None

    @cached_property
    def _values(self) -> list[tuple[Span, DataPath]]:
        document = self._context.document
        values = [(entry.value, path) for path, _ in _written_values(self._context) if (entry := document.entry(path))]
        return sorted(values, key=lambda value: value[0])

    def _field_name(self, path: DataPath) -> str | None:
        """It stops at a key that the schema does not list, which in a private file may be personal."""
        document = self._context.document
        shape = self._context.schema.shape
        length = int(document.has_records)
        while length < len(path) and (isinstance(path[length], int) or path[length] in shape.keys):
            shape = shape.child(path[length])
            length += 1
        return document.name(path[:length])


def _written_values(context: FileContext) -> Iterator[tuple[DataPath, str]]:
    """Yield each text in the data. Without quotes, YAML reads `[WORD]` as a list, so yield those as written too."""
    document = context.document
    values: list[tuple[DataPath, Any]] = list(document.records())
    for path, value in values:
        if isinstance(value, str):
            yield path, value
        elif _is_accepted_list_of_one(context, path, value):
            yield path, document.source[document.span(DataLocation(path))]
        values += [((*path, key), child) for key, child in children(value)]


def _is_accepted_list_of_one(context: FileContext, path: DataPath, value: Any) -> bool:
    """Where the schema asks for no list, another rule reports the brackets."""
    if not isinstance(value, list) or len(value) != 1 or context.is_invalid((*path, 0)):
        return False
    return context.document.entry(path) is not None and bool(context.schema.shape.at(path).keyword_values("items"))
