"""Checks that claims name their sources."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value
from advisorlint.checks.body.entries import blank_entry
from advisorlint.checks.body.open_fences import open_fence
from advisorlint.checks.context import FileContext
from advisorlint.checks.data.placeholders import is_unwritten
from advisorlint.checks.options import Scope, Text, TextField
from advisorlint.checks.prose.length import is_blank
from advisorlint.checks.prose.passages import Passage, passages
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import overlapping

YEAR = lazy_regex(
    r"(?<![\w$€£¥])(?:1[0-9]|20)[0-9]{2}(?![0-9%]|[.,][0-9])"
    r"|\b[0-9]{1,4} ?(?:B\.?C|C\.?E\b|A\.?D\b)|\bA\.?D\.? ?[0-9]|[0-9](?:st|nd|rd|th)[ -][Cc]entury"
)
_PARENTHESIS = lazy_regex(r"[(（]((?:[^()（）]|\([^()]*+\))*+)[)）]")
_OTHER_CITATION = lazy_regex(
    YEAR.pattern + r"|\b(?:[Cc]hs?\.|[Cc]hapters?) ?(?:[0-9]|[IVX]+\b)|\b(?i:sources?)[*_]*+:"
    r"|\]\([^()\s]|\]\[|\bhttps?://|\[\^[^\[\]\s]++\]|\[[0-9]{1,3}\]"  # A link or a footnote.
)
_WORD = lazy_regex(r"[^\W\d_]{2,}")
_STOP_WORD = lazy_regex(r"a[lnst]|and|by|de|eds?|edition|et|for|from|i[nst]|its|o[fnr]|the|to|vol|with|https?|www")


def has_citation(document: Document, within: Span) -> bool:
    """Return whether a text has a parenthesis with a capital or a digit, a year, a chapter, `Source:` or a link."""
    return any(document.is_shown_as_text(match.start()) for match in _citations(document.source.text, within))


def _citations(text: str, within: Span) -> Iterator[re.Match[str]]:
    for parenthesis in _PARENTHESIS.finditer(text, *within):
        # Some scripts have no capitals.
        if any(character.isalnum() and not character.islower() for character in parenthesis[1]):
            yield parenthesis
    yield from _OTHER_CITATION.finditer(text, *within)


def _written_entries(passage: Passage) -> list[Span]:
    """Return the top-level list items, without those that other rules report as blank or as placeholders."""
    document = passage.as_markdown()
    source = document.source
    entries = overlapping(document.outline.entries, passage.span)
    return [entry for entry in entries if not is_unwritten(source[entry]) and not blank_entry(source, entry)]


@check()
def cited(context: FileContext, *, scope: Scope) -> Iterator[Diagnostic]:
    """A text must have a citation. A section must have it in one of its list items.

    Options:
        scope: As for `length`.
    """
    for passage in passages(context, scope):
        document = passage.as_markdown()
        if passage.section:
            entries = _written_entries(passage)
            if entries and not any(has_citation(document, entry) for entry in entries):
                diagnostic = passage.diagnostic(f"no entry of {passage.name} cites a source")
                yield diagnostic._replace(explained_by=open_fence(document, passage.span))
        elif not has_citation(document, passage.span) and not is_unwritten(document.source[passage.span]):
            diagnostic = passage.diagnostic(f"{passage.name} cites no source")
            yield diagnostic._replace(explained_by=open_fence(document, passage.span) or diagnostic.explained_by)


@check()
def entries_cited(context: FileContext, *, scope: Scope) -> Iterator[Diagnostic]:
    """If one list item of a text has a citation, each must have one.

    Options:
        scope: As for `length`.
    """
    for passage in passages(context, scope):
        document = passage.as_markdown()
        entries = _written_entries(passage)
        uncited = [entry for entry in entries if not has_citation(document, entry)]
        if len(uncited) < len(entries):
            for entry in uncited:
                message = f"this entry of {passage.name} cites no source"
                yield passage.diagnostic(message, document.source.trimmed(entry))


@check()
def dated(context: FileContext, *, scope: Scope) -> Iterator[Diagnostic]:
    """A text must have a year.

    Options:
        scope: As for `length`.
    """
    for passage in passages(context, scope):
        text = passage.text[passage.span.start : passage.span.end]
        if not YEAR.search(text) and not is_unwritten(text):
            yield passage.diagnostic(f"{passage.name} gives no year for any source")


@check("folder")
def listed_sources(context: FileContext, *, field: TextField, file: Text) -> Iterator[Diagnostic]:
    """A bibliography must have half the words of each source, or all its text outside parentheses. Numbers and stop
    words do not count.

    Options:
        field: The sources.
        file: The bibliography, relative to this file's folder.
    """
    for bibliography in passages(context, file):
        if is_blank(bibliography) or is_unwritten(bibliography.text):
            continue
        listed = _folded(bibliography.text)
        for path, source in context.texts(field):
            if not _is_listed(_folded(source), listed) and not is_unwritten(source):
                message = f"{format_value(source)} is not in {file}"
                help_text = f"add it to {file}, or remove it here"
                yield Diagnostic(message, DataLocation(path), help_text, caused_by=bibliography.document.source.path)


def _is_listed(source: str, bibliography: str) -> bool:
    words = _significant_words(source)
    found_count = sum(_has_word(bibliography, word) for word in words)
    if 2 * found_count >= len(words):
        return True
    # A publisher and a place in parentheses can outnumber the words of the title.
    title = " ".join(_PARENTHESIS.sub(" ", source).split())
    return len(_significant_words(title)) > 1 and _has_word(" ".join(bibliography.split()), title)


def _significant_words(text: str) -> set[str]:
    return {word for word in _WORD.findall(text) if not _STOP_WORD.fullmatch(word)}


def _folded(text: str) -> str:
    return normalize("NFC", text).casefold()


def _has_word(text: str, word: str) -> bool:
    """A script with no letter case may also have no spaces, so its words need no edges."""
    start = text.find(word)
    while start >= 0:
        before = text[start - 1 : start]
        after = text[start + len(word) : start + len(word) + 1]
        if not before.islower() and not after.islower():
            return True
        start = text.find(word, start + 1)
    return False
