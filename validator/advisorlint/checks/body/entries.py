"""Checks that the entries of a counted list say something, and say it once."""

from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import Cause, DataLocation, Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import (
    Field,
    NonEmpty,
    Text,
)
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import COMMENT, overlapping

_LIST_MARKER = lazy_regex(r"\s*+(?:[-+*]|[0-9]++[.)])\s*+(?:\[[ xX]\](?!\S))?+")
_STARTS_WITH_A_WORD = lazy_regex(_LIST_MARKER.pattern + r"[*_]*+[^\W_]")
_INVISIBLE = ("\u200b", "\u2060", "\ufeff")
_INVISIBLE_OR_MARKUP = (*_INVISIBLE, "*", "_", "&nbsp;", "<br>")

_Texts = dict[Span | DataLocation, str]  # The entries of one list.


def section_entries(context: FileContext, name: str) -> list[Span]:
    """Return the top-level list items of every `##` section with this name."""
    entries = []
    for section in context.sections(name):
        entries += overlapping(context.document.outline.entries, section.body)
    return entries


def blank_entry(source: Source, item: Span) -> Cause | None:
    """Return a blank list item as the cause of a diagnostic, as that leaves nothing more to say about it."""
    return Cause(check_name="blank-entries", span=source.trimmed(item)) if _is_blank(source, item) else None


def _is_blank(source: Source, item: Span) -> bool:
    if _STARTS_WITH_A_WORD.match(source.text, *item):  # Settles nearly every item, quickly.
        return False
    return not _comparison_key(_item_text(source, item), _INVISIBLE_OR_MARKUP)


def _item_text(source: Source, item: Span) -> str:
    """Return a list item's text, without its marker or comments."""
    marker = _LIST_MARKER.match(source.text, *item)
    text = source.text[marker.end() if marker else item.start : item.end]
    return COMMENT.sub("", text) if "<" in text else text


def _comparison_key(text: str, ignored: Sequence[str]) -> str:
    """Return what an entry says, without letter case, spacing, the ignored marks or a final full stop."""
    for marks in ignored:
        if marks[0] in text:
            text = text.replace(marks, "")
    return " ".join(text.lower().split()).rstrip(". ")


@check(public=True, needs_one_of=("fields", "sections"))
def blank_entries(
    context: FileContext, *, fields: NonEmpty[Field] = (), sections: NonEmpty[Text] = ()
) -> Iterator[Diagnostic]:
    """Entries of lists must not be blank.

    Options:
        fields: Pointers to list entries, such as `/values/*`. The values that one pointer matches count as one list.
        sections: Names of `##` sections, whose top-level list items are entries.
    """
    source = context.document.source
    help_text = "write the entry, or remove it"
    for field in fields:
        for path, text in context.texts(field):
            if not text[:1].isalnum() and not _comparison_key(text, _INVISIBLE):
                yield Diagnostic(f"{context.document.name(path)} is blank", DataLocation(path), help_text)
    for section in sections:
        for item in section_entries(context, section):
            if _is_blank(source, item):
                yield Diagnostic(f"this entry of {section} is blank", source.trimmed(item), help_text)


@check(public=True, needs_one_of=("fields", "sections"))
def repeated_entries(
    context: FileContext, *, fields: NonEmpty[Field] = (), sections: NonEmpty[Text] = ()
) -> Iterator[Diagnostic]:
    """Entries of a list must differ in more than letter case, spacing, emphasis or a final full stop.

    Options:
        fields: Pointers to list entries, such as `/values/*`. The values that one pointer matches count as one list.
        sections: Names of `##` sections, whose top-level list items are entries.
    """
    document = context.document
    for field in fields:
        texts: _Texts = {DataLocation(path): text for path, text in context.texts(field)}
        yield from _report_repeats(document, texts, _INVISIBLE)
    for section in sections:
        texts = {item: _item_text(document.source, item) for item in section_entries(context, section)}
        yield from _report_repeats(document, texts, _INVISIBLE_OR_MARKUP)


def _report_repeats(document: Document, texts: _Texts, ignored: Sequence[str]) -> Iterator[Diagnostic]:
    first_by_key: dict[str, Span | DataLocation] = {}
    for location, text in texts.items():
        key = _comparison_key(text, ignored)
        first = first_by_key.setdefault(key, location)
        if key and first is not location:
            line = document.source.position(document.span(first).start).line
            message = f"{format_value(' '.join(text.split()))} repeats the entry on line {line}"
            marked = document.source.trimmed(location) if isinstance(location, Span) else location
            yield Diagnostic(message, marked, "replace it with a different entry, or remove it")
