"""Checks on fields that hold names from a list which may grow, and so is no enum of the schema."""

import re
from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import DataLocation, Diagnostic, replacement
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath, segments
from advisorlint.base.records import Record
from advisorlint.base.similarity import Names
from advisorlint.base.source import Span
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import (
    Field,
    Regex,
    Text,
    TextField,
)
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.schema import fixes

# A name, with any argument in parentheses, which may itself hold commas.
_ENTRY = lazy_regex(r"(?P<name>[^,()\s](?:[^,()]*[^,()\s])?)\s*+(?:\([^()]*+\))?")


@check(public=True)
def expected_value(
    context: FileContext, *, field: TextField, values: Sequence[Text] = (), pattern: Regex | None = None
) -> Iterator[Diagnostic]:
    """A field should have one of the given values, or match a pattern. Use this where an enum in the schema would be
    too strict.

    Options:
        field: The field.
        values: The usual values. A typo of one gets a suggestion.
        pattern: Any other value must match this regular expression as a whole.
    """
    for path, text in context.texts(field):
        if not text or text in values or (pattern and re.fullmatch(pattern, text)):
            continue
        correction = Names(values).correct_typo(text)
        fix = fixes.replace_value(context.document, path, text, correction) if correction else None
        choices = f"use {join_words(values, 'or')}" if values else f"it must match {pattern}"
        message = f"{context.document.name(path)} should not be {format_value(text)}"
        yield Diagnostic(message, DataLocation(path), did_you_mean(correction) or choices, fix)


@check()
def refused_value(context: FileContext, *, field: TextField, pattern: Regex, reason: Text) -> Iterator[Diagnostic]:
    """A field must not match a pattern.

    Options:
        field: The field.
        pattern: A regular expression, which is searched for in any letter case.
        reason: The end of the message, after the value.
    """
    for path, text in context.texts(field):
        if re.search(pattern, text, re.IGNORECASE):
            yield Diagnostic(f"{format_value(text)} {reason}", DataLocation(path))


class Entry(Record):
    """One name in a list, or in a text with commas between the names."""

    name: str
    path: DataPath
    value: str  # The text that it is part of.
    start: int  # Within that text.

    def location(self, document: Document) -> Span | DataLocation:
        whole_value = DataLocation(self.path)
        value_start = document.source.text.find(self.value, *document.span(whole_value))
        if value_start < 0:  # Escapes and folded lines leave only the whole value to point at.
            return whole_value
        return Span(value_start + self.start, value_start + self.start + len(self.name))


def entries_of(context: FileContext, field: str) -> list[Entry]:
    return [
        Entry(name=match["name"], path=path, value=text, start=match.start("name"))
        for path, text in (*context.texts(field), *context.texts(f"{field}/*"))
        for match in _ENTRY.finditer(text)
    ]


@check(public=True)
def known_entries(
    context: FileContext,
    *,
    field: TextField,
    names: Sequence[Text],
    noun: Text,
    pattern: Regex | None = None,
    ignored_keys: Sequence[Field] = (),
) -> Iterator[Diagnostic]:
    """A list or comma-separated string must contain at least one known name, and no typo of one. An entry may have an
    argument in parentheses.

    Options:
        field: The field.
        names: The known names.
        noun: What an entry is called in messages.
        pattern: A regular expression for other accepted names.
        ignored_keys: Fields that authors write by mistake in place of `field`. They are reported when `field` is
            missing.
    """
    yield from _ignored_keys(context, field, ignored_keys)
    entries = entries_of(context, field)
    unknown = [entry for entry in entries if entry.name not in names and not re.fullmatch(pattern or "", entry.name)]
    if not unknown:
        return
    known_names = Names(names)
    corrections = {entry: known_names.correct_typo(entry.name) for entry in unknown}
    for entry, correction in corrections.items():
        if correction:
            yield _typo(context.document, entry, correction, noun)
    if len(unknown) == len(entries) and not any(corrections.values()):
        path = entries[0].path[: len(segments(field))]
        has_spaces = all(word in names for word in entries[0].name.split())
        help_text = "put commas between the names" if has_spaces else f"use names such as {join_words(names[:3])}"
        yield Diagnostic(f"{context.document.name(path)} names no {noun}", DataLocation(path, key=True), help_text)


def _typo(document: Document, entry: Entry, correction: str, noun: str) -> Diagnostic:
    location = entry.location(document)
    fix = None
    if isinstance(location, Span):
        fix = replacement(f"Change to {format_value(correction)}", location, correction, safe=False)
    return Diagnostic(f"{format_value(entry.name)} is not a known {noun}", location, did_you_mean(correction), fix)


def _ignored_keys(context: FileContext, field: str, ignored_keys: Sequence[str]) -> Iterator[Diagnostic]:
    """Keys that are written in place of the field, and that the host does not read."""
    document = context.document
    if any(context.values(field)) or context.is_invalid(segments(field)):
        return
    key = document.name(segments(field))
    for pointer in ignored_keys:
        for path, _ in context.values(pointer):
            fix = fixes.rename_key(document, path, key)
            message = f"{document.name(path)} is ignored here, and there is no {key}"
            yield Diagnostic(message, DataLocation(path, key=True), did_you_mean(key), fix and fix._replace(safe=False))
