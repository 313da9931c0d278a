"""Checks on a file of recorded disagreements."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.checks.body.debate_mentions import find_mentions
from advisorlint.checks.body.debate_sides import Debate, Mention, Position, check_sides
from advisorlint.checks.body.open_fences import open_fence
from advisorlint.checks.context import FileContext
from advisorlint.checks.data.placeholders import is_unwritten
from advisorlint.checks.options import (
    AnyLink,
    NonEmpty,
    Text,
)
from advisorlint.checks.prose.citations import has_citation
from advisorlint.checks.registry import Deferred, check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.labels import labelled
from advisorlint.readers.markdown.outline import Section

_BOLD_LABEL = lazy_regex(r"^[ \t>+-]*+(?:\* )?(?:\*\*|__)([^*\n]{1,200}?)(?::(?:\*\*|__)|(?:\*\*|__):)", re.MULTILINE)
_SOURCE_LABELS = ("source", "sources")
_POSITIONS_PER_ENTRY = 2


@check(find_mentions=find_mentions)
def debate_entries(
    context: FileContext,
    *,
    file: Text,
    heading: Text,
    labels: NonEmpty[Text],
    position: Text,
    link: AnyLink | None = None,
) -> Iterator[Diagnostic | Deferred]:
    """Each entry in a file of disagreements must have its labelled lines and two cited positions.

    Options:
        file: The file, relative to this file's folder.
        heading: The first word of an entry's usual heading. Every `##` section is an entry.
        labels: The `label:` lines of an entry.
        position: The first word of a position's bold label.
        link: The name of the link that identifies each entry's counterpart. If it is given, each position must belong
            to one of the two sides.
    """
    debates = []
    for document in context.beside(file):
        if document.failure:
            continue
        for entry in _entries(document, heading):
            fence = open_fence(document, entry.body)
            positions = list(_positions(document, entry, position))
            for diagnostic in _check_entry(document, entry, labels, positions, position):
                yield diagnostic._replace(source=document.source, explained_by=fence)
            if link:
                debates.append(_debate(document, entry, positions, heading, link.label))
    if link and debates:
        yield Deferred(run=partial(check_sides, debates))


def _debate(document: Document, entry: Section, positions: list[Position], heading_word: str, label: str) -> Debate:
    opponents = [span for span in labelled(document, label, entry.body) if span.start < span.end]
    return Debate(
        path=document.source.path,
        title=entry.title,
        named_in_heading=_name_in_heading(document, entry, heading_word),
        opponents=[Mention(document.source[span], span) for span in opponents],
        positions=positions,
        open_fence=open_fence(document, entry.body),
    )


def _name_in_heading(document: Document, entry: Section, heading_word: str) -> Mention | None:
    """Return the one word that stands between the heading's first word and its topic."""
    match = _heading_pattern(heading_word).search(document.source.text, *entry.heading)
    return Mention(match[1], Span(*match.span(1))) if match else None


@cache
def _heading_pattern(heading_word: str) -> re.Pattern[str]:
    name = r"[*_`\[]*+([^\W_]++(?:-[^\W_]++)*+)[*_`\]]*+"
    before_topic = r" *+(?:[:,(—–#]|- |on |about |\Z)"
    return re.compile(rf"\b{re.escape(heading_word)}\.? ++{name}{before_topic}", re.IGNORECASE)


def _check_entry(
    document: Document, entry: Section, labels: Sequence[str], positions: list[Position], position_word: str
) -> Iterator[Diagnostic]:
    missing = [f"a {label}: line" for label in labels if not _first_value(document, entry, label)]
    if len(positions) < _POSITIONS_PER_ENTRY:
        missing.append(format_count(_POSITIONS_PER_ENTRY - len(positions), f"**{position_word} (<id>):** paragraph"))
    if missing:
        help_text = "add what is missing, below this heading"
        yield Diagnostic(f"this entry lacks {join_words(missing)}", entry.heading, help_text)
    for position in positions:
        if not has_citation(document, position.text) and not is_unwritten(document.source[position.text]):
            message = f"{format_value(document.source[position.label])} cites nothing"
            help_text = "name its source in its text, as in (Title, ch. 2)"
            yield Diagnostic(message, position.label, help_text, fingerprint_parts=[entry.title])


def _first_value(document: Document, entry: Section, label: str) -> Span | None:
    """Return the first value that an entry gives a label, passing over blank ones."""
    return next((value for value in labelled(document, label, entry.body) if value.start < value.end), None)


def _entries(document: Document, heading_word: str) -> Iterator[Section]:
    """Yield the `##` sections, each up to the next one that was meant as a heading."""
    sections = [section for section in document.outline.sections if _starts_a_part(section, heading_word)]
    ends = [section.heading.start for section in sections[1:]] + [document.body.end]
    for section, end in zip(sections, ends, strict=False):
        if section.level == 2:
            yield section._replace(body=Span(section.body.start, end))


def _starts_a_part(section: Section, heading_word: str) -> bool:
    return section.level <= 2 and (not section.is_accidental or section.is_named(heading_word))


def _positions(document: Document, entry: Section, position_word: str) -> Iterator[Position]:
    matches = document.source.match_lines(_BOLD_LABEL, entry.body, containing=":")
    labels = [match for match in matches if document.outline.in_prose(match.start(1))]
    labels = [label for label in labels if label[1].lower() not in _SOURCE_LABELS]  # Those belong to a position.
    ends = [label.start() for label in labels[1:]] + [entry.body.end]
    for label, end in zip(labels, ends, strict=False):
        if position := _position_label(position_word).fullmatch(label[1]):
            yield Position(holder=position[1].strip("`_ "), label=Span(*label.span(1)), text=Span(label.end(), end))


@cache
def _position_label(position_word: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(position_word)} ?\((.+)\)", re.IGNORECASE)
